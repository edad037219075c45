package dataset_test

import (
	"strings"
	"testing"

	"almanac/services/actor"
	"almanac/services/content"
	"almanac/services/content/contenttest"
	"almanac/services/dataset"
	"almanac/services/identity"
	"almanac/services/runs"
	"almanac/services/source"
	"almanac/services/source/sourcetest"
	"almanac/services/store/storetest"
)

type tree = map[string]string

// newShop has the connection /Shop, to a database that the statements have filled.
func newShop(t *testing.T, product source.Product, statements ...string) (fixture, sourcetest.DB) {
	f, db := newFixture(t, storetest.Local(t)), sourcetest.New(t, product)
	db.Exec(t, statements...)
	f.apply(tree{"Shop.yaml": "kind: connection\nurl: " + db.URL})
	return f, db
}

func (f fixture) applyAs(who actor.Actor, files tree) error {
	_, err := f.library.Apply(f.t.Context(), who, contenttest.Tar(f.t, files), false)
	return err
}

func (f fixture) apply(files tree) {
	f.t.Helper()
	must(0, f.applyAs(actor.System, files))(f.t)
}

func (f fixture) user(name string, groups ...string) actor.Actor {
	return must(f.People.CreateUser(f.t.Context(), actor.System, identity.NewUser{Name: name, Groups: groups}))(f.t).Actor()
}

func (f fixture) at(path string) content.Object {
	f.t.Helper()
	return must(f.library.Get(f.t.Context(), actor.System, path))(f.t)
}

func (f fixture) parts(path string) []string { return must(dataset.DataOf(f.at(path)))(f.t).Parts }

func (f fixture) status(path string) dataset.Status {
	return must(f.Status(f.t.Context(), actor.System, f.at(path)))(f.t)
}

// refresh waits for the run and for those that follow it, and expects its state and words from its note or error.
func (f fixture) refresh(path string, state runs.State, words string, flags ...string) runs.Run {
	f.t.Helper()
	params := map[string][]string{}
	for _, flag := range flags {
		params[flag] = []string{"true"}
	}
	run := must(f.Queue.Ask(f.t.Context(), actor.System, f.at(path), params))(f.t)
	if run = must(f.Queue.Await(f.t.Context(), actor.System, run.ID))(f.t); run.State != state || !strings.Contains(run.Note+run.Error, words) {
		f.t.Fatalf("got %+v; want %s with %q", run, state, words)
	}
	return run
}

func (f fixture) holds(path, want string) {
	f.t.Helper()
	if got := f.stored(f.at(path)); got != want {
		f.t.Fatalf("%s holds\n%q, not\n%q", path, got, want)
	}
}

func (f fixture) refused(err error, words string) {
	f.t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) || strings.Contains(err.Error(), f.files.Root()) {
		f.t.Errorf("got %v, want %q", err, words)
	}
}
