// Package answers is the one door to data: it checks an actor's rights, and runs their questions.
package answers

import (
	"context"
	"time"

	"golang.org/x/sync/semaphore"

	"almanac/services/actor"
	"almanac/services/answers/stored"
	"almanac/services/content"
	"almanac/services/dataset"
	"almanac/services/engine"
	"almanac/services/fault"
	"almanac/services/formula"
	"almanac/services/query"
	"almanac/services/store"
	"almanac/services/table"
	"almanac/services/turns"
)

// Service opens sources.
type Service struct {
	library *content.Library
	files   *store.Files
	engine  *engine.Engine
	shelf   *stored.Shelf
	storing *turns.Keys // by result
	sorts   *semaphore.Weighted
}

// New returns the service.
func New(library *content.Library, files *store.Files, queries *engine.Engine, shelf *stored.Shelf) *Service {
	return &Service{library, files, queries, shelf, turns.New(1), semaphore.NewWeighted(largeAtOnce)}
}

// Source is one version of a dataset, opened for one actor. A reload does not change it.
type Source struct {
	Object content.Object
	dataset.Data
	service *Service
	table   query.Source
}

// Open opens the source at a path, for any question.
func (s *Service) Open(ctx context.Context, who actor.Actor, path string) (*Source, error) {
	object, err := s.library.Get(ctx, who, path)
	if err != nil {
		return nil, err
	}
	return s.open(who, object)
}

// OpenByID is Open by id.
func (s *Service) OpenByID(ctx context.Context, who actor.Actor, id string) (*Source, error) {
	object, err := s.library.GetByID(ctx, who, id)
	if err != nil {
		return nil, err
	}
	return s.open(who, object)
}

// OpenFor opens a source that a saved object refers to. The actor needs no right on the source, so the caller
// must ask it only the object's own questions.
func (s *Service) OpenFor(ctx context.Context, who actor.Actor, saved content.Object, id string) (*Source, error) {
	object, err := s.library.Referenced(ctx, who, saved, id)
	if err != nil {
		return nil, err
	}
	return s.open(who, object)
}

func (s *Service) open(who actor.Actor, object content.Object) (*Source, error) {
	scope, data, err := describe(who, object)
	source := &Source{Object: object, Data: data, service: s, table: query.Source{Scope: scope}}
	for _, part := range data.Parts {
		source.table.Parts = append(source.table.Parts, s.files.Path(part))
	}
	return source, err
}

// ScopeOf returns what names mean in questions about an object. It gives no way to its rows.
func ScopeOf(who actor.Actor, object content.Object) (formula.Scope, error) {
	scope, _, err := describe(who, object)
	return scope, err
}

func describe(who actor.Actor, object content.Object) (formula.Scope, dataset.Data, error) {
	if object.Kind != dataset.Kind {
		return formula.Scope{}, dataset.Data{}, fault.New(fault.Invalid, "%s is a %s, and a source must be a dataset", object.Name, object.Kind)
	}
	data, err := dataset.DataOf(object)
	return formula.Scope{Tables: []string{object.Name}, Columns: data.Columns, User: who, Today: time.Now()}, data, err
}

// Scope returns what names mean in questions about the source.
func (s *Source) Scope() formula.Scope { return s.table.Scope }

// AlsoNamed lets formulas call the source by a name that it had before it was renamed.
func (s *Source) AlsoNamed(name string) { s.table.Tables = append(s.table.Tables, name) }

// FirstRows returns the source's first rows, in the order in which they were loaded.
func (s *Source) FirstRows(ctx context.Context, count int) table.Result {
	return s.answer(query.FirstRows(s.table, int64(count))).Stream(ctx)
}

// Stored opens a result that Answer.Store kept. The caller has checked that the key is the actor's to read.
func (s *Service) Stored(key string) (*stored.Result, error) { return s.shelf.Open(key) }
