package identity

import (
	"context"

	"almanac/services/actor"
	"almanac/services/fault"
	"almanac/services/store"
)

// Group is a set of users that access rules can name. Since rules hold its name, the name never changes.
type Group struct {
	ID      string `db:"id"`
	Name    string `db:"name"`
	Members int    `db:"members"`
}

// BuiltIn reports whether this is Administrators, which cannot be deleted.
func (g Group) BuiltIn() bool { return g.ID == administratorsID }

const selectGroups = "SELECT g.id, g.name, (SELECT count(*) FROM memberships m WHERE m.group_id = g.id) AS members FROM user_groups g"

// Groups returns every group but Everyone, by name.
func (s *Service) Groups(ctx context.Context, who actor.Actor) (groups []Group, err error) {
	if err := RequireAdmin(who); err != nil {
		return nil, err
	}
	err = s.db.Select(ctx, &groups, selectGroups+" ORDER BY g.name_key")
	return groups, err
}

// Group returns one group.
func (s *Service) Group(ctx context.Context, who actor.Actor, id string) (group Group, err error) {
	if err := RequireAdmin(who); err != nil {
		return group, err
	}
	err = s.db.Get(ctx, &group, selectGroups+" WHERE g.id = ?", id)
	if store.IsNoRows(err) {
		err = fault.New(fault.NotFound, "there is no such group")
	}
	return group, err
}

// GroupNames returns Everyone and then the other groups' names. Any user may ask, in order to share what they manage.
func (s *Service) GroupNames(ctx context.Context, who actor.Actor) ([]string, error) {
	if who.ID == "" {
		return nil, fault.New(fault.Unauthenticated, "sign in to see the groups")
	}
	var names []string
	err := s.db.Select(ctx, &names, "SELECT name FROM user_groups ORDER BY name_key")
	return append([]string{actor.Everyone}, names...), err
}

// CreateGroup adds an empty group, and returns its id.
func (s *Service) CreateGroup(ctx context.Context, who actor.Actor, name string) (string, error) {
	id := store.NewID()
	return id, s.change(ctx, who, func(tx *store.Tx) error {
		name, err := cleanText("name", "a group's name", name, maxName)
		if err != nil {
			return err
		}
		created, err := insertGroup(ctx, tx, id, name)
		if err == nil && !created {
			return nameTaken("group", name)
		}
		return err
	})
}

// insertGroup does nothing if the name is taken.
func insertGroup(ctx context.Context, tx *store.Tx, id, name string) (created bool, err error) {
	if nameKey(name) == nameKey(actor.Everyone) {
		return false, nil
	}
	inserted, err := tx.Exec(ctx, "INSERT INTO user_groups (id, name, name_key) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
		id, name, nameKey(name))
	return inserted > 0, err
}

// DeleteGroup removes a group. Access rules that name it stay, and match nobody.
func (s *Service) DeleteGroup(ctx context.Context, who actor.Actor, id string) error {
	return s.change(ctx, who, func(tx *store.Tx) error {
		if id == administratorsID {
			return fault.New(fault.Conflict, "the group %s cannot be deleted", actor.Administrators)
		}
		_, err := tx.Exec(ctx, "DELETE FROM user_groups WHERE id = ?", id)
		return err
	})
}

// Join puts a user in the group of that name, which is created if need be.
func (s *Service) Join(ctx context.Context, who actor.Actor, userID, group string) error {
	return s.changeUser(ctx, who, userID, func(tx *store.Tx) error { return join(ctx, tx, userID, group) })
}

func join(ctx context.Context, tx *store.Tx, userID, group string) error {
	group, err := cleanText("group", "a group's name", group, maxName)
	if err != nil {
		return err
	}
	if _, err := insertGroup(ctx, tx, store.NewID(), group); err != nil {
		return err
	}
	_, err = tx.Exec(ctx, `INSERT INTO memberships (user_id, group_id)
		SELECT CAST(? AS TEXT), id FROM user_groups WHERE name_key = ? ON CONFLICT DO NOTHING`, userID, nameKey(group))
	return err
}

// Leave takes a user out of the group of that name.
func (s *Service) Leave(ctx context.Context, who actor.Actor, userID, group string) error {
	return s.changeUser(ctx, who, userID, func(tx *store.Tx) error {
		_, err := tx.Exec(ctx, `DELETE FROM memberships
			WHERE user_id = ? AND group_id IN (SELECT id FROM user_groups WHERE name_key = ?)`, userID, nameKey(group))
		return err
	})
}
