package library

import (
	"net/http"

	"almanac/handlers/web"
	"almanac/services/content"
	views "almanac/views/library"
)

func (h Handlers) folderCreate(w http.ResponseWriter, r *http.Request, parent content.Object) error {
	form := formOf(r, parent)
	if isPost(r) {
		folder, err := h.Library.Save(r.Context(), web.Actor(r), content.Change{ParentID: parent.ID, Name: form.Name, Kind: content.Folder})
		if err == nil {
			return web.Redirect(w, r, views.URL(folder))
		}
		form.Err = err
	}
	return web.RenderForm(w, r, form.Err, views.NewFolder(form))
}
