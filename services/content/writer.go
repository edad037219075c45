package content

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"almanac/services/actor"
	"almanac/services/store"
)

var emptyDocument = json.RawMessage("{}")

// writer runs statements in turn, until one fails.
type writer struct {
	tx  *store.Tx
	err error
}

func (w *writer) exec(ctx context.Context, statement string, args ...any) {
	if w.err == nil {
		_, w.err = w.tx.Exec(ctx, statement, args...)
	}
}

// inherit puts the object, and what inherits through it, under other rules.
func (w *writer) inherit(ctx context.Context, id, oldRulesID, newRulesID string) {
	if oldRulesID != newRulesID {
		// The empty concatenation keeps SQLite from walking everything under the old rules for each small subtree.
		w.exec(ctx, "UPDATE objects SET rules_id = ? WHERE rules_id || '' = ? AND id IN ("+subtree+")", newRulesID, oldRulesID, id)
	}
}

// nextVersion makes the document the object's newest version, in memory.
func (o *Object) nextVersion(by actor.Actor, document json.RawMessage) {
	var about summary
	_ = json.Unmarshal(document, &about) // a kind may give these keys another shape; they are then not shown
	o.Title, o.Description = excerpt(about.Title), excerpt(about.Description)
	o.Document = document
	o.Version++
	o.SavedByID, o.SavedByName, o.SavedAt = by.ID, by.Name, time.UnixMilli(time.Now().UnixMilli())
}

// excerpt is as much of a text as listings keep.
func excerpt(text string) string {
	const maxCharacters = 2000
	return fmt.Sprintf("%.*s", maxCharacters, strings.ReplaceAll(text, "\x00", ""))
}

// insertObject stores a new object, under the rules of its folder as they now stand.
func insertObject(ctx context.Context, tx *store.Tx, o Object) error {
	w := writer{tx: tx}
	w.exec(ctx, `INSERT INTO objects (id, parent_id, kind, name, path, path_key, rules_id, owner_id,
			version, saved_by_id, saved_by_name, saved_at, search_text, title, description)
		VALUES (?, ?, ?, ?, ?, ?, (SELECT rules_id FROM objects WHERE id = ?), ?, ?, ?, ?, ?, ?, ?, ?)`,
		o.ID, o.ParentID, o.Kind, o.Name, o.Path, pathKey(o.Path), o.ParentID, o.ownerID,
		o.Version, o.SavedByID, o.SavedByName, o.SavedAt.UnixMilli(), searchText(o), o.Title, o.Description)
	w.insertVersion(ctx, o)
	return w.err
}

func (w *writer) insertVersion(ctx context.Context, o Object) {
	w.exec(ctx, `INSERT INTO object_versions (object_id, version, saved_by_id, saved_by_name, saved_at, upload, document, state)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?)`,
		o.ID, o.Version, o.SavedByID, o.SavedByName, o.SavedAt.UnixMilli(), o.Upload, string(o.Document), string(o.State))
}

// publish stores what has changed of a settled item.
func (it *item) publish(ctx context.Context, tx *store.Tx) error {
	w, o := writer{tx: tx}, it.object
	switch {
	case it.stored == nil:
		w.err = insertObject(ctx, tx, o)
	case it.revised():
		w.exec(ctx, `UPDATE objects SET version = ?, saved_by_id = ?, saved_by_name = ?, saved_at = ?,
			search_text = ?, title = ?, description = ? WHERE id = ?`,
			o.Version, o.SavedByID, o.SavedByName, o.SavedAt.UnixMilli(), searchText(o), o.Title, o.Description, o.ID)
		w.insertVersion(ctx, o)
		w.exec(ctx, "DELETE FROM object_references WHERE from_id = ?", o.ID)
	case it.changed():
		w.exec(ctx, "UPDATE object_versions SET state = ? WHERE object_id = ? AND version = ?", string(o.State), o.ID, o.Version)
	}
	if it.revised() {
		for _, id := range it.references {
			w.exec(ctx, "INSERT INTO object_references (from_id, to_id, guards) VALUES (?, ?, ?)", o.ID, id, it.prepared.Guards)
		}
	}
	if it.changed() {
		w.exec(ctx, "UPDATE object_files SET released_at = ? WHERE object_id = ? AND released_at IS NULL", time.Now().UnixMilli(), o.ID)
		for _, key := range it.prepared.Files {
			w.exec(ctx, `INSERT INTO object_files (object_id, file_key) VALUES (?, ?)
				ON CONFLICT (object_id, file_key) DO UPDATE SET released_at = NULL`, o.ID, key)
		}
		w.exec(ctx, "DELETE FROM object_origins WHERE object_id = ?", o.ID)
		for _, id := range it.prepared.Origins {
			w.exec(ctx, "INSERT INTO object_origins (object_id, origin_id) VALUES (?, ?)", o.ID, id)
		}
	}
	if w.err == nil && it.prepared.Then != nil {
		w.err = it.prepared.Then(ctx, tx, o)
	}
	if w.err == nil && it.setsRules {
		return writeRules(ctx, tx, o.ID, it.rules, it.file != nil)
	}
	return w.err
}
