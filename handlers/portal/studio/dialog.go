package studio

import (
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/a-h/templ"
	"github.com/go-chi/chi/v5"

	"almanac/handlers/web"
	"almanac/services/fault"
	"almanac/services/report"
	"almanac/services/report/studio"
	views "almanac/views/studio"
)

// dialog is one of the studio's dialogs. What it is about is in the query of its address.
type dialog struct {
	// fill gives its fields their first values, and apply changes the draft as they say. Either may be nil.
	fill, apply func(*asked) error
	draw        func(*asked) (templ.Component, error)
}

var dialogs = map[string]dialog{
	"fields":    {nil, nil, plain(views.Fields)},
	"formula":   {fillFormula, applyFormula, plain(views.Formula)},
	"band":      {fillBand, applyBand, plain(views.Band)},
	"top":       {fillTop, applyTop, plain(views.Top)},
	"styles":    {fillStyles, applyStyles, plain(views.Styles)},
	"filter":    {fillFilter, applyFilter, drawFilter},
	"condition": {fillCondition, applyCondition, plain(views.Condition)},
	"block":     {fillBlock, applyBlock, plain(views.Block)},
	"text":      {fillText, applyText, plain(views.Text)},
	"drill":     {fillDrill, applyDrill, drawDrill},
	"prompt":    {fillPrompt, applyPrompt, drawPrompt},
	"settings":  {fillSettings, applySettings, drawSettings},
	"paper":     {fillPaper, applyPaper, drawPaper},
	"save":      {fillSave, nil, drawSave},
	"sql":       {nil, nil, drawSQL},
	"behind":    {nil, nil, drawBehind},
}

func plain(view func(views.Form) templ.Component) func(*asked) (templ.Component, error) {
	return func(a *asked) (templ.Component, error) { return view(a.Form), nil }
}

// asked is a request for a dialog, or from one.
type asked struct {
	views.Form
	h Handlers
	r *http.Request
}

func (a *asked) about(key string) string { return a.r.URL.Query().Get(key) }

func (a *asked) text(field string) string { return strings.TrimSpace(a.Typed.Get(field)) }

// set takes the names and values of fields in turn.
func (a *asked) set(fields ...string) {
	for i := 0; i < len(fields); i += 2 {
		a.Typed.Set(fields[i], fields[i+1])
	}
}

func (a *asked) tick(field string, on bool) {
	if on {
		a.set(field, "on")
	}
}

func (h Handlers) dialogOf(r *http.Request, view views.View) (_ dialog, a *asked, err error) {
	name := chi.URLParam(r, "dialog")
	d, ok := dialogs[name]
	if !ok {
		return d, nil, fault.New(fault.NotFound, "the studio has no dialog %q", name)
	}
	a = &asked{views.Form{View: view, Action: "/studio/apply/" + name + "?" + r.URL.RawQuery, Typed: url.Values{}}, h, r}
	if a.Pill.Shelf = studio.Shelf(a.about("shelf")); a.about("spot") != "" {
		a.Pill, err = view.Pill(a.about("spot"))
	}
	return d, a, err
}

func (h Handlers) ask(w http.ResponseWriter, r *http.Request, view views.View) error {
	d, a, err := h.dialogOf(r, view)
	if err == nil && d.fill != nil {
		err = d.fill(a)
	}
	if err != nil {
		return err
	}
	return a.show(w, d.draw)
}

func (h Handlers) apply(w http.ResponseWriter, r *http.Request, view views.View) error {
	d, a, err := h.dialogOf(r, view)
	if err != nil {
		return err
	} else if d.apply == nil {
		return fault.New(fault.NotFound, "that dialog changes nothing")
	}
	a.Typed = r.PostForm
	switch a.Err = d.apply(a); {
	case a.Err != nil:
		return a.show(w, d.draw)
	case a.Source != view.Source: // the list of fields changes too
		return web.Redirect(w, r, "/studio?"+stateOf(a.View))
	}
	return changed(w, r, a.View)
}

func (a *asked) show(w http.ResponseWriter, draw func(*asked) (templ.Component, error)) error {
	drawn, err := draw(a)
	if err != nil {
		return err
	}
	return web.RenderForm(w, a.r, a.Err, drawn)
}

func drawSQL(a *asked) (templ.Component, error) {
	sql, underPolicies, err := a.SQL()
	return views.SQL(sql, underPolicies), err
}

func drawBehind(a *asked) (templ.Component, error) {
	place, err := report.ParsePlace(a.r.FormValue("at"))
	if err != nil {
		return nil, err
	}
	behind, err := a.RowsBehind(a.r.Context(), place)
	return views.Behind(behind), err
}

func textOf[N int | int64](n *N) string {
	if n == nil {
		return ""
	}
	return strconv.FormatInt(int64(*n), 10)
}
