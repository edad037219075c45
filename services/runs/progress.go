package runs

import (
	"context"
	"sync/atomic"
	"time"
)

type progressKey struct{}

func withProgress(ctx context.Context) (context.Context, *atomic.Int64) {
	rows := new(atomic.Int64)
	return context.WithValue(ctx, progressKey{}, rows), rows
}

// Advance counts rows towards the progress of the run that ctx belongs to, if any.
func Advance(ctx context.Context, rows int64) {
	if done, ok := ctx.Value(progressKey{}).(*atomic.Int64); ok {
		done.Add(rows)
	}
}

// Working returns how long the run's last attempt has taken.
func (r Run) Working() time.Duration {
	until := time.Now()
	if r.State.Ended() {
		until = time.UnixMilli(r.FinishedAt)
	}
	return max(until.Sub(time.UnixMilli(max(r.StartedAt, r.AttemptAt))), 0)
}

// Rate returns the rows done in each second of the last attempt.
func (r Run) Rate() int64 { return r.Rows * 1000 / max(r.Working().Milliseconds(), 1) }
