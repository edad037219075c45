package data

import (
	"net/http"
	"strings"
	"time"

	"github.com/go-chi/chi/v5"

	"almanac/handlers/web"
	"almanac/services/content"
	"almanac/services/dataset"
	"almanac/services/fault"
	"almanac/services/sheet"
	"almanac/services/table"
	view "almanac/views/data"
	"almanac/views/library"
)

// patience is how long a request waits for a load before it shows the waiting card, which then asks again.
const patience = time.Second

func (h Handlers) uploadShow(w http.ResponseWriter, r *http.Request) error {
	form, err := h.formOf(r, nil)
	if err != nil {
		return err
	}
	if batch := r.Form["upload"]; batch != nil {
		return web.Render(w, r, http.StatusOK, view.ReviewPage(form.Preview, batch))
	}
	if form.Replaces == nil {
		form.Place.FolderID = content.ChooseFolder(form.Folders, form.FolderID)
		if form.Place.Name, err = h.Library.FreeName(r.Context(), web.Actor(r), form.Place.FolderID, form.Name()); err != nil {
			return err
		}
	}
	return web.Render(w, r, http.StatusOK, view.PreviewPage(form))
}

func (h Handlers) uploadPreview(w http.ResponseWriter, r *http.Request) error {
	options, err := optionsOf(r)
	if err != nil {
		return err
	}
	return h.showReading(w, r, &options)
}

func (h Handlers) uploadAwait(w http.ResponseWriter, r *http.Request) error {
	return h.showReading(w, r, nil)
}

func (h Handlers) showReading(w http.ResponseWriter, r *http.Request, options *sheet.Options) error {
	preview, err := h.Datasets.Preview(r.Context(), web.Actor(r), chi.URLParam(r, "id"), options, patience)
	if err != nil {
		return err
	}
	return web.Render(w, r, http.StatusOK, view.Reading(preview))
}

func (h Handlers) uploadRetarget(w http.ResponseWriter, r *http.Request) error {
	staged, err := h.Datasets.Retarget(r.Context(), web.Actor(r), chi.URLParam(r, "id"), r.FormValue("dataset"))
	if err != nil {
		return err
	}
	return web.Redirect(w, r, view.StagedURL(staged))
}

func (h Handlers) uploadDiscard(w http.ResponseWriter, r *http.Request) error {
	if err := h.Datasets.Discard(r.Context(), web.Actor(r), chi.URLParam(r, "id")); err != nil {
		return err
	}
	return web.Redirect(w, r, "/data")
}

func (h Handlers) uploadSave(w http.ResponseWriter, r *http.Request) error {
	if r.Form.Has("loading") {
		return fault.New(fault.Conflict, "the file is still being read; save it once you have seen the preview")
	}
	options, err := optionsOf(r)
	if err != nil {
		return err
	}
	place := dataset.Placement{FolderID: r.FormValue("folder"), Name: r.FormValue("name"), Force: r.FormValue("force") != ""}
	saved, refusal := h.Datasets.Save(r.Context(), web.Actor(r), chi.URLParam(r, "id"), options, place)
	switch {
	case refusal == nil && r.FormValue("replaces") == "":
		return web.Redirect(w, r, view.StudioURL(saved))
	case refusal == nil:
		web.Flash(w, "Saved. Reports on "+saved.Name+" now use this data.")
		return web.Redirect(w, r, library.URL(saved))
	case fault.Is(refusal, fault.Internal):
		return refusal
	}
	form, err := h.formOf(r, &options)
	if err != nil {
		return err
	}
	form.Place, form.Err = place, refusal
	return web.RenderForm(w, r, refusal, view.PreviewBody(form))
}

func (h Handlers) formOf(r *http.Request, options *sheet.Options) (form view.Form, err error) {
	form.Preview, err = h.Datasets.Preview(r.Context(), web.Actor(r), chi.URLParam(r, "id"), options, patience)
	if err != nil || form.Replaces != nil {
		return form, err
	}
	if form.Folders, err = h.Library.Folders(r.Context(), web.Actor(r), content.Edit); err == nil {
		form.Namesakes, err = h.Datasets.Namesakes(r.Context(), web.Actor(r), form.Staged)
	}
	return form, err
}

// optionsOf reads the overrides from the form. An empty field leaves its guess alone.
func optionsOf(r *http.Request) (sheet.Options, error) {
	options := sheet.Options{
		Sheet: r.FormValue("sheet"), Encoding: r.FormValue("encoding"), Separator: r.FormValue("separator"),
		Decimal: r.FormValue("decimal"), DateOrder: r.FormValue("date_order"), Types: map[string]table.Type{},
	}
	for field := range r.Form {
		if column, isType := strings.CutPrefix(field, view.TypeField); isType && r.FormValue(field) != "" {
			options.Types[column] = table.Type(r.FormValue(field))
		}
	}
	last, err := web.Number[int](r.Form, "last_row")
	if err != nil {
		return options, err
	}
	if last != nil {
		options.LastRow = *last
	}
	options.HeaderRow, err = web.Number[int](r.Form, "header_row")
	return options, err
}
