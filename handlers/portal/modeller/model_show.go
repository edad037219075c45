package modeller

import (
	"net/http"

	"almanac/handlers/web"
	"almanac/services/answers"
	"almanac/services/content"
	"almanac/services/fault"
	views "almanac/views/modeller"
)

// Page shows a model that the user may see.
func (h Handlers) Page(w http.ResponseWriter, r *http.Request, object content.Object) (err error) {
	ctx, who := r.Context(), web.Actor(r)
	page := views.Model{Object: object}
	if page.Schema, err = answers.Describe(who, object); err != nil {
		return err
	}
	if page.Uses, err = h.Library.UsedBy(ctx, who, object.ID); err != nil {
		return err
	}
	if _, page.Refusal = h.Answers.OpenByID(ctx, who, object.ID); fault.Is(page.Refusal, fault.Internal) {
		return page.Refusal
	}
	return web.Render(w, r, http.StatusOK, views.ModelPage(page))
}
