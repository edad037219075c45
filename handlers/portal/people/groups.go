package people

import (
	"net/http"

	"github.com/a-h/templ"

	"almanac/handlers/web"
	"almanac/services/fault"
	"almanac/services/identity"
	view "almanac/views/people"
)

func (h Handlers) groupList(w http.ResponseWriter, r *http.Request) error {
	groups, err := h.People.Groups(r.Context(), web.Actor(r))
	if err != nil {
		return err
	}
	return web.Render(w, r, http.StatusOK, view.Groups(groups))
}

func (h Handlers) groupCreate(w http.ResponseWriter, r *http.Request) error {
	name := r.PostFormValue("name")
	form := func(err error) templ.Component { return view.NewGroup(name, err) }
	return submit(w, r, form, func() error {
		id, err := h.People.CreateGroup(r.Context(), web.Actor(r), name)
		if err != nil {
			return err
		}
		web.Flash(w, "Group created")
		return web.Redirect(w, r, view.GroupURL(id))
	})
}

func (h Handlers) groupShow(w http.ResponseWriter, r *http.Request) error {
	group, err := h.People.Group(r.Context(), web.Actor(r), r.PathValue("group"))
	if err != nil {
		return err
	}
	filter := identity.UserFilter{GroupID: group.ID, Text: r.FormValue("q")}
	members, err := h.People.Users(r.Context(), web.Actor(r), filter, pageNumber(r))
	if err != nil {
		return err
	}
	return web.Render(w, r, http.StatusOK, view.Group(group, members, filter))
}

func (h Handlers) groupAddMember(w http.ResponseWriter, r *http.Request) error {
	group, err := h.People.Group(r.Context(), web.Actor(r), r.PathValue("group"))
	if err != nil {
		return err
	}
	name := r.PostFormValue("name")
	form := func(err error) templ.Component { return view.AddMember(group, name, err) }
	return submit(w, r, form, func() error {
		user, err := h.People.UserNamed(r.Context(), web.Actor(r), name)
		if fault.Is(err, fault.NotFound) {
			return fault.InField("name", "%w", err)
		} else if err != nil {
			return err
		}
		return finish(w, r, h.People.Join(r.Context(), web.Actor(r), user.ID, group.Name), "Member added")
	})
}

func (h Handlers) groupDelete(w http.ResponseWriter, r *http.Request) error {
	if err := h.People.DeleteGroup(r.Context(), web.Actor(r), r.PathValue("group")); err != nil {
		return err
	}
	web.Flash(w, "Group deleted")
	return web.Redirect(w, r, "/admin/groups")
}

func (h Handlers) attributeList(w http.ResponseWriter, r *http.Request) error {
	attributes, err := h.People.Attributes(r.Context(), web.Actor(r))
	if err != nil {
		return err
	}
	return web.Render(w, r, http.StatusOK, view.Attributes(attributes))
}
