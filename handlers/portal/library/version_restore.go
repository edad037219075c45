package library

import (
	"errors"
	"fmt"
	"net/http"

	"almanac/handlers/web"
	"almanac/services/content"
	views "almanac/views/library"
)

func (h Handlers) versionRestore(w http.ResponseWriter, r *http.Request, object content.Object) error {
	number, numberErr := web.Ordinal(r.Form, "version", object.Version)
	base, baseErr := web.Ordinal(r.Form, "base", 0)
	if err := errors.Join(numberErr, baseErr); err != nil {
		return err
	}
	var refusal error
	if isPost(r) {
		change := content.Change{ID: object.ID, BaseVersion: base, Force: r.PostFormValue("force") == "true"}
		if _, refusal = h.Library.RestoreVersion(r.Context(), web.Actor(r), number, change); refusal == nil {
			web.Flash(w, fmt.Sprintf("Restored version %d", number))
			return web.Redirect(w, r, views.URL(object))
		}
	}
	return web.RenderForm(w, r, refusal, views.Revert(object, number, refusal))
}
