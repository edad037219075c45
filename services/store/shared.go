package store

import (
	"context"
	"math"
	"strconv"
	"time"
)

// Shared is short-lived state that every node sees, such as login sessions. A ttl of 0 never expires.
type Shared interface {
	// Get returns the key's value, and whether it has one. A counter reads as decimal digits.
	Get(ctx context.Context, key string) ([]byte, bool, error)
	Set(ctx context.Context, key string, value []byte, ttl time.Duration) error
	Delete(ctx context.Context, key string) error
	// Increment adds one to a counter and returns it. The counter expires ttl after its first increment.
	Increment(ctx context.Context, key string, ttl time.Duration) (int64, error)
	Close() error
}

// OpenShared returns the Redis server at redisURL or, when that is "", a table in db.
func OpenShared(ctx context.Context, db *DB, redisURL string) (Shared, error) {
	if redisURL == "" {
		return sqlShared{db}, nil
	}
	return openRedis(ctx, redisURL)
}

type sqlShared struct{ db *DB }

func (s sqlShared) Get(ctx context.Context, key string) ([]byte, bool, error) {
	var row struct {
		Value   []byte `db:"value"`
		Counter int64  `db:"counter"`
	}
	err := s.db.Get(ctx, &row, "SELECT value, counter FROM shared_state WHERE name = ? AND expires_at > ?",
		key, time.Now().UnixMilli())
	switch {
	case IsNoRows(err):
		return nil, false, nil
	case row.Counter > 0:
		return strconv.AppendInt(nil, row.Counter, 10), true, nil
	}
	return row.Value, err == nil, err
}

func (s sqlShared) Set(ctx context.Context, key string, value []byte, ttl time.Duration) error {
	if err := s.dropExpired(ctx); err != nil {
		return err
	}
	_, err := s.db.Exec(ctx, `INSERT INTO shared_state (name, value, counter, expires_at) VALUES (?, ?, 0, ?)
		ON CONFLICT (name) DO UPDATE SET value = excluded.value, counter = 0, expires_at = excluded.expires_at`,
		key, value, expiry(ttl))
	return err
}

func (s sqlShared) Delete(ctx context.Context, key string) error {
	_, err := s.db.Exec(ctx, "DELETE FROM shared_state WHERE name = ?", key)
	return err
}

func (s sqlShared) Increment(ctx context.Context, key string, ttl time.Duration) (count int64, err error) {
	if err := s.dropExpired(ctx); err != nil {
		return 0, err
	}
	err = s.db.Tx(ctx, func(tx *Tx) error {
		return tx.Get(ctx, &count, `INSERT INTO shared_state (name, counter, expires_at) VALUES (?, 1, ?)
			ON CONFLICT (name) DO UPDATE SET counter = shared_state.counter + 1 RETURNING counter`, key, expiry(ttl))
	})
	return count, err
}

func (sqlShared) Close() error { return nil }

// dropExpired runs before each write, so the table needs no other clean-up.
func (s sqlShared) dropExpired(ctx context.Context) error {
	_, err := s.db.Exec(ctx, "DELETE FROM shared_state WHERE expires_at <= ?", time.Now().UnixMilli())
	return err
}

func expiry(ttl time.Duration) int64 {
	if ttl == 0 {
		return math.MaxInt64
	}
	return time.Now().Add(ttl).UnixMilli()
}
