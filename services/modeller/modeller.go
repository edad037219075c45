// Package modeller edits models: it keeps each author's draft, finds its problems, and checks it against the data.
package modeller

import (
	"bytes"
	"context"
	"encoding/json"
	"time"

	"github.com/maypok86/otter/v2"

	"almanac/services/actor"
	"almanac/services/answers"
	"almanac/services/content"
	"almanac/services/fault"
	"almanac/services/model"
	"almanac/services/store"
	"almanac/services/table"
	"almanac/services/turns"
)

// KeepDays is how long a draft lasts after its last change.
const KeepDays = 30

const mostUndone = 20

// Service keeps drafts.
type Service struct {
	library  *content.Library
	answers  *answers.Service
	shared   store.Shared
	changing *turns.Keys // by draft
	// Both caches are keyed by files that never change, and are asked only after rights are checked.
	repeats *otter.Cache[string, verdict]
	results *otter.Cache[string, []table.Row]
}

// New returns the service.
func New(library *content.Library, answers *answers.Service, shared store.Shared) *Service {
	return &Service{
		library, answers, shared, turns.New(1),
		otter.Must(&otter.Options[string, verdict]{MaximumSize: 5000}), otter.Must(&otter.Options[string, []table.Row]{MaximumSize: 5000}),
	}
}

// Draft is a model that one author is working on.
type Draft struct {
	// ID is that of the model, if it has been saved.
	ID string
	// BaseVersion is the version that the author started from, and 0 for a new model.
	BaseVersion int
	// FolderID is where a new model is headed, if that is known.
	FolderID string
	Document model.Document
	// Earlier is what the document was before each of the last changes.
	Earlier []json.RawMessage
}

func draftKey(who actor.Actor, id string) string { return "model-draft:" + who.Holder() + ":" + id }

// Begin starts a new model of some datasets, and returns the id of its draft.
func (s *Service) Begin(ctx context.Context, who actor.Actor, folderID string, datasetIDs []string) (string, error) {
	e := s.newEditor(who, Draft{ID: store.NewID(), FolderID: folderID})
	if err := e.AddTables(ctx, datasetIDs); err != nil {
		return "", err
	}
	if folderID == "" {
		e.FolderID = e.Datasets[datasetIDs[0]].ParentID
	}
	return e.ID, e.keep(ctx)
}

// Open returns the actor's draft with that id or, if they have none, the saved model to begin one.
func (s *Service) Open(ctx context.Context, who actor.Actor, id string) (*Editor, error) {
	e := s.newEditor(who, Draft{ID: id})
	kept, found, err := s.shared.Get(ctx, draftKey(who, id))
	if err == nil && found {
		err = json.Unmarshal(kept, &e.Draft)
	}
	if err != nil {
		return nil, err
	}
	switch saved, err := s.library.GetByID(ctx, who, id); {
	case fault.Is(err, fault.NotFound) && found: // new, or deleted meanwhile
	case fault.Is(err, fault.NotFound) || err == nil && saved.Kind != model.Kind:
		return nil, fault.New(fault.NotFound, "there is no such model or draft; a draft is gone once it is saved or discarded, or after %d days", KeepDays)
	case err != nil:
		return nil, err
	case saved.Right < content.Edit:
		return nil, saved.Need(content.Edit)
	default:
		e.Saved = &saved
	}
	if !found {
		if e.Document, err = model.Decode(e.Saved.Document); err != nil {
			return nil, err
		}
		e.BaseVersion = e.Saved.Version
	}
	return e, e.examine(ctx)
}

// Change opens a draft, and keeps what edit makes of it unless that fails.
func (s *Service) Change(ctx context.Context, who actor.Actor, id string, edit func(*Editor) error) (*Editor, error) {
	return s.revise(ctx, who, id, func(e *Editor) error {
		before := e.Document.Encode()
		err := edit(e)
		if !bytes.Equal(before, e.Document.Encode()) {
			e.Earlier = append(e.Earlier[max(len(e.Earlier)+1-mostUndone, 0):], before)
		}
		return err
	})
}

// Undo takes back a draft's last change.
func (s *Service) Undo(ctx context.Context, who actor.Actor, id string) (*Editor, error) {
	return s.revise(ctx, who, id, func(e *Editor) (err error) {
		last := len(e.Earlier) - 1
		if last < 0 {
			return fault.New(fault.Invalid, "there is nothing to undo")
		}
		if e.Document, err = model.Decode(e.Earlier[last]); err != nil {
			return err
		}
		e.Earlier = e.Earlier[:last]
		return e.examine(ctx)
	})
}

func (s *Service) revise(ctx context.Context, who actor.Actor, id string, work func(*Editor) error) (*Editor, error) {
	release, err := s.changing.Take(ctx, draftKey(who, id))
	if err != nil {
		return nil, err
	}
	defer release()
	e, err := s.Open(ctx, who, id)
	if err == nil {
		err = work(e)
	}
	if err != nil {
		return nil, err
	}
	return e, e.keep(ctx)
}

// Discard forgets a draft.
func (s *Service) Discard(ctx context.Context, who actor.Actor, id string) error {
	return s.shared.Delete(ctx, draftKey(who, id))
}

// keep drops a draft that is the saved model again, which would otherwise pin its version.
func (e *Editor) keep(ctx context.Context) error {
	if err := e.who.MayChange(); err != nil {
		return err
	} else if len(e.Document.Encode()) > content.MaxDocument {
		return fault.New(fault.TooLarge, "a model can have at most %d MB", content.MaxDocument>>20)
	}
	if !e.IsChanged() {
		e.Earlier = nil
		return e.service.Discard(ctx, e.who, e.ID)
	}
	return e.service.shared.Set(ctx, draftKey(e.who, e.ID), content.Encode(e.Draft), KeepDays*24*time.Hour)
}
