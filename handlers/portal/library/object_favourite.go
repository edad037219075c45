package library

import (
	"net/http"

	"github.com/go-chi/chi/v5"

	"almanac/handlers/web"
	views "almanac/views/library"
)

func (h Handlers) objectFavourite(w http.ResponseWriter, r *http.Request) error {
	object, err := h.Library.SetFavourite(r.Context(), web.Actor(r), chi.URLParam(r, "id"), r.FormValue("on") == "true")
	if err != nil {
		return err
	}
	return web.Render(w, r, http.StatusOK, views.Star(object))
}
