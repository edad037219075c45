package content_test

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"almanac/services/actor"
	"almanac/services/content"
	"almanac/services/content/contenttest"
	"almanac/services/fault"
	"almanac/services/store/storetest"
)

var (
	admin    = contenttest.User("admin", actor.Administrators)
	manager  = contenttest.User("manager", "Managers")
	editor   = contenttest.User("editor", "editors") // groups ignore case
	reader   = contenttest.User("reader", "Readers")
	outsider = contenttest.User("outsider")
)

type files = map[string]string

// company is the library that each test starts with.
var company = files{
	"Sales/_folder.yaml":    "access: {Managers: manage, Editors: edit, Readers: view}",
	"Sales/orders.csv":      "region,total\nNorth,1",
	"Sales/By region.yaml":  "{kind: report, source: orders, needs: [region], title: Umsätze, description: 100% of the year}",
	"Sales/Old/":            "",
	"Sales/Payroll.yaml":    "{kind: report, source: /Vault/salaries, needs: [salary]}",
	"Vault/salaries.csv":    "name,salary\nx,1",
	"Vault/Headcount.yaml":  "{kind: report, source: salaries, access: {Readers: view}}",
	"Vault/Commission.yaml": "{kind: report, source: ../Sales/orders, needs: [total]}",
}

type fixture struct {
	*content.Library
	t      *testing.T
	ctx    context.Context
	stores storetest.Stores
	kind   *contenttest.Kind
}

// eachStore runs a test on both pairs of stores, with the company applied.
func eachStore(t *testing.T, test func(f fixture)) {
	t.Helper()
	storetest.Each(t, func(t *testing.T, s storetest.Stores) {
		f := fixture{t: t, ctx: t.Context(), stores: s}
		f.Library, f.kind = contenttest.New(s)
		f.ok(f.apply(admin, company))
		test(f)
	})
}

func errOf[T any](_ T, err error) error { return err }

func (f fixture) ok(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

// refused checks an error's kind, and that its message has each of the texts.
func (f fixture) refused(err error, kind fault.Kind, texts ...string) {
	f.t.Helper()
	if !fault.Is(err, kind) || slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(err.Error(), text) }) {
		f.t.Errorf("got %v (kind %d), want kind %d with %q", err, fault.KindOf(err), kind, texts)
	}
}

func (f fixture) object(o content.Object, err error) content.Object {
	f.t.Helper()
	f.ok(err)
	return o
}

func (f fixture) at(path string) content.Object {
	f.t.Helper()
	return f.object(f.Get(f.ctx, admin, path))
}

func (f fixture) id(path string) string {
	f.t.Helper()
	return f.at(path).ID
}

func (f fixture) personal(a actor.Actor) content.Object {
	f.t.Helper()
	return f.object(f.Personal(f.ctx, a))
}

func (f fixture) apply(a actor.Actor, tree files) error {
	return errOf(f.Apply(f.ctx, a, contenttest.Tar(f.t, tree), false))
}

func (f fixture) grant(path string, rules content.Rules) {
	f.t.Helper()
	f.ok(f.SetRules(f.ctx, admin, f.id(path), rules, ""))
}

func (f fixture) expectRight(a actor.Actor, path string, want content.Right) {
	f.t.Helper()
	object, err := f.Get(f.ctx, a, path)
	if object.Right != want || (want == content.None) != fault.Is(err, fault.NotFound) {
		f.t.Errorf("%s has %s on %s (%v), want %s", a.Name, object.Right, path, err, want)
	}
}

// paths joins the paths of a listing.
func (f fixture) paths(objects []content.Object, err error) string {
	f.t.Helper()
	f.ok(err)
	paths := make([]string, len(objects))
	for i, object := range objects {
		paths[i] = object.Path
	}
	return strings.Join(paths, ", ")
}

func (f fixture) equal(got, want any) {
	f.t.Helper()
	if got != want {
		f.t.Errorf("got %v, want %v", got, want)
	}
}

func (f fixture) sourceOf(path string) string {
	f.t.Helper()
	var document contenttest.Document
	f.ok(json.Unmarshal(f.at(path).Document, &document))
	return f.object(f.GetByID(f.ctx, admin, document.Source)).Path
}

// revision returns a change to the object at path.
func (f fixture) revision(path, document string) content.Change {
	f.t.Helper()
	object := f.at(path)
	return content.Change{ID: object.ID, BaseVersion: object.Version, Document: json.RawMessage(document)}
}

// newOrders returns a change that replaces the file of /Sales/orders.
func (f fixture) newOrders(data string) content.Change {
	f.t.Helper()
	change := f.revision("/Sales/orders", `{"file": "orders.csv"}`)
	key, err := f.stores.Files.PutUpload(f.ctx, strings.NewReader(data))
	f.ok(err)
	change.Upload = key
	return change
}

func (f fixture) newReport(folderID, name, document string) content.Change {
	return content.Change{ParentID: folderID, Name: name, Kind: "report", Document: json.RawMessage(document)}
}
