package dataset

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"almanac/services/content"
	"almanac/services/engine"
	"almanac/services/fault"
	"almanac/services/runs"
	"almanac/services/sheet"
	"almanac/services/store"
	"almanac/services/turns"
)

// Service loads datasets. It implements content.Kind.
type Service struct {
	library *content.Library
	files   *store.Files
	shared  store.Shared
	loader  *engine.Engine
	runs    *runs.Service
	loading *turns.Keys // by recipe
}

// New returns the service. The loader must be allowed to read and write under files.Root().
func New(library *content.Library, files *store.Files, shared store.Shared, loader *engine.Engine, runs *runs.Service) *Service {
	return &Service{library: library, files: files, shared: shared, loader: loader, runs: runs, loading: turns.New(1)}
}

// state is a dataset's content.Object.State.
type state struct {
	Data
	Reading sheet.Reading `json:"reading"`
}

// ReadingOf tells how the file of a dataset was read. The columns and the count of rows are in DataOf.
func ReadingOf(object content.Object) (sheet.Reading, error) {
	var saved state
	err := json.Unmarshal(object.State, &saved)
	return saved.Reading, err
}

// MapReferences implements content.Kind. A dataset of a file refers to no object.
func (s *Service) MapReferences(document json.RawMessage, _ func(string) (string, error)) (json.RawMessage, error) {
	return document, nil
}

// Prepare implements content.Kind. It loads the file, unless the previous version or a preview has done so.
func (s *Service) Prepare(ctx context.Context, draft content.Draft) (content.Prepared, error) {
	d, err := Decode(draft.Document)
	if err != nil {
		return content.Prepared{}, err
	}
	if draft.Upload == "" {
		return content.Prepared{}, fault.New(fault.Invalid, "the file %s did not come with the dataset", d.File)
	}
	if previous := draft.Previous; previous != nil {
		if before, err := Decode(previous.Document); err == nil && before.recipe(previous.Upload) == d.recipe(draft.Upload) {
			data, err := DataOf(*previous)
			return content.Prepared{Document: d.Encode(), State: previous.State, Files: data.Parts}, err
		}
	}
	result, unfinished, err := s.loadOver(ctx, draft.Actor, draft.Previous, draft.Upload, d, "", runs.Keep)
	if err == nil && unfinished != nil {
		err = fault.New(fault.Unavailable, "the file is still being loaded")
	}
	loaded := result.state
	if err = cmp.Or(err, result.problem()); err != nil {
		return content.Prepared{}, err
	}
	loaded.LoadedAt = time.Now().UTC()
	loaded.Reading.Columns, loaded.Reading.Rows, loaded.Reading.Top, loaded.Reading.Empty = nil, 0, nil, nil
	encoded, err := json.Marshal(loaded)
	return content.Prepared{Document: d.Encode(), State: encoded, Files: loaded.Parts}, err
}
