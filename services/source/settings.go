package source

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"almanac/services/actor"
	"almanac/services/content"
	"almanac/services/fault"
)

// state is what is stored beside a connection's document.
type state struct {
	Product   Product `json:"product"`
	Passwords []byte  `json:"passwords"`
}

// settings are a connection with its passwords in the clear. They are never stored.
type settings struct {
	Document
	address   Address
	product   Product
	passwords map[string]string // by Login.key; nil if they cannot be decrypted
}

func (l Login) key() string { return actor.NameKey(l.Group) + "\x00" + l.User }

// destination is what decides who gets to see a password.
func (c settings) destination() string {
	return strings.Join([]string{products[c.address.Product].scheme, c.address.hostAndPort(), c.address.encryption(), c.Certificate}, " ")
}

// logins returns the url's login, if it has one, and the groups', with the index that loginField takes.
func (c settings) logins(yield func(int, Login) bool) {
	if own, ok := c.ownLogin(); ok && !yield(-1, own) {
		return
	}
	slices.All(c.Credentials)(yield)
}

func (c settings) ownLogin() (Login, bool) {
	return Login{User: c.address.User, Password: c.Password}, c.address.User != "" || c.address.Product == SQLite
}

func (c settings) loginFor(who actor.Actor) (Login, bool) {
	for _, login := range c.Credentials {
		if slices.ContainsFunc(who.Groups, func(group string) bool { return actor.NameKey(group) == actor.NameKey(login.Group) }) {
			return login, true
		}
	}
	if own, ok := c.ownLogin(); ok || !who.IsAdmin() {
		return own, ok
	}
	return c.Credentials[0], true
}

func (s *Service) target(c settings, login Login) target {
	to := target{Address: c.address, password: c.passwords[login.key()], certificate: c.Certificate, sqliteFolders: s.config.SQLiteFolders}
	to.Product, to.User = cmp.Or(c.product, to.Product), login.User
	return to
}

// recall reads a saved connection.
func (s *Service) recall(connection content.Object) (c settings, err error) {
	var saved state
	if err := cmp.Or(json.Unmarshal(connection.Document, &c.Document), json.Unmarshal(connection.State, &saved)); err != nil {
		return c, err
	}
	if c.address, _, err = ParseAddress(c.URL); err == nil {
		c.product, c.passwords = saved.Product, s.vault.open(saved.Passwords, c.destination())
	}
	return c, err
}

// revise checks a document, and moves its passwords out of it. One that it leaves out is taken from before, but only
// for the same user at the same destination.
func revise(d Document, before settings) (c settings, err error) {
	c = settings{Document: d, passwords: map[string]string{}}
	var inURL *string
	if c.address, inURL, err = ParseAddress(d.URL); err != nil {
		return c, err
	}
	if inURL != nil && d.Password != nil {
		return c, fault.InField("password", "there is a password in the url too; remove one")
	}
	c.URL, c.Password, c.Certificate = c.address.String(), cmp.Or(inURL, d.Password), strings.TrimSpace(d.Certificate)
	if err := c.check(c.address); err != nil {
		return c, err
	}
	for i, login := range c.logins {
		password := before.passwords[login.key()]
		if login.Password != nil {
			password = *login.Password
		} else if password != "" && c.destination() != before.destination() {
			return c, fault.InField(loginField(i, "password"),
				"the stored password of %s is not sent to another host or port, or under other encryption; enter it again", login.User)
		}
		c.passwords[login.key()] = password
	}
	c.Password, c.Credentials = nil, slices.Clone(c.Credentials)
	for i := range c.Credentials {
		c.Credentials[i].Password = nil
	}
	return c, nil
}
