package data

import (
	"net/http"

	"almanac/handlers/web"
	"almanac/services/dataset"
	"almanac/services/store"
	view "almanac/views/data"
)

func targetOf(r *http.Request) dataset.Target {
	query := r.URL.Query()
	return dataset.Target{DatasetID: query.Get("dataset"), FolderID: query.Get("folder")}
}

func (h Handlers) uploadForm(w http.ResponseWriter, r *http.Request) error {
	target := targetOf(r)
	if target.DatasetID == "" {
		return web.Render(w, r, http.StatusOK, view.UploadPage(target))
	}
	object, err := h.Datasets.Editable(r.Context(), web.Actor(r), target.DatasetID)
	if err != nil {
		return err
	}
	return web.Render(w, r, http.StatusOK, view.ReplacePage(object))
}

// uploadReceive takes a file as the request's body, and answers with the address of its preview.
func (h Handlers) uploadReceive(w http.ResponseWriter, r *http.Request) error {
	if err := dataset.CheckSize(r.ContentLength); err != nil {
		return err
	}
	web.AllowBody(w, r, store.MaxUpload)
	staged, err := h.Datasets.Stage(r.Context(), web.Actor(r), targetOf(r), r.URL.Query().Get("name"), r.Body)
	if err != nil {
		return err
	}
	w.Header().Set("Location", view.StagedURL(staged))
	w.WriteHeader(http.StatusCreated)
	return nil
}
