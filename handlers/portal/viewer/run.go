package viewer

import (
	"net/http"
	"time"

	"almanac/handlers/web"
	"almanac/services/content"
	"almanac/services/fault"
	"almanac/services/query"
	"almanac/services/report"
	"almanac/views/viewer"
)

// stateOf reads the state from a request, with what was typed into a prompt's panel.
func stateOf(r *http.Request) viewer.State {
	state := viewer.ParseState(r.Form)
	name := r.FormValue("prompt")
	state.Changed = name
	if low, high := r.FormValue("from"), r.FormValue("to"); low+high != "" {
		state.Params[name] = append(state.Params[name], low+query.RangeMark+high)
	} else if periods := r.Form["period"]; periods != nil { // such as "last month", which typed dates replace
		state.Params[name] = append(state.Params[name], periods...)
	}
	if typed := web.Lines(r.Form, "typed"); typed != nil {
		state.Params[name] = append(state.Params[name], typed...)
	}
	return state
}

// resume returns the view of the run that the request names, or of a new run if it names none of the user's.
func (h Handlers) resume(r *http.Request, object content.Object, state viewer.State) (viewer.View, error) {
	ctx, who := r.Context(), web.Actor(r)
	view := viewer.View{State: state, Report: object}
	var err error
	if state.Run != "" {
		view.Current, err = h.Reports.Get(ctx, who, state.Run)
	}
	if fault.Is(err, fault.NotFound) || err == nil && view.Current.ObjectID != object.ID {
		view.Current, err = h.Reports.Start(ctx, who, object, state.Request)
	} else if err == nil {
		view.Outdated = h.Reports.IsOutdated(ctx, who, view.Current)
	}
	view.Run, view.Request = view.Current.ID, view.Current.Request()
	return view, err
}

// open is resume, then waits a while for a page. The output is nil if the page is not there by then. A result that
// has expired is made again.
func (h Handlers) open(r *http.Request, object content.Object, state viewer.State, page int64, patience time.Duration) (viewer.View, *report.Output, error) {
	for expired := (*report.Run)(nil); ; {
		view, err := h.resume(r, object, state)
		if view.Rerun = expired != nil; view.Rerun {
			view.Shifted = !view.Current.HasSameRowsAs(*expired)
		}
		if err == nil {
			view.Current, err = h.Reports.Wait(r.Context(), web.Actor(r), view.Current, page, patience)
		}
		if err != nil || !view.Current.HasPage(page) {
			return view, nil, err
		}
		output, err := h.Reports.Open(view.Current, page)
		if state.Run = ""; fault.Is(err, fault.Gone) && expired == nil {
			expired = &view.Current
			continue
		}
		if err != nil {
			return view, nil, err
		}
		if view.Current = output.Run; output.Whole {
			view.Pages, view.RowCount = output.Pages(), output.RowCount()
		}
		return view, output, nil
	}
}
