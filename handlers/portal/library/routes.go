// Package library serves the home page, folders, search and the bin, and what can be done with any object.
package library

import (
	"net/http"

	"github.com/go-chi/chi/v5"

	"almanac/handlers/web"
	"almanac/services/content"
	"almanac/services/identity"
)

// Page answers with the page of an object that the user may see.
type Page func(w http.ResponseWriter, r *http.Request, object content.Object) error

// Handlers serves the library to signed-in users.
type Handlers struct {
	Library *content.Library
	People  *identity.Service
	// Pages has the page of each kind of object other than a folder.
	Pages map[string]Page
}

// Routes adds the library's addresses.
func (h Handlers) Routes(r chi.Router) {
	r.Get("/", web.Handle(h.homeShow))
	r.Get("/library", web.Handle(h.objectShow))
	r.Get("/library/*", web.Handle(h.objectShow))
	r.Get("/search", web.Handle(h.searchShow))
	r.Get("/bin", web.Handle(h.binShow))
	r.Get("/objects/{id}/versions", h.withObject(h.versionsShow))
	r.Post("/objects/{id}/favourite", web.Handle(h.objectFavourite))

	// GET draws each dialog, and POST acts on it.
	for action, dialog := range map[string]http.HandlerFunc{
		"new-folder": h.withObject(h.folderCreate),
		"rename":     h.withObject(h.objectRename),
		"move":       h.withObject(h.objectMove),
		"copy":       h.withObject(h.objectCopy),
		"delete":     h.withObject(h.objectDelete),
		"access":     h.withObject(h.accessEdit),
		"revert":     h.withObject(h.versionRestore),
		"restore":    web.Handle(h.binRestore),
		"purge":      web.Handle(h.binPurge),
	} {
		r.Get("/objects/{id}/"+action, dialog)
		r.Post("/objects/{id}/"+action, dialog)
	}
}

// withObject fetches the object that the address names by id.
func (h Handlers) withObject(page Page) http.HandlerFunc {
	return web.Handle(func(w http.ResponseWriter, r *http.Request) error {
		object, err := h.Library.GetByID(r.Context(), web.Actor(r), chi.URLParam(r, "id"))
		if err != nil {
			return err
		}
		return page(w, r, object)
	})
}
