package library

import (
	"net/http"
	"slices"

	"almanac/handlers/web"
	"almanac/services/content"
	"almanac/services/dataset"
	"almanac/views/data"
	views "almanac/views/library"
)

const (
	recentsShown = 8
	newestShown  = 12
)

func (h Handlers) homeShow(w http.ResponseWriter, r *http.Request) (err error) {
	ctx, who := r.Context(), web.Actor(r)
	home := views.HomeView{DropZone: data.DropZone(dataset.Target{})}
	if home.Recents, err = h.Library.Recents(ctx, who, recentsShown); err != nil {
		return err
	}
	if home.Favourites, err = h.Library.Favourites(ctx, who); err != nil {
		return err
	}
	newest, err := h.Library.Newest(ctx, who, newestShown+recentsShown)
	if err != nil {
		return err
	}
	newest = slices.DeleteFunc(newest, func(object content.Object) bool { return holds(home.Recents, object.ID) })
	home.Newest = newest[:min(len(newest), newestShown)]
	return web.Render(w, r, http.StatusOK, views.Home(home))
}

func holds(objects []content.Object, id string) bool {
	return slices.ContainsFunc(objects, func(object content.Object) bool { return object.ID == id })
}
