package library

import (
	"net/http"

	"almanac/handlers/web"
	"almanac/services/content"
	"almanac/services/fault"
	views "almanac/views/library"
)

func (h Handlers) accessEdit(w http.ResponseWriter, r *http.Request, object content.Object) error {
	ctx, who := r.Context(), web.Actor(r)
	access, err := h.Library.Access(ctx, who, object.ID)
	if err != nil {
		return err
	}
	form := views.AccessForm{Object: object, Access: access, Own: access.Own != nil, Rules: access.Own, Seen: access.Own.Stamp()}
	if !form.Own {
		form.Rules = access.Inherited // to start from
	}
	if isPost(r) {
		if err := readRules(r, &form); err != nil {
			return err
		}
	}
	if isPost(r) && r.FormValue("preview") == "" {
		var rules content.Rules
		if form.Own {
			rules = form.Rules
		}
		if form.Err = h.Library.SetRules(ctx, who, object.ID, rules, form.Seen); form.Err == nil {
			web.Flash(w, "Saved the access rules of “"+object.Name+"”")
			return web.Back(w, r)
		}
	}
	if form.Groups, err = h.People.GroupNames(ctx, who); err != nil {
		return err
	}
	return web.RenderForm(w, r, form.Err, views.Access(form))
}

// readRules takes the choices that were sent. A group that was chosen but not yet added may view.
func readRules(r *http.Request, form *views.AccessForm) (err error) {
	groups, rights, choice := r.PostForm["group"], r.PostForm["right"], r.PostFormValue("rules")
	if len(groups) != len(rights) || choice != "own" && choice != "inherited" {
		return fault.New(fault.Invalid, "the form is incomplete: open it again")
	}
	form.Own, form.Rules, form.Seen, form.Added = choice == "own", content.Rules{}, r.PostFormValue("seen"), r.PostFormValue("add")
	if form.Added != "" {
		form.Rules[form.Added] = content.View
	}
	for i, group := range groups {
		if rights[i] == "" {
			continue
		}
		if form.Rules[group], err = content.ParseRight(rights[i]); err != nil {
			return err
		}
	}
	return nil
}
