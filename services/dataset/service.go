package dataset

import (
	"almanac/services/content"
	"almanac/services/engine"
	"almanac/services/runs"
	"almanac/services/source"
	"almanac/services/store"
	"almanac/services/turns"
)

// Needs are the services that loading takes.
type Needs struct {
	Library *content.Library
	DB      *store.DB
	Files   *store.Files
	Shared  store.Shared
	// Loader must be allowed to read and write under Files.Root().
	Loader  *engine.Engine
	Runs    *runs.Service
	Queue   *runs.Queue
	Sources *source.Service
}

// Service loads datasets. It implements content.Kind and runs.Task.
type Service struct {
	library *content.Library
	db      *store.DB
	files   *store.Files
	shared  store.Shared
	loader  *engine.Engine
	runs    *runs.Service
	queue   *runs.Queue
	sources *source.Service

	loading   *turns.Keys // by recipe
	sandboxes *turns.Keys // by the name of their allowance
}

// New returns the service.
func New(n Needs) *Service {
	return &Service{n.Library, n.DB, n.Files, n.Shared, n.Loader, n.Runs, n.Queue, n.Sources, turns.New(1), turns.New(sandboxesAtOnce)}
}
