package source_test

import (
	"crypto/rand"
	"fmt"
	"net/url"
	"strings"
	"testing"

	"almanac/services/actor"
	"almanac/services/content"
	"almanac/services/fault"
	"almanac/services/source"
	"almanac/services/source/sourcetest"
)

const secret = "tangerine@kite/7"

var secretKey = []byte("a key for tests")

// guarded is a MariaDB database with two users, whose passwords the server checks.
type guarded struct {
	*testing.T
	*source.Service
	db           sourcetest.DB
	address      source.Address
	clerk, owner string
}

func newGuarded(t *testing.T) guarded {
	g := guarded{T: t, Service: sourcetest.Service(t, source.Config{SecretKey: secretKey}), db: sourcetest.New(t, source.MariaDB), clerk: "clerk" + rand.Text(), owner: "owner" + rand.Text()}
	g.address, _, _ = source.ParseAddress(g.db.URL)
	for _, user := range []string{g.clerk, g.owner} {
		g.db.Exec(t, "GRANT SELECT ON "+g.address.Database+".* TO "+user+"@localhost IDENTIFIED BY '"+secret+user[:1]+"'")
	}
	g.address.User = g.clerk
	return g
}

// save prepares a document over a connection, and reports whether that makes a new version.
func (g guarded) save(who actor.Actor, d source.Document, previous *content.Object) (saved content.Object, isNew bool, err error) {
	prepared, err := g.Prepare(g.Context(), content.Draft{Actor: who, Document: content.Encode(d), Previous: previous})
	saved = content.Object{ID: "shop", Name: "Shop", Kind: source.Kind, Document: prepared.Document, State: prepared.State}
	if text := fmt.Sprint(err, string(saved.Document), string(saved.State)); strings.Contains(text, "tangerine") {
		g.Errorf("the password is in %s", text)
	}
	return saved, previous == nil || prepared.Revised || string(previous.Document)+string(previous.State) != string(saved.Document)+string(saved.State), err
}

func (g guarded) first() (content.Object, source.Document) {
	d := source.Document{URL: g.address.String(), Password: new(secret + "c"), Credentials: []source.Login{{Group: "Finance", User: g.owner, Password: new(secret + "o")}}}
	saved, _, err := g.save(actor.System, d, nil)
	equal(g, err, nil)
	d.Password, d.Credentials[0].Password = nil, nil
	return saved, d
}

func (g guarded) userOf(connection content.Object, groups ...string) (user, stamp string) {
	db := must(g.Open(g.Context(), actor.Actor{Groups: groups}, connection))(g)
	equal(g, db.Product, source.MariaDB)
	return must(ask(g, db, "SELECT left(current_user(), 5)"))(g), db.Stamp
}

func TestCredentialsGoByGroup(t *testing.T) {
	g := newGuarded(t)
	saved, d := g.first()
	clerk, clerkStamp := g.userOf(saved, "Sales")
	owner, ownerStamp := g.userOf(saved, "Sales", "finance")
	equal(t, clerk+" "+owner, "clerk owner")
	equal(t, clerkStamp == ownerStamp, false)

	g.address.User = ""
	d.URL = g.address.String()
	saved, _, err := g.save(actor.System, d, &saved)
	equal(t, err, nil)
	_, err = g.Open(t.Context(), actor.Actor{Groups: []string{"Sales"}}, saved)
	refused(t, err, fault.Forbidden, "no credentials for your groups")
	_, stamp := g.userOf(saved, actor.Administrators)
	equal(t, stamp, ownerStamp)
}

func TestOnlyAChangeMakesAVersion(t *testing.T) {
	g := newGuarded(t)
	saved, d := g.first()
	_, before := g.userOf(saved)
	inURL := d
	inURL.URL = strings.Replace(d.URL, "@", ":"+url.QueryEscape(secret)+"c@", 1)
	for _, same := range []source.Document{d, inURL} {
		_, isNew, err := g.save(actor.System, same, &saved)
		equal(t, fmt.Sprint(isNew, err), "false <nil>")
	}

	g.db.Exec(t, "ALTER USER "+g.clerk+"@localhost IDENTIFIED BY 'tangerine-2'")
	_, err := ask(t, must(sourcetest.Service(t, source.Config{SecretKey: secretKey}).Open(t.Context(), actor.System, saved))(t), "SELECT 1")
	refused(t, err, fault.Invalid, "test the connection")
	equal(t, strings.Contains(fault.Message(err), g.clerk), false)
	d.Description = "While it refuses us"
	_, _, err = g.save(actor.System, d, &saved)
	equal(t, err, nil)
	_, err = g.Test(t.Context(), actor.System, d, &saved)
	refused(t, err, fault.Invalid, "Access denied")

	d.Description, d.Password = "", new("tangerine-2")
	saved, isNew, err := g.save(actor.System, d, &saved)
	equal(t, fmt.Sprint(isNew, err), "true <nil>")
	_, after := g.userOf(saved)
	equal(t, before == after, false)

	d.Credentials[0].Password = new("tangerine-wrong")
	_, _, err = g.save(actor.System, d, &saved)
	refused(t, err, fault.Invalid, "cannot connect for Finance")
}

func TestAStoredPasswordGoesNowhereElse(t *testing.T) {
	g := newGuarded(t)
	saved, d := g.first()
	for _, change := range []func(*source.Address){
		func(a *source.Address) { a.Host = "localhost" },
		func(a *source.Address) { a.TLS = source.TLSUnverified },
		func(a *source.Address) { a.Product = source.Postgres },
	} {
		moved := g.address
		change(&moved)
		d.URL = moved.String()
		_, _, err := g.save(actor.System, d, &saved)
		refused(t, err, fault.Invalid, "enter it again")
		_, err = g.Test(t.Context(), actor.System, d, &saved)
		equal(t, fault.FieldOf(err), "password")
	}
	_, err := sourcetest.Service(t, source.Config{}).Open(t.Context(), actor.System, saved)
	refused(t, err, fault.Invalid, "another secret key")
}

func TestOthersThanAdministratorsChangeOnlyTheWords(t *testing.T) {
	g := newGuarded(t)
	saved, d := g.first()
	editor := actor.Actor{ID: "editor"}
	d.Description = "The shop"
	reworded, _, err := g.save(editor, d, &saved)
	equal(t, err, nil)
	user, _ := g.userOf(reworded)
	equal(t, user, "clerk")

	_, _, err = g.save(editor, d, nil)
	refused(t, err, fault.Forbidden, "only administrators")
	_, err = g.Test(t.Context(), editor, d, &saved)
	refused(t, err, fault.Forbidden, "only administrators")
	for _, change := range []func(*source.Document){
		func(d *source.Document) { d.URL += "2" },
		func(d *source.Document) { d.Password = new("guess") },
		func(d *source.Document) { d.MaxConnections = 500 },
		func(d *source.Document) { d.Credentials = []source.Login{{Group: "Everyone", User: g.owner}} },
	} {
		changed := d
		change(&changed)
		_, _, err := g.save(editor, changed, &saved)
		refused(t, err, fault.Forbidden, "only administrators")
	}
}
