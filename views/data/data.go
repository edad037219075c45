// Package data draws datasets, and the way from a file to one.
package data

import (
	"net/url"
	"strconv"

	"almanac/services/content"
	"almanac/services/dataset"
	"almanac/services/sheet"
	"almanac/services/table"
	"almanac/views/library"
	"almanac/views/ui"
)

// Form is the page on which a staged file is checked and saved.
type Form struct {
	dataset.Preview
	Folders []content.Object
	// Namesakes are datasets that the file may be meant to replace.
	Namesakes []content.Object
	Place     dataset.Placement
	// Err is why the last attempt to save failed.
	Err error
}

// Dataset is what a dataset's page shows.
type Dataset struct {
	Object   content.Object
	Document dataset.Document
	Data     dataset.Data
	Reading  sheet.Reading
	Uses     content.Uses
	Status   dataset.Status
	First    []table.Row
	// Unread is why there are no first rows, as when a live database is down.
	Unread error
}

func (d Dataset) mayEdit() bool { return d.Object.Right >= content.Edit }

func actionURL(object content.Object, action string) string {
	return "/data/" + object.ID + "/" + action
}

// StagedURL is the address of a staged file's preview.
func StagedURL(staged dataset.Staged) string { return "/data/uploads/" + staged.ID }

// StudioURL is the address at which a report on the dataset is begun.
func StudioURL(object content.Object) string { return "/studio?source=" + object.ID }

func receiveURL(target dataset.Target) string {
	return "/data/uploads?" + url.Values{"dataset": {target.DatasetID}, "folder": {target.FolderID}}.Encode()
}

func page(title string) ui.Page {
	return ui.Page{Title: title, Section: ui.Data, CSS: []string{"grid", "data"}, JS: []string{"upload", "schedule"}}
}

func crumbsTo(object *content.Object) []ui.Link {
	crumbs := []ui.Link{{Label: "Data", URL: "/data"}}
	if object != nil {
		crumbs = append(crumbs, ui.Link{Label: object.Name, URL: library.URL(*object)})
	}
	return crumbs
}

func size(rows int64, columns []table.Column) string {
	text := ui.Counted(rows, "row") + " · " + ui.Counted(int64(len(columns)), "column")
	if rows > dataset.PreviewRows {
		text += " · the first " + strconv.Itoa(dataset.PreviewRows) + " are shown"
	}
	return text
}
