package content

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"almanac/services/fault"
)

// MaxDocument is the size, in bytes, of the largest document.
const MaxDocument = 1 << 20

var errDocumentTooLarge = fault.New(fault.TooLarge, "a document can have at most %d MB", MaxDocument>>20)

// progress is how far an item is on its way to being settled.
type progress int

const (
	waiting progress = iota
	settling
	settled
)

// settleAll prepares every item and what depends on them, each after what it refers to.
func (b *batch) settleAll(ctx context.Context, force bool) error {
	for _, it := range b.items {
		if it.offer != nil {
			continue // its references are ids already
		}
		if len(it.object.Document) > MaxDocument {
			return it.blame(errDocumentTooLarge)
		}
		if err := b.resolve(ctx, it); err != nil {
			return it.blame(err)
		}
	}
	if err := b.addDependants(ctx); err != nil {
		return err
	}
	for _, it := range b.items {
		if err := b.settle(ctx, it, it); err != nil {
			return err
		}
	}
	if force || b.broken.count() == 0 {
		return nil
	}
	slices.SortFunc(b.broken.Dependants, func(x, y Broken) int { return strings.Compare(x.Object.Path, y.Object.Path) })
	return b.broken.file.blame(fault.New(fault.Invalid, "%w", &b.broken))
}

// settle prepares an item after what it refers to. asked is the nearest item on the way here that the actor asked to save.
func (b *batch) settle(ctx context.Context, it, asked *item) error {
	if !it.dependant {
		asked = it
	}
	switch it.progress {
	case settled:
		return nil
	case settling:
		return asked.blame(fault.New(fault.Invalid, "%q would depend on itself: remove one reference of the circle", asked.object.Name))
	case waiting:
		it.progress = settling
	}
	for _, id := range it.references {
		if target := b.byID[id]; target != nil {
			if err := b.settle(ctx, target, asked); err != nil {
				return err
			}
		}
	}
	it.progress = settled
	if it.dependant {
		return b.recheck(ctx, it)
	}

	result, err := b.prepare(ctx, it, b.byID)
	if err = cmp.Or(err, result.refusal); err != nil {
		return it.blame(err)
	}
	if it.object.State, it.prepared = result.State, result.Prepared; it.offer != nil {
		return nil
	}
	it.object.Document = result.Document
	if it.stored == nil || it.takesOver || result.Revised || !bytes.Equal(result.Document, it.stored.Document) || it.object.Upload != it.stored.Upload {
		it.object.nextVersion(b.actor, result.Document)
	}
	return nil
}

// recheck prepares a dependant again if something that it refers to changes. It gets no new version.
func (b *batch) recheck(ctx context.Context, it *item) error {
	cause := slices.IndexFunc(it.references, func(id string) bool { return b.byID[id] != nil && b.byID[id].changed() })
	if cause < 0 {
		return nil
	}
	it.file = b.byID[it.references[cause]].file
	after, err := b.prepare(ctx, it, b.byID)
	if err != nil {
		return err
	}
	if after.refusal == nil {
		it.object.State, it.prepared = after.State, after.Prepared
		return nil
	}
	before, err := b.prepare(ctx, it, nil)
	if err == nil && before.refusal == nil { // what was broken already holds nothing up
		b.broken.add(it, after.refusal)
	}
	return err
}

// outcome is what a Kind made of a draft.
type outcome struct {
	Prepared
	refusal error // the draft is at fault
}

// prepare runs the Kind's Prepare, or recalls it. What the item refers to comes from pending, else from the library.
func (b *batch) prepare(ctx context.Context, it *item, pending map[string]*item) (outcome, error) {
	draft := Draft{
		Actor: b.actor, Name: it.object.Name, Document: it.object.Document, Upload: it.object.Upload,
		Previous: cmp.Or(it.stored, it.original), IsCopy: it.stored == nil && it.original != nil,
		Referenced: map[string]Object{}, Dependant: it.dependant, Offer: it.offer,
	}
	draft.Further = func(id string) (Object, error) {
		if target := pending[id]; target != nil {
			return target.object, nil
		}
		return b.fetchID(ctx, id)
	}
	for _, id := range it.references {
		target, err := draft.Further(id)
		if err != nil {
			return outcome{}, err
		}
		if target.ID == "" {
			return outcome{refusal: fault.New(fault.Invalid, "it uses something that has been deleted")}, nil
		}
		draft.Referenced[id] = target
	}

	key := keyOf(it.object.ID, draft)
	if known, ok := b.memory.outcomes[key]; ok {
		return known, nil
	}
	if b.locked {
		return outcome{}, errStale
	}
	kind, err := b.library.kind(it.object.Kind)
	if err != nil {
		return outcome{}, err
	}
	prepared, err := kind.Prepare(ctx, draft)
	if fault.Is(err, fault.Internal) || fault.Is(err, fault.Unavailable) {
		return outcome{}, err
	}
	b.memory.outcomes[key] = outcome{prepared, err}
	return b.memory.outcomes[key], nil
}

// draftKey is equal for drafts that a Kind would prepare alike.
type draftKey [sha256.Size]byte

func keyOf(id string, draft Draft) draftKey {
	hash := sha256.New()
	note := func(id, upload string, document, state json.RawMessage, right Right) {
		_, _ = fmt.Fprintf(hash, "%s\x00%s\x00%s\x00%s\x00%d\x00", id, upload, document, state, right)
	}
	note(id, draft.Upload, draft.Document, nil, None)
	if o := draft.Previous; o != nil {
		note(o.ID, o.Upload, o.Document, o.State, o.Right)
	}
	for _, id := range slices.Sorted(maps.Keys(draft.Referenced)) {
		o := draft.Referenced[id]
		note(o.ID, o.Upload, o.Document, o.State, o.Right)
	}
	return draftKey(hash.Sum(nil))
}
