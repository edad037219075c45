package studio

import (
	"errors"
	"net/http"

	"almanac/handlers/web"
	"almanac/services/content"
	"almanac/services/dataset"
	"almanac/services/fault"
	"almanac/services/report/studio"
	views "almanac/views/studio"
)

func (h Handlers) page(w http.ResponseWriter, r *http.Request) error {
	if r.URL.RawQuery == "" {
		return h.askDataset(w, r, nil)
	}
	view, err := h.open(r, r.Form)
	if errors.Is(err, errNoDataset) {
		return h.askDataset(w, r, view.Saved)
	} else if err != nil {
		return err
	}
	return web.Render(w, r, http.StatusOK, views.Page(view))
}

// askDataset offers the datasets to build on: for a new report, or for one that has lost its own.
func (h Handlers) askDataset(w http.ResponseWriter, r *http.Request, orphan *content.Object) error {
	datasets, err := h.Library.OfKind(r.Context(), web.Actor(r), dataset.Kind)
	if err != nil {
		return err
	}
	return web.Render(w, r, http.StatusOK, views.Start(datasets, orphan))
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
