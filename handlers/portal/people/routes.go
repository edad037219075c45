// Package people serves signing in, the user's own account, and the administration of users and groups.
package people

import (
	"net/http"

	"github.com/a-h/templ"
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
	r.Get("/account", web.Handle(h.accountShow))
	dialog(r, "/account/password", h.accountPassword)
	dialog(r, "/users/{user}/token", h.tokenCreate)
	r.Post("/tokens/{token}/revoke", web.Handle(h.tokenRevoke))
	r.Post("/view-as", web.Handle(h.viewAsStart))
	r.Post("/view-as/stop", web.Handle(h.viewAsStop))

	r = r.With(web.RequireAdmin)
	r.Get("/admin", http.RedirectHandler("/admin/users", http.StatusSeeOther).ServeHTTP)
	r.Get("/admin/users", web.Handle(h.userList))
	dialog(r, "/admin/users/new", h.userCreate)
	r.Get("/admin/users/suggestions", web.Handle(h.userSuggest))
	r.Get("/admin/users/{user}", web.Handle(h.userShow))
	dialog(r, "/admin/users/{user}/email", h.userEmail)
	dialog(r, "/admin/users/{user}/password", h.userPassword)
	dialog(r, "/admin/users/{user}/attribute", h.userAttribute)
	dialog(r, "/admin/users/{user}/join", h.userJoin)
	r.Post("/admin/users/{user}/leave", web.Handle(h.userLeave))
	r.Post("/admin/users/{user}/link", web.Handle(h.userLink))
	r.Post("/admin/users/{user}/disable", web.Handle(h.userSetDisabled(true, "User disabled")))
	r.Post("/admin/users/{user}/enable", web.Handle(h.userSetDisabled(false, "User enabled")))
	r.Post("/admin/users/{user}/delete", web.Handle(h.userDelete))
	r.Get("/admin/groups", web.Handle(h.groupList))
	dialog(r, "/admin/groups/new", h.groupCreate)
	r.Get("/admin/groups/{group}", web.Handle(h.groupShow))
	dialog(r, "/admin/groups/{group}/member", h.groupAddMember)
	r.Post("/admin/groups/{group}/delete", web.Handle(h.groupDelete))
	r.Get("/admin/attributes", web.Handle(h.attributeList))
	r.Get("/admin/tokens", web.Handle(h.tokenList))
}

// dialog routes to one handler both the GET that opens a form and the POST that sends it.
func dialog(r chi.Router, pattern string, handler func(http.ResponseWriter, *http.Request) error) {
	r.Get(pattern, web.Handle(handler))
	r.Post(pattern, web.Handle(handler))
}

// submit shows the form for a GET. For a POST it runs save, and shows the form again if that fails.
func submit(w http.ResponseWriter, r *http.Request, form func(error) templ.Component, save func() error) error {
	var refusal error
	if r.Method == http.MethodPost {
		if refusal = save(); refusal == nil {
			return nil
		}
	}
	return web.RenderForm(w, r, refusal, form(refusal))
}

// finish returns to the page with the good news, unless the change failed.
func finish(w http.ResponseWriter, r *http.Request, err error, news string) error {
	if err != nil {
		return err
	}
	web.Flash(w, news)
	return web.Back(w, r)
}

// pageNumber takes anything but a number as the first page.
func pageNumber(r *http.Request) int {
	number, _ := web.Ordinal(r.Form, "page", 1)
	return max(number, 1)
}
