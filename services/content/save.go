package content

import (
	"context"
	"encoding/json"

	"almanac/services/actor"
	"almanac/services/fault"
)

// Change is a new object, or a new version of one.
type Change struct {
	// To update: the object, and the version that the author started from.
	ID          string
	BaseVersion int
	// To create.
	ParentID, Name, Kind string
	// Original is the object that a new one was made from, if any.
	Original *Object

	// Document's references are paths, absolute or relative to the object's folder, or made by ByID.
	Document json.RawMessage
	// Upload is the key of the version's file, if it has one. An update must give it again.
	Upload string
	// Force saves even though that breaks objects which refer to this one.
	Force bool
	// TakeOver makes the actor the one who last saved the object, with whose rights it runs, even if nothing changes.
	TakeOver bool
}

// Save validates a change and publishes it. A document that means what the last one did gets no new version.
// A taken name and a stale BaseVersion are Conflicts; only the first has a Field.
// The error of a change that would break other objects unwraps to a *Breakage.
func (l *Library) Save(ctx context.Context, a actor.Actor, change Change) (Object, error) {
	return l.save(ctx, a, change, false)
}

// Check returns the error that Save would, and publishes nothing.
func (l *Library) Check(ctx context.Context, a actor.Actor, change Change) error {
	_, err := l.save(ctx, a, change, true)
	return err
}

func (l *Library) save(ctx context.Context, a actor.Actor, change Change, dryRun bool) (Object, error) {
	items, err := l.runBatch(ctx, a, batchOptions{force: change.Force, dryRun: dryRun}, func(b *batch) error {
		it, err := b.itemFor(ctx, change)
		if err != nil {
			return err
		}
		it.object.Document, it.object.Upload = change.Document, change.Upload
		it.takesOver = change.TakeOver && it.object.SavedByID != a.ID
		if len(change.Document) == 0 {
			it.object.Document = emptyDocument
		}
		return nil
	})
	if err != nil {
		return Object{}, err
	}
	return items[0].object, nil
}

func (b *batch) itemFor(ctx context.Context, change Change) (*item, error) {
	if change.ID == "" {
		folder, err := b.destination(ctx, change.ParentID)
		if err != nil {
			return nil, err
		}
		it, err := b.create(ctx, folder, change.Name, change.Kind)
		if err == nil {
			it.original = change.Original
		}
		return it, err
	}
	stored, err := b.get(ctx, change.ID, Edit)
	if err != nil {
		return nil, err
	}
	if stored.Version != change.BaseVersion {
		return nil, fault.New(fault.Conflict, "%s saved a newer version of %q while you were working, so yours was not saved",
			stored.SavedByName, stored.Name)
	}
	return b.revise(stored), nil
}
