// Package data serves the portal's pages for datasets and uploads.
package data

import (
	"net/http"

	"github.com/go-chi/chi/v5"

	"almanac/handlers/web"
	"almanac/services/answers"
	"almanac/services/content"
	"almanac/services/dataset"
	"almanac/services/model"
	"almanac/services/modeller"
	"almanac/services/runs"
	"almanac/services/source"
	view "almanac/views/data"
)

// Handlers are the pages under /data and /sql, and a dataset's page in the library.
type Handlers struct {
	Library  *content.Library
	Datasets *dataset.Service
	Answers  *answers.Service
	Modeller *modeller.Service
	Queue    *runs.Queue
}

// Routes adds the pages, which all need a signed-in user.
func (h Handlers) Routes(r chi.Router) {
	r.Get("/data", web.Handle(h.list))
	r.Get("/data/upload", web.Handle(h.uploadForm))
	r.Post("/data/uploads", web.Handle(h.uploadReceive))
	r.Get("/data/batch", web.Handle(h.batchShow))
	r.Post("/data/batch", web.Handle(h.batchSave))
	r.Get("/data/uploads/{id}", web.Handle(h.uploadShow))
	r.Post("/data/uploads/{id}/preview", web.Handle(h.uploadPreview))
	r.Get("/data/uploads/{id}/preview", web.Handle(h.uploadAwait))
	r.Post("/data/uploads/{id}/retarget", web.Handle(h.uploadRetarget))
	r.Post("/data/uploads/{id}/discard", web.Handle(h.uploadDiscard))
	r.Post("/data/uploads/{id}/save", web.Handle(h.uploadSave))
	r.Post("/data/{id}/reread", web.Handle(h.datasetReread))
	r.Get("/data/{id}/original", web.Handle(h.datasetDownload))
	r.Post("/data/{id}/refresh", web.HandleObject(h.Library, h.refreshStart))
	r.Post("/data/{id}/cancel", web.HandleObject(h.Library, h.refreshCancel))
	r.Get("/data/{id}/progress", web.HandleObject(h.Library, h.refreshProgress))
	r.Post("/data/{id}/rollback", web.HandleObject(h.Library, h.loadRollBack))
	r.Get("/data/{id}/settings", web.Handle(h.settingsShow))
	r.Post("/data/{id}/settings", web.Handle(h.settingsSave))
	r.Get("/data/schedule", web.Handle(h.schedulePreview))
	r.Get("/sql", web.Handle(h.sqlShow))
	r.Post("/sql/catalog", web.Handle(h.sqlCatalog))
	r.Get("/sql/columns", web.Handle(h.sqlColumns))
	r.Post("/sql/try", web.Handle(h.sqlTry))
	r.Post("/sql/save", web.Handle(h.sqlSave))
}

func (h Handlers) list(w http.ResponseWriter, r *http.Request) error {
	datasets, err := h.Library.OfKind(r.Context(), web.Actor(r), dataset.Kind)
	if err != nil {
		return err
	}
	models, err := h.Library.OfKind(r.Context(), web.Actor(r), model.Kind)
	if err != nil {
		return err
	}
	connections, err := h.Library.OfKind(r.Context(), web.Actor(r), source.Kind)
	if err != nil {
		return err
	}
	return web.Render(w, r, http.StatusOK, view.List(connections, models, datasets))
}
