// Package identity keeps users, groups, attributes and API tokens, and says who is behind a password or a token.
package identity

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"strings"
	"time"

	"almanac/services/actor"
	"almanac/services/fault"
	"almanac/services/store"
)

// PageSize is the number of users or tokens in a page of a list.
const PageSize = 50

const administratorsID = "administrators"

// Service is the directory of people. It caches nothing, so a change acts at once on every node.
type Service struct {
	db       *store.DB
	shared   store.Shared
	hasher   *hasher
	throttle *throttle
}

// New returns the service over those stores.
func New(db *store.DB, shared store.Shared) *Service {
	return &Service{db: db, shared: shared, hasher: newHasher(), throttle: newThrottle(shared)}
}

// Page is part of a list.
type Page[T any] struct {
	Items  []T
	Number int // from 1
	Total  int // items in the whole list
}

// Last returns the number of the list's last page.
func (p Page[T]) Last() int { return max(1, (p.Total+PageSize-1)/PageSize) }

// turnTo chooses the nearest page that exists, and returns the number of items before it.
func (p *Page[T]) turnTo(number int) int {
	p.Number = min(max(number, 1), p.Last())
	return (p.Number - 1) * PageSize
}

// RequireAdmin refuses all but administrators.
func RequireAdmin(who actor.Actor) error {
	if !who.IsAdmin() {
		return fault.New(fault.Forbidden, "only an administrator may manage users, groups and other people's tokens")
	}
	return nil
}

func requireSelfOrAdmin(who actor.Actor, userID string) error {
	if who.ID != "" && who.ID == userID {
		return nil
	}
	return RequireAdmin(who)
}

// change runs an administrator's change, one at a time, and undoes it if it would leave nobody to administer.
func (s *Service) change(ctx context.Context, who actor.Actor, work func(tx *store.Tx) error) error {
	if err := cmp.Or(RequireAdmin(who), who.MayChange()); err != nil {
		return err
	}
	return s.db.Tx(ctx, func(tx *store.Tx) error {
		if _, err := tx.Exec(ctx, "UPDATE people_lock SET turn = turn + 1"); err != nil {
			return err
		}
		before, err := countAdministrators(ctx, tx)
		if err != nil {
			return err
		}
		if err := work(tx); err != nil {
			return err
		}
		after, err := countAdministrators(ctx, tx)
		if err != nil {
			return err
		}
		if before.Enabled > 0 && after.Enabled == 0 || before.WithPassword > 0 && after.WithPassword == 0 {
			return fault.New(fault.Conflict, "this is the last administrator who can sign in; make another one first")
		}
		return nil
	})
}

type administratorCount struct {
	Enabled      int `db:"enabled"`
	WithPassword int `db:"with_password"`
}

func countAdministrators(ctx context.Context, q store.Querier) (count administratorCount, err error) {
	err = q.Get(ctx, &count, `SELECT count(*) AS enabled, count(NULLIF(u.password_hash, '')) AS with_password
		FROM memberships m JOIN users u ON u.id = m.user_id WHERE m.group_id = ? AND NOT u.disabled`, administratorsID)
	return count, err
}

// digest is how secrets are stored and keys are made. The secrets are random, so a fast hash is enough.
func digest(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:])
}

// storedTime reads a time column, in which 0 means never.
func storedTime(millis int64) time.Time {
	if millis == 0 {
		return time.Time{}
	}
	return time.UnixMilli(millis)
}
