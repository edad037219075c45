// Package people serves signing in, the user's own account, and the administration of users and groups.
package people

import (
	"github.com/go-chi/chi/v5"

	"almanac/handlers/web"
	"almanac/services/identity"
)

// Handlers serves the pages about people.
type Handlers struct {
	People    *identity.Service
	Auth      *web.Auth
	PublicURL string // starts the one-time links
}

// PublicRoutes adds the pages that need no user. They go behind Auth.Identify, but not web.RequireUser.
func (h Handlers) PublicRoutes(r chi.Router) {
	r.Get("/login", web.Handle(h.loginShow))
	r.Post("/login", web.Handle(h.loginSubmit))
	r.Post("/logout", web.Handle(h.logout))
	r.Get("/setup", web.Handle(h.setupShow))
	r.Post("/setup", web.Handle(h.setupSubmit))
}

// Routes adds the pages for signed-in users.
func (h Handlers) Routes(r chi.Router) {
}
