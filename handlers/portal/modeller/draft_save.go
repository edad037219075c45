package modeller

import (
	"net/http"
	"strconv"

	"almanac/handlers/web"
	"almanac/services/content"
	"almanac/services/modeller"
	"almanac/views/library"
	views "almanac/views/modeller"
)

func (h Handlers) draftBegin(w http.ResponseWriter, r *http.Request) error {
	var refusal error
	if r.Method == http.MethodPost {
		var id string
		if id, refusal = h.Modeller.Begin(r.Context(), web.Actor(r), r.FormValue("folder"), r.Form["dataset"]); refusal == nil {
			return web.Redirect(w, r, views.EditURL(id))
		}
	}
	choice, err := h.choice(r)
	if err != nil {
		return err
	}
	return web.RenderForm(w, r, refusal, views.Start(choice, r.FormValue("folder"), refusal))
}

// draftSave asks for a new model's name on a GET.
func (h Handlers) draftSave(w http.ResponseWriter, r *http.Request, v views.View) (err error) {
	ctx, who := r.Context(), web.Actor(r)
	how := modeller.Saving{
		AsNew: r.Method == http.MethodGet || v.Saved == nil || r.PostForm.Has("new"), Force: r.PostForm.Has("force"),
		FolderID: r.PostFormValue("folder"), Name: r.PostFormValue("name"),
	}
	how.Over, _ = strconv.Atoi(r.PostFormValue("over")) // without it, no newer version is replaced
	var refusal error
	if r.Method == http.MethodPost && (!how.AsNew || r.PostForm.Has("new")) {
		var saved content.Object
		if saved, refusal = v.Save(ctx, how); refusal == nil {
			web.Flash(w, "Saved “"+saved.Name+"”")
			return web.Redirect(w, r, library.URL(saved))
		}
	}
	var folders []content.Object
	if how.AsNew {
		if folders, err = h.Library.Folders(ctx, who, content.Edit); err != nil {
			return err
		} else if v.Saved != nil {
			v.FolderID = v.Saved.ParentID
		}
		how.FolderID = content.ChooseFolder(folders, how.FolderID, v.FolderID)
	}
	return web.RenderForm(w, r, refusal, views.SaveForm(v, how, folders, refusal))
}

func (h Handlers) draftDiscard(w http.ResponseWriter, r *http.Request, v views.View) error {
	if err := h.Modeller.Discard(r.Context(), web.Actor(r), v.ID); err != nil {
		return err
	} else if v.Saved == nil {
		return web.Redirect(w, r, "/data")
	}
	return web.Redirect(w, r, library.URL(*v.Saved))
}
