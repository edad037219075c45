package content

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"almanac/services/actor"
	"almanac/services/fault"
	"almanac/services/store"
)

// Library holds every object. Each method checks the actor's rights, and treats what they may not see as absent.
type Library struct {
	db    *store.DB
	files *store.Files
	kinds map[string]Kind
}

// New returns the library in db, which so far knows only folders.
func New(db *store.DB, files *store.Files) *Library {
	return &Library{db: db, files: files, kinds: map[string]Kind{Folder: folderKind{}}}
}

// Register adds a kind of object. Call it before the library is in use.
func (l *Library) Register(name string, kind Kind) { l.kinds[name] = kind }

func (l *Library) kind(name string) (Kind, error) {
	if kind, ok := l.kinds[name]; ok {
		return kind, nil
	}
	return nil, fault.InField("kind", "%q is not a kind of object: use one of %s",
		name, strings.Join(slices.Sorted(maps.Keys(l.kinds)), ", "))
}

// change runs work while no other change to the library is under way, on any node. So what work reads stays true
// until it commits: rights, free names, and that a move makes no cycle. Slow work belongs before it.
func (l *Library) change(ctx context.Context, a actor.Actor, work func(tx *store.Tx) error) error {
	if err := a.MayChange(); err != nil {
		return err
	}
	return l.db.Tx(ctx, func(tx *store.Tx) error {
		if _, err := tx.Exec(ctx, "UPDATE library_lock SET turn = turn + 1"); err != nil {
			return err
		}
		return work(tx)
	})
}

// summary is the part of any document that listings show and search looks in, and the whole of a folder's.
type summary struct {
	Title       string `json:"title,omitempty"`
	Description string `json:"description,omitempty"`
}

type folderKind struct{}

func (folderKind) MapReferences(document json.RawMessage, _ func(string) (string, error)) (json.RawMessage, error) {
	return document, nil
}

func (folderKind) Prepare(_ context.Context, draft Draft) (Prepared, error) {
	var folder summary
	if err := Decode(draft.Document, &folder); err != nil {
		return Prepared{}, err
	}
	document, err := json.Marshal(folder)
	return Prepared{Document: document}, err
}
