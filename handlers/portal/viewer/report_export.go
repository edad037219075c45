package viewer

import (
	"net/http"

	"almanac/handlers/download"
	"almanac/services/content"
	"almanac/services/fault"
	"almanac/services/report"
)

// export sends the very run that is on screen. An address without a run makes a new one, and so can be bookmarked.
func (h Handlers) export(w http.ResponseWriter, r *http.Request, object content.Object) error {
	return h.send(w, r, object, r.FormValue("format"), false)
}

// print shows the PDF, because the browser's own printing would have only the page that is on screen.
func (h Handlers) print(w http.ResponseWriter, r *http.Request, object content.Object) error {
	return h.send(w, r, object, "pdf", true)
}

func (h Handlers) send(w http.ResponseWriter, r *http.Request, object content.Object, format string, inline bool) error {
	view, output, err := h.open(r, object, stateOf(r), report.AllPages, 0)
	if err != nil {
		return err
	}
	if output != nil {
		output.Close()
	}
	if view.Shifted {
		return fault.New(fault.Gone, "the result on your screen has expired, and the report or its data has changed since; open the report again, then export it")
	}
	return download.Run(w, r, h.Reports, view.Run, format, inline)
}
