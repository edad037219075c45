package modeller

import (
	"net/http"
	"slices"
	"strconv"
	"strings"

	"almanac/handlers/web"
	"almanac/services/actor"
	"almanac/services/dataset"
	"almanac/services/formula"
	"almanac/services/model"
	"almanac/services/modeller"
	"almanac/services/query"
	views "almanac/views/modeller"
)

func text(r *http.Request, name string) string {
	return strings.TrimSpace(strings.ReplaceAll(r.PostFormValue(name), "\r\n", "\n"))
}

// texts leaves out the inputs of that name that are empty.
func texts(r *http.Request, name string) []string {
	return slices.DeleteFunc(slices.Clone(r.PostForm[name]), func(value string) bool { return strings.TrimSpace(value) == "" })
}

func aboutOf(r *http.Request) formula.About {
	return formula.About{Label: text(r, "label"), Description: text(r, "description"), Hidden: r.PostForm.Has("hidden")}
}

func (h Handlers) choice(r *http.Request) (c views.Choice, err error) {
	c.Ticked = r.Form["dataset"]
	c.Datasets, err = h.Library.OfKind(r.Context(), web.Actor(r), dataset.Kind)
	return c, err
}

func (h Handlers) datasetsForm() form[views.Choice] {
	return form[views.Choice]{
		open: func(r *http.Request, _ *modeller.Editor) (views.Choice, error) { return h.choice(r) },
		read: func(*http.Request, *views.Choice) error { return nil },
		set: func(r *http.Request, e *modeller.Editor, c views.Choice) error {
			return e.AddTables(r.Context(), c.Ticked)
		},
		draw: views.DatasetsForm,
		lead: func(_ views.Choice, place *views.Place) { *place = views.PlaceOf(nil) },
	}
}

var settingsForm = form[model.Document]{
	open: func(_ *http.Request, e *modeller.Editor) (model.Document, error) { return e.Document, nil },
	read: func(r *http.Request, d *model.Document) error {
		d.Title, d.Description, d.WeekStart, d.Zone = text(r, "title"), text(r, "description"), text(r, "week_start"), text(r, "zone")
		d.FiscalYearStart, _ = strconv.Atoi(text(r, "fiscal_year_start")) // it is chosen from a list
		return nil
	},
	set: func(r *http.Request, e *modeller.Editor, d model.Document) error {
		return e.SetSettings(r.Context(), d.Title, d.Description, d.Calendar)
	},
	draw: views.SettingsForm,
}

func (h Handlers) tableForm() form[views.TableDraft] {
	return form[views.TableDraft]{
		open: func(r *http.Request, e *modeller.Editor) (t views.TableDraft, err error) {
			if t.Table, err = e.Table(opened(r)); err == nil {
				t.Choices, err = h.Library.OfKind(r.Context(), web.Actor(r), dataset.Kind)
			}
			return t, err
		},
		read: func(r *http.Request, t *views.TableDraft) error {
			t.Name, t.Dataset, t.Key, t.About = text(r, "name"), text(r, "dataset"), texts(r, "key"), aboutOf(r)
			return nil
		},
		set: func(r *http.Request, e *modeller.Editor, t views.TableDraft) error {
			return e.SetTable(r.Context(), opened(r), t.Table)
		},
		draw: views.TableForm,
		lead: func(t views.TableDraft, place *views.Place) { place.TableName = t.Name },
	}
}

var fieldForm = form[model.Field]{
	open: func(r *http.Request, e *modeller.Editor) (model.Field, error) {
		return existing(func(e *modeller.Editor, name string) (model.Field, error) { return e.Field(tableShown(r), name) })(r, e)
	},
	read: func(r *http.Request, f *model.Field) (err error) {
		f.Name, f.Formula, f.About = text(r, "name"), text(r, "formula"), aboutOf(r)
		f.Format, err = web.Format(r.PostForm)
		return err
	},
	set: func(r *http.Request, e *modeller.Editor, f model.Field) error {
		return e.SetField(r.Context(), tableShown(r), opened(r), f)
	},
	draw: views.FieldForm,
}

var joinForm = form[model.Join]{
	open: existing((*modeller.Editor).Join),
	read: func(r *http.Request, j *model.Join) error {
		j.From, j.To = texts(r, "from"), texts(r, "to")
		return nil
	},
	set: func(r *http.Request, e *modeller.Editor, j model.Join) error {
		return e.SetJoin(r.Context(), opened(r), j)
	},
	draw: views.JoinForm,
}

var measureForm = form[formula.Measure]{
	open: existing((*modeller.Editor).Measure),
	read: func(r *http.Request, m *formula.Measure) (err error) {
		m.Name, m.Formula, m.About = text(r, "name"), text(r, "formula"), aboutOf(r)
		m.Format, err = web.Format(r.PostForm)
		return err
	},
	set: func(r *http.Request, e *modeller.Editor, m formula.Measure) error {
		return e.SetMeasure(r.Context(), opened(r), m)
	},
	draw: views.MeasureForm,
}

var hierarchyForm = form[query.Hierarchy]{
	open: existing((*modeller.Editor).Hierarchy),
	read: func(r *http.Request, h *query.Hierarchy) error {
		h.Name, h.Label, h.Levels = text(r, "name"), text(r, "label"), texts(r, "level")
		return nil
	},
	set: func(r *http.Request, e *modeller.Editor, h query.Hierarchy) error {
		return e.SetHierarchy(r.Context(), opened(r), h)
	},
	draw: views.HierarchyForm,
}

func (h Handlers) policyForm() form[views.PolicyDraft] {
	return form[views.PolicyDraft]{
		open: h.policyOpen,
		read: func(r *http.Request, p *views.PolicyDraft) error {
			p.Groups, p.Allow.Formula, p.Open = texts(r, "groups"), text(r, "formula"), texts(r, "open")
			return nil
		},
		set: func(r *http.Request, e *modeller.Editor, p views.PolicyDraft) error {
			return e.SetPolicy(r.Context(), opened(r), p.Policy, p.Open)
		},
		draw: views.PolicyForm,
	}
}

// policyOpen offers the policy's own groups first, since they need not exist yet.
func (h Handlers) policyOpen(r *http.Request, e *modeller.Editor) (p views.PolicyDraft, err error) {
	if p.Policy, err = existing((*modeller.Editor).Policy)(r, e); err != nil {
		return p, err
	}
	for _, t := range e.Document.Tables {
		if t.Open {
			p.Open = append(p.Open, t.Name)
		}
	}
	groups, err := h.People.GroupNames(r.Context(), web.Actor(r))
	p.Choices = slices.Concat(p.Groups, slices.DeleteFunc(groups, func(group string) bool {
		return group == actor.Administrators || slices.ContainsFunc(p.Groups, func(own string) bool { return actor.NameKey(own) == actor.NameKey(group) })
	}))
	return p, err
}
