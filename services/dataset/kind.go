package dataset

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path"
	"time"

	"almanac/services/content"
	"almanac/services/engine"
	"almanac/services/fault"
	"almanac/services/sheet"
	"almanac/services/store"
)

// keepFor is how long an upload, and what was loaded from it, wait to be saved.
const keepFor = 12 * time.Hour

// Service loads datasets. It implements content.Kind.
type Service struct {
	library *content.Library
	files   *store.Files
	shared  store.Shared
	loader  *engine.Engine
}

// New returns the service. The loader must be allowed to read and write under files.Root().
func New(library *content.Library, files *store.Files, shared store.Shared, loader *engine.Engine) *Service {
	return &Service{library: library, files: files, shared: shared, loader: loader}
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
	loaded, err := s.load(ctx, draft.Upload, d)
	if err != nil {
		return content.Prepared{}, err
	}
	loaded.LoadedAt = time.Now().UTC()
	loaded.Reading.Columns, loaded.Reading.Rows, loaded.Reading.Top = nil, 0, nil
	encoded, err := json.Marshal(loaded)
	return content.Prepared{Document: d.Encode(), State: encoded, Files: loaded.Parts}, err
}

// load returns an upload's rows as Parquet, and remembers them for a while. With an error, the Reading has the
// guesses made so far.
func (s *Service) load(ctx context.Context, upload string, d Document) (loaded state, err error) {
	key := fmt.Sprintf("loaded:%x", sha256.Sum256([]byte(d.recipe(upload))))
	if found, err := s.recall(ctx, key, &loaded); err != nil || (found && s.renew(loaded.Parts[0]) == nil) {
		return loaded, err
	}
	temp, err := s.files.Temp("part-*.parquet")
	if err != nil {
		return state{}, err
	}
	_ = temp.Close()                              // the engine writes it
	defer func() { _ = os.Remove(temp.Name()) }() // already gone once published
	file := sheet.File{Path: s.files.Path(upload), Name: d.File, TempDir: s.files.Path(store.TempArea)}
	reading, err := Load(ctx, s.loader, file, d.Options, temp.Name())
	if err != nil {
		return state{Reading: reading}, err
	}
	part := path.Join(store.DataArea, store.NewID()+".parquet")
	if err := s.files.Publish(temp.Name(), part); err != nil {
		return state{}, err
	}
	loaded = state{Data{Columns: reading.Columns, Parts: []string{part}, Rows: reading.Rows}, reading}
	return loaded, s.remember(ctx, key, loaded)
}

// renew keeps clean-up away from a file that no object has claimed yet. It fails if the file is gone.
func (s *Service) renew(key string) error {
	return os.Chtimes(s.files.Path(key), time.Time{}, time.Now())
}

func (s *Service) remember(ctx context.Context, key string, value any) error {
	encoded, err := json.Marshal(value)
	return errors.Join(err, s.shared.Set(ctx, key, encoded, keepFor))
}

func (s *Service) recall(ctx context.Context, key string, into any) (bool, error) {
	encoded, found, err := s.shared.Get(ctx, key)
	if err != nil || !found {
		return false, err
	}
	return true, json.Unmarshal(encoded, into)
}
