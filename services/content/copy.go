package content

import (
	"context"

	"almanac/services/actor"
	"almanac/services/fault"
)

// Copy makes a new object like another, or a new folder with everything in it that the actor may copy.
// References among what is copied lead to the copies. As in any save, the actor must see all that they refer to.
func (l *Library) Copy(ctx context.Context, a actor.Actor, id, folderID, name string) (Object, error) {
	items, err := l.runBatch(ctx, a, batchOptions{}, func(b *batch) error {
		original, err := b.get(ctx, id, View)
		if err != nil {
			return err
		}
		folder, err := b.destination(ctx, folderID)
		if err != nil {
			return err
		}
		if original.IsBuiltIn() {
			return fault.New(fault.Forbidden, "%q cannot be copied; what it holds can", original.Name)
		}
		if !original.mayCopy() {
			return fault.New(fault.Forbidden, "a copy of %q would hold its file, which is for those who may edit it", original.Name)
		}
		if folder.IsWithin(original) {
			return fault.New(fault.Invalid, "a folder cannot be copied into itself: choose one outside %q", original.Name)
		}
		c := copier{batch: b, destination: folder, copies: map[string]string{}}
		if c.limit, err = b.rules(ctx, folder.rulesID); err != nil {
			return err
		}
		if err := c.copy(ctx, original, folder, name); err != nil {
			return err
		}
		return c.repoint()
	})
	if err != nil {
		return Object{}, err
	}
	return l.GetByID(ctx, a, items[0].object.ID)
}

// mayCopy is false for a viewer of an object with an uploaded file, which can hold more than the object shows.
func (o Object) mayCopy() bool { return o.Upload == "" || o.Right >= Edit }

type copier struct {
	*batch
	destination Object
	limit       Rules             // in force at the destination
	copies      map[string]string // ids, by the original's
}

func (c copier) copy(ctx context.Context, original, folder Object, name string) error {
	it, err := c.create(ctx, folder, name, original.Kind)
	if err != nil {
		return err
	}
	it.original, it.object.Document, it.object.Upload = &original, original.Document, original.Upload
	c.copies[original.ID] = it.object.ID
	if err := c.carryRules(ctx, it); err != nil || original.Kind != Folder {
		return err
	}
	children, err := c.list(ctx, listing{need: View, where: "o.parent_id = ? AND o.bin_id = ''", args: []any{original.ID}})
	if err != nil {
		return err
	}
	for _, child := range children {
		if child, err = c.get(ctx, child.ID, View); err != nil { // a listing has no documents
			return err
		}
		if !child.mayCopy() {
			continue // what refers to it goes on doing so
		}
		if err := c.copy(ctx, child, it.object, child.Name); err != nil {
			return err
		}
	}
	return nil
}

// carryRules keeps a copy as closed as an original that has its own rules. Whoever manages a shared destination
// could set those rules anyway; otherwise they are cut down to what the destination allows.
func (c copier) carryRules(ctx context.Context, it *item) error {
	rules, err := c.ownRules(ctx, *it.original)
	if err != nil || rules == nil {
		return err
	}
	private := c.destination.ownerID != ""
	if private || c.destination.Right < Manage {
		rules = rules.within(c.limit)
	}
	if private && len(c.limit) == 0 {
		return nil // the destination admits nobody already
	}
	if !c.destination.IsOwnedBy(c.actor) && !c.actor.IsAdmin() && rules.rightOf(c.actor.Groups...) == None {
		return it.blame(fault.New(fault.Forbidden, "its access rules would hide the copy from you there: copy it to your personal folder"))
	}
	it.rules, it.setsRules = rules, true
	return nil
}

func (c copier) repoint() (err error) {
	for _, it := range c.items {
		it.object.Document, err = c.library.mapReferences(it.object, func(id string) (string, error) {
			if copied, ok := c.copies[id]; ok {
				id = copied
			}
			return ByID(id), nil
		})
		if err != nil {
			return it.blame(err)
		}
	}
	return nil
}
