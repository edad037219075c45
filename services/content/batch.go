package content

import (
	"bytes"
	"context"
	"errors"

	"almanac/services/actor"
	"almanac/services/fault"
	"almanac/services/store"
)

// maxAttempts bounds how often a batch starts again because something that it depends on has changed.
const maxAttempts = 8

// errStale says that the library changed while a batch was being prepared.
var errStale = errors.New("the library has changed")

// item is one object in a batch.
type item struct {
	object   Object  // as it will stand, once settled
	stored   *Object // as it stands; nil for a new object
	original *Object // what it is a copy of
	// dependant marks an object that the actor did not ask to save, but that refers to one that they did.
	dependant bool
	// offer is new data for an object whose document stays.
	offer any
	// takesOver makes a new version even of an unchanged document.
	takesOver bool
	// rules replace the object's own if setsRules is true.
	rules     Rules
	setsRules bool
	// file is where in a tree the object was written or, for a dependant, the change that reaches it.
	file *treeFile

	references []string
	prepared   Prepared
	progress   progress
}

// revised reports whether the item gets a new version.
func (it *item) revised() bool { return it.stored == nil || it.object.Version != it.stored.Version }

// changed reports whether anything that refers to the item could notice a difference.
func (it *item) changed() bool { return it.revised() || !bytes.Equal(it.object.State, it.stored.State) }

// blame says which object of several an error belongs to.
func (it *item) blame(err error) error {
	switch {
	case it.file != nil:
		return it.file.blame(err)
	case it.original != nil:
		return fault.Prefix(err, "%q cannot be copied", it.original.Name)
	}
	return err
}

// batch is objects that are saved together or not at all. Saving, copying, restoring and applying are all batches.
//
// A batch is worked out twice. The first time holds no lock, and does the slow work of each Kind's Prepare.
// The second time is inside the library's lock: it checks rights, names and versions afresh, and only recalls what
// was prepared. If a draft has changed in between, there is nothing to recall, and the batch starts again.
type batch struct {
	reader
	library *Library
	memory  *memory
	locked  bool

	items  []*item // each after its folder
	byID   map[string]*item
	byPath map[string]*item
	broken Breakage
}

// memory is what a batch keeps from one working-out to the next.
type memory struct {
	ids      map[string]string // of new objects, by path
	outcomes map[draftKey]outcome
}

type batchOptions struct {
	force, dryRun bool
	fence         func(tx *store.Tx) error
}

// runBatch saves the items that fill adds, and returns them. It calls fill several times.
func (l *Library) runBatch(ctx context.Context, a actor.Actor, options batchOptions, fill func(b *batch) error) ([]*item, error) {
	kept := &memory{ids: map[string]string{}, outcomes: map[draftKey]outcome{}}
	var b *batch
	workOut := func(q store.Querier, locked bool) error {
		b = &batch{reader: reader{q, a}, library: l, memory: kept, locked: locked, byID: map[string]*item{}, byPath: map[string]*item{}}
		if err := fill(b); err != nil {
			return err
		}
		return b.settleAll(ctx, options.force)
	}
	for range maxAttempts {
		if err := workOut(l.db, false); err != nil || options.dryRun {
			return b.items, err
		}
		err := l.change(ctx, a, func(tx *store.Tx) error {
			if err := workOut(tx, true); err != nil {
				return err
			}
			for _, it := range b.items {
				if err := it.publish(ctx, tx); err != nil {
					return it.blame(err)
				}
			}
			if options.fence != nil {
				return options.fence(tx)
			}
			return nil
		})
		if !errors.Is(err, errStale) {
			return b.items, err
		}
	}
	return nil, fault.New(fault.Unavailable, "others keep changing what this depends on: try again")
}

// create adds a new object to a folder that the caller has found the actor may add to.
func (b *batch) create(ctx context.Context, folder Object, name, kind string) (*item, error) {
	name, err := b.claimName(ctx, folder, name, "")
	if err != nil {
		return nil, err
	}
	object := childOf(folder, "", name, kind)
	key := pathKey(object.Path)
	if b.byPath[key] != nil {
		return nil, nameTaken(name)
	}
	if b.memory.ids[key] == "" {
		b.memory.ids[key] = store.NewID()
	}
	object.ID, object.Document = b.memory.ids[key], emptyDocument
	return b.add(&item{object: object}), nil
}

// revise adds an existing object.
func (b *batch) revise(stored Object) *item { return b.add(&item{object: stored, stored: &stored}) }

func (b *batch) add(it *item) *item {
	b.items = append(b.items, it)
	b.byID[it.object.ID], b.byPath[pathKey(it.object.Path)] = it, it
	return it
}
