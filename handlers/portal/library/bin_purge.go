package library

import (
	"net/http"

	"github.com/go-chi/chi/v5"

	"almanac/handlers/web"
	views "almanac/views/library"
)

func (h Handlers) binPurge(w http.ResponseWriter, r *http.Request) error {
	ctx, who := r.Context(), web.Actor(r)
	entry, err := h.Library.InBin(ctx, who, chi.URLParam(r, "id"))
	if err != nil {
		return err
	}
	form := formOf(r, entry.Object)
	if isPost(r) {
		if form.Err = h.Library.Purge(ctx, who, entry.ID); form.Err == nil {
			web.Flash(w, "Deleted “"+entry.Name+"” for good")
			return web.Redirect(w, r, "/bin")
		}
	}
	if form.Uses, err = h.Library.UsedBy(ctx, who, entry.ID); err != nil {
		return err
	}
	return web.RenderForm(w, r, form.Err, views.Purge(form))
}
