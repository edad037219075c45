package people

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"almanac/handlers/web"
	"almanac/services/fault"
	"almanac/services/identity"
	view "almanac/views/people"
)

func (h Handlers) userEmail(w http.ResponseWriter, r *http.Request) error {
	user, err := h.pathUser(r)
	if err != nil {
		return err
	}
	if r.Method == http.MethodPost {
		user.Email = r.PostFormValue("email")
	}
	form := func(err error) templ.Component { return view.EditEmail(user, err) }
	return submit(w, r, form, func() error {
		return finish(w, r, h.People.SetEmail(r.Context(), web.Actor(r), user.ID, user.Email), "Email address saved")
	})
}

func (h Handlers) userPassword(w http.ResponseWriter, r *http.Request) error {
	user, err := h.pathUser(r)
	if err != nil {
		return err
	}
	form := func(err error) templ.Component { return view.SetPassword(user, err) }
	return submit(w, r, form, func() error {
		password, err := repeatedPassword(r)
		if err != nil {
			return err
		}
		return finish(w, r, h.People.SetPassword(r.Context(), web.Actor(r), user.ID, password), "Password set")
	})
}

func (h Handlers) userLink(w http.ResponseWriter, r *http.Request) error {
	link, err := h.People.PasswordLink(r.Context(), web.Actor(r), r.PathValue("user"), h.PublicURL)
	if err != nil {
		return err
	}
	return web.Render(w, r, http.StatusOK, view.LinkMade(link))
}

func (h Handlers) userJoin(w http.ResponseWriter, r *http.Request) error {
	user, err := h.pathUser(r)
	if err != nil {
		return err
	}
	groups, err := h.People.Groups(r.Context(), web.Actor(r))
	if err != nil {
		return err
	}
	groups = slices.DeleteFunc(groups, func(group identity.Group) bool { return slices.Contains(user.Groups, group.Name) })
	form := func(err error) templ.Component { return view.JoinGroup(user, groups, err) }
	return submit(w, r, form, func() error {
		return finish(w, r, h.People.Join(r.Context(), web.Actor(r), user.ID, r.PostFormValue("group")), "Added to the group")
	})
}

func (h Handlers) userLeave(w http.ResponseWriter, r *http.Request) error {
	err := h.People.Leave(r.Context(), web.Actor(r), r.PathValue("user"), r.FormValue("group"))
	return finish(w, r, err, "Removed from the group")
}

// userAttribute adds an attribute or, when the query names one as "edit", replaces its values.
func (h Handlers) userAttribute(w http.ResponseWriter, r *http.Request) error {
	user, err := h.pathUser(r)
	if err != nil {
		return err
	}
	known, err := h.People.Attributes(r.Context(), web.Actor(r))
	if err != nil {
		return err
	}
	edited := r.FormValue("edit")
	typed := view.AttributeForm{Editing: edited != "", Name: edited, Values: strings.Join(user.Attributes[edited], "\n")}
	if r.Method == http.MethodPost {
		typed.Name, typed.Values = cmp.Or(edited, strings.TrimSpace(r.PostFormValue("attribute"))), r.PostFormValue("values")
	}
	form := func(err error) templ.Component { return view.EditAttribute(user, typed, known, err) }
	return submit(w, r, form, func() error {
		values := web.Lines(r.PostForm, "values")
		for name := range user.Attributes {
			if !typed.Editing && strings.EqualFold(name, typed.Name) {
				return fault.InField("attribute", "this user already has %q; edit it instead", name)
			}
		}
		news := "Attribute saved"
		if len(values) == 0 {
			news = "Attribute removed"
		}
		return finish(w, r, h.People.SetAttribute(r.Context(), web.Actor(r), user.ID, typed.Name, values), news)
	})
}
