// Package library draws the home page, folders, search and the bin, and the header and dialogs of any object.
package library

import (
	"cmp"
	"context"
	"net/url"
	"strconv"
	"strings"

	"almanac/services/content"
	"almanac/views/ui"
)

// URL returns the address of an object's page.
func URL(object content.Object) string {
	if object.Path == "/" {
		return "/library"
	}
	names := strings.Split(object.Path, "/")
	for i, name := range names {
		names[i] = url.PathEscape(name)
	}
	return "/library" + strings.Join(names, "/")
}

// ActionURL returns the address of something to do with an object, such as "rename".
func ActionURL(object content.Object, action string) string {
	return "/objects/" + object.ID + "/" + action
}

func versionURL(object content.Object, action string, number int) string {
	return ActionURL(object, action) + "?version=" + strconv.Itoa(number)
}

// Paging says which page of a list is shown.
type Paging struct {
	Number  int // from 1
	HasNext bool
}

func page(title string, section ui.Section) ui.Page {
	return ui.Page{Title: title, Section: section, CSS: []string{"library", "object"}}
}

// droppablePage is a page that holds a drop zone for files.
func droppablePage(title string, section ui.Section) ui.Page {
	p := page(title, section)
	p.CSS, p.JS = append(p.CSS, "data"), []string{"upload"}
	return p
}

const ownFolder = "My folder"

// nameOf returns what the reader calls an object.
func nameOf(ctx context.Context, object content.Object) string {
	if object.IsPersonalFolder() && object.IsOwnedBy(ui.Actor(ctx)) {
		return ownFolder
	}
	return object.Name
}

// namesTo returns the steps of an object's path, as the reader calls them.
func namesTo(ctx context.Context, object content.Object) []string {
	names := strings.Split(object.Path[1:], "/")
	if object.IsOwnedBy(ui.Actor(ctx)) {
		return append([]string{ownFolder}, names[2:]...) // in place of Personal and the user's name
	}
	return names
}

func pathText(names []string) string { return cmp.Or(strings.Join(names, " / "), "Library") }

// placeOf returns the folder that holds an object, as text.
func placeOf(ctx context.Context, object content.Object) string {
	names := namesTo(ctx, object)
	return pathText(names[:len(names)-1])
}

// crumbs leads from the top of the library to the object's folder.
func crumbs(ctx context.Context, object content.Object) []ui.Link {
	if object.ID == content.RootID {
		return nil
	}
	links := []ui.Link{{Label: "Library", URL: "/library"}}
	for _, folder := range object.Trail {
		links = append(links, ui.Link{Label: nameOf(ctx, folder), URL: URL(folder)})
	}
	return links
}

func heading(ctx context.Context, object content.Object, title string) ui.Heading {
	h := ui.Heading{Title: cmp.Or(title, nameOf(ctx, object)), Crumbs: crumbs(ctx, object)}
	if h.Title != nameOf(ctx, object) { // the name is what Rename and the folder's page show
		h.Crumbs = append(h.Crumbs, ui.Link{Label: object.Name})
	}
	if !object.IsBuiltIn() {
		h.Beside = Star(object)
	}
	return h
}

func folderOptions(ctx context.Context, folders []content.Object) []ui.Option {
	options := make([]ui.Option, len(folders))
	for i, folder := range folders {
		options[i] = ui.Option{Value: folder.ID, Label: pathText(namesTo(ctx, folder))}
	}
	return options
}

func iconOf(object content.Object) string {
	switch {
	case object.IsPersonalFolder():
		return "folder-lock"
	case object.Kind == content.Folder:
		return "folder"
	case object.Kind == "dataset":
		return "database"
	case object.Kind == "connection":
		return "plug"
	case object.Kind == "image":
		return "image"
	case object.Kind == "model":
		return "network"
	}
	return "file-text"
}

func capitalised(word string) string { return strings.ToUpper(word[:1]) + word[1:] }

// about returns the line that goes under an object's name in a list.
func about(object content.Object) string {
	if object.Title == object.Name {
		return object.Description
	}
	return cmp.Or(object.Description, object.Title)
}

func quoted(name string) string { return "“" + name + "”" }
