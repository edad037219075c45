package dataset

import (
	"cmp"
	"context"
	"io"
	"os"
	"path"
	"slices"
	"strings"

	"almanac/services/actor"
	"almanac/services/content"
	"almanac/services/fault"
	"almanac/services/store"
)

// Target is where an upload is headed: a dataset whose file it replaces, or else a folder, if one is known yet.
type Target struct{ DatasetID, FolderID string }

// Staged is a file that has arrived and is not saved yet. Only the user who sent it can see it.
type Staged struct {
	Target
	ID       string
	Upload   string
	Document Document
	// BaseVersion is the version of the dataset that it is to replace.
	BaseVersion int
	// Run is the last that was started to load it.
	Run string
}

// Name is what a new dataset is called unless its author says otherwise.
func (s Staged) Name() string { return strings.TrimSuffix(s.Document.File, path.Ext(s.Document.File)) }

// CheckSize refuses a file that is too large before any of it is read.
func CheckSize(bytes int64) error {
	if bytes > store.MaxUpload {
		return store.ErrTooLarge
	}
	return nil
}

// Stage stores a file for a preview.
func (s *Service) Stage(ctx context.Context, a actor.Actor, target Target, fileName string, file io.Reader) (staged Staged, err error) {
	const longestName = 255
	if err := a.MayChange(); err != nil {
		return staged, err
	}
	if fileName == "" || len(fileName) > 4*longestName || strings.ContainsAny(fileName, `/\`) {
		return staged, fault.New(fault.Invalid, "the file needs a name of at most %d characters, without slashes", longestName)
	}
	if target.DatasetID != "" {
		if staged, err = s.replacementOf(ctx, a, target.DatasetID); err != nil {
			return staged, err
		}
	}
	staged.ID, staged.Target, staged.Document.File = store.NewID(), target, fileName
	if staged.Upload, err = s.files.PutUpload(ctx, file); err != nil {
		return staged, err
	}
	return staged, s.keepStaged(ctx, a, staged)
}

// replacementOf starts with the dataset's overrides, except those that would garble or cut short another file.
func (s *Service) replacementOf(ctx context.Context, a actor.Actor, datasetID string) (Staged, error) {
	staged, err := s.stagedFrom(ctx, a, datasetID)
	staged.Document.Encoding, staged.Document.LastRow = "", 0
	return staged, err
}

// Namesakes returns the datasets that the actor may edit and that have a staged file's name: it is likely their update.
func (s *Service) Namesakes(ctx context.Context, a actor.Actor, staged Staged) ([]content.Object, error) {
	datasets, err := s.library.OfKind(ctx, a, Kind)
	return slices.DeleteFunc(datasets, func(o content.Object) bool {
		if !strings.EqualFold(o.Name, staged.Name()) {
			return true
		}
		_, refusal := s.stagedFrom(ctx, a, o.ID)
		return refusal != nil
	}), err
}

// Retarget makes a staged file the replacement of a dataset's.
func (s *Service) Retarget(ctx context.Context, a actor.Actor, id, datasetID string) (Staged, error) {
	sent, err := s.staged(ctx, a, id)
	if err != nil {
		return sent, err
	}
	staged, err := s.replacementOf(ctx, a, datasetID)
	if err != nil {
		return staged, err
	}
	staged.ID, staged.Upload, staged.Document.File, staged.Run = sent.ID, sent.Upload, sent.Document.File, sent.Run
	return staged, s.keepStaged(ctx, a, staged)
}

// Discard forgets a staged file, and stops its load.
func (s *Service) Discard(ctx context.Context, a actor.Actor, id string) error {
	staged, err := s.staged(ctx, a, id)
	if err == nil && staged.Run != "" {
		_, err = s.runs.Cancel(ctx, a, staged.Run)
	}
	return cmp.Or(err, s.shared.Delete(ctx, stagedKey(a, id)))
}

// Restage stages a dataset's present file, to change how it is read.
func (s *Service) Restage(ctx context.Context, a actor.Actor, datasetID string) (Staged, error) {
	staged, err := s.stagedFrom(ctx, a, datasetID)
	if err != nil {
		return staged, err
	}
	return staged, s.keepStaged(ctx, a, staged)
}

// Original opens the file that a dataset was read from, and gives its name. That takes the right to edit, since the
// file may hold sheets and rows that the dataset does not.
func (s *Service) Original(ctx context.Context, a actor.Actor, datasetID string) (*os.File, string, error) {
	staged, err := s.stagedFrom(ctx, a, datasetID)
	if err != nil {
		return nil, "", err
	}
	file, err := os.Open(s.files.Path(staged.Upload))
	return file, path.Base(staged.Document.File), err
}

// Editable returns a dataset that the actor may change.
func (s *Service) Editable(ctx context.Context, a actor.Actor, datasetID string) (content.Object, error) {
	object, err := s.library.GetByID(ctx, a, datasetID)
	switch {
	case err != nil:
	case object.Kind != Kind:
		err = fault.New(fault.NotFound, "%s is not a dataset", object.Path)
	case object.Right < content.Edit:
		err = fault.New(fault.Forbidden, "you may view %s, but this is for those who may edit it", object.Path)
	}
	return object, err
}

func (s *Service) stagedFrom(ctx context.Context, a actor.Actor, datasetID string) (Staged, error) {
	object, err := s.Editable(ctx, a, datasetID)
	if err != nil {
		return Staged{}, err
	}
	document, err := Decode(object.Document)
	if err == nil && document.File == "" {
		err = fault.New(fault.Invalid, "%s does not come from a file", object.Path)
	}
	return Staged{Target: Target{DatasetID: object.ID}, ID: store.NewID(), Upload: object.Upload, Document: document, BaseVersion: object.Version}, err
}

func stagedKey(a actor.Actor, id string) string { return "staged:" + a.Holder() + ":" + id }

func (s *Service) keepStaged(ctx context.Context, a actor.Actor, staged Staged) error {
	if err := a.MayChange(); err != nil {
		return err
	}
	return s.remember(ctx, stagedKey(a, staged.ID), staged, keepFor)
}

func (s *Service) staged(ctx context.Context, a actor.Actor, id string) (staged Staged, err error) {
	found, err := s.recall(ctx, stagedKey(a, id), &staged)
	if err == nil && (!found || s.renew(staged.Upload) != nil) {
		err = fault.New(fault.NotFound, "this upload has been saved or has expired; send the file again")
	}
	return staged, err
}
