// Package handlers puts the portal and the API behind one router.
package handlers

import (
	"context"
	"log/slog"
	"net/http"

	"github.com/go-chi/chi/v5"

	"almanac/handlers/api"
	"almanac/handlers/web"
	"almanac/services/fault"
	"almanac/static"
)

// Site is all that a node serves.
type Site struct {
	Guard func(http.Handler) http.Handler
	Auth  *web.Auth
	// Check returns an error while the node cannot serve.
	Check func(context.Context) error
	// Public adds the routes that need no user, and each of Portal some that do.
	Public func(chi.Router)
	Portal []func(chi.Router)
	API    api.Handlers
}

// Router returns the site's handler.
func (s Site) Router() http.Handler {
	router := chi.NewRouter()
	router.Use(s.Guard)
	router.Get("/healthz", web.Handle(s.health))
	router.Get(static.Prefix+"*", static.Serve)
	router.Group(func(r chi.Router) {
		r.Use(s.Auth.Identify)
		r.NotFound(web.NotFound)
		s.Public(r)
		r.Group(func(r chi.Router) {
			r.Use(web.RequireUser)
			r.Route(api.Prefix, s.API.Routes)
			for _, routes := range s.Portal {
				routes(r)
			}
		})
	})
	return router
}

func (s Site) health(w http.ResponseWriter, r *http.Request) error {
	if err := s.Check(r.Context()); err != nil {
		slog.Error("the health check failed", "error", err)
		return fault.New(fault.Unavailable, "a store does not answer")
	}
	_, err := w.Write([]byte("ok\n"))
	return err
}
