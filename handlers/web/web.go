// Package web holds what all handlers share: middleware, rendering, and turning errors into answers.
package web

import (
	"context"
	"net/http"
	"net/url"
	"strings"
	"unicode"

	"github.com/a-h/templ"
	"github.com/go-chi/chi/v5/middleware"

	"almanac/services/actor"
	"almanac/services/fault"
	"almanac/services/store"
	"almanac/views/ui"
)

type actorKey struct{}

// WithActor returns a context whose requests are made by that user.
func WithActor(ctx context.Context, who actor.Actor) context.Context {
	return context.WithValue(ctx, actorKey{}, who)
}

// ActorOf returns the user behind a request's context, or the zero Actor.
func ActorOf(ctx context.Context) actor.Actor {
	who, _ := ctx.Value(actorKey{}).(actor.Actor)
	return who
}

// Actor returns the user who made the request, or the zero Actor.
func Actor(r *http.Request) actor.Actor { return ActorOf(r.Context()) }

// IsHTMX reports whether htmx made the request, and so expects part of a page.
func IsHTMX(r *http.Request) bool { return r.Header.Get("HX-Request") == "true" }

// Handle adapts a handler that returns its error, which Fail then answers.
// The form is parsed first, so that FormValue never passes off an unreadable form as an empty one.
func Handle(handler func(http.ResponseWriter, *http.Request) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		tracked := middleware.NewWrapResponseWriter(w, r.ProtoMajor)
		err := parseForm(r)
		if err == nil {
			err = handler(tracked, r)
		}
		if err != nil {
			failOrAbort(tracked, r, err)
		}
	}
}

func parseForm(r *http.Request) error {
	if err := r.ParseForm(); err != nil {
		return fault.New(fault.Invalid, "the form cannot be read: %w", err)
	}
	valid := store.IsText(r.URL.Path)
	for name, values := range r.Form {
		valid = valid && store.IsText(name) && store.IsText(strings.Join(values, " "))
	}
	if !valid {
		return fault.New(fault.Invalid, "the request holds bytes that are not text")
	}
	return nil
}

// Render answers with a page or part of one. Nothing is sent if drawing fails.
// With an error status, htmx still swaps it in: that is how a form comes back with its error.
func Render(w http.ResponseWriter, r *http.Request, status int, view templ.Component) error {
	page := templ.GetBuffer()
	defer templ.ReleaseBuffer(page)
	visit := ui.Visit{Actor: Actor(r), TakeFlash: func() string { return takeFlash(w, r) }}
	if err := view.Render(ui.WithVisit(r.Context(), visit), page); err != nil {
		return err
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Almanac-View", "true")
	w.WriteHeader(status)
	_, err := page.WriteTo(w)
	return err
}

// RenderForm answers with a form that shows its refusal, if any, under that status.
// An Internal error is returned instead, to be logged.
func RenderForm(w http.ResponseWriter, r *http.Request, refusal error, form templ.Component) error {
	if fault.Is(refusal, fault.Internal) {
		return refusal
	}
	return Render(w, r, Status(refusal), form)
}

// Redirect sends the browser to a whole new page, whether or not htmx asked. It returns nil, to end a handler with.
func Redirect(w http.ResponseWriter, r *http.Request, address string) error {
	if IsHTMX(r) {
		w.Header().Set("HX-Redirect", address)
		w.WriteHeader(http.StatusNoContent)
	} else {
		http.Redirect(w, r, address, http.StatusSeeOther)
	}
	return nil
}

// Back is a Redirect to the page from which the request was made.
func Back(w http.ResponseWriter, r *http.Request) error { return Redirect(w, r, Origin(r)) }

// Origin returns the address of the page from which the request was made, or "/".
func Origin(r *http.Request) string {
	from, err := url.Parse(r.Referer())
	if err != nil {
		return "/"
	}
	return LocalAddress(from.RequestURI())
}

// LocalAddress returns address if it is a path on this server, and "/" if a browser might take it anywhere else.
func LocalAddress(address string) string {
	// Browsers read a backslash as a slash, and drop tabs and line ends.
	misread := func(r rune) bool { return r == '\\' || unicode.IsControl(r) }
	if !strings.HasPrefix(address, "/") || strings.HasPrefix(address, "//") || strings.ContainsFunc(address, misread) {
		return "/"
	}
	return address
}
