package people

import (
	"cmp"
	"net/http"

	"github.com/a-h/templ"

	"almanac/handlers/web"
	"almanac/services/identity"
	view "almanac/views/people"
)

func (h Handlers) pathUser(r *http.Request) (identity.User, error) {
	return h.People.User(r.Context(), web.Actor(r), r.PathValue("user"))
}

func (h Handlers) userList(w http.ResponseWriter, r *http.Request) error {
	filter := identity.UserFilter{Text: r.FormValue("q"), Attribute: r.FormValue("attribute")}
	users, err := h.People.Users(r.Context(), web.Actor(r), filter, pageNumber(r))
	if err != nil {
		return err
	}
	return web.Render(w, r, http.StatusOK, view.Users(users, filter))
}

func (h Handlers) userSuggest(w http.ResponseWriter, r *http.Request) error {
	users, err := h.People.Users(r.Context(), web.Actor(r), identity.UserFilter{Text: cmp.Or(r.FormValue("name"), r.FormValue("reader"))}, 1)
	if err != nil {
		return err
	}
	return web.Render(w, r, http.StatusOK, view.Suggestions(users.Items))
}

func (h Handlers) userShow(w http.ResponseWriter, r *http.Request) error {
	user, err := h.pathUser(r)
	if err != nil {
		return err
	}
	tokens, err := h.People.Tokens(r.Context(), web.Actor(r), user.ID, pageNumber(r))
	if err != nil {
		return err
	}
	return web.Render(w, r, http.StatusOK, view.User(user, tokens))
}

func (h Handlers) userCreate(w http.ResponseWriter, r *http.Request) error {
	groups, err := h.People.Groups(r.Context(), web.Actor(r))
	if err != nil {
		return err
	}
	typed := identity.NewUser{
		Name: r.PostFormValue("name"), Email: r.PostFormValue("email"), Password: r.PostFormValue("password"), Groups: r.PostForm["group"],
	}
	form := func(err error) templ.Component { return view.NewUser(typed, groups, err) }
	return submit(w, r, form, func() error {
		user, err := h.People.CreateUser(r.Context(), web.Actor(r), typed)
		if err != nil {
			return err
		}
		web.Flash(w, "User created")
		return web.Redirect(w, r, view.UserURL(user.ID))
	})
}

func (h Handlers) userSetDisabled(disabled bool, news string) func(http.ResponseWriter, *http.Request) error {
	return func(w http.ResponseWriter, r *http.Request) error {
		return finish(w, r, h.People.SetDisabled(r.Context(), web.Actor(r), r.PathValue("user"), disabled), news)
	}
}

func (h Handlers) userDelete(w http.ResponseWriter, r *http.Request) error {
	if err := h.People.DeleteUser(r.Context(), web.Actor(r), r.PathValue("user")); err != nil {
		return err
	}
	web.Flash(w, "User deleted")
	return web.Redirect(w, r, "/admin/users")
}
