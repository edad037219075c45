package runs

import (
	"cmp"
	"context"
	"time"

	"almanac/services/actor"
	"almanac/services/content"
	"almanac/services/fault"
	"almanac/services/store"
)

// Cause is why a run was queued.
type Cause string

// The causes.
const (
	Asked        Cause = "asked"
	Scheduled    Cause = "schedule"
	InputChanged Cause = "input"
)

// ticket is a job in River.
type ticket struct {
	Run        string `json:"run"`
	Generation int64  `json:"generation"`
}

func (ticket) Kind() string { return "run" }

// Runs reports whether objects of a kind run in the queue.
func (q *Queue) Runs(kind string) bool { return q.tasks[kind] != nil }

// Ask queues a run of an object that the actor may edit. If the same request of theirs still waits for its first
// attempt, that is the run.
func (q *Queue) Ask(ctx context.Context, who actor.Actor, object content.Object, params map[string][]string) (run Run, err error) {
	input := string(content.Encode(params))
	if !q.Runs(object.Kind) {
		return run, fault.New(fault.Invalid, "a %s cannot be run", object.Kind)
	}
	if err := cmp.Or(who.MayChange(), object.Need(content.Edit), q.tasks[object.Kind].CheckParams(params)); err != nil {
		return run, err
	}
	err = q.db.Tx(ctx, func(tx *store.Tx) error {
		err := tx.Get(ctx, &run, "SELECT "+columns+` FROM runs
			WHERE object_id = ? AND finished_at = 0 AND attempts = 0 AND cause = ? AND user_id = ? AND input = ?`, object.ID, Asked, who.ID, input)
		if store.IsNoRows(err) {
			run, err = q.add(ctx, tx, Run{UserID: who.ID, UserName: who.Name, ObjectID: object.ID, Kind: object.Kind, Cause: Asked, Input: input})
		}
		return err
	})
	return run, err
}

// Follow queues a run that nobody asked for, as a part of the transaction that causes it, unless one is waiting.
func (q *Queue) Follow(ctx context.Context, tx *store.Tx, object content.Object, cause Cause) error {
	// An update, so that the waiting run cannot begin before this transaction's changes can be seen.
	waiting, err := tx.Exec(ctx, "UPDATE runs SET cause = cause WHERE object_id = ? AND finished_at = 0 AND attempts = 0 AND cause = ?", object.ID, cause)
	if err == nil && waiting == 0 {
		_, err = q.add(ctx, tx, Run{UserID: object.SavedByID, UserName: object.SavedByName, ObjectID: object.ID, Kind: object.Kind, Cause: cause, Input: "{}"})
	}
	return err
}

func (q *Queue) add(ctx context.Context, tx *store.Tx, run Run) (Run, error) {
	run.ID, run.Node, run.State, run.StartedAt = store.NewID(), q.runs.node, Queued, time.Now().UnixMilli()
	if err := insert(ctx, tx, run); err != nil {
		return run, err
	}
	return run, q.issue(ctx, tx, ticket{Run: run.ID})
}

// requeue moves a run on to its next generation, after which no earlier attempt can do anything.
func (q *Queue) requeue(ctx context.Context, run Run) error {
	return q.db.Tx(ctx, func(tx *store.Tx) error {
		won, err := tx.Exec(ctx, `UPDATE runs SET state = ?, generation = generation + 1, error = ?, attempts = ?, attempt_at = ?, rows_done = 0
			WHERE id = ? AND generation = ? AND finished_at = 0`, Queued, run.Error, run.Attempts, run.AttemptAt, run.ID, run.Generation)
		if won == 0 {
			return err
		}
		return q.issue(ctx, tx, ticket{run.ID, run.Generation + 1})
	})
}

func (q *Queue) issue(ctx context.Context, tx *store.Tx, t ticket) error {
	select {
	case q.wanted <- struct{}{}:
	default:
	}
	_, err := q.river.InsertTx(ctx, tx.ForQueue(), t, nil)
	return err
}
