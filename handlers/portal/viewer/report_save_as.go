package viewer

import (
	"net/http"

	"almanac/handlers/web"
	"almanac/services/content"
	"almanac/views/library"
	"almanac/views/viewer"
)

func (h Handlers) saveAsForm(w http.ResponseWriter, r *http.Request, object content.Object) error {
	personal, err := h.Library.Personal(r.Context(), web.Actor(r))
	if err != nil {
		return err
	}
	name, err := h.Library.FreeName(r.Context(), web.Actor(r), personal.ID, object.Name)
	if err != nil {
		return err
	}
	return h.askName(w, r, object, name, personal.ID, nil)
}

func (h Handlers) saveAs(w http.ResponseWriter, r *http.Request, object content.Object) error {
	name, folder := r.FormValue("name"), r.FormValue("folder")
	saved, err := h.Reports.SaveAs(r.Context(), web.Actor(r), object, stateOf(r).Request, folder, name)
	if err != nil {
		return h.askName(w, r, object, name, folder, err)
	}
	web.Flash(w, "Saved as "+saved.Path)
	return web.Redirect(w, r, library.URL(saved))
}

func (h Handlers) askName(w http.ResponseWriter, r *http.Request, object content.Object, name, folder string, cause error) error {
	folders, err := h.Library.Folders(r.Context(), web.Actor(r), content.Edit)
	if err != nil {
		return err
	}
	return web.RenderForm(w, r, cause, viewer.SaveAs(object, stateOf(r).Afresh(), name, folder, folders, cause))
}
