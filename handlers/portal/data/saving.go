package data

import (
	"net/http"
	"time"

	"github.com/a-h/templ"

	"almanac/handlers/web"
	"almanac/services/content"
	"almanac/services/dataset"
	view "almanac/views/data"
	"almanac/views/library"
)

const savePatience = 700 * time.Millisecond

// save answers a dialog that saves a dataset. While the rows load, the dialog goes on posting with the run's id.
func (h Handlers) save(w http.ResponseWriter, r *http.Request, d dataset.Document, change content.Change, dialog func(dataset.Saving) templ.Component) (err error) {
	ctx, who, runID := r.Context(), web.Actor(r), r.PostForm.Get("run")
	following := runID != ""
	if change.Force = r.PostForm.Has("force"); !following {
		runID, err = h.Datasets.StartSave(ctx, who, d, change)
	} else if r.URL.Query().Has("cancel") {
		err = h.Datasets.CancelSave(ctx, who, runID)
	}
	var saving dataset.Saving
	if err == nil {
		saving, err = h.Datasets.AwaitSave(ctx, who, runID, savePatience)
	}
	switch {
	case err != nil:
		saving = dataset.Saving{Problem: err}
	case saving.SavedID != "":
		saved, err := h.Library.GetByID(ctx, who, saving.SavedID)
		if err != nil {
			return err
		}
		web.Flash(w, "Saved.")
		return web.Redirect(w, r, library.URL(saved))
	case saving.IsLoading() && following:
		return web.Render(w, r, http.StatusOK, view.SaveProgress(r.URL.Path, saving.Run))
	}
	retarget(w, "#dialog", "innerHTML")
	return web.RenderForm(w, r, saving.Problem, dialog(saving))
}
