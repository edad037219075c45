package studio

import (
	"cmp"
	"net/http"
	"net/url"
	"strings"

	"almanac/handlers/web"
	"almanac/services/fault"
	"almanac/services/report"
	views "almanac/views/studio"
)

func (h Handlers) settingsForm(w http.ResponseWriter, r *http.Request, view views.View) error {
	values := url.Values{"title": {view.Title}, "description": {view.Description}, "limit": {textOf(view.List().Limit)}}
	if view.PageRows > 0 {
		values.Set("page_rows", textOf(&view.PageRows))
	}
	return web.Render(w, r, http.StatusOK, views.Settings(view, values, nil))
}

func (h Handlers) settingsWrite(w http.ResponseWriter, r *http.Request, view views.View) error {
	limit, limitErr := numberIn[int64](r.Form, "limit")
	pageRows, err := numberIn[int](r.Form, "page_rows")
	if pageRows = cmp.Or(pageRows, new(0)); *pageRows > report.MaxPageRows {
		err = fault.InField("page_rows", "a page may have at most %d rows", report.MaxPageRows)
	}
	if err = cmp.Or(limitErr, err); err != nil {
		return web.Render(w, r, web.Status(err), views.Settings(view, r.Form, err))
	}
	view.Title, view.Description = strings.TrimSpace(r.FormValue("title")), strings.TrimSpace(r.FormValue("description"))
	view.List().Limit, view.PageRows = limit, *pageRows
	return changed(w, r, view)
}
