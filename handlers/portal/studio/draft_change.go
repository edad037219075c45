package studio

import (
	"net/http"
	"strconv"

	"almanac/handlers/web"
	"almanac/services/report/studio"
	views "almanac/views/studio"
)

func (h Handlers) change(w http.ResponseWriter, r *http.Request, view views.View) error {
	shelf, index := spot(r)
	change := studio.Change{Action: studio.Action(r.FormValue("action")), Field: r.FormValue("field"), Shelf: shelf, Index: index, Value: r.FormValue("value")}
	if err := view.Apply(r.Context(), change); err != nil {
		return err
	}
	return changed(w, r, view)
}

func spot(r *http.Request) (studio.Shelf, int) {
	index, _ := strconv.Atoi(r.FormValue("index"))
	return studio.Shelf(r.FormValue("shelf")), index
}

// changed redraws the controls, whichever button or dialog asked, and has the preview follow.
func changed(w http.ResponseWriter, r *http.Request, view views.View) error {
	w.Header().Set("HX-Retarget", "#studio-controls")
	w.Header().Set("HX-Reswap", "outerMorph")
	w.Header().Set("HX-Push-Url", "/studio?"+view.State())
	return web.Render(w, r, http.StatusOK, views.Controls(view))
}
