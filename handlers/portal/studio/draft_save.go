package studio

import (
	"cmp"
	"net/http"

	"almanac/handlers/web"
	"almanac/services/content"
	"almanac/services/fault"
	"almanac/services/report"
	"almanac/views/library"
	views "almanac/views/studio"
)

var errEmpty = fault.New(fault.Invalid, "add a field to the report before you save it")

// saveForm offers the dataset's own folder, or the user's if they may not write there.
func (h Handlers) saveForm(w http.ResponseWriter, r *http.Request, view views.View) error {
	if view.IsEmpty() {
		return errEmpty
	}
	ctx, who := r.Context(), web.Actor(r)
	folders, err := h.Library.Folders(ctx, who, content.Edit)
	if err != nil {
		return err
	}
	name, folder := cmp.Or(view.Title, view.SuggestedName()), view.Dataset().Object.ParentID
	if view.Saved != nil {
		name, folder = view.Saved.Name, view.Saved.ParentID
	}
	folder = content.ChooseFolder(folders, folder)
	if name, err = h.Library.FreeName(ctx, who, folder, name); err != nil {
		return err
	}
	return web.Render(w, r, http.StatusOK, views.Save(view, name, folder, folders, nil))
}

func (h Handlers) saveNew(w http.ResponseWriter, r *http.Request, view views.View) error {
	change := content.Change{
		ParentID: r.FormValue("folder"), Name: r.FormValue("name"), Kind: report.Kind, Original: view.Saved, Document: view.Finished().Encode(),
	}
	saved, cause := h.Library.Save(r.Context(), web.Actor(r), change)
	if cause == nil {
		return showSaved(w, r, saved)
	}
	folders, err := h.Library.Folders(r.Context(), web.Actor(r), content.Edit)
	if err != nil {
		return err
	}
	return web.RenderForm(w, r, cause, views.Save(view, change.Name, change.ParentID, folders, cause))
}

func (h Handlers) saveOver(w http.ResponseWriter, r *http.Request, view views.View) error {
	if view.Saved == nil || view.IsEmpty() {
		return h.saveForm(w, r, view)
	}
	change := content.Change{ID: view.Saved.ID, BaseVersion: view.Version, Document: view.Finished().Encode()}
	saved, err := h.Library.Save(r.Context(), web.Actor(r), change)
	if fault.Is(err, fault.Conflict) || fault.Is(err, fault.Forbidden) {
		return web.RenderForm(w, r, err, views.Refused(view, err))
	} else if err != nil {
		return err
	}
	return showSaved(w, r, saved)
}

func showSaved(w http.ResponseWriter, r *http.Request, saved content.Object) error {
	web.Flash(w, "Saved "+saved.Name)
	return web.Redirect(w, r, library.URL(saved))
}
