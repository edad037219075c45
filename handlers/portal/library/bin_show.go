package library

import (
	"net/http"

	"almanac/handlers/web"
	"almanac/services/content"
	views "almanac/views/library"
)

func (h Handlers) binShow(w http.ResponseWriter, r *http.Request) error {
	entries, paging, err := paged(r, func(offset, limit int) ([]content.Binned, error) {
		return h.Library.Bin(r.Context(), web.Actor(r), offset, limit)
	})
	if err != nil {
		return err
	}
	return web.Render(w, r, http.StatusOK, views.Bin(entries, paging))
}
