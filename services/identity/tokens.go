package identity

import (
	"cmp"
	"context"
	"crypto/rand"
	"log/slog"
	"time"

	"almanac/services/actor"
	"almanac/services/fault"
	"almanac/services/store"
)

// DefaultAdmin is the user whom `almanac token` creates, and the name that the first-run page suggests.
const DefaultAdmin = "admin"

// A token's last use is recorded no more often than this, so that a read is not also a write.
const useResolution = time.Minute

// Token describes an API token. Its secret is not kept.
type Token struct {
	ID        string
	Label     string
	UserID    string
	UserName  string
	CreatedAt time.Time
	UsedAt    time.Time // zero if never
}

// CreateToken returns the secret of a new token that acts as the user. Users may make their own; administrators anybody's.
func (s *Service) CreateToken(ctx context.Context, who actor.Actor, userID, label string) (string, error) {
	if err := cmp.Or(requireSelfOrAdmin(who, userID), who.MayChange()); err != nil {
		return "", err
	}
	label, err := cleanText("label", "a token's name", label, maxName)
	if err != nil {
		return "", err
	}
	user, err := userByID(ctx, s.db, userID)
	if err != nil {
		return "", err
	}
	if user.Disabled {
		return "", userDisabled(user.Name)
	}
	secret := "alm_" + rand.Text()
	_, err = s.db.Exec(ctx, "INSERT INTO api_tokens (id, user_id, label, secret_hash, created_at) VALUES (?, ?, ?, ?, ?)",
		store.NewID(), userID, label, digest(secret), time.Now().UnixMilli())
	if err != nil {
		return "", err
	}
	return secret, nil
}

func userDisabled(name string) error {
	return fault.New(fault.Forbidden, "the user %q is disabled; an administrator can enable them", name)
}

// EnsureDefaultAdmin creates DefaultAdmin, as an administrator without a password, if no user has that name.
func (s *Service) EnsureDefaultAdmin(ctx context.Context, who actor.Actor) error {
	return s.change(ctx, who, func(tx *store.Tx) error {
		_, err := userByName(ctx, tx, DefaultAdmin)
		if fault.Is(err, fault.NotFound) {
			_, err = insertUser(ctx, tx, NewUser{Name: DefaultAdmin, Groups: []string{actor.Administrators}}, "")
		}
		return err
	})
}

// Tokens returns a page of a user's tokens, newest first. With "" for the user, an administrator gets everyone's.
func (s *Service) Tokens(ctx context.Context, who actor.Actor, userID string, number int) (page Page[Token], err error) {
	if err := requireSelfOrAdmin(who, userID); err != nil {
		return page, err
	}
	from, args := " FROM api_tokens t JOIN users u ON u.id = t.user_id", []any{}
	if userID != "" {
		from, args = from+" WHERE t.user_id = ?", append(args, userID)
	}
	if err := s.db.Get(ctx, &page.Total, "SELECT count(*)"+from, args...); err != nil {
		return page, err
	}
	var rows []struct {
		ID        string `db:"id"`
		Label     string `db:"label"`
		UserID    string `db:"user_id"`
		UserName  string `db:"name"`
		CreatedAt int64  `db:"created_at"`
		UsedAt    int64  `db:"used_at"`
	}
	err = s.db.Select(ctx, &rows, "SELECT t.id, t.label, t.user_id, u.name, t.created_at, t.used_at"+from+
		" ORDER BY t.created_at DESC, t.id LIMIT ? OFFSET ?", append(args, PageSize, page.turnTo(number))...)
	for _, row := range rows {
		page.Items = append(page.Items, Token{
			ID: row.ID, Label: row.Label, UserID: row.UserID, UserName: row.UserName,
			CreatedAt: storedTime(row.CreatedAt), UsedAt: storedTime(row.UsedAt),
		})
	}
	return page, err
}

// RevokeToken deletes one of the actor's tokens, or anybody's for an administrator.
func (s *Service) RevokeToken(ctx context.Context, who actor.Actor, id string) error {
	if err := who.MayChange(); err != nil {
		return err
	}
	deleted, err := s.db.Exec(ctx, "DELETE FROM api_tokens WHERE id = ? AND (user_id = ? OR ?)", id, who.ID, who.IsAdmin())
	if err == nil && deleted == 0 {
		return fault.New(fault.NotFound, "there is no such token")
	}
	return err
}

// ByToken returns the user whose token has that secret.
func (s *Service) ByToken(ctx context.Context, secret string) (actor.Actor, error) {
	var row struct {
		userRow
		UsedAt int64 `db:"used_at"`
	}
	hash := digest(secret)
	err := s.db.Get(ctx, &row, "SELECT "+userColumns+", t.used_at FROM api_tokens t JOIN users u ON u.id = t.user_id "+
		"WHERE t.secret_hash = ? AND NOT u.disabled", hash)
	if store.IsNoRows(err) {
		return actor.Actor{}, fault.New(fault.Unauthenticated, "the API token is wrong or revoked, or its user is disabled")
	} else if err != nil {
		return actor.Actor{}, err
	}
	if now := time.Now(); now.Sub(storedTime(row.UsedAt)) > useResolution {
		_, err := s.db.Exec(ctx, "UPDATE api_tokens SET used_at = ? WHERE secret_hash = ? AND used_at = ?",
			now.UnixMilli(), hash, row.UsedAt)
		if err != nil { // a full disk should not stop people from reading
			slog.Warn("cannot record the use of a token", "error", err)
		}
	}
	return row.user().Actor(), nil
}
