// Package modeller serves a model's page, and the editor of models.
package modeller

import (
	"net/http"

	"github.com/go-chi/chi/v5"

	"almanac/handlers/web"
	"almanac/services/answers"
	"almanac/services/content"
	"almanac/services/identity"
	"almanac/services/modeller"
)

// Handlers serves models.
type Handlers struct {
	Library  *content.Library
	People   *identity.Service
	Answers  *answers.Service
	Modeller *modeller.Service
}

// Routes adds the editor. A model's own page is Page, which the library calls.
func (h Handlers) Routes(r chi.Router) {
	r.Get("/models/new", web.Handle(h.draftBegin))
	r.Post("/models/new", web.Handle(h.draftBegin))
	r.Get("/models/{id}", h.on(h.draftShow))
	r.Get("/models/{id}/findings", h.on(h.findingsShow))
	r.Get("/models/{id}/save", h.on(h.draftSave))
	r.Post("/models/{id}/save", h.on(h.draftSave))
	r.Post("/models/{id}/discard", h.on(h.draftDiscard))
	r.Post("/models/{id}/undo", web.Handle(h.draftUndo))
	r.Post("/models/{id}/accept", h.changes(suggestionsAccept))
	r.Post("/models/{id}/field/hide", h.changes(fieldHide))
	r.Post("/models/{id}/measure/try", h.on(measureTry))
	r.Post("/models/{id}/join/try", h.on(joinTry))

	// GET draws each dialog, and POST applies it.
	for action, handler := range map[string]http.HandlerFunc{
		"datasets": serve(h, h.datasetsForm()), "settings": serve(h, settingsForm), "table": serve(h, h.tableForm()),
		"field": serve(h, fieldForm), "join": serve(h, joinForm), "measure": serve(h, measureForm),
		"hierarchy": serve(h, hierarchyForm), "policy": serve(h, h.policyForm()),
	} {
		r.Get("/models/{id}/"+action, handler)
		r.Post("/models/{id}/"+action, handler)
	}
	for action, remove := range removals {
		r.Post("/models/{id}/"+action+"/remove", h.changes(func(r *http.Request, e *modeller.Editor) error {
			return remove(e, r.Context(), opened(r))
		}))
	}
	r.Post("/models/{id}/field/remove", h.changes(fieldRemove))
}
