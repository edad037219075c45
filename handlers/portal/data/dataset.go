package data

import (
	"mime"
	"net/http"
	"time"

	"github.com/go-chi/chi/v5"

	"almanac/handlers/web"
	"almanac/services/content"
	"almanac/services/dataset"
	"almanac/services/table"
	view "almanac/views/data"
)

// Page shows a dataset that the user may see.
func (h Handlers) Page(w http.ResponseWriter, r *http.Request, object content.Object) (err error) {
	ctx, who := r.Context(), web.Actor(r)
	page := view.Dataset{Object: object}
	if page.Document, err = dataset.Decode(object.Document); err != nil {
		return err
	}
	if page.Reading, err = dataset.ReadingOf(object); err != nil {
		return err
	}
	if page.Uses, err = h.Library.UsedBy(ctx, who, object.ID); err != nil {
		return err
	}
	source, err := h.Answers.OpenByID(ctx, who, object.ID)
	if err != nil {
		return err
	}
	page.Data = source.Data
	if page.First, err = table.Collect(source.FirstRows(ctx, dataset.PreviewRows).Rows); err != nil {
		return err
	}
	return web.Render(w, r, http.StatusOK, view.DatasetPage(page))
}

func (h Handlers) datasetReread(w http.ResponseWriter, r *http.Request) error {
	staged, err := h.Datasets.Restage(r.Context(), web.Actor(r), chi.URLParam(r, "id"))
	if err != nil {
		return err
	}
	return web.Redirect(w, r, view.StagedURL(staged))
}

func (h Handlers) datasetDownload(w http.ResponseWriter, r *http.Request) error {
	file, name, err := h.Datasets.Original(r.Context(), web.Actor(r), chi.URLParam(r, "id"))
	if err != nil {
		return err
	}
	defer file.Close()
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	http.ServeContent(w, r, "", time.Time{}, file)
	return nil
}
