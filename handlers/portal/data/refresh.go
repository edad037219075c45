package data

import (
	"net/http"

	"almanac/handlers/web"
	"almanac/services/content"
	"almanac/services/dataset"
	view "almanac/views/data"
)

func (h Handlers) refreshStart(w http.ResponseWriter, r *http.Request, object content.Object) error {
	params := map[string][]string{}
	for _, flag := range []string{dataset.Full, dataset.Force} {
		if r.URL.Query().Has(flag) {
			params[flag] = []string{"true"}
		}
	}
	if _, err := h.Queue.Ask(r.Context(), web.Actor(r), object, params); err != nil {
		return err
	}
	return h.redraw(w, r, object)
}

func (h Handlers) refreshCancel(w http.ResponseWriter, r *http.Request, object content.Object) error {
	if err := h.Queue.CancelAll(r.Context(), web.Actor(r), object); err != nil {
		return err
	}
	return h.redraw(w, r, object)
}

// refreshProgress draws the whole page again once the attempt that it was following has moved on.
func (h Handlers) refreshProgress(w http.ResponseWriter, r *http.Request, object content.Object) error {
	status, err := h.Datasets.Status(r.Context(), web.Actor(r), object)
	if err != nil {
		return err
	}
	if status.Active == nil || view.StageOf(*status.Active) != r.URL.Query().Get("stage") {
		return h.redraw(w, r, object)
	}
	return web.Render(w, r, http.StatusOK, view.Progress(object, *status.Active))
}

func (h Handlers) loadRollBack(w http.ResponseWriter, r *http.Request, object content.Object) error {
	if err := h.Datasets.RollBack(r.Context(), web.Actor(r), object.ID, r.URL.Query().Get("load")); err != nil {
		return err
	}
	return h.redraw(w, r, object)
}

// redraw leaves an open dialog as it is, which loading the page would not.
func (h Handlers) redraw(w http.ResponseWriter, r *http.Request, object content.Object) error {
	page, err := h.describe(r, object)
	if err != nil {
		return err
	}
	retarget(w, "#dataset", "outerMorph")
	return web.Render(w, r, http.StatusOK, view.DatasetBody(page))
}

func retarget(w http.ResponseWriter, target, swap string) {
	w.Header().Set("HX-Retarget", target)
	w.Header().Set("HX-Reswap", swap)
}
