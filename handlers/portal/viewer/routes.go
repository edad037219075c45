// Package viewer serves reports in the portal.
package viewer

import (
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
	r.Get("/reports/{id}/view", web.HandleObject(h.Library, h.view))
	r.Get("/reports/{id}/drill", web.HandleObject(h.Library, h.drill))
	r.Get("/reports/{id}/pager", web.HandleObject(h.Library, h.pager))
	r.Get("/reports/{id}/groups", web.HandleObject(h.Library, h.groups))
	r.Get("/reports/{id}/choices", web.HandleObject(h.Library, h.choices))
	r.Post("/reports/{id}/cancel", web.HandleObject(h.Library, h.cancel))
	r.Get("/reports/{id}/export", web.HandleObject(h.Library, h.export))
	r.Get("/reports/{id}/print", web.HandleObject(h.Library, h.print))
	r.Get("/reports/{id}/save-as", web.HandleObject(h.Library, h.saveAsForm))
	r.Post("/reports/{id}/save-as", web.HandleObject(h.Library, h.saveAs))
}
