package library

import (
	"net/http"

	"almanac/handlers/web"
	"almanac/services/content"
	views "almanac/views/library"
)

func (h Handlers) objectDelete(w http.ResponseWriter, r *http.Request, object content.Object) (err error) {
	ctx, who := r.Context(), web.Actor(r)
	form := formOf(r, object)
	if isPost(r) {
		if form.Err = h.Library.Delete(ctx, who, object.ID); form.Err == nil {
			folder, err := h.Library.GetByID(ctx, who, object.ParentID)
			if err != nil { // hidden from this user
				folder = content.Object{Path: "/"}
			}
			web.Flash(w, "Moved “"+object.Name+"” to the bin")
			return follow(w, r, object, folder)
		}
	}
	if form.Uses, err = h.Library.UsedBy(ctx, who, object.ID); err != nil {
		return err
	}
	return web.RenderForm(w, r, form.Err, views.Delete(form))
}
