package viewer

import (
	"errors"
	"maps"
	"net/http"
	"time"

	"almanac/handlers/web"
	"almanac/services/content"
	"almanac/services/report"
	"almanac/views/library"
	"almanac/views/viewer"
)

// patience is how long a request waits for its page before it shows the waiting page, which then asks again.
const patience = time.Second

// Page serves a report's own page.
func (h Handlers) Page(w http.ResponseWriter, r *http.Request, object content.Object) error {
	view, err := h.show(r, object, stateOf(r))
	if err != nil {
		return web.RenderForm(w, r, err, viewer.Broken(object, r.URL.RawQuery != "", err))
	}
	view.MaySaveAs = h.Reports.MayViewSource(r.Context(), web.Actor(r), object)
	return web.Render(w, r, http.StatusOK, viewer.Page(view))
}

func (h Handlers) view(w http.ResponseWriter, r *http.Request, object content.Object) error {
	view, err := h.show(r, object, stateOf(r))
	if err != nil {
		return err
	}
	return swapIn(w, r, view)
}

// swapIn answers with the viewer, and puts its state in the browser's address.
func swapIn(w http.ResponseWriter, r *http.Request, view viewer.View) error {
	// A first page's address names no run, so that a bookmark of it always has the latest data.
	place := view.State
	if (view.Shown != nil || view.Asking) && place.Page == 1 && place.Row == 0 && place.Find == "" {
		place = place.Afresh()
	}
	history := "HX-Push-Url"
	if r.Form.Has("waiting") || r.Method == http.MethodPost {
		history = "HX-Replace-Url"
	}
	w.Header().Set(history, place.At(library.URL(view.Report)))
	return web.Render(w, r, http.StatusOK, viewer.Viewer(view))
}

func (h Handlers) cancel(w http.ResponseWriter, r *http.Request, object content.Object) error {
	if _, err := h.Reports.Cancel(r.Context(), web.Actor(r), r.FormValue("run")); err != nil {
		return err
	}
	return h.view(w, r, object)
}

// show works out all that the viewer shows for a request.
func (h Handlers) show(r *http.Request, object content.Object, state viewer.State) (viewer.View, error) {
	if earlier := r.FormValue("replaces"); earlier != "" {
		_, _ = h.Reports.Cancel(r.Context(), web.Actor(r), earlier) // only to spare the engine
	}
	state.Page = max(state.Page, 1)
	seeking, needed := state.Find != "" && r.Form.Has("seek"), state.Page
	if seeking {
		needed = report.AllPages
	} else if r.Form.Has("found") {
		state.Row = 0
	}
	view, output, err := h.open(r, object, state, needed, patience)
	if unanswered, ok := errors.AsType[*report.Unanswered](err); ok {
		view.Asking, view.Current.Layout, view.Request = true, unanswered.Layout, unanswered.Request()
		return view, nil
	}
	if err != nil || output == nil {
		view.Pending = view.Values()
		maps.Copy(view.Pending, map[string][]string{"seek": r.Form["seek"], "found": r.Form["found"], "waiting": {"1"}})
		return view, err
	}
	defer output.Close()
	view.Page = min(view.Page, output.Pages())
	if seeking {
		if err := seek(r, &view, output); err != nil {
			return view, err
		}
	}
	page, err := output.Page(view.Page)
	view.Shown = &page
	return view, err
}

// seek moves the view to the next or the previous match. A new search starts at the top of the page.
func seek(r *http.Request, view *viewer.View, output *report.Output) error {
	backward, from := r.FormValue("seek") == "previous", (view.Page-1)*output.PageRows
	if view.Row > 0 && (!r.Form.Has("found") || r.FormValue("found") == view.Find) {
		from = view.Row
		if backward {
			from = view.Row - 2
		}
	}
	match, err := output.Find(r.Context(), view.Find, from, backward)
	if view.Match, view.Row = &match, 0; match.Count > 0 {
		view.Page, view.Row = output.PageOf(match.Position), match.Position+1
	}
	return err
}
