package studio

import (
	"cmp"
	"net/http"
	"net/url"
	"strings"

	"almanac/handlers/web"
	"almanac/services/dataset"
	"almanac/services/fault"
	"almanac/services/report"
	views "almanac/views/studio"
)

func (h Handlers) settingsForm(w http.ResponseWriter, r *http.Request, view views.View) error {
	values := url.Values{"title": {view.Title}, "description": {view.Description}, "limit": {textOf(view.List().Limit)}, "dataset": {view.Source}}
	if view.PageRows > 0 {
		values.Set("page_rows", textOf(&view.PageRows))
	}
	return h.askSettings(w, r, view, values, nil)
}

func (h Handlers) askSettings(w http.ResponseWriter, r *http.Request, view views.View, values url.Values, cause error) error {
	datasets, err := h.Library.OfKind(r.Context(), web.Actor(r), dataset.Kind)
	if err != nil {
		return err
	}
	return web.RenderForm(w, r, cause, views.Settings(view, datasets, values, cause))
}

func (h Handlers) settingsWrite(w http.ResponseWriter, r *http.Request, view views.View) error {
	limit, limitErr := web.Number[int64](r.Form, "limit")
	pageRows, err := web.Number[int](r.Form, "page_rows")
	if pageRows = cmp.Or(pageRows, new(0)); *pageRows > report.MaxPageRows {
		err = fault.InField("page_rows", "a page may have at most %d rows", report.MaxPageRows)
	}
	if err = cmp.Or(limitErr, err); err != nil {
		return h.askSettings(w, r, view, r.Form, err)
	}
	view.Title, view.Description = strings.TrimSpace(r.FormValue("title")), strings.TrimSpace(r.FormValue("description"))
	if view.PageRows = *pageRows; view.List().Type == report.List {
		view.List().Limit = limit
	}
	if r.FormValue("dataset") == view.Source {
		return changed(w, r, view)
	}
	source, err := h.Answers.OpenByID(r.Context(), web.Actor(r), r.FormValue("dataset"))
	if err != nil {
		return err
	}
	view.Draft = view.On(source)
	return web.Redirect(w, r, "/studio?"+view.State())
}
