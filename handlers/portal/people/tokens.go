package people

import (
	"net/http"

	"github.com/a-h/templ"

	"almanac/handlers/web"
	view "almanac/views/people"
)

func (h Handlers) tokenList(w http.ResponseWriter, r *http.Request) error {
	tokens, err := h.People.Tokens(r.Context(), web.Actor(r), "", pageNumber(r))
	if err != nil {
		return err
	}
	return web.Render(w, r, http.StatusOK, view.AllTokens(tokens))
}

func (h Handlers) tokenCreate(w http.ResponseWriter, r *http.Request) error {
	user, err := h.pathUser(r)
	if err != nil {
		return err
	}
	label := r.PostFormValue("label")
	form := func(err error) templ.Component { return view.NewToken(user, label, err) }
	return submit(w, r, form, func() error {
		secret, err := h.People.CreateToken(r.Context(), web.Actor(r), user.ID, label)
		if err != nil {
			return err
		}
		tokens, err := h.People.Tokens(r.Context(), web.Actor(r), user.ID, 1)
		if err != nil {
			return err
		}
		return web.Render(w, r, http.StatusOK, view.TokenMade(secret, tokens))
	})
}

func (h Handlers) tokenRevoke(w http.ResponseWriter, r *http.Request) error {
	return finish(w, r, h.People.RevokeToken(r.Context(), web.Actor(r), r.PathValue("token")), "Token revoked")
}
