package content

import (
	"context"
	"encoding/json"
	"io"
	"path"
	"strings"

	"almanac/services/actor"
	"almanac/services/fault"
)

// What applying does with an entry of a tree.
const (
	Created   = "created"
	Updated   = "updated"
	Unchanged = "unchanged"
	Skipped   = "skipped" // a file that is neither YAML nor data
)

// Applied says what became, or would become, of one entry of a tree.
type Applied struct {
	Path   string `json:"path"`
	Kind   string `json:"kind,omitempty"`
	Action string `json:"action"`
}

// Apply creates or updates the objects in a tar of a tree, all or none. What the tree omits is left alone.
// A dry run does all the same work, loading data too, and publishes nothing.
func (l *Library) Apply(ctx context.Context, a actor.Actor, tarStream io.Reader, dryRun bool) ([]Applied, error) {
	if err := a.MayChange(); err != nil {
		return nil, err
	}
	t, err := l.readTree(ctx, tarStream)
	if err != nil {
		return nil, err
	}
	if len(t.objects) == 0 {
		return nil, fault.New(fault.Invalid, "the tree holds no folders, YAML files or data files")
	}
	keys := sortedKeys(t.objects) // a folder sorts before what it holds
	var applied []Applied
	items, err := l.runBatch(ctx, a, batchOptions{dryRun: dryRun}, func(b *batch) error {
		root, err := b.fetchID(ctx, RootID)
		if err != nil {
			return err
		}
		folders := map[string]Object{"/": root}
		applied = nil
		for _, key := range keys {
			file := t.objects[key]
			object, err := b.applyFile(ctx, file, folders[path.Dir(key)])
			if err != nil {
				return file.blame(err)
			}
			if file.kind == Folder {
				folders[key] = object
			}
			if object.Right >= View {
				applied = append(applied, Applied{Path: object.Path, Kind: object.Kind, Action: Unchanged})
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return report(applied, items, t.skipped), nil
}

func report(applied []Applied, items []*item, skipped []string) []Applied {
	actions := map[string]string{}
	for _, it := range items {
		if it.stored == nil {
			actions[it.object.Path] = Created
		} else if it.revised() || it.setsRules {
			actions[it.object.Path] = Updated
		}
	}
	for i, entry := range applied {
		if action, ok := actions[entry.Path]; ok {
			applied[i].Action = action
		}
	}
	for _, name := range skipped {
		applied = append(applied, Applied{Path: "/" + name, Action: Skipped})
	}
	return applied
}

// applyFile adds one object of a tree to the batch, and returns it.
func (b *batch) applyFile(ctx context.Context, file *treeFile, folder Object) (Object, error) {
	stored, err := b.fetchPath(ctx, file.path)
	if err != nil {
		return Object{}, err
	}
	var it *item
	switch visible := stored.Right >= View; {
	case visible && stored.Kind != file.kind:
		return Object{}, fault.New(fault.Conflict, "%s is a %s, and cannot become a %s: rename or delete it first", stored.Path, stored.Kind, file.kind)
	case visible && file.implied:
		return stored, nil
	case visible:
		it, err = b.revise(stored), stored.Need(Edit)
	case file.implied && file.holdsMore && (stored.ID != "" || !folder.CanHold()):
		// The actor may be granted something further down. If not, the refusal comes there, and is the same
		// whether this folder is hidden or absent.
		return Object{}, nil
	case folder.ID == personalID && folder.Right >= View:
		return Object{}, fault.New(fault.Forbidden, "%s holds only the folders that Almanac makes for its users: use another name", folder.Path)
	case !folder.CanHold():
		return Object{}, fault.New(fault.Forbidden, "you may not add to %s: that needs the edit right on it", path.Dir(file.path))
	case path.Base(file.path) != strings.TrimSpace(path.Base(file.path)):
		return Object{}, fault.New(fault.Invalid, "a name cannot start or end with a space: rename the file")
	default:
		it, err = b.create(ctx, folder, path.Base(file.path), file.kind)
	}
	if err != nil {
		return Object{}, err
	}
	it.file, it.object.Upload = file, file.upload
	switch {
	case file.implied:
	case file.bare:
		it.object.Document, err = withFile(it.object.Document, path.Base(file.name))
	default:
		it.object.Document, err = file.document, b.applyRules(ctx, it, file.rules)
	}
	return it.object, err
}

// withFile points a dataset's document at a file. A data file alone says nothing of how it is read, so that stays.
func withFile(document json.RawMessage, name string) (json.RawMessage, error) {
	var keys map[string]json.RawMessage
	if err := json.Unmarshal(document, &keys); err != nil {
		return nil, err
	}
	keys["file"] = jsonText(name)
	return json.Marshal(keys)
}

// applyRules brings an object's rules into line with its file. A file with no access takes away the rules that an
// earlier one gave, but not those set in the portal: applying again must not open what somebody has closed.
func (b *batch) applyRules(ctx context.Context, it *item, rules Rules) error {
	if rules == nil && !it.object.rulesApplied {
		return nil
	}
	present, err := b.ownRules(ctx, it.object)
	if err != nil || rules != nil && present != nil && rules.equal(present) {
		return err
	}
	it.rules, it.setsRules = rules, true
	return checkRulesChange(it.object, rules)
}
