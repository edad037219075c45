package runs

import (
	"cmp"
	"context"
	"slices"
	"time"

	"almanac/services/actor"
	"almanac/services/content"
)

// History returns an object's newest runs. Those who may only view it are not told who asked, or why one failed.
func (q *Queue) History(ctx context.Context, object content.Object, limit int) (history []Run, err error) {
	if err := object.Need(content.View); err != nil {
		return nil, err
	}
	err = q.db.Select(ctx, &history, "SELECT "+columns+" FROM runs WHERE object_id = ? AND kind <> '' ORDER BY started_at DESC, id LIMIT ?", object.ID, limit)
	for i := 0; object.Right < content.Edit && i < len(history); i++ {
		history[i].UserName, history[i].Error, history[i].Note = "", "", ""
	}
	return history, err
}

// CancelAll cancels the unfinished runs of an object that the actor may edit, whoever began them.
func (q *Queue) CancelAll(ctx context.Context, who actor.Actor, object content.Object) error {
	if err := cmp.Or(who.MayChange(), object.Need(content.Edit)); err != nil {
		return err
	}
	_, err := q.db.Exec(ctx, "UPDATE runs SET state = ?, error = '', finished_at = ? WHERE object_id = ? AND kind <> '' AND finished_at = 0",
		Cancelled, time.Now().UnixMilli(), object.ID)
	return err
}

// Await returns one of the actor's runs once it has ended, and so have the runs that follow from it.
func (q *Queue) Await(ctx context.Context, who actor.Actor, id string) (Run, error) {
	for {
		run, err := q.runs.Get(ctx, who, id)
		busy := !run.State.Ended()
		if err == nil && run.State == Succeeded {
			busy, err = q.isFollowing(ctx, content.Downstream, run.ObjectID)
		}
		if err != nil || !busy {
			return run, err
		}
		select {
		case <-time.After(100 * time.Millisecond):
		case <-q.runs.closing:
			return run, errStillQueued
		case <-ctx.Done():
			return run, ctx.Err()
		}
	}
}

// isFollowing reports whether something on that side of an object has yet to catch up with its inputs.
func (q *Queue) isFollowing(ctx context.Context, side content.Side, objectID string) (bool, error) {
	var following []string
	err := q.db.Select(ctx, &following, "SELECT object_id FROM runs WHERE finished_at = 0 AND cause = ?", InputChanged)
	if err != nil || len(following) == 0 {
		return false, err
	}
	related, err := q.library.Related(ctx, side, objectID)
	return slices.ContainsFunc(following, func(id string) bool { return slices.Contains(related, id) }), err
}
