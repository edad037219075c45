package library

import (
	"net/http"

	"almanac/handlers/web"
	"almanac/services/content"
	views "almanac/views/library"
)

func (h Handlers) usesShow(w http.ResponseWriter, r *http.Request, object content.Object) error {
	uses, err := h.Library.UsedBy(r.Context(), web.Actor(r), object.ID)
	if err != nil {
		return err
	}
	return web.Render(w, r, http.StatusOK, views.Uses(object, uses))
}
