package content

import (
	"context"
	"path"
	"unicode/utf8"

	"almanac/services/actor"
	"almanac/services/fault"
	"almanac/services/store"
)

// Rename gives an object another name. References to it stay good.
func (l *Library) Rename(ctx context.Context, a actor.Actor, id, name string) (Object, error) {
	return l.rearrange(ctx, a, id, func(r reader, tx *store.Tx, object Object) error {
		folder, err := r.fetchID(ctx, object.ParentID)
		if err != nil {
			return err
		}
		return place(ctx, r, tx, object, folder, name)
	})
}

// Move puts an object in another folder. Where that changes who has access, it needs the manage right.
func (l *Library) Move(ctx context.Context, a actor.Actor, id, folderID string) (Object, error) {
	return l.rearrange(ctx, a, id, func(r reader, tx *store.Tx, object Object) error {
		folder, err := r.destination(ctx, folderID)
		if err != nil {
			return err
		}
		if folder.IsWithin(object) {
			return fault.New(fault.Invalid, "a folder cannot be moved into itself: choose one outside %q", object.Name)
		}
		return place(ctx, r, tx, object, folder, object.Name)
	})
}

// rearrange runs work, under the library's lock, on an object that the actor may rename, move or delete.
// It returns the object as it then stands.
func (l *Library) rearrange(ctx context.Context, a actor.Actor, id string, work func(reader, *store.Tx, Object) error) (Object, error) {
	var object Object
	err := l.change(ctx, a, func(tx *store.Tx) (err error) {
		r := reader{tx, a}
		if object, err = r.get(ctx, id, Edit); err != nil {
			return err
		}
		if !object.CanRearrange(a) {
			return fault.New(fault.Forbidden, "%q cannot be renamed, moved or deleted; what it holds can", object.Name)
		}
		if err := work(r, tx, object); err != nil {
			return err
		}
		object, err = r.fetch(ctx, "o.id = ?", id)
		return err
	})
	if err != nil {
		return Object{}, err
	}
	return object, nil
}

// place gives an object a folder and a name, and brings along everything under it.
func place(ctx context.Context, r reader, tx *store.Tx, object, folder Object, name string) error {
	name, err := r.claimName(ctx, folder, name, object.ID)
	if err != nil {
		return err
	}
	moved := object
	moved.Name, moved.Path = name, path.Join(folder.Path, name)
	if folder.ID != object.ParentID {
		moved.ownerID = folder.ownerID
		if !object.HasOwnRules() {
			moved.rulesID = folder.rulesID
		}
		if err := r.checkAccessChange(ctx, object, moved); err != nil {
			return err
		}
	}
	var longest int
	if err := tx.Get(ctx, &longest, "SELECT max(length(path)) FROM objects WHERE id IN ("+subtree+")", object.ID); err != nil {
		return err
	}
	oldLength := utf8.RuneCountInString(object.Path) // the same as its key's: case changes letter by letter
	if err := checkPathLength(longest - oldLength + utf8.RuneCountInString(moved.Path)); err != nil {
		return err
	}

	w := writer{tx: tx}
	w.exec(ctx, "UPDATE objects SET parent_id = ?, name = ?, search_text = ? WHERE id = ?", folder.ID, name, searchText(moved), object.ID)
	w.exec(ctx, "UPDATE objects SET path = ? || substr(path, ?), path_key = ? || substr(path_key, ?), owner_id = ? WHERE id IN ("+subtree+")",
		moved.Path, oldLength+1, pathKey(moved.Path), oldLength+1, moved.ownerID, object.ID)
	w.inherit(ctx, object.ID, object.rulesID, moved.rulesID)
	return w.err
}

// checkAccessChange refuses a move that changes anybody's rights, unless the actor could make that change directly.
func (r reader) checkAccessChange(ctx context.Context, from, to Object) error {
	const refusal = "moving %q there would change who has access, which needs the manage right on %s; you can copy it instead"
	if from.ownerID != to.ownerID { // an owner manages everything under their folder, whatever its rules
		lacking, err := r.countLacking(ctx, Manage, "o.id IN ("+subtree+")", from.ID)
		if err == nil && lacking > 0 {
			return fault.New(fault.Forbidden, refusal, from.Name, "all of it")
		}
		return err
	}
	if from.Right >= Manage {
		return nil
	}
	before, err := r.rules(ctx, from.rulesID)
	if err != nil {
		return err
	}
	after, err := r.rules(ctx, to.rulesID)
	if err == nil && !before.equal(after) {
		return fault.New(fault.Forbidden, refusal, from.Name, "it")
	}
	return err
}
