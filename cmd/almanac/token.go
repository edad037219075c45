package main

import (
	"context"
	"fmt"

	"almanac/services/actor"
	"almanac/services/identity"
)

// UserFlags names a user in the stores. Whoever can open the stores may act for anybody.
type UserFlags struct {
	StoreFlags
	User string `default:"admin" placeholder:"NAME" help:"The user. The default, admin, is created as an administrator if absent."`
}

// printFor prints, alone on standard output, what issue makes for the user.
func (f *UserFlags) printFor(ctx context.Context, issue func(people *identity.Service, userID string) (string, error)) error {
	stores, err := f.open(ctx)
	if err != nil {
		return err
	}
	defer stores.Close()
	people := identity.New(stores.DB, stores.Shared)
	if actor.NameKey(f.User) == identity.DefaultAdmin {
		if err := people.EnsureDefaultAdmin(ctx, actor.System); err != nil {
			return err
		}
	}
	user, err := people.UserNamed(ctx, actor.System, f.User)
	if err != nil {
		return err
	}
	secret, err := issue(people, user.ID)
	if err != nil {
		return err
	}
	_, err = fmt.Println(secret)
	return err
}

// TokenCmd prints a new API token.
type TokenCmd struct{ UserFlags }

// Run runs the command.
func (c *TokenCmd) Run(ctx context.Context) error {
	return c.printFor(ctx, func(people *identity.Service, userID string) (string, error) {
		return people.CreateToken(ctx, actor.System, userID, "Command line")
	})
}

// PasswordCmd prints a one-time link for choosing a new password: the way back in when an administrator's is lost.
type PasswordCmd struct {
	UserFlags
	PublicURL string `name:"public-url" default:"http://127.0.0.1:8080" placeholder:"URL" help:"The address at which people reach the server."`
}

// Run runs the command.
func (c *PasswordCmd) Run(ctx context.Context) error {
	return c.printFor(ctx, func(people *identity.Service, userID string) (string, error) {
		return people.PasswordLink(ctx, actor.System, userID, c.PublicURL)
	})
}
