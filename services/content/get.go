package content

import (
	"context"
	"path"

	"almanac/services/actor"
	"almanac/services/fault"
	"almanac/services/store"
)

// Get returns the object at a path. Paths ignore case.
func (l *Library) Get(ctx context.Context, a actor.Actor, objectPath string) (Object, error) {
	object, err := l.reader(a).fetchPath(ctx, objectPath)
	if err == nil && object.Right < View {
		return Object{}, fault.New(fault.NotFound, "%q does not exist, or you may not see it", objectPath)
	}
	return object, err
}

// GetByID returns an object wherever it now lies.
func (l *Library) GetByID(ctx context.Context, a actor.Actor, id string) (Object, error) {
	return l.reader(a).get(ctx, id, View)
}

// Referenced returns an object that from refers to. The actor needs no right on it, so its Right may be None;
// then neither its name nor its path is theirs to see.
func (l *Library) Referenced(ctx context.Context, a actor.Actor, from Object, id string) (Object, error) {
	all, err := l.AllReferenced(ctx, a, from, []string{id})
	return all[id], err
}

// AllReferenced is Referenced for several objects at once, which it returns by id.
func (l *Library) AllReferenced(ctx context.Context, a actor.Actor, from Object, ids []string) (map[string]Object, error) {
	var rows []row
	statement, args := l.reader(a).whole("o.id IN (SELECT to_id FROM object_references WHERE from_id = ?)", []any{from.ID})
	if err := l.db.Select(ctx, &rows, statement, args...); err != nil {
		return nil, err
	}
	found := map[string]Object{}
	for _, row := range rows {
		found[row.ID] = row.object()
	}
	for _, id := range ids {
		switch object := found[id]; {
		case object.binID != "" && object.Right >= View:
			return nil, fault.New(fault.Gone, "%q uses %q, which is in the bin: restore it", from.Name, object.Name)
		case from.Right < View && (object.binID != "" || object.ID == ""):
			return nil, fault.New(fault.Gone, "some of the data behind this has been deleted")
		case object.binID != "" || object.ID == "":
			return nil, fault.New(fault.Gone, "%q uses something that has been deleted", from.Name)
		}
	}
	return found, nil
}

// Locate returns the object with its Trail filled in, for breadcrumbs. The top folder is left out.
func (l *Library) Locate(ctx context.Context, a actor.Actor, object Object) (Object, error) {
	var above []any
	for folder := path.Dir(pathKey(object.Path)); folder != "/"; folder = path.Dir(folder) {
		above = append(above, folder)
	}
	if len(above) == 0 {
		return object, nil
	}
	var err error
	object.Trail, err = l.reader(a).list(ctx, listing{
		need: View, where: "o.path_key IN (" + store.Placeholders(len(above)) + ") AND o.bin_id = ''", args: above,
		tail: "ORDER BY length(o.path)",
	})
	return object, err
}

// Personal returns the actor's own folder, and makes it on first need. It is theirs by id, not by name.
func (l *Library) Personal(ctx context.Context, a actor.Actor) (Object, error) {
	if a.ID == "" {
		return Object{}, fault.New(fault.Unauthenticated, "only a user has a personal folder")
	}
	const owned = "o.owner_id = ? AND o.parent_id = 'personal' AND o.bin_id = ''"
	folder, err := l.reader(a).fetch(ctx, owned, a.ID)
	if err != nil || folder.ID != "" {
		return folder, err
	}
	err = l.change(ctx, a, func(tx *store.Tx) error {
		r := reader{tx, a}
		if folder, err = r.fetch(ctx, owned, a.ID); err != nil || folder.ID != "" {
			return err
		}
		parent, err := r.fetchID(ctx, personalID)
		if err != nil {
			return err
		}
		name, err := r.freeName(ctx, parent, a.Name)
		if err != nil {
			return err
		}
		folder = childOf(parent, store.NewID(), name, Folder)
		folder.ownerID, folder.Right = a.ID, Manage
		folder.nextVersion(a, emptyDocument)
		return insertObject(ctx, tx, folder)
	})
	return folder, err
}
