package viewer

import (
	"net/http"
	"time"

	"almanac/handlers/web"
	"almanac/services/content"
	"almanac/services/fault"
	"almanac/services/report"
	"almanac/views/viewer"
)

// longPatience is for requests that wait unseen, and is shorter than proxies allow a request to be silent.
const longPatience = 20 * time.Second

func (h Handlers) pager(w http.ResponseWriter, r *http.Request, object content.Object) error {
	view, output, err := h.open(r, object, stateOf(r), report.AllPages, longPatience)
	if err != nil {
		return err
	}
	if output != nil {
		output.Close()
	}
	return web.Render(w, r, http.StatusOK, viewer.Pager(view))
}

func (h Handlers) groups(w http.ResponseWriter, r *http.Request, object content.Object) error {
	view, output, err := h.open(r, object, stateOf(r), report.AllPages, longPatience)
	if err != nil {
		return err
	}
	if output == nil {
		return fault.New(fault.Unavailable, "the groups can be listed once the whole report is ready")
	}
	defer output.Close()
	search := r.FormValue("search")
	groups, more, err := output.Groups(r.Context(), search)
	if err != nil {
		return err
	}
	return web.Render(w, r, http.StatusOK, viewer.Groups(view, groups, search != "", more))
}

func (h Handlers) choices(w http.ResponseWriter, r *http.Request, object content.Object) error {
	params := viewer.ParseState(r.Form).Params
	choices, err := h.Reports.Choices(r.Context(), web.Actor(r), object, r.FormValue("prompt"), params, r.FormValue("search"))
	if err != nil {
		return err
	}
	return web.Render(w, r, http.StatusOK, viewer.Choices(choices, r.FormValue("search") != ""))
}
