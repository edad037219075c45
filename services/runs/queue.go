package runs

import (
	"context"
	"database/sql"
	"errors"
	"log/slog"
	"os"
	"sync"
	"time"

	"github.com/riverqueue/river"

	"almanac/services/content"
	"almanac/services/identity"
	"almanac/services/store"
)

// Task is how objects of one kind are run.
type Task interface {
	// CheckParams refuses a request before it becomes a run.
	CheckParams(params map[string][]string) error
	// Run may be attempted again, so it must change nothing except together with Attempt.Succeed.
	Run(ctx context.Context, attempt Attempt) error
}

// Queue holds the runs that must outlive the process. One object's runs never overlap. The table of runs says what
// is true; a job in River only asks some worker to attempt one generation of a run.
type Queue struct {
	db      *store.DB
	runs    *Service
	library *content.Library
	people  *identity.Service
	river   *river.Client[*sql.Tx]
	tasks   map[string]Task
	wanted  chan struct{}
	stop    context.CancelFunc
	serving sync.WaitGroup
}

// NewQueue returns a queue that works on so many runs at once, when it has been started.
func NewQueue(runs *Service, library *content.Library, people *identity.Service, places int) (q *Queue, err error) {
	q = &Queue{db: runs.db, runs: runs, library: library, people: people, tasks: map[string]Task{}, wanted: make(chan struct{}, 1), stop: func() {}}
	workers := river.NewWorkers()
	river.AddWorker(workers, river.WorkFunc(q.work))
	q.river, err = river.NewClient(q.db.QueueDriver(), &river.Config{
		Workers: workers, Queues: map[string]river.QueueConfig{river.QueueDefault: {MaxWorkers: places}},
		// Listening would take a connection of its own on PostgreSQL, and poll five times as often on SQLite.
		PollOnly: true, FetchPollInterval: 250 * time.Millisecond, FetchCooldown: 10 * time.Millisecond,
		JobTimeout: longestAttempt + time.Minute, RescueStuckJobsAfter: longestAttempt + time.Hour,
		Logger: slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelError})),
	})
	return q, err
}

// Register says how objects of a kind are run. Call it before Start.
func (q *Queue) Register(kind string, task Task) { q.tasks[kind] = task }

// Start takes up what the node's last life left unfinished, and then fires schedules and works until Close.
func (q *Queue) Start(ctx context.Context) error {
	var left []Run
	if err := q.db.Select(ctx, &left, "SELECT "+columns+" FROM runs WHERE finished_at = 0 AND kind <> '' ORDER BY started_at"); err != nil {
		return err
	}
	for _, run := range left {
		var err error
		if run.State == Running {
			err = q.fail(ctx, run, errInterrupted)
		} else { // its job may have been taken, and not begun
			err = q.requeue(ctx, run)
		}
		if err != nil {
			return err
		}
	}
	ctx, q.stop = context.WithCancel(context.WithoutCancel(ctx))
	q.serving.Go(func() { repeat(ctx, "a schedule did not fire", func() error { return q.Tick(ctx, time.Now()) }) })
	q.serving.Go(func() { q.serve(ctx) })
	return nil
}

// serve starts River with the first job, so that a node which has none does not poll.
func (q *Queue) serve(ctx context.Context) {
	select {
	case <-q.wanted:
	case <-ctx.Done():
		return
	}
	if persist(ctx, "the queue did not start", func() error { return q.river.Start(ctx) }) {
		<-q.river.Stopped()
	}
}

// Close stops the work, which the next Start takes up.
func (q *Queue) Close() {
	q.stop()
	q.serving.Wait()
}

var errDone = errors.New("done")

// repeat calls work every second, until it returns errDone or ctx is done.
func repeat(ctx context.Context, failure string, work func() error) (done bool) {
	for {
		err := work()
		if errors.Is(err, errDone) {
			return true
		} else if err != nil && ctx.Err() == nil {
			slog.Error(failure, "error", err)
		}
		select {
		case <-ctx.Done():
			return false
		case <-time.After(time.Second):
		}
	}
}

// persist tries work until it succeeds or ctx is done.
func persist(ctx context.Context, failure string, work func() error) (done bool) {
	return repeat(ctx, failure, func() error {
		if err := work(); err != nil {
			return err
		}
		return errDone
	})
}
