package runs

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/riverqueue/river"

	"almanac/services/actor"
	"almanac/services/content"
	"almanac/services/fault"
	"almanac/services/store"
)

const longestAttempt = 24 * time.Hour

var (
	errSuperseded  = errors.New("this attempt has been cancelled, or another has taken its place")
	errInterrupted = fault.New(fault.Unavailable, "the server stopped during this run")
	errTooLong     = fault.New(fault.TooLarge, "the run was stopped after %.0f hours", longestAttempt.Hours())
)

// pauses come before each further attempt. Somebody who asked is waiting to hear, so theirs gives up sooner.
func pauses(cause Cause) []time.Duration {
	if cause == Asked {
		return []time.Duration{time.Second, 4 * time.Second}
	}
	return []time.Duration{time.Second, 10 * time.Second, time.Minute, 5 * time.Minute, 20 * time.Minute}
}

// Attempt is one try at a run.
type Attempt struct {
	Run
	// Actor is whoever last saved the Object, with their present rights.
	Actor  actor.Actor
	Object content.Object
	Params map[string][]string
	rows   *atomic.Int64
}

// Succeed ends the run, in the transaction that publishes its work. It fails unless this is still the run's attempt.
func (a Attempt) Succeed(ctx context.Context, tx store.Querier, note string) error {
	won, err := tx.Exec(ctx, `UPDATE runs SET state = ?, error = '', finished_at = ?, rows_done = ?, note = ?
		WHERE id = ? AND generation = ? AND state = ?`, Succeeded, time.Now().UnixMilli(), a.rows.Load(), storable(note), a.ID, a.Generation, Running)
	if err == nil && won == 0 {
		return errSuperseded
	}
	return err
}

func (q *Queue) work(ctx context.Context, job *river.Job[ticket]) error {
	run, err := q.claim(ctx, job.Args)
	if errors.Is(err, errSuperseded) {
		return nil
	} else if err != nil {
		return err
	}
	err = q.attempt(ctx, run)
	lasting := context.WithoutCancel(ctx)
	persist(ctx, "a run's end was not recorded", func() error {
		switch {
		case err == nil: // the task may have had nothing to publish
			return q.end(lasting, run, Succeeded, "")
		case ctx.Err() != nil: // a shutdown is no fault of the run's
			run.Attempts--
			return q.requeue(lasting, run)
		}
		return q.fail(lasting, run, err)
	})
	return nil
}

// claim begins an attempt. Its error is a snooze if the time has not come.
func (q *Queue) claim(ctx context.Context, t ticket) (run Run, err error) {
	const soon = 250 * time.Millisecond
	err = q.db.Get(ctx, &run, "SELECT "+columns+" FROM runs WHERE id = ? AND generation = ? AND state = ?", t.Run, t.Generation, Queued)
	if store.IsNoRows(err) {
		return run, errSuperseded
	} else if err != nil {
		return run, err
	}
	if pause := time.Until(time.UnixMilli(run.AttemptAt)); pause > 0 {
		return run, river.JobSnooze(pause)
	}
	later := river.JobSnooze(min(soon+run.Elapsed()/10, 4*time.Second))
	if early, err := q.isAheadOfInputs(ctx, run); err != nil {
		return run, err
	} else if early {
		return run, later
	}
	run.State, run.Node, run.Attempts, run.AttemptAt = Running, q.runs.node, run.Attempts+1, time.Now().UnixMilli()
	won, err := q.db.Exec(ctx, "UPDATE runs SET state = ?, node = ?, attempts = ?, attempt_at = ? WHERE id = ? AND generation = ? AND state = ?",
		run.State, run.Node, run.Attempts, run.AttemptAt, run.ID, run.Generation, Queued)
	if store.IsDuplicate(err) { // another run of the object is under way
		return run, later
	} else if err == nil && won == 0 {
		err = errSuperseded
	}
	return run, err
}

// isAheadOfInputs reports whether the change that caused a run has yet to pass through something that it depends on.
func (q *Queue) isAheadOfInputs(ctx context.Context, run Run) (bool, error) {
	const patience = time.Hour // or inputs that never rest would hold it up for ever
	if run.Cause != InputChanged || run.Elapsed() > patience {
		return false, nil
	}
	return q.isFollowing(ctx, content.Upstream, run.ObjectID)
}

func (q *Queue) attempt(ctx context.Context, run Run) (err error) {
	ctx, stop := context.WithTimeoutCause(ctx, longestAttempt, errTooLong)
	defer stop()
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	ctx, rows := withProgress(ctx)
	go repeat(ctx, "a run's progress was not recorded", func() error {
		current, err := q.db.Exec(ctx, "UPDATE runs SET rows_done = ? WHERE id = ? AND generation = ? AND state = ?", rows.Load(), run.ID, run.Generation, Running)
		if err == nil && current == 0 {
			cancel(errSuperseded)
		}
		return err
	})
	defer func() {
		if err != nil && ctx.Err() != nil {
			err = context.Cause(ctx)
		}
	}()
	defer catch(&err)
	attempt := Attempt{Run: run, rows: rows}
	if err := json.Unmarshal([]byte(run.Input), &attempt.Params); err != nil {
		return err
	}
	if attempt.Actor, attempt.Object, err = q.asLastSaver(ctx, run.ObjectID); err != nil {
		return err
	}
	return q.tasks[run.Kind].Run(ctx, attempt)
}

func (q *Queue) asLastSaver(ctx context.Context, objectID string) (saver actor.Actor, object content.Object, err error) {
	if object, err = q.library.GetByID(ctx, actor.System, objectID); fault.Is(err, fault.NotFound) {
		return saver, object, fault.New(fault.Gone, "it has been deleted")
	} else if err != nil || object.SavedByID == actor.System.ID {
		return actor.System, object, err
	}
	user, err := q.people.User(ctx, actor.System, object.SavedByID)
	name := object.SavedByName
	if err == nil {
		object, err = q.library.GetByID(ctx, user.Actor(), objectID)
	}
	if fault.Is(err, fault.NotFound) || err == nil && (user.Disabled || object.Right < content.Edit) {
		err = fault.New(fault.Forbidden, "it runs with the rights of %s, who last saved it and may no longer edit it: save it to run it with yours", name)
	} else if err == nil && object.SavedByID != user.ID {
		err = fault.New(fault.Unavailable, "it was saved just as this run began")
	}
	return user.Actor(), object, err
}

// fail ends a run, unless its error may pass and it has attempts left.
func (q *Queue) fail(ctx context.Context, run Run, cause error) error {
	if errors.Is(cause, errSuperseded) {
		return nil
	}
	if fault.Is(cause, fault.Internal) {
		slog.Error("a run failed", "run", run.ID, "error", cause)
	}
	run.Error = storable(fault.Message(cause))
	mayPass := fault.Is(cause, fault.Internal) || fault.Is(cause, fault.Unavailable) || fault.Is(cause, fault.TooMany)
	if waits := pauses(run.Cause); mayPass && run.Attempts <= len(waits) {
		run.AttemptAt = time.Now().Add(waits[run.Attempts-1]).UnixMilli()
		return q.requeue(ctx, run)
	}
	return q.end(ctx, run, Failed, run.Error)
}

func (q *Queue) end(ctx context.Context, run Run, state State, message string) error {
	_, err := q.db.Exec(ctx, "UPDATE runs SET state = ?, error = ?, finished_at = ? WHERE id = ? AND generation = ? AND finished_at = 0",
		state, message, time.Now().UnixMilli(), run.ID, run.Generation)
	return err
}
