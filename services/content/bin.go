package content

import (
	"context"
	"errors"
	"time"

	"almanac/services/actor"
	"almanac/services/fault"
	"almanac/services/store"
)

// BinDays is how long the bin keeps what was deleted.
const BinDays = 30

const (
	// fileGrace is how long a file that no object has claimed is spared: an upload may await its save.
	fileGrace = 24 * time.Hour
	// readGrace is how long replaced data is spared for questions that are not runs.
	readGrace = time.Hour
)

// Binned is something that was deleted, with all that it then held.
type Binned struct {
	Object
	DeletedByName string
	DeletedAt     time.Time
	// Homeless says that its folder is in the bin too, so that restoring it needs another.
	Homeless bool
}

// Delete puts an object in the bin. A folder goes only if the actor may edit everything in it.
func (l *Library) Delete(ctx context.Context, a actor.Actor, id string) error {
	_, err := l.rearrange(ctx, a, id, func(r reader, tx *store.Tx, object Object) error {
		if err := r.needThroughout(ctx, object, Edit, "o.bin_id = ''"); err != nil {
			return err
		}
		w := writer{tx: tx}
		w.exec(ctx, "UPDATE objects SET bin_id = ? WHERE bin_id = '' AND id IN ("+subtree+")", id, id)
		w.exec(ctx, "INSERT INTO bin_entries (object_id, deleted_by_name, deleted_at) VALUES (?, ?, ?)", id, a.Name, time.Now().UnixMilli())
		return w.err
	})
	return err
}

func (r reader) needThroughout(ctx context.Context, folder Object, right Right, where string) error {
	lacking, err := r.countLacking(ctx, right, where+" AND o.id IN ("+subtree+")", folder.ID)
	if err == nil && lacking > 0 {
		return fault.New(fault.Forbidden, "%q holds something that you may not %s: ask an administrator to delete it", folder.Name, right)
	}
	return err
}

// Bin returns a stretch of the deleted objects that the actor may restore, last deleted first.
func (l *Library) Bin(ctx context.Context, a actor.Actor, offset, limit int) ([]Binned, error) {
	r := l.reader(a)
	allowed, args := r.allows("o", Edit)
	return r.binned(ctx, allowed+" ORDER BY entry.deleted_at DESC, o.id LIMIT ? OFFSET ?", append(args, limit, offset)...)
}

// InBin returns one deleted object that the actor may restore.
func (l *Library) InBin(ctx context.Context, a actor.Actor, id string) (Binned, error) {
	return l.reader(a).inBin(ctx, id)
}

func (r reader) inBin(ctx context.Context, id string) (Binned, error) {
	entries, err := r.binned(ctx, "o.id = ?", id)
	if err != nil {
		return Binned{}, err
	}
	if len(entries) == 0 || entries[0].Right < Edit {
		return Binned{}, fault.New(fault.NotFound, "this is not in the bin")
	}
	return entries[0], nil
}

func (r reader) binned(ctx context.Context, where string, args ...any) ([]Binned, error) {
	columns, columnArgs := r.columns()
	var rows []struct {
		row
		DeletedByName string `db:"deleted_by_name"`
		DeletedAt     int64  `db:"deleted_at"`
		Homeless      bool   `db:"homeless"`
	}
	err := r.q.Select(ctx, &rows, "SELECT "+columns+`, entry.deleted_by_name, entry.deleted_at,
			(parent.bin_id <> '' OR parent.id = 'personal') AS homeless
		FROM bin_entries entry JOIN objects o ON o.id = entry.object_id JOIN objects parent ON parent.id = o.parent_id
		WHERE `+where, append(columnArgs, args...)...)
	entries := make([]Binned, len(rows))
	for i, row := range rows {
		entries[i] = Binned{row.object(), row.DeletedByName, time.UnixMilli(row.DeletedAt), row.Homeless}
	}
	return entries, err
}

// Restore takes an object out of the bin: back to its folder when folderID is "", else by the rules of a move.
// If its name has since been taken, it gets a free one.
func (l *Library) Restore(ctx context.Context, a actor.Actor, id, folderID string) (restored Object, err error) {
	err = l.change(ctx, a, func(tx *store.Tx) error {
		r := reader{tx, a}
		entry, err := r.inBin(ctx, id)
		if err != nil {
			return err
		}
		var folder Object
		switch {
		case folderID != "":
			folder, err = r.destination(ctx, folderID)
		case entry.Homeless:
			err = fault.New(fault.Conflict, "the folder of %q is gone: restore that first, or choose another", entry.Name)
		default:
			folder, err = r.fetchID(ctx, entry.ParentID)
		}
		if err != nil {
			return err
		}
		name, err := r.freeName(ctx, folder, entry.Name)
		if err != nil {
			return err
		}
		w := writer{tx: tx, err: place(ctx, r, tx, entry.Object, folder, name)}
		w.exec(ctx, "UPDATE objects SET bin_id = '' WHERE bin_id = ? AND id IN ("+subtree+")", id, id)
		w.exec(ctx, "DELETE FROM bin_entries WHERE object_id = ?", id)
		if w.err == nil {
			restored, w.err = r.fetchID(ctx, id)
		}
		return w.err
	})
	return restored, err
}

// Purge deletes an object in the bin for good, with its versions. It needs the manage right on all of it.
func (l *Library) Purge(ctx context.Context, a actor.Actor, id string) error {
	return l.change(ctx, a, func(tx *store.Tx) error {
		r := reader{tx, a}
		entry, err := r.inBin(ctx, id)
		if err != nil {
			return err
		}
		if err := entry.Need(Manage); err != nil {
			return err
		}
		if err := r.needThroughout(ctx, entry.Object, Manage, "TRUE"); err != nil {
			return err
		}
		return purge(ctx, tx, id)
	})
}

func purge(ctx context.Context, tx *store.Tx, id string) error {
	_, err := tx.Exec(ctx, "DELETE FROM objects WHERE id IN ("+subtree+")", id)
	return err
}

// Sweep empties the bin of what has been there for BinDays, and deletes the files that nothing needs.
// Data that was replaced after busySince stays, since a run may be reading it.
func (l *Library) Sweep(ctx context.Context, busySince time.Time) error {
	now := time.Now()
	cutoff, unread := now.Add(-fileGrace), busySince.Add(-readGrace)
	var needed, released []string
	err := l.change(ctx, actor.System, func(tx *store.Tx) error {
		var expired []string
		err := tx.Select(ctx, &expired, "SELECT object_id FROM bin_entries WHERE deleted_at < ?", now.AddDate(0, 0, -BinDays).UnixMilli())
		if err != nil {
			return err
		}
		for _, id := range expired {
			if err := purge(ctx, tx, id); err != nil {
				return err
			}
		}
		if err := tx.Select(ctx, &released, "DELETE FROM object_files WHERE released_at < ? RETURNING file_key", unread.UnixMilli()); err != nil {
			return err
		}
		return tx.Select(ctx, &needed, "SELECT file_key FROM object_files UNION SELECT upload FROM object_versions")
	})
	if err != nil {
		return err
	}
	keep := make(map[string]bool, len(needed))
	for _, key := range needed {
		keep[key] = true
	}
	for _, key := range released {
		if !keep[key] {
			err = errors.Join(err, l.files.RemoveOld(key, unread))
		}
	}
	for _, area := range []string{store.UploadArea, store.DataArea, store.TempArea} {
		err = errors.Join(err, l.files.Prune(area, cutoff, keep))
	}
	return err
}
