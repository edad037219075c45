package dataset

import (
	"cmp"
	"context"
	"time"

	"almanac/services/actor"
	"almanac/services/content"
	"almanac/services/fault"
	"almanac/services/runs"
	"almanac/services/store"
)

// Saving is a save that may take long, since it loads the rows first.
type Saving struct {
	// Run has not ended while the rows are being read. The rest is set once it has.
	Run     runs.Run
	SavedID string
	Problem error
	// Breaks is true when the Problem is one that Force overrules.
	Breaks bool
}

// IsLoading reports whether the save has begun and not ended.
func (s Saving) IsLoading() bool { return s.Run.ID != "" && !s.Run.State.Ended() }

type saveOutcome struct {
	SavedID string
	Refusal *refusal
	Breaks  bool
}

// Refreshable returns a dataset that has no file and that the actor may change, with its document.
func (s *Service) Refreshable(ctx context.Context, a actor.Actor, datasetID string) (object content.Object, d Document, err error) {
	if object, err = s.Editable(ctx, a, datasetID); err != nil {
		return object, d, err
	}
	if d, err = Decode(object.Document); err == nil && d.File != "" {
		err = fault.New(fault.Invalid, "%s comes from a file", object.Path)
	}
	return object, d, err
}

// StartSave saves a document whose references are ids, as a run with progress, and returns the run's id. The actor
// becomes the one with whose rights the dataset is refreshed.
func (s *Service) StartSave(ctx context.Context, a actor.Actor, d Document, change content.Change) (_ string, err error) {
	change.Kind, change.TakeOver = Kind, true
	change.Document, err = s.MapReferences(d.Encode(), func(id string) (string, error) { return content.ByID(id), nil })
	if err := cmp.Or(a.MayChange(), err); err != nil {
		return "", err
	}
	outcomeKey := "saved:" + store.NewID()
	run, err := s.runs.Start(ctx, a, "", outcomeKey, func(ctx context.Context, _ func(any)) error {
		saved, err := s.library.Save(ctx, a, change)
		if fault.Is(err, fault.Internal) {
			return err
		}
		return s.remember(context.WithoutCancel(ctx), outcomeKey, saveOutcome{saved.ID, refusalOf(err), content.BreakageOf(err) != nil}, keepFor)
	})
	return run.ID, err
}

// AwaitSave returns a save once it has ended, and at the latest after patience.
func (s *Service) AwaitSave(ctx context.Context, a actor.Actor, runID string, patience time.Duration) (saving Saving, err error) {
	if saving.Run, err = s.runs.Wait(ctx, a, runID, patience, nil); err != nil || !saving.Run.State.Ended() {
		return saving, err
	}
	var outcome saveOutcome
	found, err := s.recall(ctx, saving.Run.Input, &outcome)
	saving.SavedID, saving.Problem, saving.Breaks = outcome.SavedID, outcome.Refusal.problem(), outcome.Breaks
	if !found || outcome.SavedID == "" && saving.Problem == nil {
		saving.Problem = fault.New(fault.Conflict, "nothing was saved: %s", cmp.Or(saving.Run.Error, "that was cancelled"))
	}
	return saving, err
}

// CancelSave stops a save, unless it is done.
func (s *Service) CancelSave(ctx context.Context, a actor.Actor, runID string) error {
	_, err := s.runs.Cancel(ctx, a, runID)
	return err
}
