package studio

import (
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"almanac/handlers/web"
	"almanac/services/report/studio"
	views "almanac/views/studio"
)

// subject is a field, what a filter is on, or what another pill shows.
func (a *asked) subject() (studio.Subject, error) {
	switch {
	case a.Pill.Formula == "":
		return a.Subject(a.about("field"))
	case a.Pill.Shelf == studio.Values:
		return a.Subject(a.Pill.Formula)
	}
	return a.Subject(a.Pill.Subject)
}

func fillFilter(a *asked) error {
	a.tick("everywhere", a.Pill.Shelf == studio.ReportFilters)
	c := a.Pill.Condition
	if a.set("named", "this year"); c == nil {
		return nil
	}
	a.set("test", c.Test)
	a.tick("blank", c.Blank)
	switch input := c.Input(); {
	case input == studio.ValueList:
		for _, value := range c.Values {
			a.Typed.Add("list", url.QueryEscape(value))
		}
	case input == studio.Period && slices.Contains(views.Periods(a.Scope().Calendar), c.Values[0]):
		a.set("named", c.Values[0])
	default:
		a.Typed[string(input)] = c.Values
		if input == studio.Period {
			a.set("named", views.OtherPeriod)
		}
	}
	return nil
}

func applyFilter(a *asked) error {
	subject, err := a.subject()
	if err != nil {
		return err
	}
	c := studio.Condition{Subject: subject, Test: a.text("test")}
	switch input := c.Input(); {
	case input == studio.ValueList:
		c.Values, c.Blank = views.Ticked(a.Typed), a.Typed.Has("blank")
	case input == studio.Period && a.text("named") != views.OtherPeriod:
		c.Values = a.Typed["named"]
	default:
		c.Values = a.Typed[string(input)]
	}
	return a.SetCondition(a.oldFilter(), a.filterShelf(), c)
}

func (a *asked) oldFilter() studio.Pill {
	if a.Pill.Shelf.IsFilter() {
		return a.Pill
	}
	return studio.Pill{}
}

func (a *asked) filterShelf() studio.Shelf {
	if a.Typed.Has("everywhere") {
		return studio.ReportFilters
	}
	return studio.Filters
}

func drawFilter(a *asked) (templ.Component, error) {
	subject, err := a.subject()
	return views.Filter(a.Form, subject), err
}

// values lists a field's values for its filter, and keeps those that are ticked.
func (h Handlers) values(w http.ResponseWriter, r *http.Request, view views.View) error {
	subject, err := view.Subject(r.URL.Query().Get("field"))
	if err != nil {
		return err
	}
	found, more, err := view.ValuesOf(r.Context(), subject, strings.TrimSpace(r.FormValue("search")))
	if err != nil {
		return err
	}
	return web.Render(w, r, http.StatusOK, views.Values(subject, r.PostForm, found, more))
}

func fillCondition(a *asked) error {
	a.set("formula", a.Pill.Formula)
	a.tick("everywhere", a.Pill.Shelf == studio.ReportFilters)
	return nil
}

func applyCondition(a *asked) error {
	return a.SetFilter(a.oldFilter(), a.filterShelf(), a.text("formula"))
}
