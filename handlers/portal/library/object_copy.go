package library

import (
	"net/http"

	"almanac/handlers/web"
	"almanac/services/content"
	views "almanac/views/library"
)

func (h Handlers) objectCopy(w http.ResponseWriter, r *http.Request, object content.Object) error {
	ctx, who := r.Context(), web.Actor(r)
	form := formOf(r, object)
	if isPost(r) {
		copied, err := h.Library.Copy(ctx, who, object.ID, form.FolderID, form.Name)
		if err == nil {
			web.Flash(w, "This is the copy of “"+object.Name+"”")
			return web.Redirect(w, r, views.URL(copied))
		}
		form.Err = err
	}
	err := h.offerFolders(r, &form)
	if err == nil && !isPost(r) && form.FolderID != "" {
		form.Name, err = h.Library.FreeName(ctx, who, form.FolderID, object.Name)
	}
	if err != nil {
		return err
	}
	return web.RenderForm(w, r, form.Err, views.Copy(form))
}
