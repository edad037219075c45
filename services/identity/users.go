package identity

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"almanac/services/actor"
	"almanac/services/fault"
	"almanac/services/store"
)

// User is a person or a program that may use Almanac. The name never changes.
type User struct {
	ID          string
	Name        string
	Email       string
	Groups      []string // sorted, without Everyone
	Attributes  map[string][]string
	Disabled    bool
	HasPassword bool
	CreatedAt   time.Time
	SignedInAt  time.Time // zero if never
}

// Actor returns the user as services know them.
func (u User) Actor() actor.Actor {
	return actor.Actor{ID: u.ID, Name: u.Name, Groups: append([]string{actor.Everyone}, u.Groups...), Attributes: u.Attributes}
}

// userColumns reads all of the user u in one statement, because every request does so.
const userColumns = "u.id, u.name, u.email, u.password_hash, u.disabled, u.login_epoch, u.created_at, u.signed_in_at, " +
	"(SELECT COALESCE(string_agg(g.name, '\n'), '') FROM memberships m JOIN user_groups g ON g.id = m.group_id " +
	"WHERE m.user_id = u.id) AS group_lines, " +
	"(SELECT COALESCE(string_agg(a.name || '\t' || a.value, '\n'), '') FROM user_attributes a " +
	"WHERE a.user_id = u.id) AS attribute_lines"

type userRow struct {
	ID             string `db:"id"`
	Name           string `db:"name"`
	Email          string `db:"email"`
	PasswordHash   string `db:"password_hash"`
	Disabled       bool   `db:"disabled"`
	LoginEpoch     int64  `db:"login_epoch"`
	CreatedAt      int64  `db:"created_at"`
	SignedInAt     int64  `db:"signed_in_at"`
	GroupLines     string `db:"group_lines"`
	AttributeLines string `db:"attribute_lines"`
}

func (r userRow) user() User {
	user := User{
		ID: r.ID, Name: r.Name, Email: r.Email, Disabled: r.Disabled, HasPassword: r.PasswordHash != "",
		Groups: sortedLines(r.GroupLines), Attributes: map[string][]string{},
		CreatedAt: storedTime(r.CreatedAt), SignedInAt: storedTime(r.SignedInAt),
	}
	for _, line := range sortedLines(r.AttributeLines) {
		name, value, _ := strings.Cut(line, "\t")
		user.Attributes[name] = append(user.Attributes[name], value)
	}
	return user
}

func sortedLines(text string) []string {
	lines := strings.FieldsFunc(text, func(r rune) bool { return r == '\n' })
	slices.Sort(lines)
	return lines
}

func userByID(ctx context.Context, q store.Querier, id string) (row userRow, err error) {
	err = q.Get(ctx, &row, "SELECT "+userColumns+" FROM users u WHERE u.id = ?", id)
	if store.IsNoRows(err) {
		err = fault.New(fault.NotFound, "there is no such user")
	}
	return row, err
}

func userByName(ctx context.Context, q store.Querier, name string) (row userRow, err error) {
	err = q.Get(ctx, &row, "SELECT "+userColumns+" FROM users u WHERE u.name_key = ?", nameKey(name))
	if store.IsNoRows(err) {
		err = fault.New(fault.NotFound, "there is no user named %.100q", name)
	}
	return row, err
}

func nameKey(name string) string { return actor.NameKey(strings.TrimSpace(name)) }

// User returns a user to themselves or to an administrator.
func (s *Service) User(ctx context.Context, who actor.Actor, id string) (User, error) {
	if err := requireSelfOrAdmin(who, id); err != nil {
		return User{}, err
	}
	row, err := userByID(ctx, s.db, id)
	return row.user(), err
}

// UserNamed returns the user with that name, ignoring case, to an administrator.
func (s *Service) UserNamed(ctx context.Context, who actor.Actor, name string) (User, error) {
	if err := RequireAdmin(who); err != nil {
		return User{}, err
	}
	row, err := userByName(ctx, s.db, name)
	return row.user(), err
}

