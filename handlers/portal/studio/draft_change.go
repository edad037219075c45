package studio

import (
	"net/http"

	"almanac/handlers/web"
	"almanac/services/fault"
	"almanac/services/report/studio"
	views "almanac/views/studio"
)

func (h Handlers) change(w http.ResponseWriter, r *http.Request, view views.View) error {
	err := view.Apply(r.Context(), studio.Change{
		Action: studio.Action(r.FormValue("action")), Shelf: studio.Shelf(r.FormValue("shelf")),
		Field: r.FormValue("field"), Spot: r.FormValue("spot"), Value: r.FormValue("value"),
	})
	if view.Refusal = err; err != nil && !studio.Shelf(fault.FieldOf(err)).IsDimension() {
		return err
	}
	return changed(w, r, view)
}

// changed redraws the shelves and the preview, whichever button or dialog asked.
func changed(w http.ResponseWriter, r *http.Request, view views.View) error {
	result, err := quickResult(r.Context(), &view)
	if err != nil {
		return err
	}
	w.Header().Set("HX-Retarget", "#controls")
	w.Header().Set("HX-Reswap", "outerMorph")
	return web.Render(w, r, http.StatusOK, views.Changed(view, result))
}
