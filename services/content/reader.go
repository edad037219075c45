package content

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"almanac/services/actor"
	"almanac/services/fault"
	"almanac/services/store"
)

const (
	listedColumns = `o.id, o.parent_id, o.kind, o.name, o.path, o.rules_id, o.rules_applied, o.owner_id, o.bin_id,
		o.version, o.saved_by_id, o.saved_by_name, o.saved_at, o.title, o.description,
		EXISTS (SELECT 1 FROM favourites f WHERE f.user_id = ? AND f.object_id = o.id) AS favourite`
	// subtree selects the id given and those of everything under it, in the bin or not.
	subtree = `WITH RECURSIVE under (id) AS (SELECT CAST(? AS TEXT)
		UNION ALL SELECT child.id FROM objects child JOIN under ON child.parent_id = under.id) SELECT id FROM under`
)

// row is an object as SQL gives it.
type row struct {
	ID           string `db:"id"`
	ParentID     string `db:"parent_id"`
	Kind         string `db:"kind"`
	Name         string `db:"name"`
	Path         string `db:"path"`
	RulesID      string `db:"rules_id"`
	RulesApplied bool   `db:"rules_applied"`
	OwnerID      string `db:"owner_id"`
	BinID        string `db:"bin_id"`
	Version      int    `db:"version"`
	SavedByID    string `db:"saved_by_id"`
	SavedByName  string `db:"saved_by_name"`
	SavedAt      int64  `db:"saved_at"`
	Title        string `db:"title"`
	Description  string `db:"description"`
	Favourite    bool   `db:"favourite"`
	Level        Right  `db:"level"`
	Upload       string `db:"upload"`
	Document     string `db:"document"`
	State        string `db:"state"`
}

func (r row) object() Object {
	return Object{
		ID: r.ID, ParentID: r.ParentID, Name: r.Name, Path: r.Path, Kind: r.Kind, Version: r.Version,
		Title: r.Title, Description: r.Description, Document: rawOrNil(r.Document), Upload: r.Upload, State: rawOrNil(r.State),
		SavedByID: r.SavedByID, SavedByName: r.SavedByName, SavedAt: time.UnixMilli(r.SavedAt), Right: r.Level, Favourite: r.Favourite,
		rulesID: r.RulesID, rulesApplied: r.RulesApplied, ownerID: r.OwnerID, binID: r.BinID,
	}
}

func rawOrNil(text string) json.RawMessage {
	if text == "" {
		return nil
	}
	return json.RawMessage(text)
}

// reader reads objects for one actor, inside a transaction or not. All SQL that decides rights is in this file.
type reader struct {
	q     store.Querier
	actor actor.Actor
}

func (l *Library) reader(a actor.Actor) reader { return reader{l.db, a} }

// groups returns an SQL list of the actor's groups, and its arguments.
func (r reader) groups() (string, []any) {
	keys := []any{""} // no group has this name; it keeps the list from being empty
	for _, group := range r.actor.Groups {
		keys = append(keys, actor.NameKey(group))
	}
	return "(" + store.Placeholders(len(keys)) + ")", keys
}

// columns returns the columns of a listing of `objects o`, with the actor's right among them.
func (r reader) columns() (string, []any) {
	if r.actor.IsAdmin() {
		return listedColumns + ", 3 AS level", []any{r.actor.ID}
	}
	groups, keys := r.groups()
	return listedColumns + `, CASE WHEN o.owner_id <> '' AND o.owner_id = ? THEN 3 ELSE COALESCE(
			(SELECT MAX(g.level) FROM grants g WHERE g.object_id = o.rules_id AND g.group_key IN ` + groups + `
				AND (g.level > 1 OR NOT ` + guarded("o") + `)), 0) END AS level`,
		append([]any{r.actor.ID, r.actor.ID}, keys...)
}

// allows returns the condition that the actor has the right on the row of objects called table.
func (r reader) allows(table string, right Right) (string, []any) {
	if r.actor.IsAdmin() || right == None {
		return "TRUE", nil
	}
	groups, keys := r.groups()
	owns := table + ".owner_id <> '' AND " + table + ".owner_id = ?"
	granted := table + ".rules_id IN (SELECT object_id FROM grants WHERE level >= ? AND group_key IN " + groups + ")"
	args := append([]any{r.actor.ID, int(right)}, keys...)
	if right == View {
		granted += " AND (NOT " + guarded(table) + " OR " + granted + ")"
		args = append(append(args, int(Edit)), keys...)
	}
	return "(" + owns + " OR " + granted + ")", args
}

