package connections

import (
	"net/http"

	"almanac/handlers/web"
	"almanac/services/source"
	view "almanac/views/connections"
)

func (h Handlers) poolsShow(w http.ResponseWriter, r *http.Request) error {
	listed, err := h.Library.OfKind(r.Context(), web.Actor(r), source.Kind)
	if err != nil {
		return err
	}
	pools := make([]view.Pool, len(listed))
	for i, entry := range listed {
		pool := &pools[i]
		if pool.Connection, err = h.Library.GetByID(r.Context(), web.Actor(r), entry.ID); err != nil { // a listing has no documents
			return err
		}
		if pool.Summary, err = h.Sources.Summarise(pool.Connection); err != nil {
			return err
		}
		pool.PoolFigures = h.Sources.Pool(entry.ID)
	}
	if web.IsHTMX(r) {
		return web.Render(w, r, http.StatusOK, view.Pools(pools))
	}
	return web.Render(w, r, http.StatusOK, view.PoolsPage(pools))
}
