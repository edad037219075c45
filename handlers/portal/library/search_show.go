package library

import (
	"net/http"
	"strings"

	"almanac/handlers/web"
	views "almanac/views/library"
)

const matchesShown = 50

func (h Handlers) searchShow(w http.ResponseWriter, r *http.Request) error {
	text := strings.TrimSpace(r.FormValue("q"))
	found, err := h.Library.Search(r.Context(), web.Actor(r), text, matchesShown+1)
	view := views.SearchView{Text: text, Found: found[:min(len(found), matchesShown)], HasMore: len(found) > matchesShown, Err: err}
	if web.IsHTMX(r) {
		return web.RenderForm(w, r, err, views.Found(view))
	}
	return web.RenderForm(w, r, err, views.Search(view))
}