// guarded returns the condition that the row of objects called table takes no view from the rules that it inherits.
func guarded(table string) string {
	return "(" + table + ".rules_id <> " + table + ".id AND (" +
		"EXISTS (SELECT 1 FROM object_references gr WHERE gr.to_id = " + table + ".id AND gr.guards) OR " +
		"EXISTS (SELECT 1 FROM object_origins og JOIN object_references gr ON gr.to_id = og.origin_id AND gr.guards WHERE og.object_id = " + table + ".id)))"
}

// listing describes a list of objects, called o, on which the actor has a right.
type listing struct {
	need     Right
	join     string
	where    string
	args     []any
	tail     string // ORDER BY and LIMIT
	tailArgs []any
}

func (r reader) list(ctx context.Context, l listing) ([]Object, error) {
	columns, columnArgs := r.columns()
	allowed, allowedArgs := r.allows("o", l.need)
	var rows []row
	err := r.q.Select(ctx, &rows, "SELECT "+columns+" FROM objects o "+l.join+" WHERE "+l.where+" AND "+allowed+" "+l.tail,
		slices.Concat(columnArgs, l.args, allowedArgs, l.tailArgs)...)
	objects := make([]Object, len(rows))
	for i, row := range rows {
		objects[i] = row.object()
	}
	return objects, err
}

// countLacking returns how many objects meet the condition without the actor having the right on them.
func (r reader) countLacking(ctx context.Context, right Right, where string, args ...any) (count int, err error) {
	allowed, allowedArgs := r.allows("o", right)
	err = r.q.Get(ctx, &count, "SELECT count(*) FROM objects o WHERE NOT "+allowed+" AND "+where, append(allowedArgs, args...)...)
	return count, err
}

// fetch returns one whole object, whatever the actor's right on it. Without one it returns the zero Object.
func (r reader) fetch(ctx context.Context, where string, args ...any) (Object, error) {
	var found row
	statement, args := r.whole(where, args)
	err := r.q.Get(ctx, &found, statement, args...)
	if store.IsNoRows(err) || fault.Is(err, fault.Invalid) { // nothing is named by text that cannot be stored
		return Object{}, nil
	}
	if found.ID == RootID && r.actor.ID != "" { // every user may open the top folder, to find what they are granted
		found.Level = max(found.Level, View)
	}
	return found.object(), err
}

// whole returns the statement that selects whole objects, whatever the actor's right on them, and its arguments.
func (r reader) whole(where string, args []any) (string, []any) {
	columns, columnArgs := r.columns()
	return "SELECT " + columns + `, v.upload, v.document, v.state
		FROM objects o JOIN object_versions v ON v.object_id = o.id AND v.version = o.version WHERE ` + where, append(columnArgs, args...)
}

func (r reader) fetchID(ctx context.Context, id string) (Object, error) {
	return r.fetch(ctx, "o.id = ? AND o.bin_id = ''", id)
}

func (r reader) fetchPath(ctx context.Context, path string) (Object, error) {
	return r.fetch(ctx, "o.path_key = ? AND o.bin_id = ''", pathKey(path))
}

// get returns an object on which the actor has the right.
func (r reader) get(ctx context.Context, id string, right Right) (Object, error) {
	object, err := r.fetchID(ctx, id)
	return require(object, err, right)
}

// require passes on what was fetched only if the actor has the right on it.
func require(object Object, err error, right Right) (Object, error) {
	if err == nil && object.Right < View {
		err = fault.New(fault.NotFound, "this does not exist, or you may not see it")
	}
	if err == nil {
		err = object.Need(right)
	}
	if err != nil {
		return Object{}, err
	}
	return object, nil
}

// destination returns a folder that the actor may add to.
func (r reader) destination(ctx context.Context, id string) (Object, error) {
	folder, err := r.get(ctx, id, View)
	if err != nil {
		return Object{}, fault.Prefix(err, "the folder")
	}
	if !folder.CanHold() {
		return Object{}, fault.New(fault.Forbidden, "you may not add to %q: choose a folder that you may edit", folder.Name)
	}
	return folder, nil
}
