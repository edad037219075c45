package studio

import (
	"net/http"
	"net/url"
	"strings"

	"github.com/a-h/templ"

	"almanac/handlers/web"
	"almanac/services/content"
	"almanac/services/fault"
	"almanac/services/report"
	"almanac/views/library"
	views "almanac/views/studio"
)

// fillSave offers the source's own folder, or the user's if they may not write there.
func fillSave(a *asked) error {
	if _, err := a.Finished(); err != nil {
		return err
	}
	ctx, who := a.r.Context(), web.Actor(a.r)
	folders, err := a.h.Library.Folders(ctx, who, content.Edit)
	if err != nil {
		return err
	}
	name, folder := a.Name(), a.Data().Object.ParentID
	if a.Saved != nil {
		name, folder = a.Saved.Name, a.Saved.ParentID
	}
	folder = content.ChooseFolder(folders, folder)
	name, err = a.h.Library.FreeName(ctx, who, folder, strings.ReplaceAll(name, "/", " "))
	a.set("name", name, "folder", folder)
	return err
}

func drawSave(a *asked) (templ.Component, error) {
	folders, err := a.h.Library.Folders(a.r.Context(), web.Actor(a.r), content.Edit)
	return views.Save(a.Form, folders), err
}

func (h Handlers) save(r *http.Request, view views.View, change content.Change) (content.Object, error) {
	document, err := view.Finished()
	if err != nil {
		return content.Object{}, err
	}
	change.Document = document.ByID().Encode()
	return h.Library.Save(r.Context(), web.Actor(r), change)
}

func (h Handlers) saveNew(w http.ResponseWriter, r *http.Request, view views.View) error {
	saved, err := h.save(r, view, content.Change{ParentID: r.FormValue("folder"), Name: r.FormValue("name"), Kind: report.Kind, Original: view.Saved})
	if err != nil {
		return (&asked{views.Form{View: view, Typed: r.PostForm, Err: err}, h, r}).show(w, drawSave)
	}
	return showSaved(w, r, saved)
}

// saveOver replaces the version that the editing began with, or the one that its author has been told of since.
func (h Handlers) saveOver(w http.ResponseWriter, r *http.Request, view views.View) error {
	if view.Saved == nil { // deleted meanwhile
		a := &asked{views.Form{View: view, Typed: url.Values{}}, h, r}
		if err := fillSave(a); err != nil {
			return err
		}
		return a.show(w, drawSave)
	}
	base, err := web.Ordinal(r.Form, "over", view.Version)
	if err != nil {
		return err
	}
	saved, err := h.save(r, view, content.Change{ID: view.Saved.ID, BaseVersion: base})
	if fault.Is(err, fault.Conflict) || fault.Is(err, fault.Forbidden) {
		return web.RenderForm(w, r, err, views.Refused(*view.Saved, err))
	} else if err != nil {
		return err
	}
	return showSaved(w, r, saved)
}

func showSaved(w http.ResponseWriter, r *http.Request, saved content.Object) error {
	web.Flash(w, "Saved "+saved.Name)
	return web.Redirect(w, r, library.URL(saved))
}
