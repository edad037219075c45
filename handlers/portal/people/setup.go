package people

import (
	"net/http"

	"almanac/handlers/web"
	"almanac/services/identity"
	view "almanac/views/people"
)

func (h Handlers) setupShow(w http.ResponseWriter, r *http.Request) error {
	return h.renderSetup(w, r, identity.DefaultAdmin, nil)
}

func (h Handlers) setupSubmit(w http.ResponseWriter, r *http.Request) error {
	name := r.PostFormValue("name")
	password, err := repeatedPassword(r)
	if err != nil {
		return h.renderSetup(w, r, name, err)
	}
	login, err := h.People.UseLink(r.Context(), r.FormValue("key"), name, password)
	if err != nil {
		return h.renderSetup(w, r, name, err)
	}
	if err := h.Auth.Start(w, r, login); err != nil {
		return err
	}
	return web.Redirect(w, r, "/")
}

func (h Handlers) renderSetup(w http.ResponseWriter, r *http.Request, name string, refusal error) error {
	key := r.FormValue("key")
	user, err := h.People.LinkUser(r.Context(), key)
	if err != nil {
		return err
	}
	if user != "" {
		return web.RenderForm(w, r, refusal, view.ChoosePassword(key, user, refusal))
	}
	return web.RenderForm(w, r, refusal, view.FirstRun(key, name, refusal))
}
