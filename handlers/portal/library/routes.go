// Package library serves the home page, folders, search and the bin, and what can be done with any object.
package library

import (
	"net/http"

	"github.com/go-chi/chi/v5"

	"almanac/handlers/web"
	"almanac/services/content"
	"almanac/services/identity"
)

// Handlers serves the library to signed-in users.
type Handlers struct {
	Library *content.Library
	People  *identity.Service
	// Pages has the page of each kind of object other than a folder.
	Pages map[string]web.ObjectHandler
}

// Routes adds the library's addresses.
func (h Handlers) Routes(r chi.Router) {
	r.Get("/", web.Handle(h.homeShow))
	r.Get("/library", web.Handle(h.objectShow))
	r.Get("/library/*", web.Handle(h.objectShow))
	r.Get("/search", web.Handle(h.searchShow))
	r.Get("/bin", web.Handle(h.binShow))
	r.Get("/objects/{id}/versions", web.HandleObject(h.Library, h.versionsShow))
	r.Get("/objects/{id}/uses", web.HandleObject(h.Library, h.usesShow))
	r.Post("/objects/{id}/favourite", web.Handle(h.objectFavourite))

	// GET draws each dialog, and POST acts on it.
	for action, dialog := range map[string]http.HandlerFunc{
		"new-folder": web.HandleObject(h.Library, h.folderCreate),
		"rename":     web.HandleObject(h.Library, h.objectRename),
		"move":       web.HandleObject(h.Library, h.objectMove),
		"copy":       web.HandleObject(h.Library, h.objectCopy),
		"delete":     web.HandleObject(h.Library, h.objectDelete),
		"access":     web.HandleObject(h.Library, h.accessEdit),
		"revert":     web.HandleObject(h.Library, h.versionRestore),
		"restore":    web.Handle(h.binRestore),
		"purge":      web.Handle(h.binPurge),
	} {
		r.Get("/objects/{id}/"+action, dialog)
		r.Post("/objects/{id}/"+action, dialog)
	}
}
