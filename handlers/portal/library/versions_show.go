package library

import (
	"net/http"

	"almanac/handlers/web"
	"almanac/services/content"
	views "almanac/views/library"
)

func (h Handlers) versionsShow(w http.ResponseWriter, r *http.Request, object content.Object) (err error) {
	ctx, who := r.Context(), web.Actor(r)
	var view views.VersionsView
	if view.Shown, err = web.Ordinal(r.Form, "version", object.Version); err != nil {
		return err
	}
	if view.Versions, err = h.Library.Versions(ctx, who, object.ID); err != nil {
		return err
	}
	if view.Text, err = h.Library.VersionText(ctx, who, object.ID, view.Shown); err != nil {
		return err
	}
	if view.Object, err = h.Library.Locate(ctx, who, object); err != nil {
		return err
	}
	return web.Render(w, r, http.StatusOK, views.Versions(view))
}
