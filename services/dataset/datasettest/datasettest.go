// Package datasettest joins the real services that load datasets, for tests.
package datasettest

import (
	"testing"

	"almanac/services/content"
	"almanac/services/dataset"
	"almanac/services/engine"
	"almanac/services/identity"
	"almanac/services/runs"
	"almanac/services/source"
	"almanac/services/store/storetest"
)

// Loads is the service, with those that were made for it.
type Loads struct {
	*dataset.Service
	People  *identity.Service
	Queue   *runs.Queue
	Sources *source.Service
}

// New returns a service whose queue works until the test ends. It registers no kind with the library.
func New(t *testing.T, s storetest.Stores, library *content.Library, loader *engine.Engine, runner *runs.Service) Loads {
	t.Helper()
	l := Loads{People: identity.New(s.DB, s.Shared), Sources: source.New(source.Config{SecretKey: []byte(t.Name())})}
	t.Cleanup(l.Sources.Close)
	var err error
	if l.Queue, err = runs.NewQueue(runner, library, l.People, 4); err != nil {
		t.Fatal(err)
	}
	l.Service = dataset.New(dataset.Needs{
		Library: library, DB: s.DB, Files: s.Files, Shared: s.Shared, Loader: loader, Runs: runner, Queue: l.Queue, Sources: l.Sources,
	})
	l.Queue.Register(dataset.Kind, l.Service)
	if err := l.Queue.Start(t.Context()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(l.Queue.Close)
	return l
}
