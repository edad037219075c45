// Package answers is the one door to data: it checks an actor's rights, and runs their questions under their policies.
package answers

import (
	"context"

	"golang.org/x/sync/semaphore"

	"almanac/services/actor"
	"almanac/services/answers/stored"
	"almanac/services/content"
	"almanac/services/model"
	"almanac/services/table"
	"almanac/services/turns"
)

// Service opens sources.
type Service struct {
	library *content.Library
	models  *model.Service
	shelf   *stored.Shelf
	storing *turns.Keys // by result
	sorts   *semaphore.Weighted
	live    liveCache
}

// New returns the service.
func New(library *content.Library, models *model.Service, shelf *stored.Shelf) *Service {
	return &Service{library, models, shelf, turns.New(1), semaphore.NewWeighted(largeAtOnce), newLiveCache()}
}

// Open opens the source at a path, for any question.
func (s *Service) Open(ctx context.Context, who actor.Actor, path string) (*Source, error) {
	object, err := s.library.Get(ctx, who, path)
	if err != nil {
		return nil, err
	}
	return s.open(ctx, who, object)
}

// OpenByID is Open by id.
func (s *Service) OpenByID(ctx context.Context, who actor.Actor, id string) (*Source, error) {
	object, err := s.library.GetByID(ctx, who, id)
	if err != nil {
		return nil, err
	}
	return s.open(ctx, who, object)
}

// OpenFor opens a source that a saved object refers to. The actor needs no right on the source, so the caller
// must ask it only the object's own questions.
func (s *Service) OpenFor(ctx context.Context, who actor.Actor, saved content.Object, id string) (*Source, error) {
	object, err := s.library.Referenced(ctx, who, saved, id)
	if err != nil {
		return nil, err
	}
	return s.open(ctx, who, object)
}

// OpenDraft checks and opens a model that is not saved, whose datasets are given by id. The actor must be able to
// view each of them, so its policies hide nothing that they could not see anyway.
func (s *Service) OpenDraft(ctx context.Context, who actor.Actor, draft model.Document) (*Source, error) {
	return s.OpenDraftAs(ctx, who, who, draft)
}

// OpenDraftAs is OpenDraft with the rows that the draft's policies would allow a reader.
func (s *Service) OpenDraftAs(ctx context.Context, who, reader actor.Actor, draft model.Document) (*Source, error) {
	datasets := map[string]content.Object{}
	for _, id := range draft.Datasets() {
		object, err := s.library.GetByID(ctx, who, id)
		if err != nil {
			return nil, err
		}
		datasets[id] = object
	}
	built, err := s.models.Open(ctx, reader, draft, nil, datasets)
	if err != nil {
		return nil, err
	}
	return s.ofModel(reader, content.Object{Kind: model.Kind}, built), nil
}

// Stored opens a result that Answer.Store kept. The caller has checked that the key is the actor's to read.
func (s *Service) Stored(key string) (*stored.Result, error) { return s.shelf.Open(key) }

// Keep stores rows that were made from a stored result, under a key that begins with that result's.
func (s *Service) Keep(key string, made table.Result) error {
	if s.IsKept(key) {
		return nil
	}
	return s.shelf.Put(key, made)
}

// IsKept reports whether Stored would find a key.
func (s *Service) IsKept(key string) bool { return s.shelf.Has(key) }
