package runs

import (
	"context"
	"errors"
	"time"

	"almanac/services/actor"
	"almanac/services/fault"
	"almanac/services/store"
)

// SetSchedule makes an object run by itself or, with nil, no longer. An unchanged schedule keeps its next time.
func (q *Queue) SetSchedule(ctx context.Context, tx *store.Tx, objectID string, s *Schedule) error {
	if s == nil {
		_, err := tx.Exec(ctx, "DELETE FROM schedules WHERE object_id = ?", objectID)
		return err
	}
	times, err := s.Times(time.Now(), 1)
	if err != nil {
		return err
	}
	_, err = tx.Exec(ctx, `INSERT INTO schedules (object_id, cron, zone, next_at) VALUES (?, ?, ?, ?)
		ON CONFLICT (object_id) DO UPDATE SET cron = excluded.cron, zone = excluded.zone, next_at = excluded.next_at
		WHERE schedules.cron <> excluded.cron OR schedules.zone <> excluded.zone`, objectID, s.Cron, s.Zone, times[0].UnixMilli())
	return err
}

type dueSchedule struct {
	Schedule
	ObjectID string `db:"object_id"`
	NextAt   int64  `db:"next_at"`
}

// Tick queues a run for each schedule that is due: one, however many times it has missed, and however many nodes tick.
func (q *Queue) Tick(ctx context.Context, now time.Time) error {
	var due []dueSchedule
	err := q.db.Select(ctx, &due, "SELECT object_id, cron, zone, next_at FROM schedules WHERE next_at <= ? ORDER BY next_at", now.UnixMilli())
	for _, schedule := range due {
		err = errors.Join(err, q.fire(ctx, schedule, now))
	}
	return err
}

func (q *Queue) fire(ctx context.Context, due dueSchedule, now time.Time) error {
	times, err := due.Times(now, 1)
	if err != nil {
		return err
	}
	object, err := q.library.GetByID(ctx, actor.System, due.ObjectID)
	binned := fault.Is(err, fault.NotFound)
	if err != nil && !binned {
		return err
	}
	return q.db.Tx(ctx, func(tx *store.Tx) error {
		won, err := tx.Exec(ctx, "UPDATE schedules SET next_at = ? WHERE object_id = ? AND next_at = ?", times[0].UnixMilli(), due.ObjectID, due.NextAt)
		if won == 0 || binned {
			return err
		}
		return q.Follow(ctx, tx, object, Scheduled)
	})
}
