package runs

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"almanac/services/actor"
	"almanac/services/fault"
	"almanac/services/store"
)

// MaxPerUser is the most unfinished runs that one user may have.
const MaxPerUser = 100

var (
	errCancelled   = errors.New("cancelled")
	errStopped     = fault.New(fault.Unavailable, "the server stopped during this run; run it again")
	errStillQueued = fault.New(fault.Unavailable, "the server is stopping; the run goes on when it is back")
)

// Work is what a run does. It may call show with something to look at before it is done.
type Work func(ctx context.Context, show func(early any)) error

// job is a run that this node is working on. Until it ends, its state is in memory only.
type job struct {
	cancel context.CancelCauseFunc
	rows   *atomic.Int64

	mu      sync.Mutex
	run     Run
	changed chan struct{}
}

func (j *job) snapshot() Run {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.run.Rows = j.rows.Load()
	return j.run
}

// changes returns a channel that closes at the next change.
func (j *job) changes() <-chan struct{} {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.changed
}

func (j *job) update(change func(*Run)) {
	j.mu.Lock()
	defer j.mu.Unlock()
	change(&j.run)
	close(j.changed)
	j.changed = make(chan struct{})
}

func (s *Service) job(id string) *job {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.active[id]
}

// Start records a run of an object and returns at once; the work outlives ctx. With no work to do, the run has
// succeeded already.
func (s *Service) Start(ctx context.Context, who actor.Actor, objectID, input string, work Work) (Run, error) {
	run := Run{
		ID: store.NewID(), UserID: who.Holder(), ObjectID: objectID, Node: s.node, State: Queued, Input: input,
		StartedAt: time.Now().UnixMilli(),
	}
	if work == nil {
		run.State, run.FinishedAt = Succeeded, run.StartedAt
		return run, insert(ctx, s.db, run)
	}
	workCtx, cancel := context.WithCancelCause(context.WithoutCancel(ctx))
	workCtx, rows := withProgress(workCtx)
	job := &job{cancel: cancel, rows: rows, run: run, changed: make(chan struct{})}
	if err := s.admit(job); err != nil {
		cancel(err)
		return Run{}, err
	}
	// The work starts while the record is being written, and ends after it.
	recorded := make(chan struct{})
	defer close(recorded)
	go func() {
		err := s.perform(workCtx, job, work)
		<-recorded
		s.end(workCtx, job, err)
	}()
	err := insert(ctx, s.db, run)
	if err != nil {
		cancel(errCancelled)
	}
	return run, err
}

func (s *Service) admit(next *job) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return errStopped
	}
	own := 0
	for _, job := range s.active {
		if job.snapshot().UserID == next.run.UserID {
			own++
		}
	}
	if own >= MaxPerUser {
		return fault.New(fault.TooMany, "you have %d runs under way; wait for some to end, or cancel them", own)
	}
	s.active[next.run.ID] = next
	s.working.Add(1)
	return nil
}

func (s *Service) perform(ctx context.Context, job *job, work Work) (err error) {
	leaveShare, err := s.shares.Take(ctx, job.snapshot().UserID)
	if err != nil {
		return err
	}
	defer leaveShare()
	leavePlace, err := s.places.Take(ctx, s.node)
	if err != nil {
		return err
	}
	defer leavePlace()
	defer catch(&err)
	job.update(func(run *Run) { run.State = Running })
	return work(ctx, func(early any) { job.update(func(run *Run) { run.Early = early }) })
}

func catch(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
	}
}

// storable mends a message that quotes a source's bytes.
func storable(message string) string {
	return strings.ToValidUTF8(strings.ReplaceAll(message, "\x00", ""), "\uFFFD")
}

func (s *Service) end(ctx context.Context, job *job, err error) {
	defer s.working.Done()
	defer job.cancel(nil)
	if err != nil && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	id, state, message := job.snapshot().ID, Succeeded, ""
	if errors.Is(err, errCancelled) {
		state = Cancelled
	} else if err != nil {
		state, message = Failed, storable(fault.Message(err))
	}
	if state == Failed && fault.Is(err, fault.Internal) {
		slog.Error("a run failed", "run", id, "error", err)
	}
	job.update(func(run *Run) { run.State, run.Error, run.Early = state, message, nil })
	if err := s.finish(context.WithoutCancel(ctx), id, state, message); err != nil {
		slog.Error("a run's end was not recorded", "run", id, "error", err)
		// Memory answers for it a while, so that its user is not left waiting.
		time.AfterFunc(time.Hour, func() { s.forget(id) })
		return
	}
	s.forget(id)
}

func (s *Service) forget(id string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.active, id)
}

func insert(ctx context.Context, q store.Querier, run Run) error {
	_, err := q.Exec(ctx, `INSERT INTO runs (id, user_id, object_id, node, state, input, started_at, finished_at, kind, cause, user_name)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		run.ID, run.UserID, run.ObjectID, run.Node, run.State, run.Input, run.StartedAt, run.FinishedAt, run.Kind, run.Cause, run.UserName)
	return err
}

func (s *Service) finish(ctx context.Context, id string, state State, message string) error {
	_, err := s.db.Exec(ctx, `UPDATE runs SET state = ?, error = ?, finished_at = ? WHERE id = ? AND finished_at = 0`,
		state, message, time.Now().UnixMilli(), id)
	return err
}