// NewUser is what CreateUser takes. Only the name is required.
type NewUser struct {
	Name       string
	Email      string
	Password   string
	Groups     []string // those that do not exist are created
	Attributes map[string][]string
}

// CreateUser adds a user. One without a password can use only tokens, until a setup link gives them one.
func (s *Service) CreateUser(ctx context.Context, who actor.Actor, user NewUser) (User, error) {
	if err := RequireAdmin(who); err != nil {
		return User{}, err
	}
	var hash string
	var err error
	if user.Password != "" {
		if hash, err = s.hashNewPassword(ctx, user.Password, user.Name); err != nil {
			return User{}, err
		}
	}
	var row userRow
	err = s.change(ctx, who, func(tx *store.Tx) (err error) {
		row, err = insertUser(ctx, tx, user, hash)
		return err
	})
	return row.user(), err
}

func insertUser(ctx context.Context, tx *store.Tx, user NewUser, passwordHash string) (userRow, error) {
	name, err := cleanUserName(user.Name)
	if err != nil {
		return userRow{}, err
	}
	email, err := cleanEmail(user.Email)
	if err != nil {
		return userRow{}, err
	}
	id := store.NewID()
	_, err = tx.Exec(ctx, `INSERT INTO users (id, name, name_key, email, email_key, password_hash, created_at)
		VALUES (?, ?, ?, ?, ?, ?, ?)`, id, name, nameKey(name), email, nameKey(email), passwordHash, time.Now().UnixMilli())
	if store.IsDuplicate(err) {
		return userRow{}, nameTaken("user", name)
	} else if err != nil {
		return userRow{}, err
	}
	for _, group := range user.Groups {
		if err := join(ctx, tx, id, group); err != nil {
			return userRow{}, err
		}
	}
	for _, attribute := range slices.Sorted(maps.Keys(user.Attributes)) {
		if err := addAttribute(ctx, tx, id, attribute, user.Attributes[attribute]); err != nil {
			return userRow{}, err
		}
	}
	return userByID(ctx, tx, id)
}

func nameTaken(what, name string) error {
	return fault.InField("name", "there is already a %s named %q", what, name)
}

// changeUser is change for work on a user who must exist.
func (s *Service) changeUser(ctx context.Context, who actor.Actor, id string, work func(tx *store.Tx) error) error {
	return s.change(ctx, who, func(tx *store.Tx) error {
		if _, err := userByID(ctx, tx, id); err != nil {
			return err
		}
		return work(tx)
	})
}

// SetEmail changes a user's email address; "" removes it.
func (s *Service) SetEmail(ctx context.Context, who actor.Actor, id, email string) error {
	return s.changeUser(ctx, who, id, func(tx *store.Tx) error {
		email, err := cleanEmail(email)
		if err != nil {
			return err
		}
		_, err = tx.Exec(ctx, "UPDATE users SET email = ?, email_key = ? WHERE id = ?", email, nameKey(email), id)
		return err
	})
}

// SetDisabled stops a user from signing in and from using tokens, or lets them again.
// Disabling ends their login sessions and their setup link for good.
func (s *Service) SetDisabled(ctx context.Context, who actor.Actor, id string, disabled bool) error {
	return s.changeUser(ctx, who, id, func(tx *store.Tx) error {
		if disabled && id == who.ID {
			return fault.New(fault.Conflict, "you cannot disable yourself; ask another administrator")
		}
		if _, err := tx.Exec(ctx, "UPDATE users SET disabled = ? WHERE id = ?", disabled, id); err != nil || !disabled {
			return err
		}
		return endLogins(ctx, tx, id)
	})
}

// DeleteUser removes a user with their memberships, attributes and tokens. What they saved stays in the library.
func (s *Service) DeleteUser(ctx context.Context, who actor.Actor, id string) error {
	return s.changeUser(ctx, who, id, func(tx *store.Tx) error {
		if id == who.ID {
			return fault.New(fault.Conflict, "you cannot delete yourself; ask another administrator")
		}
		_, err := tx.Exec(ctx, "DELETE FROM users WHERE id = ?", id)
		return err
	})
}
