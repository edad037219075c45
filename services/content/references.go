package content

import (
	"context"
	"encoding/json"
	"path"
	"slices"
	"strings"

	"almanac/services/fault"
)

const idPrefix = "id:"

// ByID returns a reference to an object that does not depend on where it lies.
func ByID(id string) string { return idPrefix + id }

// mapReferences is the MapReferences of the object's kind.
func (l *Library) mapReferences(o Object, to func(string) (string, error)) (json.RawMessage, error) {
	kind, err := l.kind(o.Kind)
	if err != nil {
		return nil, err
	}
	return kind.MapReferences(o.Document, to)
}

// resolve turns the references in an item's document into ids. The actor must be able to see each.
func (b *batch) resolve(ctx context.Context, it *item) (err error) {
	it.object.Document, err = b.library.mapReferences(it.object, func(reference string) (string, error) {
		target, err := b.find(ctx, it.object, reference)
		switch {
		case err != nil:
			return "", err
		case target.Right < View && strings.HasPrefix(reference, idPrefix):
			return "", fault.New(fault.Invalid, "it uses something that has been deleted, or that you may not see")
		case target.Right < View:
			return "", &missingReference{reference, fault.New(fault.Invalid,
				"it refers to %q, but %s does not exist, or you may not see it", reference, absolute(it.object, reference))}
		}
		if !slices.Contains(it.references, target.ID) {
			it.references = append(it.references, target.ID)
		}
		return target.ID, nil
	})
	return err
}

// find returns what a reference leads to: in the batch, else in the library, else the zero Object.
func (b *batch) find(ctx context.Context, from Object, reference string) (Object, error) {
	if id, ok := strings.CutPrefix(reference, idPrefix); ok {
		if it := b.byID[id]; it != nil {
			return it.object, nil
		}
		return b.fetchID(ctx, id)
	}
	target := absolute(from, reference)
	if it := b.byPath[pathKey(target)]; it != nil {
		return it.object, nil
	}
	return b.fetchPath(ctx, target)
}

func absolute(from Object, reference string) string {
	if path.IsAbs(reference) {
		return reference
	}
	return path.Join(path.Dir(from.Path), reference)
}

// missingReference carries the reference as it was written, by which its line in a file is found.
type missingReference struct {
	reference string
	cause     error
}

func (e *missingReference) Error() string { return e.cause.Error() }
func (e *missingReference) Unwrap() error { return e.cause }

// addDependants adds everything that refers to an item, directly or not, whoever may see it.
// It runs after resolve, which would otherwise find them.
func (b *batch) addDependants(ctx context.Context) error {
	for i := 0; i < len(b.items); i++ { // the list grows
		if b.items[i].stored == nil {
			continue
		}
		var ids []string
		err := b.q.Select(ctx, &ids, "SELECT from_id FROM object_references WHERE to_id = ? ORDER BY from_id", b.items[i].object.ID)
		if err != nil {
			return err
		}
		for _, id := range ids {
			if err := b.addDependant(ctx, id); err != nil {
				return err
			}
		}
	}
	return nil
}

func (b *batch) addDependant(ctx context.Context, id string) error {
	if b.byID[id] != nil {
		return nil
	}
	stored, err := b.fetchID(ctx, id)
	if err != nil || stored.ID == "" { // in the bin
		return err
	}
	it := b.revise(stored)
	it.dependant = true
	return b.recallReferences(ctx, it)
}

func (b *batch) recallReferences(ctx context.Context, it *item) error {
	return b.q.Select(ctx, &it.references, "SELECT to_id FROM object_references WHERE from_id = ? ORDER BY to_id", it.object.ID)
}
