package viewer

import (
	"net/http"

	"almanac/handlers/web"
	"almanac/services/content"
	"almanac/services/report"
	"almanac/views/library"
)

// drill follows a click on a value or a number. The rows behind an outdated number would not add up to it, so such a
// click brings the latest numbers instead.
func (h Handlers) drill(w http.ResponseWriter, r *http.Request, object content.Object) error {
	ctx, who, state := r.Context(), web.Actor(r), stateOf(r)
	place, err := report.ParsePlace(r.FormValue("at"))
	if err != nil {
		return err
	}
	clicked, err := h.Reports.Get(ctx, who, state.Run)
	outdated, target := err == nil && h.Reports.IsOutdated(ctx, who, clicked), object
	if state = state.Afresh(); !outdated {
		if target, state.Request, err = h.Reports.Follow(ctx, who, object, state.Request, place); err != nil {
			return err
		}
	}
	if target.ID != object.ID {
		return web.Redirect(w, r, state.At(library.URL(target)))
	}
	view, err := h.show(r, object, state)
	if view.Overtaken = outdated; err != nil {
		return err
	}
	return swapIn(w, r, view)
}
