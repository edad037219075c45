// Package content is the library: every object that users make, with its versions, place and access rules.
package content

import (
	"encoding/json"
	"slices"
	"time"

	"almanac/services/actor"
	"almanac/services/fault"
)

// Folder is the one kind that this package knows itself.
const Folder = "folder"

// The folders that every library has.
const (
	RootID     = "root"     // the top, "/"
	personalID = "personal" // holds one folder for each user
)

// Right is what an actor may do with an object. Each includes those before it.
type Right int

// The rights.
const (
	None Right = iota
	View
	Edit
	Manage
)

var rightNames = [...]string{None: "none", View: "view", Edit: "edit", Manage: "manage"}

func (r Right) String() string { return rightNames[r] }

// ParseRight reads the name of a right that can be granted.
func ParseRight(name string) (Right, error) {
	if right := Right(slices.Index(rightNames[:], name)); right > None {
		return right, nil
	}
	return None, fault.New(fault.Invalid, "%q is not a right: use view, edit or manage", name)
}

// Object is the present version of something in the library.
type Object struct {
	ID       string
	ParentID string
	Name     string
	Path     string
	Kind     string
	Version  int
	// Title and Description are the document's keys of those names, where it has them.
	Title       string
	Description string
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
	// Favourite says whether that actor has starred it.
	Favourite bool
	// Trail is the folders above it that the actor may see, from the top down. Only Locate fills it in.
	Trail []Object

	rulesID      string // the object whose grants apply
	rulesApplied bool   // its own rules came from a file
	ownerID      string // the user in whose personal folder it lies
	binID        string // the bin entry that took it
}

// HasOwnRules reports whether the object has access rules of its own, in place of its folder's.
func (o Object) HasOwnRules() bool { return o.rulesID == o.ID }

// IsPersonalFolder reports whether this is somebody's personal folder.
func (o Object) IsPersonalFolder() bool { return o.ParentID == personalID }

// IsOwnedBy reports whether this is the actor's personal folder, or lies in it.
func (o Object) IsOwnedBy(a actor.Actor) bool { return o.ownerID != "" && o.ownerID == a.ID }

// IsBuiltIn reports whether this is one of the folders that every library has.
func (o Object) IsBuiltIn() bool { return o.ID == RootID || o.ID == personalID }

// CanHold reports whether the actor who fetched the object may add to it.
func (o Object) CanHold() bool { return o.Kind == Folder && o.Right >= Edit && o.ID != personalID }

// CanRearrange reports whether the actor who fetched the object may rename, move or delete it.
// Administrators may do so to a personal folder, to tidy up after a user who has left.
func (o Object) CanRearrange(a actor.Actor) bool {
	return o.Right >= Edit && !o.IsBuiltIn() && (!o.IsPersonalFolder() || a.IsAdmin())
}

// CanSetRules reports whether the actor who fetched the object may change its access rules.
func (o Object) CanSetRules() bool { return o.Right >= Manage && o.ID != personalID }

// Need returns a Forbidden error unless the actor who fetched the object has that right.
func (o Object) Need(right Right) error {
	if o.Right < right {
		return fault.New(fault.Forbidden, "this needs the %s right on %q, and you have %s", right, o.Name, o.Right)
	}
	return nil
}
