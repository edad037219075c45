package data

import (
	"net/http"
	"slices"
	"strconv"

	"github.com/a-h/templ"

	"almanac/handlers/web"
	"almanac/services/content"
	"almanac/services/dataset"
	"almanac/services/source"
	view "almanac/views/data"
)

func (h Handlers) sqlShow(w http.ResponseWriter, r *http.Request) error {
	draft, edited, err := h.openingDraft(r)
	if err != nil {
		return err
	}
	catalog, err := h.catalogOf(r.Context(), web.Actor(r), draft)
	if err != nil {
		return err
	}
	return web.Render(w, r, http.StatusOK, view.SQLEditor(catalog, edited))
}

func (h Handlers) sqlCatalog(w http.ResponseWriter, r *http.Request) error {
	ctx, who := r.Context(), web.Actor(r)
	draft, err := draftIn(r)
	if err != nil {
		return err
	}
	if id := r.Form.Get("add"); id != "" {
		input, err := h.Library.GetByID(ctx, who, id)
		if err != nil {
			return err
		}
		draft.Add(input)
	} else if i, err := strconv.Atoi(r.Form.Get("remove")); err == nil && i >= 0 && i < len(draft.Inputs) {
		draft.Inputs = slices.Delete(draft.Inputs, i, i+1)
	}
	catalog, err := h.catalogOf(ctx, who, draft)
	if err != nil {
		return err
	}
	return web.Render(w, r, http.StatusOK, view.SQLCatalog(catalog))
}

func (h Handlers) sqlColumns(w http.ResponseWriter, r *http.Request) error {
	name := r.URL.Query().Get("table")
	database, err := h.Datasets.Database(r.Context(), web.Actor(r), r.URL.Query().Get("connection"))
	if err != nil {
		return err
	}
	relation, err := database.Describe(r.Context(), source.From{Table: name})
	return web.RenderForm(w, r, err, view.SQLColumns(database.Product, view.SQLTable(database.Product, name), relation.Columns, err))
}

func (h Handlers) sqlTry(w http.ResponseWriter, r *http.Request) error {
	draft, err := draftIn(r)
	if err != nil {
		return err
	}
	var trial dataset.Trial
	d, err := h.documentOf(r.Context(), web.Actor(r), draft)
	if err == nil {
		trial, err = h.Datasets.Try(r.Context(), web.Actor(r), d)
	}
	return web.RenderForm(w, r, err, view.SQLResult(trial, err))
}

// sqlSave first shows its dialog, and saves when that is sent.
func (h Handlers) sqlSave(w http.ResponseWriter, r *http.Request) (err error) {
	ctx, who := r.Context(), web.Actor(r)
	var form view.SaveForm
	if form.Draft, err = draftIn(r); err != nil {
		return err
	}
	if form.Folders, err = h.Library.Folders(ctx, who, content.Edit); err != nil {
		return err
	}
	form.Name, form.Mode, form.FolderID = r.Form.Get("name"), r.Form.Get("mode"), content.ChooseFolder(form.Folders, r.Form.Get("folder"))
	d, err := h.documentOf(ctx, who, form.Draft)
	if err != nil {
		return err
	}
	dialog := func(saving dataset.Saving) templ.Component { return view.SaveDialog(form, saving) }
	if !r.Form.Has("confirmed") {
		return web.Render(w, r, http.StatusOK, dialog(dataset.Saving{}))
	}
	if form.DatasetID == "" {
		d.Mode = form.Mode
	}
	return h.save(w, r, d, content.Change{ID: form.DatasetID, BaseVersion: form.Version, ParentID: r.Form.Get("folder"), Name: form.Name}, dialog)
}
