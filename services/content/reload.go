package content

import (
	"context"

	"almanac/services/actor"
	"almanac/services/store"
)

// Reload is new data for an object, whose document and version stay as they are.
type Reload struct {
	ID string
	// Offer reaches the kind's Prepare as Draft.Offer.
	Offer any
	// Force publishes even though that breaks objects which refer to this one.
	Force bool
	// Fence, if set, runs in the publishing transaction. With an error, nothing is published.
	Fence func(tx *store.Tx) error
}

// Reload publishes new data for an object that the actor may edit. What uses it is checked as for a Save.
func (l *Library) Reload(ctx context.Context, a actor.Actor, reload Reload) error {
	_, err := l.runBatch(ctx, a, batchOptions{force: reload.Force, fence: reload.Fence}, func(b *batch) error {
		stored, err := b.get(ctx, reload.ID, Edit)
		if err != nil {
			return err
		}
		it := b.revise(stored)
		it.offer = reload.Offer
		return b.recallReferences(ctx, it)
	})
	return err
}

// Side is one of the two ways along references, as the statement that follows them.
type Side string

// The sides: all that an object refers to, directly or not, and all that refers to it.
const (
	Upstream Side = `WITH RECURSIVE related (id) AS (SELECT to_id FROM object_references WHERE from_id = ?
		UNION SELECT r.to_id FROM object_references r JOIN related ON r.from_id = related.id) SELECT id FROM related`
	Downstream Side = `WITH RECURSIVE related (id) AS (SELECT from_id FROM object_references WHERE to_id = ?
		UNION SELECT r.from_id FROM object_references r JOIN related ON r.to_id = related.id) SELECT id FROM related`
)

// Related returns the ids on one side of an object, whoever may see them. It is for ordering work, not for showing.
func (l *Library) Related(ctx context.Context, side Side, id string) (ids []string, err error) {
	err = l.db.Select(ctx, &ids, string(side), id)
	return ids, err
}
