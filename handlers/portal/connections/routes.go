// Package connections serves the portal's pages for connections to databases.
package connections

import (
	"net/http"

	"github.com/go-chi/chi/v5"

	"almanac/handlers/web"
	"almanac/services/content"
	"almanac/services/fault"
	"almanac/services/identity"
	"almanac/services/intake"
	"almanac/services/source"
)

// Handlers are the pages under /connections and /intakes, a connection's page in the library, and that of the pools.
type Handlers struct {
	Library *content.Library
	People  *identity.Service
	Sources *source.Service
	Intakes *intake.Service
}

// Routes adds the pages, which all need a signed-in user.
func (h Handlers) Routes(r chi.Router) {
	r.Get("/connections/{id}/tables", h.onConnection(h.tablesShow))
	r.Get("/connections/{id}/preview", h.onConnection(h.tablePreview))
	r.Post("/connections/{id}/choose", h.onConnection(h.intakeForm))
	r.Post("/connections/{id}/take", h.onConnection(h.intakeStart))
	r.Get("/intakes/{run}", web.Handle(h.intakeShow))
	r.Post("/intakes/{run}/cancel", web.Handle(h.intakeCancel))
	r.Post("/intakes/{run}/model", web.Handle(h.intakeModel))

	r = r.With(web.RequireAdmin)
	r.Get("/connections/new", web.Handle(h.connectionEdit))
	r.Post("/connections/new", web.Handle(h.connectionSave))
	r.Get("/connections/{id}/edit", web.Handle(h.connectionEdit))
	r.Post("/connections/{id}/edit", web.Handle(h.connectionSave))
	r.Get("/connections/login", web.Handle(h.loginAdd))
	r.Get("/admin/pools", web.Handle(h.poolsShow))
}

func (h Handlers) onConnection(handler web.ObjectHandler) http.HandlerFunc {
	return web.Handle(func(w http.ResponseWriter, r *http.Request) error {
		connection, err := h.connection(r)
		if err != nil {
			return err
		}
		return handler(w, r, connection)
	})
}

func (h Handlers) connection(r *http.Request) (content.Object, error) {
	object, err := h.Library.GetByID(r.Context(), web.Actor(r), chi.URLParam(r, "id"))
	if err == nil && object.Kind != source.Kind {
		err = fault.New(fault.NotFound, "%s is not a connection", object.Name)
	}
	return object, err
}
