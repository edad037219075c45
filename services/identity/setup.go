package identity

import (
	"context"
	"crypto/rand"
	"database/sql"
	"strings"
	"time"

	"almanac/services/actor"
	"almanac/services/fault"
	"almanac/services/store"
)

// SetupLinkDays is how long a setup link lasts unused.
const SetupLinkDays = 3

var errLinkGone = fault.New(fault.Gone, "this link has been used, or has expired; sign in, or ask an administrator for a new one")

// AwaitsFirstRun reports whether there is no administrator yet who can sign in.
func (s *Service) AwaitsFirstRun(ctx context.Context) (bool, error) {
	administrators, err := countAdministrators(ctx, s.db)
	return err == nil && administrators.WithPassword == 0, err
}

// FirstRunLink returns a new one-time link that creates the administrator, or "" once one can sign in.
// Links from earlier starts and from other nodes stay good until one of them is used.
func (s *Service) FirstRunLink(ctx context.Context, publicURL string) (string, error) {
	if awaits, err := s.AwaitsFirstRun(ctx); !awaits {
		return "", err
	}
	return insertLink(ctx, s.db, publicURL, sql.NullString{})
}

// PasswordLink returns a one-time link with which the user chooses a password. It replaces their earlier link.
func (s *Service) PasswordLink(ctx context.Context, who actor.Actor, userID, publicURL string) (link string, err error) {
	err = s.change(ctx, who, func(tx *store.Tx) error {
		user, err := userByID(ctx, tx, userID)
		if err != nil {
			return err
		}
		if user.Disabled {
			return userDisabled(user.Name)
		}
		if _, err := tx.Exec(ctx, "DELETE FROM setup_links WHERE user_id = ?", userID); err != nil {
			return err
		}
		link, err = insertLink(ctx, tx, publicURL, sql.NullString{String: userID, Valid: true})
		return err
	})
	return link, err
}

func insertLink(ctx context.Context, q store.Querier, publicURL string, userID sql.NullString) (string, error) {
	secret, now := rand.Text(), time.Now()
	if _, err := q.Exec(ctx, "DELETE FROM setup_links WHERE expires_at <= ?", now.UnixMilli()); err != nil {
		return "", err
	}
	_, err := q.Exec(ctx, "INSERT INTO setup_links (secret_hash, user_id, expires_at) VALUES (?, ?, ?)",
		digest(secret), userID, now.AddDate(0, 0, SetupLinkDays).UnixMilli())
	return strings.TrimSuffix(publicURL, "/") + "/setup?key=" + secret, err
}

// LinkUser returns the name of the user whose password a link sets, or "" for a first-run link.
func (s *Service) LinkUser(ctx context.Context, secret string) (string, error) {
	user, err := linkUser(ctx, s.db, secret)
	return user.Name, err
}

func linkUser(ctx context.Context, q store.Querier, secret string) (userRow, error) {
	var userID sql.NullString
	err := q.Get(ctx, &userID, "SELECT user_id FROM setup_links WHERE secret_hash = ? AND expires_at > ?",
		digest(secret), time.Now().UnixMilli())
	switch {
	case store.IsNoRows(err):
		return userRow{}, errLinkGone
	case err != nil:
		return userRow{}, err
	case userID.Valid:
		return userByID(ctx, q, userID.String)
	}
	// Once an administrator can sign in there is always one who can, so this ends every first-run link for good.
	administrators, err := countAdministrators(ctx, q)
	if err == nil && administrators.WithPassword > 0 {
		err = errLinkGone
	}
	return userRow{}, err
}

// UseLink spends a link on setting the password, and signs its user in. Only a first-run link needs the name.
func (s *Service) UseLink(ctx context.Context, secret, name, password string) (login Login, err error) {
	user, err := linkUser(ctx, s.db, secret)
	if err != nil {
		return login, err
	}
	if user.ID != "" {
		name = user.Name
	}
	hash, err := s.hashNewPassword(ctx, password, name)
	if err != nil {
		return login, err
	}
	err = s.change(ctx, actor.System, func(tx *store.Tx) error {
		user, err := linkUser(ctx, tx, secret) // again, now that nobody else can be using it
		if err == nil && user.ID == "" {
			user, err = firstAdministrator(ctx, tx, name)
		}
		if err != nil {
			return err
		}
		if err := storePassword(ctx, tx, user.ID, hash); err != nil {
			return err
		}
		user.LoginEpoch++
		login, err = recordSignIn(ctx, tx, user)
		return err
	})
	return login, err
}

// firstAdministrator creates the user, or takes over the administrator of that name whom `almanac token` made.
func firstAdministrator(ctx context.Context, tx *store.Tx, name string) (userRow, error) {
	name, err := cleanUserName(name)
	if err != nil {
		return userRow{}, err
	}
	user, err := userByName(ctx, tx, name)
	if fault.Is(err, fault.NotFound) {
		return insertUser(ctx, tx, NewUser{Name: name, Groups: []string{actor.Administrators}}, "")
	}
	if err == nil && (user.Disabled || !user.user().Actor().IsAdmin()) {
		err = nameTaken("user", user.Name)
	}
	return user, err
}
