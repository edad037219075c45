package identity

import (
	"cmp"
	"context"
	"net/netip"
	"time"

	"almanac/services/actor"
	"almanac/services/fault"
	"almanac/services/store"
)

// BrowserMemory is how long a browser stays known after a sign-in.
const BrowserMemory = 90 * 24 * time.Hour

// Login is what a login session holds. It stops being valid when the password changes or the user is disabled.
type Login struct {
	UserID string
	Epoch  int64
}

// Attempt is a try at signing in.
type Attempt struct {
	Name     string
	Password string
	Address  netip.Addr
	Browser  string // the secret that the browser keeps, if it has one; see RememberBrowser
}

// SignIn checks a name and a password. A wrong name and a wrong password get the same answer, in the same time.
func (s *Service) SignIn(ctx context.Context, attempt Attempt) (Login, error) {
	user, err := userByName(ctx, s.db, attempt.Name)
	if err != nil && !fault.Is(err, fault.NotFound) {
		return Login{}, err
	}
	from, err := s.sourceOf(ctx, attempt, user.ID)
	if err != nil {
		return Login{}, err
	}
	right, err := s.throttle.try(ctx, attempt.Name, from, func() (bool, error) {
		return s.hasher.matches(ctx, attempt.Password, user.PasswordHash)
	})
	switch {
	case err != nil:
		return Login{}, err
	case !right:
		return Login{}, fault.New(fault.Invalid, "the user name or the password is wrong")
	case user.Disabled:
		return Login{}, userDisabled(user.Name)
	}
	return recordSignIn(ctx, s.db, user)
}

func recordSignIn(ctx context.Context, q store.Querier, user userRow) (Login, error) {
	_, err := q.Exec(ctx, "UPDATE users SET signed_in_at = ? WHERE id = ?", time.Now().UnixMilli(), user.ID)
	return Login{UserID: user.ID, Epoch: user.LoginEpoch}, err
}

// RememberBrowser notes that the user has signed in from the browser that keeps this secret.
// Its attempts are then counted apart, so that nobody else's guesses can shut it out.
func (s *Service) RememberBrowser(ctx context.Context, login Login, secret string) error {
	return s.shared.Set(ctx, browserKey(login.UserID, secret), []byte("known"), BrowserMemory)
}

func browserKey(userID, secret string) string { return "browser:" + digest(userID, secret) }

func (s *Service) sourceOf(ctx context.Context, attempt Attempt, userID string) (source, error) {
	key := browserKey(userID, attempt.Browser)
	if _, known, err := s.shared.Get(ctx, key); known || err != nil {
		return source{key: key, known: true}, err
	}
	address := attempt.Address.Unmap()
	if address.Is6() { // one subscriber holds a whole /64
		return source{key: netip.PrefixFrom(address, 64).Masked().String()}, nil
	}
	return source{key: address.String()}, nil
}

// ByLogin returns the user of a login session as they stand now, or the zero Actor if the login has ended.
func (s *Service) ByLogin(ctx context.Context, login Login) (actor.Actor, error) {
	user, err := userByID(ctx, s.db, login.UserID)
	if err != nil && !fault.Is(err, fault.NotFound) {
		return actor.Actor{}, err
	}
	if err != nil || user.Disabled || user.LoginEpoch != login.Epoch {
		return actor.Actor{}, nil
	}
	return user.user().Actor(), nil
}

// ChangePassword changes the actor's own password and ends their login sessions. It returns a Login to go on with.
func (s *Service) ChangePassword(ctx context.Context, who actor.Actor, current, password string) (login Login, err error) {
	user, err := userByID(ctx, s.db, who.ID)
	if err = cmp.Or(who.MayChange(), err); err != nil {
		return login, err
	}
	right, err := s.throttle.try(ctx, user.Name, source{key: "user:" + user.ID, known: true}, func() (bool, error) {
		return s.hasher.matches(ctx, current, user.PasswordHash)
	})
	if err != nil {
		return login, err
	}
	if !right {
		return login, fault.InField("current", "that is not your current password")
	}
	hash, err := s.hashNewPassword(ctx, password, user.Name)
	if err != nil {
		return login, err
	}
	err = s.change(ctx, actor.System, func(tx *store.Tx) error {
		// An administrator may have reset it since it was checked, to shut this very session out.
		if now, err := userByID(ctx, tx, user.ID); err != nil {
			return err
		} else if now.LoginEpoch != user.LoginEpoch {
			return fault.New(fault.Conflict, "the account has just been changed; sign in again")
		}
		login = Login{UserID: user.ID, Epoch: user.LoginEpoch + 1}
		return storePassword(ctx, tx, user.ID, hash)
	})
	return login, err
}

// SetPassword is an administrator's change of another user's password. It ends that user's login sessions.
func (s *Service) SetPassword(ctx context.Context, who actor.Actor, userID, password string) error {
	if err := RequireAdmin(who); err != nil {
		return err
	}
	if userID == who.ID {
		return fault.New(fault.Forbidden, "change your own password under My account")
	}
	user, err := userByID(ctx, s.db, userID)
	if err != nil {
		return err
	}
	hash, err := s.hashNewPassword(ctx, password, user.Name)
	if err != nil {
		return err
	}
	return s.changeUser(ctx, who, userID, func(tx *store.Tx) error { return storePassword(ctx, tx, userID, hash) })
}

func (s *Service) hashNewPassword(ctx context.Context, password, userName string) (string, error) {
	if err := checkNewPassword(password, userName); err != nil {
		return "", err
	}
	return s.hasher.hash(ctx, password)
}

func storePassword(ctx context.Context, tx *store.Tx, userID, hash string) error {
	if _, err := tx.Exec(ctx, "UPDATE users SET password_hash = ? WHERE id = ?", hash, userID); err != nil {
		return err
	}
	return endLogins(ctx, tx, userID)
}

// endLogins ends the user's login sessions, and the setup link that could start another.
func endLogins(ctx context.Context, tx *store.Tx, userID string) error {
	if _, err := tx.Exec(ctx, "UPDATE users SET login_epoch = login_epoch + 1 WHERE id = ?", userID); err != nil {
		return err
	}
	_, err := tx.Exec(ctx, "DELETE FROM setup_links WHERE user_id = ?", userID)
	return err
}
