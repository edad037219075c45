package identity

import (
	"net/netip"
	"net/url"
	"testing"

	"almanac/services/actor"
	"almanac/services/fault"
	"almanac/services/store/storetest"
)

const password = "a password for tests"

var office = netip.MustParseAddr("192.0.2.1")

type fixture struct {
	*Service
	t *testing.T
}

func each(t *testing.T, test func(t *testing.T, f fixture)) {
	storetest.Each(t, func(t *testing.T, s storetest.Stores) { test(t, fixture{New(s.DB, s.Shared), t}) })
}

func (f fixture) add(user NewUser) actor.Actor {
	f.t.Helper()
	created, err := f.CreateUser(f.t.Context(), actor.System, user)
	f.ok(err)
	return created.Actor()
}

func (f fixture) addAdmin(name string) actor.Actor {
	f.t.Helper()
	return f.add(NewUser{Name: name, Password: password, Groups: []string{actor.Administrators}})
}

func (f fixture) signIn(name, password string) (Login, error) {
	return f.SignIn(f.t.Context(), Attempt{Name: name, Password: password, Address: office})
}

func (f fixture) mustSignIn(name, password string) Login {
	f.t.Helper()
	login, err := f.signIn(name, password)
	f.ok(err)
	return login
}

func (f fixture) holder(login Login) actor.Actor {
	f.t.Helper()
	who, err := f.ByLogin(f.t.Context(), login)
	f.ok(err)
	return who
}

// key returns the secret of a setup link.
func (f fixture) key(link string, err error) string {
	f.t.Helper()
	f.ok(err)
	parsed, err := url.Parse(link)
	f.ok(err)
	return parsed.Query().Get("key")
}

func (f fixture) ok(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f fixture) refused(kind fault.Kind, err error) {
	f.t.Helper()
	if !fault.Is(err, kind) {
		f.t.Errorf("got %v (kind %d), want an error of kind %d", err, fault.KindOf(err), kind)
	}
}

// errOf drops a call's value.
func errOf[T any](_ T, err error) error { return err }
