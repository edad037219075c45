package library

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"slices"
	"strings"
	"time"

	"almanac/handlers/web"
	"almanac/services/content"
	"almanac/services/dataset"
	"almanac/services/fault"
	"almanac/views/data"
	views "almanac/views/library"
)

// visitPatience is how long a page waits to be noted as recent, which a long apply could otherwise hold up.
const visitPatience = 250 * time.Millisecond

func (h Handlers) objectShow(w http.ResponseWriter, r *http.Request) error {
	ctx, who := r.Context(), web.Actor(r)
	// Not chi's wildcard, which is unescaped for some names and not for others.
	object, err := h.Library.Get(ctx, who, strings.TrimPrefix(r.URL.Path, "/library"))
	if err != nil {
		return err
	}
	if object, err = h.Library.Locate(ctx, who, object); err != nil {
		return err
	}
	if object.Kind == content.Folder {
		return h.folderShow(w, r, object)
	}
	page := h.Pages[object.Kind]
	if page == nil {
		return fmt.Errorf("no page is registered for the kind %q", object.Kind)
	}
	briefly, cancel := context.WithTimeout(ctx, visitPatience)
	defer cancel()
	if err := h.Library.Visit(briefly, who, object); err != nil && briefly.Err() == nil {
		slog.Warn("could not note a visit", "object", object.ID, "error", err)
	}
	return page(w, r, object)
}

func (h Handlers) folderShow(w http.ResponseWriter, r *http.Request, folder content.Object) (err error) {
	ctx, who := r.Context(), web.Actor(r)
	view := views.FolderView{Folder: folder, DropZone: data.DropZone(dataset.Target{FolderID: folder.ID})}
	view.Children, view.Paging, err = paged(r, func(offset, limit int) ([]content.Object, error) {
		return h.Library.Children(ctx, who, folder.ID, offset, limit)
	})
	if err != nil {
		return err
	}
	if folder.ID == content.RootID && view.Paging.Number == 1 {
		personal, err := h.Library.Personal(ctx, who)
		if err == nil {
			view.Children = slices.Insert(view.Children, 0, personal)
		} else if !fault.Is(err, fault.Forbidden) { // viewing as a user does not make their folder
			return err
		}
		if view.Shared, err = h.Library.SharedAlone(ctx, who); err != nil {
			return err
		}
	}
	return web.Render(w, r, http.StatusOK, views.Folder(view))
}
