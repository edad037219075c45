package identity

import (
	"context"

	"almanac/services/actor"
	"almanac/services/fault"
)

// ViewAs returns the user with that id as an administrator sees through their eyes: with their rights and
// attributes, and unable to change anything.
func (s *Service) ViewAs(ctx context.Context, who actor.Actor, userID string) (actor.Actor, error) {
	return viewAs(who, func() (userRow, error) { return userByID(ctx, s.db, userID) })
}

// ViewAsNamed is ViewAs by name.
func (s *Service) ViewAsNamed(ctx context.Context, who actor.Actor, name string) (actor.Actor, error) {
	return viewAs(who, func() (userRow, error) { return userByName(ctx, s.db, name) })
}

func viewAs(who actor.Actor, find func() (userRow, error)) (actor.Actor, error) {
	if who = who.Real(); !who.IsAdmin() {
		return actor.Actor{}, fault.New(fault.Forbidden, "only an administrator may view as another user")
	}
	user, err := find()
	if err != nil {
		return actor.Actor{}, err
	} else if user.Disabled {
		return actor.Actor{}, userDisabled(user.Name)
	}
	viewed := user.user().Actor()
	viewed.ViewedBy = &who
	return viewed, nil
}
