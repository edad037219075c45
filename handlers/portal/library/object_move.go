package library

import (
	"net/http"

	"almanac/handlers/web"
	"almanac/services/content"
	views "almanac/views/library"
)

func (h Handlers) objectMove(w http.ResponseWriter, r *http.Request, object content.Object) error {
	form := formOf(r, object)
	if isPost(r) {
		moved, err := h.Library.Move(r.Context(), web.Actor(r), object.ID, form.FolderID)
		if err == nil {
			web.Flash(w, "Moved to "+moved.Path)
			return follow(w, r, object, moved)
		}
		form.Err = err
	}
	if err := h.offerFolders(r, &form); err != nil {
		return err
	}
	return web.RenderForm(w, r, form.Err, views.Move(form))
}
