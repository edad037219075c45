package people

import (
	"net/http"

	"almanac/handlers/web"
)

func (h Handlers) viewAsStart(w http.ResponseWriter, r *http.Request) error {
	if err := h.Auth.StartViewing(w, r, r.FormValue("name"), web.Origin(r)); err != nil {
		return err
	}
	return web.Redirect(w, r, web.LocalAddress(r.FormValue("next")))
}

func (h Handlers) viewAsStop(w http.ResponseWriter, r *http.Request) error {
	back, err := h.Auth.StopViewing(w, r)
	if err != nil {
		return err
	}
	return web.Redirect(w, r, back)
}
