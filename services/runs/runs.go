// Package runs does work that takes time, and keeps one record of its state for whoever started it.
package runs

import (
	"context"
	"sync"
	"time"

	"almanac/services/actor"
	"almanac/services/fault"
	"almanac/services/store"
	"almanac/services/turns"
)

// State is how far a run has got.
type State string

// The states. A run is queued while its node's places, or its user's share of them, are taken.
const (
	Queued    State = "queued"
	Running   State = "running"
	Succeeded State = "succeeded"
	Failed    State = "failed"
	Cancelled State = "cancelled"
)

// Ended reports whether the state is final.
func (s State) Ended() bool { return s != Queued && s != Running }

// How long a run's record lasts. The last of an object's history stays for as long as the object does.
const (
	Keep        = 7 * 24 * time.Hour
	keepHistory = 90 * 24 * time.Hour
)

const columns = `id, user_id, object_id, node, state, error, input, started_at, finished_at,
	kind, cause, user_name, generation, attempts, attempt_at, rows_done, note`

// Run is the record of one run.
type Run struct {
	ID       string `db:"id"`
	UserID   string `db:"user_id"`
	ObjectID string `db:"object_id"`
	Node     string `db:"node"`
	State    State  `db:"state"`
	Error    string `db:"error"`
	// Input is JSON, which only the kind of run reads.
	Input      string `db:"input"`
	StartedAt  int64  `db:"started_at"`
	FinishedAt int64  `db:"finished_at"`
	Rows       int64  `db:"rows_done"`
	// Early is what unfinished work has to show already, if anything.
	Early any `db:"-"`

	// Kind is that of the object. It and the rest are set only for a run in the Queue.
	Kind       string `db:"kind"`
	Cause      Cause  `db:"cause"`
	UserName   string `db:"user_name"`
	Generation int64  `db:"generation"`
	Attempts   int    `db:"attempts"`
	// AttemptAt is when the last attempt began or, while the run is queued, when the next one may.
	AttemptAt int64 `db:"attempt_at"`
	// Note is what a run that succeeded has to say.
	Note string `db:"note"`
}

// Elapsed returns the time since the run was started.
func (r Run) Elapsed() time.Duration { return time.Since(time.UnixMilli(r.StartedAt)) }

// Service runs work on this node.
type Service struct {
	db     *store.DB
	node   string
	places *turns.Keys // by node
	shares *turns.Keys // by user

	mu      sync.Mutex
	active  map[string]*job
	closed  bool
	closing chan struct{}
	working sync.WaitGroup
}

// New returns a service that works on so many runs at once, a quarter of them at most for one user. A database has
// one node, so whatever is unfinished now was left by its last life, and is marked as failed unless it is in the Queue.
func New(ctx context.Context, db *store.DB, node string, places int) (*Service, error) {
	_, err := db.Exec(ctx, `UPDATE runs SET state = ?, error = ?, finished_at = ? WHERE finished_at = 0 AND kind = ''`,
		Failed, errStopped.Error(), time.Now().UnixMilli())
	return &Service{
		db: db, node: node, places: turns.New(places), shares: turns.New(max(places/4, 1)), active: map[string]*job{}, closing: make(chan struct{}),
	}, err
}

// Get returns one of the actor's own runs. Anybody else's looks absent, even to an administrator.
func (s *Service) Get(ctx context.Context, who actor.Actor, id string) (Run, error) {
	if job := s.job(id); job != nil {
		if run := job.snapshot(); run.UserID == who.Holder() {
			return run, nil
		}
	}
	var run Run
	err := s.db.Get(ctx, &run, "SELECT "+columns+" FROM runs WHERE id = ? AND user_id = ?", id, who.Holder())
	if store.IsNoRows(err) {
		err = fault.New(fault.NotFound, "there is no such run")
	}
	return run, err
}

// Wait returns the run once it has ended or enough says so, and at the latest after patience.
func (s *Service) Wait(ctx context.Context, who actor.Actor, id string, patience time.Duration, enough func(Run) bool) (Run, error) {
	const poll = 250 * time.Millisecond // for a run that is queued, or that another node has
	for deadline := time.Now().Add(patience); ; {
		var changed <-chan struct{}
		if job := s.job(id); job != nil {
			changed = job.changes()
		}
		run, err := s.Get(ctx, who, id)
		left := time.Until(deadline)
		if err != nil || run.State.Ended() || left <= 0 || enough != nil && enough(run) {
			return run, err
		}
		select {
		case <-changed:
		case <-time.After(min(poll, left)):
		case <-ctx.Done():
			return run, ctx.Err()
		}
	}
}

// Cancel stops one of the actor's runs, and returns it once its work has stopped. An ended run stays as it is.
func (s *Service) Cancel(ctx context.Context, who actor.Actor, id string) (Run, error) {
	run, err := s.Get(ctx, who, id)
	if err != nil || run.State.Ended() {
		return run, err
	}
	if job := s.job(id); job != nil {
		job.cancel(errCancelled)
	} else if err := s.finish(ctx, id, Cancelled, ""); err != nil {
		return run, err
	}
	return s.Wait(ctx, who, id, time.Minute, nil)
}

// Sweep deletes the records of old runs.
func (s *Service) Sweep(ctx context.Context) error {
	_, err := s.db.Exec(ctx, `DELETE FROM runs WHERE started_at < ? AND (kind = '' OR started_at < ? AND (
			EXISTS (SELECT 1 FROM runs later WHERE later.object_id = runs.object_id AND later.kind <> '' AND later.started_at > runs.started_at)
			OR object_id NOT IN (SELECT id FROM objects)))`,
		time.Now().Add(-Keep).UnixMilli(), time.Now().Add(-keepHistory).UnixMilli())
	return err
}

// BusySince returns when the oldest unfinished run began, or now. No run needs data that was replaced before then.
func (s *Service) BusySince(ctx context.Context) (time.Time, error) {
	var since int64
	err := s.db.Get(ctx, &since, "SELECT COALESCE(MIN(started_at), ?) FROM runs WHERE finished_at = 0", time.Now().UnixMilli())
	return time.UnixMilli(since), err
}

// Close stops all work, and waits until that is recorded.
func (s *Service) Close() {
	s.mu.Lock()
	if !s.closed {
		close(s.closing)
	}
	s.closed = true
	for _, job := range s.active {
		job.cancel(errStopped)
	}
	s.mu.Unlock()
	s.working.Wait()
}
