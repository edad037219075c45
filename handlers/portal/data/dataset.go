package data

import (
	"mime"
	"net/http"
	"time"

	"github.com/go-chi/chi/v5"

	"almanac/handlers/web"
	"almanac/services/content"
	"almanac/services/dataset"
	"almanac/services/fault"
	"almanac/services/table"
	view "almanac/views/data"
)

// Page shows a dataset that the user may see.
func (h Handlers) Page(w http.ResponseWriter, r *http.Request, object content.Object) error {
	page, err := h.describe(r, object)
	if err != nil {
		return err
	}
	return web.Render(w, r, http.StatusOK, view.DatasetPage(page))
}

func (h Handlers) describe(r *http.Request, object content.Object) (page view.Dataset, err error) {
	ctx, who := r.Context(), web.Actor(r)
	if page.Status, err = h.Datasets.Status(ctx, who, object); err != nil {
		return page, err
	}
	// The rows are opened after the status is read, so that they are never older than it says.
	source, err := h.Answers.OpenByID(ctx, who, object.ID)
	if err == nil {
		object.Document, object.State = source.Object.Document, source.Object.State
		page.First, err = table.Collect(source.FirstRows(ctx, dataset.PreviewRows).Rows)
	}
	if page.Object, page.Unread = object, err; fault.Is(err, fault.Internal) {
		return page, err
	}
	if page.Data, err = dataset.DataOf(object); err != nil {
		return page, err
	}
	if page.Document, err = dataset.Decode(object.Document); err != nil {
		return page, err
	}
	if page.Reading, err = dataset.ReadingOf(object); err != nil {
		return page, err
	}
	page.Uses, err = h.Library.UsedBy(ctx, who, object.ID)
	return page, err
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
