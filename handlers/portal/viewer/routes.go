// Package viewer serves reports in the portal.
package viewer

import (
	"net/http"

	"github.com/go-chi/chi/v5"

	"almanac/handlers/web"
	"almanac/services/content"
	"almanac/services/report"
)

// Handlers serves the viewer.
type Handlers struct {
	Library *content.Library
	Reports *report.Service
}

// Routes adds the viewer's actions. A report's own page is Page, which the library calls.
func (h Handlers) Routes(r chi.Router) {
	r.Get("/reports/{id}/view", h.on(h.view))
	r.Get("/reports/{id}/pager", h.on(h.pager))
	r.Get("/reports/{id}/groups", h.on(h.groups))
	r.Get("/reports/{id}/choices", h.on(h.choices))
	r.Post("/reports/{id}/cancel", h.on(h.cancel))
	r.Get("/reports/{id}/export", h.on(h.export))
	r.Get("/reports/{id}/print", h.on(h.print))
	r.Get("/reports/{id}/save-as", h.on(h.saveAsForm))
	r.Post("/reports/{id}/save-as", h.on(h.saveAs))
}

func (h Handlers) on(action func(http.ResponseWriter, *http.Request, content.Object) error) http.HandlerFunc {
	return web.Handle(func(w http.ResponseWriter, r *http.Request) error {
		object, err := h.Library.GetByID(r.Context(), web.Actor(r), chi.URLParam(r, "id"))
		if err != nil {
			return err
		}
		return action(w, r, object)
	})
}
