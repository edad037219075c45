package content

import (
	"context"
	"slices"

	"almanac/services/actor"
)

// listed leaves out what is in the bin, and the folders that every library has.
const listed = "o.bin_id = '' AND o.id <> 'root' AND o.id <> 'personal'"

// Children returns a stretch of what a folder holds: folders first, then by name.
func (l *Library) Children(ctx context.Context, a actor.Actor, folderID string, offset, limit int) ([]Object, error) {
	return l.reader(a).list(ctx, listing{
		need: View, where: "o.parent_id = ? AND o.bin_id = ''", args: []any{folderID},
		tail: "ORDER BY (o.kind <> 'folder'), o.path_key LIMIT ? OFFSET ?", tailArgs: []any{limit, offset},
	})
}

// SharedAlone returns what the actor is granted inside folders that they may not see, and so could not browse to.
func (l *Library) SharedAlone(ctx context.Context, a actor.Actor) ([]Object, error) {
	if a.IsAdmin() {
		return nil, nil
	}
	r := l.reader(a)
	groups, keys := r.groups()
	parentVisible, parentArgs := r.allows("parent", View)
	return r.list(ctx, listing{
		need: View, join: "JOIN objects parent ON parent.id = o.parent_id",
		where: "o.id IN (SELECT object_id FROM grants WHERE group_key IN " + groups + ") AND " + listed +
			" AND parent.id <> 'root' AND o.owner_id <> ? AND NOT " + parentVisible,
		args: slices.Concat(keys, []any{a.ID}, parentArgs), tail: "ORDER BY o.path_key",
	})
}

// OfKind returns every object of one kind that the actor may see, by path.
func (l *Library) OfKind(ctx context.Context, a actor.Actor, kind string) ([]Object, error) {
	return l.reader(a).list(ctx, listing{need: View, where: "o.kind = ? AND " + listed, args: []any{kind}, tail: "ORDER BY o.path_key"})
}

// Folders returns the folders on which the actor has the right, by path, but with their personal folder first.
// An administrator's list leaves out other users' personal folders.
func (l *Library) Folders(ctx context.Context, a actor.Actor, right Right) ([]Object, error) {
	personal, err := l.Personal(ctx, a)
	if err != nil {
		return nil, err
	}
	folders, err := l.reader(a).list(ctx, listing{
		need: max(right, View), where: "o.kind = 'folder' AND o.bin_id = '' AND o.id <> 'personal' AND o.id <> ? AND " + notPrying(a),
		args: []any{personal.ID, a.ID}, tail: "ORDER BY o.owner_id <> ?, o.path_key", tailArgs: []any{a.ID},
	})
	return append([]Object{personal}, folders...), err
}

// ChooseFolder returns the first of the preferred ids that is among the folders, or else that of the first folder.
func ChooseFolder(folders []Object, preferred ...string) string {
	for _, id := range preferred {
		if slices.ContainsFunc(folders, func(folder Object) bool { return folder.ID == id }) {
			return id
		}
	}
	return folders[0].ID
}

// notPrying keeps other users' private work out of the lists that an administrator is shown unasked.
// Its argument is the actor's id.
func notPrying(a actor.Actor) string {
	if a.IsAdmin() {
		return "(o.owner_id IN ('', ?) OR EXISTS (SELECT 1 FROM grants g WHERE g.object_id = o.rules_id))"
	}
	return "? <> ''"
}

// Newest returns the objects, other than folders, that were saved last.
func (l *Library) Newest(ctx context.Context, a actor.Actor, limit int) ([]Object, error) {
	return l.reader(a).list(ctx, listing{
		need: View, where: "o.kind <> 'folder' AND o.bin_id = '' AND " + notPrying(a), args: []any{a.ID},
		tail: "ORDER BY o.saved_at DESC LIMIT ?", tailArgs: []any{limit},
	})
}

// Uses is what refers to an object.
type Uses struct {
	Objects []Object
	// Hidden counts the others, which the actor may not see.
	Hidden int
}

// UsedBy returns what refers to the object or, for a folder, what refers from outside to anything in it.
// It also answers for an object in the bin.
func (l *Library) UsedBy(ctx context.Context, a actor.Actor, id string) (Uses, error) {
	r := l.reader(a)
	object, err := r.fetch(ctx, "o.id = ?", id)
	if _, err := require(object, err, View); err != nil {
		return Uses{}, err
	}
	const refers = "o.id IN (SELECT from_id FROM object_references WHERE to_id IN (" + subtree + ")) " +
		"AND o.id NOT IN (" + subtree + ") AND o.bin_id = ''"
	var uses Uses
	if uses.Objects, err = r.list(ctx, listing{need: View, where: refers, args: []any{id, id}, tail: "ORDER BY o.path_key"}); err != nil {
		return Uses{}, err
	}
	uses.Hidden, err = r.countLacking(ctx, View, refers, id, id)
	return uses, err
}
