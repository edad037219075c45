package web

import (
	"net/http"

	"github.com/go-chi/chi/v5"

	"almanac/services/content"
)

// ObjectHandler answers a request about an object that the user may see.
type ObjectHandler func(w http.ResponseWriter, r *http.Request, object content.Object) error

// HandleObject is Handle for an address that names an object by {id}.
func HandleObject(library *content.Library, handler ObjectHandler) http.HandlerFunc {
	return Handle(func(w http.ResponseWriter, r *http.Request) error {
		object, err := library.GetByID(r.Context(), Actor(r), chi.URLParam(r, "id"))
		if err != nil {
			return err
		}
		return handler(w, r, object)
	})
}
