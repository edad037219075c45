package library

import (
	"net/http"

	"almanac/handlers/web"
	"almanac/services/content"
	views "almanac/views/library"
)

func (h Handlers) objectRename(w http.ResponseWriter, r *http.Request, object content.Object) error {
	form := views.Form{Object: object, Name: object.Name}
	if isPost(r) {
		form = formOf(r, object)
		renamed, err := h.Library.Rename(r.Context(), web.Actor(r), object.ID, form.Name)
		if err == nil {
			web.Flash(w, "Renamed to “"+renamed.Name+"”")
			return follow(w, r, object, renamed)
		}
		form.Err = err
	}
	return web.RenderForm(w, r, form.Err, views.Rename(form))
}
