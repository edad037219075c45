package content

import (
	"context"
	"encoding/json"

	"almanac/services/actor"
	"almanac/services/store"
)

// Kind is what the library must be told about one kind of object.
type Kind interface {
	// MapReferences returns the document with each reference to another object replaced by to(reference).
	// The library turns paths into ids with it, and back.
	MapReferences(document json.RawMessage, to func(reference string) (string, error)) (json.RawMessage, error)
	// Prepare validates a draft and does its slow work, such as loading a file. It runs outside any transaction
	// and publishes nothing. It also runs on unchanged objects, to learn whether a change to something that they
	// refer to would break them.
	Prepare(ctx context.Context, draft Draft) (Prepared, error)
}

// Draft is an object on its way to being saved.
type Draft struct {
	Actor    actor.Actor
	Name     string
	Document json.RawMessage // references are ids
	Upload   string
	// Previous is the version being replaced, or the original of a copy; nil for a new object.
	Previous *Object
	// IsCopy is true when Previous is the original of a copy.
	IsCopy bool
	// Referenced holds what the document refers to, by id, as it will stand once the save is done.
	Referenced map[string]Object
	// Further returns, in the same way, something that one of those refers to.
	Further func(id string) (Object, error)
	// Dependant is true when the actor is saving something that it refers to, and not the object itself.
	Dependant bool
	// Offer is new data for the object as it stands, from Reload. Only the State that comes of it is published.
	Offer any
}

// Prepared is a draft that is ready to publish.
type Prepared struct {
	// Document is in canonical form: the same meaning gives the same bytes, and so no new version.
	Document json.RawMessage
	State    json.RawMessage
	// Files are the storage keys that State needs. Clean-up spares them for as long as it is the object's state.
	Files []string
	// Revised makes a new version even of the same Document, as when only a secret that is kept in State has changed.
	Revised bool
	// Guards closes what the document refers to against those who may only view its folder.
	Guards bool
	// Origins are the ids of all the objects whose rows went into State. What guards one of them guards this too.
	Origins []string
	// Then, if set, runs in the transaction that publishes the draft, whether or not the object changes.
	Then func(ctx context.Context, tx *store.Tx, published Object) error
}
