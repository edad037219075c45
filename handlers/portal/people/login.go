package people

import (
	"net/http"

	"almanac/handlers/web"
	"almanac/services/fault"
	view "almanac/views/people"
)

func (h Handlers) loginShow(w http.ResponseWriter, r *http.Request) error {
	if web.Actor(r).ID != "" {
		return web.Redirect(w, r, web.LocalAddress(r.FormValue("next")))
	}
	return h.renderLogin(w, r, nil)
}

func (h Handlers) loginSubmit(w http.ResponseWriter, r *http.Request) error {
	if err := h.Auth.SignIn(w, r, r.PostFormValue("name"), r.PostFormValue("password")); err != nil {
		return h.renderLogin(w, r, err)
	}
	return web.Redirect(w, r, web.LocalAddress(r.FormValue("next")))
}

func (h Handlers) renderLogin(w http.ResponseWriter, r *http.Request, refusal error) error {
	firstRun, err := h.People.AwaitsFirstRun(r.Context())
	if err != nil {
		return err
	}
	form := view.LoginForm{Name: r.PostFormValue("name"), Next: r.FormValue("next"), FirstRun: firstRun, Err: refusal}
	return web.RenderForm(w, r, refusal, view.Login(form))
}

func (h Handlers) logout(w http.ResponseWriter, r *http.Request) error {
	if err := h.Auth.SignOut(w, r); err != nil {
		return err
	}
	web.Flash(w, "You are signed out")
	return web.Redirect(w, r, "/login")
}

// repeatedPassword returns the new password of a form that asks for it twice.
func repeatedPassword(r *http.Request) (string, error) {
	if r.PostFormValue("password") != r.PostFormValue("again") {
		return "", fault.InField("again", "the two passwords differ")
	}
	return r.PostFormValue("password"), nil
}
