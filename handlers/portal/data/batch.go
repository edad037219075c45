package data

import (
	"net/http"

	"almanac/handlers/web"
	"almanac/services/content"
	view "almanac/views/data"
	"almanac/views/modeller"
	"almanac/views/ui"
)

func (h Handlers) batchOf(r *http.Request) (b view.Batch, err error) {
	if b.Files, err = h.Datasets.PreviewAll(r.Context(), web.Actor(r), r.Form["upload"], patience); err != nil {
		return b, err
	}
	if b.Folders, err = h.Library.Folders(r.Context(), web.Actor(r), content.Edit); err == nil {
		b.FolderID = content.ChooseFolder(b.Folders, r.FormValue("folder"), b.Files[0].FolderID)
	}
	return b, err
}

func (h Handlers) batchShow(w http.ResponseWriter, r *http.Request) error {
	batch, err := h.batchOf(r)
	if err != nil {
		return err
	} else if web.IsHTMX(r) {
		return web.Render(w, r, http.StatusOK, view.BatchFiles(batch))
	}
	return web.Render(w, r, http.StatusOK, view.BatchPage(batch))
}

func (h Handlers) batchSave(w http.ResponseWriter, r *http.Request) error {
	batch, err := h.batchOf(r)
	if err != nil {
		return err
	}
	saved, err := h.Datasets.SaveAll(r.Context(), web.Actor(r), batch.Files, r.FormValue("folder"))
	if err != nil {
		return err
	}
	var ids []string
	for _, object := range saved {
		ids = append(ids, object.ID)
	}
	web.Flash(w, "Saved "+ui.Counted(int64(len(ids)), "dataset"))
	if !r.Form.Has("model") {
		return web.Redirect(w, r, "/data")
	}
	draft, err := h.Modeller.Begin(r.Context(), web.Actor(r), "", ids)
	if err != nil {
		return err
	}
	return web.Redirect(w, r, modeller.EditURL(draft))
}
