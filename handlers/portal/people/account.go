package people

import (
	"net/http"

	"almanac/handlers/web"
	view "almanac/views/people"
)

func (h Handlers) accountShow(w http.ResponseWriter, r *http.Request) error {
	who := web.Actor(r)
	user, err := h.People.User(r.Context(), who, who.ID)
	if err != nil {
		return err
	}
	tokens, err := h.People.Tokens(r.Context(), who, who.ID, pageNumber(r))
	if err != nil {
		return err
	}
	return web.Render(w, r, http.StatusOK, view.Account(user, tokens))
}

func (h Handlers) accountPassword(w http.ResponseWriter, r *http.Request) error {
	return submit(w, r, view.ChangePassword, func() error {
		password, err := repeatedPassword(r)
		if err != nil {
			return err
		}
		login, err := h.People.ChangePassword(r.Context(), web.Actor(r), r.PostFormValue("current"), password)
		if err != nil {
			return err
		}
		return finish(w, r, h.Auth.Start(w, r, login), "Password changed. You are signed out everywhere else.")
	})
}
