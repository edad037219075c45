package connections

import (
	"crypto/rand"
	"net/http"
	"net/url"
	"strconv"

	"github.com/go-chi/chi/v5"

	"almanac/handlers/web"
	"almanac/services/content"
	"almanac/services/source"
	view "almanac/views/connections"
	"almanac/views/library"
)

// blankForm returns the form with what it needs beside its values.
func (h Handlers) blankForm(r *http.Request) (f view.Form, err error) {
	if f.Groups, err = h.People.GroupNames(r.Context(), web.Actor(r)); err != nil {
		return f, err
	}
	if chi.URLParam(r, "id") != "" {
		saved, err := h.connection(r)
		f.Saved = &saved
		return f, err
	}
	f.Folders, err = h.Library.Folders(r.Context(), web.Actor(r), content.Edit)
	return f, err
}

func (h Handlers) connectionEdit(w http.ResponseWriter, r *http.Request) error {
	f, err := h.blankForm(r)
	if err != nil {
		return err
	}
	if f.Saved == nil {
		f.Values = url.Values{"folder": {content.ChooseFolder(f.Folders, r.FormValue("folder"), content.RootID)}}
	} else if summary, err := h.Sources.Summarise(*f.Saved); err != nil {
		return err
	} else {
		f.Values = valuesOf(summary)
		f.Values.Set("version", strconv.Itoa(f.Saved.Version))
	}
	return web.Render(w, r, http.StatusOK, view.EditPage(f))
}

// connectionSave saves the form, or only tests it.
func (h Handlers) connectionSave(w http.ResponseWriter, r *http.Request) error {
	f, err := h.blankForm(r)
	if err != nil {
		return err
	}
	f.Values = r.PostForm
	document, err := documentOf(r.PostForm, f.Saved != nil)
	if err == nil && r.PostForm.Has("test") {
		f.Reached, err = h.Sources.Test(r.Context(), web.Actor(r), document, f.Saved)
	} else if err == nil {
		var saved content.Object
		if saved, err = h.save(r, document, f.Saved); err == nil {
			web.Flash(w, "Saved “"+saved.Name+"”")
			return web.Redirect(w, r, library.URL(saved))
		}
	}
	f.Err = err
	return web.RenderForm(w, r, err, view.EditForm(f))
}

func (h Handlers) save(r *http.Request, document source.Document, previous *content.Object) (content.Object, error) {
	change := content.Change{ParentID: r.FormValue("folder"), Name: r.FormValue("name"), Kind: source.Kind}
	if previous != nil {
		version, _ := strconv.Atoi(r.FormValue("version")) // one that is missing is out of date
		change, document.Title = content.Change{ID: previous.ID, BaseVersion: version, Force: r.PostForm.Has("force")}, previous.Title
	}
	change.Document = content.Encode(document)
	return h.Library.Save(r.Context(), web.Actor(r), change)
}

func (h Handlers) loginAdd(w http.ResponseWriter, r *http.Request) error {
	f, err := h.blankForm(r)
	if err != nil {
		return err
	}
	return web.Render(w, r, http.StatusOK, view.LoginRow(f, view.Login{Row: view.NewRow + rand.Text()}))
}
