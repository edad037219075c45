// Package studio serves Query Studio.
package studio

import (
	"net/http"
	"net/url"

	"github.com/go-chi/chi/v5"

	"almanac/handlers/web"
	"almanac/services/answers"
	"almanac/services/content"
	"almanac/services/report"
	views "almanac/views/studio"
)

// Handlers serves the studio.
type Handlers struct {
	Library *content.Library
	Answers *answers.Service
	Reports *report.Service
}

// Routes adds the studio's pages and actions. Each post carries the draft as its field "state".
func (h Handlers) Routes(r chi.Router) {
	r.Get("/studio", web.Handle(h.page))
	r.Post("/studio/change", h.on(h.change))
	r.Post("/studio/show", h.on(changed))
	r.Post("/studio/preview", h.on(h.preview))
	r.Post("/studio/values", h.on(h.values))
	r.Post("/studio/ask/{dialog}", h.on(h.ask))
	r.Post("/studio/apply/{dialog}", h.on(h.apply))
	r.Post("/studio/save", h.on(h.saveNew))
	r.Post("/studio/update", h.on(h.saveOver))
	r.Post("/studio/export", h.on(h.export))
	r.Get("/studio/export/{run}", web.Handle(h.download))
}

func (h Handlers) on(action func(http.ResponseWriter, *http.Request, views.View) error) http.HandlerFunc {
	return web.Handle(func(w http.ResponseWriter, r *http.Request) error {
		state, err := url.ParseQuery(r.FormValue("state"))
		if err != nil {
			return errCutShort
		}
		view, err := h.open(r, state)
		if err != nil {
			return err
		}
		return action(w, r, view)
	})
}
