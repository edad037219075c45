package library

import (
	"net/http"
	"net/url"
	"strings"

	"almanac/handlers/web"
	"almanac/services/content"
	views "almanac/views/library"
)

func isPost(r *http.Request) bool { return r.Method == http.MethodPost }

// formOf returns a dialog's state as it was sent.
func formOf(r *http.Request, object content.Object) views.Form {
	return views.Form{Object: object, Name: r.PostFormValue("name"), FolderID: r.PostFormValue("folder")}
}

// offerFolders fills the form's choice with the folders that its object could go into.
// At first it chooses the object's own folder if that is among them, and else the user's personal one.
func (h Handlers) offerFolders(r *http.Request, form *views.Form) error {
	folders, err := h.Library.Folders(r.Context(), web.Actor(r), content.Edit)
	if err != nil {
		return err
	}
	for _, folder := range folders {
		if !folder.IsWithin(form.Object) {
			form.Folders = append(form.Folders, folder)
		}
	}
	if len(form.Folders) > 0 {
		form.FolderID = content.ChooseFolder(form.Folders, form.FolderID, form.Object.ParentID)
	}
	return nil
}

// follow ends a change that took away an object's address. A user who was on its page goes to next,
// and one who was on a list stays there.
func follow(w http.ResponseWriter, r *http.Request, was, next content.Object) error {
	from, err := url.Parse(r.Referer())
	if err == nil && from.Path != "" && !strings.EqualFold(strings.TrimSuffix(from.Path, "/"), "/library"+was.Path) {
		return web.Back(w, r)
	}
	address := views.URL(next)
	if err == nil && next.ID == was.ID && from.RawQuery != "" {
		address += "?" + from.RawQuery // a report keeps its prompts and its page
	}
	return web.Redirect(w, r, address)
}
