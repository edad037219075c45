package content

import (
	"context"
	"time"

	"github.com/goccy/go-yaml"

	"almanac/services/actor"
	"almanac/services/fault"
	"almanac/services/store"
)

// Version is one save of an object.
type Version struct {
	Number      int
	SavedByName string
	SavedAt     time.Time
}

// Versions returns the saves of an object that the actor may edit, newest first.
func (l *Library) Versions(ctx context.Context, a actor.Actor, id string) ([]Version, error) {
	if _, err := l.reader(a).get(ctx, id, Edit); err != nil {
		return nil, err
	}
	var rows []row
	err := l.db.Select(ctx, &rows, "SELECT version, saved_by_name, saved_at FROM object_versions WHERE object_id = ? ORDER BY version DESC", id)
	versions := make([]Version, len(rows))
	for i, row := range rows {
		versions[i] = Version{row.Version, row.SavedByName, time.UnixMilli(row.SavedAt)}
	}
	return versions, err
}

// VersionText returns the document of one version as YAML, with paths for the references that the actor may see.
func (l *Library) VersionText(ctx context.Context, a actor.Actor, id string, number int) (string, error) {
	r := l.reader(a)
	old, err := r.version(ctx, id, number)
	if err != nil {
		return "", err
	}
	document, err := l.mapReferences(old, func(id string) (string, error) {
		target, err := r.fetchID(ctx, id)
		if target.Right < View {
			return "(deleted or hidden)", err
		}
		return target.Path, err
	})
	if err != nil {
		return "", err
	}
	text, err := yaml.JSONToYAML(document)
	return string(text), err
}

// RestoreVersion saves an earlier version again, as the newest. Of change it reads ID, BaseVersion and Force,
// and it is refused for the same reasons as any Save.
func (l *Library) RestoreVersion(ctx context.Context, a actor.Actor, number int, change Change) (Object, error) {
	old, err := l.reader(a).version(ctx, change.ID, number)
	if err != nil {
		return Object{}, err
	}
	change.Upload = old.Upload
	if change.Document, err = l.mapReferences(old, func(id string) (string, error) { return ByID(id), nil }); err != nil {
		return Object{}, err
	}
	return l.Save(ctx, a, change)
}

// version returns an object that the actor may edit, with the document and upload of one of its versions.
func (r reader) version(ctx context.Context, id string, number int) (Object, error) {
	object, err := r.get(ctx, id, Edit)
	if err != nil {
		return Object{}, err
	}
	var old row
	err = r.q.Get(ctx, &old, "SELECT upload, document FROM object_versions WHERE object_id = ? AND version = ?", id, number)
	if store.IsNoRows(err) {
		return Object{}, fault.New(fault.NotFound, "%q has no version %d", object.Name, number)
	}
	object.Upload, object.Document = old.Upload, rawOrNil(old.Document)
	return object, err
}
