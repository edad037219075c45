package library

import (
	"net/http"

	"github.com/go-chi/chi/v5"

	"almanac/handlers/web"
	views "almanac/views/library"
)

func (h Handlers) binRestore(w http.ResponseWriter, r *http.Request) error {
	ctx, who := r.Context(), web.Actor(r)
	entry, err := h.Library.InBin(ctx, who, chi.URLParam(r, "id"))
	if err != nil {
		return err
	}
	form := formOf(r, entry.Object)
	if isPost(r) {
		restored, err := h.Library.Restore(ctx, who, entry.ID, form.FolderID)
		if err == nil {
			web.Flash(w, "Restored as "+restored.Path)
			return web.Redirect(w, r, "/bin")
		}
		form.Err = err
	}
	if err := h.offerFolders(r, &form); err != nil {
		return err
	}
	return web.RenderForm(w, r, form.Err, views.Restore(form))
}
