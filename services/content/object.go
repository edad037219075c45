// Package content is the library: every object that users make, with its versions, place and access rules.
package content

import (
	"encoding/json"
	"time"
)

// Folder is the one kind that this package knows itself.
const Folder = "folder"

// Right is what an actor may do with an object. Each includes those before it.
type Right int

// The rights.
const (
	None Right = iota
	View
	Edit
	Manage
)

// Object is the present version of something in the library.
type Object struct {
	ID       string
	ParentID string
	Name     string
	Path     string
	Kind     string
	Version  int
	// Document is what the author wrote, with ids in place of references. Listings leave it and State out.
	Document json.RawMessage
	// Upload is the storage key of the file that belongs to this version, or "".
	Upload string
	// State is what the kind worked out from the document, such as a dataset's columns and Parquet parts.
	State       json.RawMessage
	SavedByID   string
	SavedByName string
	SavedAt     time.Time
	// Right is that of the actor who fetched the object.
	Right Right
}
