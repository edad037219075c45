package studio

import (
	"net/http"

	"almanac/handlers/web"
	"almanac/services/table"
	views "almanac/views/studio"
)

func (h Handlers) filterForm(w http.ResponseWriter, r *http.Request, view views.View) error {
	return askFilter(w, r, view, nil)
}

func (h Handlers) filterAdd(w http.ResponseWriter, r *http.Request, view views.View) error {
	if err := view.AddFilter(r.FormValue("field"), r.FormValue("test"), r.FormValue("value")); err != nil {
		return askFilter(w, r, view, err)
	}
	return changed(w, r, view)
}

func askFilter(w http.ResponseWriter, r *http.Request, view views.View, cause error) error {
	field, err := view.Field(r.FormValue("field"))
	var known []string
	if err == nil && (field.Type == table.Text || field.Type == table.Boolean) {
		known, err = view.ValuesOf(r.Context(), field.Name)
	}
	if err != nil {
		return err
	}
	return web.RenderForm(w, r, cause, views.Filter(view, field, known, r.Form, cause))
}
