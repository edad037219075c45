package modeller

import (
	"bytes"
	"context"
	"slices"

	"almanac/services/content"
	"almanac/services/model"
)

// IsChanged reports whether there is anything to save.
func (e *Editor) IsChanged() bool {
	return e.Saved == nil || !bytes.Equal(e.Document.Encode(), e.Saved.Document)
}

// IsOutdated reports whether somebody has saved the model since the draft was begun.
func (e *Editor) IsOutdated() bool { return e.Saved != nil && e.Saved.Version != e.BaseVersion }

// Saving is what the author decides on saving.
type Saving struct {
	// AsNew makes a new model with the Name in the folder, as a draft that has no saved model always does.
	AsNew          bool
	FolderID, Name string
	// Over is a newer version that the author has been told of, and replaces.
	Over int
	// Force saves even though that breaks what uses the model.
	Force bool
}

// Save publishes the draft, and forgets it.
func (e *Editor) Save(ctx context.Context, how Saving) (content.Object, error) {
	d := e.Document
	d.Tables = slices.Clone(d.Tables)
	for i, t := range d.Tables {
		d.Tables[i].Dataset = content.ByID(t.Dataset)
	}
	change := content.Change{ID: e.ID, BaseVersion: max(e.BaseVersion, how.Over), Force: how.Force}
	if how.AsNew || e.Saved == nil {
		change = content.Change{ParentID: how.FolderID, Name: how.Name, Kind: model.Kind}
	}
	change.Document = d.Encode()
	saved, err := e.service.library.Save(ctx, e.who, change)
	if err != nil {
		return saved, err
	}
	return saved, e.service.Discard(ctx, e.who, e.ID)
}
