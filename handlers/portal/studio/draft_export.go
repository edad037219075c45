package studio

import (
	"net/http"

	"github.com/go-chi/chi/v5"

	"almanac/handlers/download"
	"almanac/handlers/web"
	"almanac/services/report"
	views "almanac/views/studio"
)

// export runs the whole draft before it sends the browser for the file, so that a failure is shown in the studio.
func (h Handlers) export(w http.ResponseWriter, r *http.Request, view views.View) error {
	format, err := report.FormatOf(r.FormValue("format"))
	if err != nil {
		return err
	}
	document, err := view.Finished()
	if err != nil {
		return err
	}
	document.Title = view.Name()
	run, err := h.Reports.StartUnsaved(r.Context(), web.Actor(r), view.Data(), document)
	if err != nil {
		return err
	}
	output, err := h.Reports.Await(r.Context(), web.Actor(r), run.ID, report.AllPages)
	if err != nil {
		return err
	}
	output.Close()
	return web.Redirect(w, r, "/studio/export/"+run.ID+"?format="+format.Extension)
}

func (h Handlers) download(w http.ResponseWriter, r *http.Request) error {
	return download.Run(w, r, h.Reports, chi.URLParam(r, "run"), r.FormValue("format"), false)
}
