package studio

import (
	"net/http"

	"almanac/handlers/web"
	"almanac/services/dataset"
	"almanac/services/fault"
	"almanac/services/report/studio"
	views "almanac/views/studio"
)

func (h Handlers) page(w http.ResponseWriter, r *http.Request) error {
	if r.URL.RawQuery == "" {
		datasets, err := h.Library.OfKind(r.Context(), web.Actor(r), dataset.Kind)
		if err != nil {
			return err
		}
		return web.Render(w, r, http.StatusOK, views.Start(datasets))
	}
	view, err := h.open(r, r.Form)
	if err != nil {
		return err
	}
	return web.Render(w, r, http.StatusOK, views.Page(view))
}

func (h Handlers) preview(w http.ResponseWriter, r *http.Request, view views.View) (err error) {
	var preview studio.Preview
	if !view.IsEmpty() {
		preview, err = view.Preview(r.Context())
	}
	if fault.Is(err, fault.Internal) {
		return err
	}
	return web.Render(w, r, http.StatusOK, views.Preview(view, preview, err))
}
