package dataset

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"os"
	"path"
	"strconv"
	"time"

	"almanac/services/actor"
	"almanac/services/content"
	"almanac/services/fault"
	"almanac/services/runs"
	"almanac/services/sheet"
	"almanac/services/store"
	"almanac/services/table"
)

const (
	// keepFor is how long an upload, and what was loaded from it, wait to be saved.
	keepFor = 12 * time.Hour
	// keepRefusal is short, because a limit that refused a file may be raised.
	keepRefusal = time.Minute
)

// loaded is what came of reading an upload in one way. With a refusal, the Reading has the guesses made so far.
type loaded struct {
	state
	Refusal *refusal `json:"refusal,omitempty"`
}

type refusal struct {
	Kind           fault.Kind
	Field, Message string
}

func refusalOf(err error) *refusal {
	if err == nil {
		return nil
	}
	return &refusal{fault.KindOf(err), fault.FieldOf(err), fault.Message(err)}
}

func (r *refusal) problem() error {
	switch {
	case r == nil:
		return nil
	case r.Field != "":
		return fault.InField(r.Field, "%s", r.Message)
	default:
		return fault.New(r.Kind, "%s", r.Message)
	}
}

// loadOver is load for a file that may replace a dataset's. A column that has no values this time keeps its type.
func (s *Service) loadOver(ctx context.Context, a actor.Actor, previous *content.Object, upload string, d Document, runID string, patience time.Duration) (loaded, *runs.Run, error) {
	result, unfinished, err := s.load(ctx, a, upload, d, runID, patience)
	if err != nil || previous == nil || result.Refusal != nil || len(result.Reading.Empty) == 0 {
		return result, unfinished, err
	}
	before, err := DataOf(*previous)
	types := map[string]table.Type{}
	for _, name := range result.Reading.Empty {
		if at := table.ColumnIndex(before.Columns, name); at >= 0 && before.Columns[at].Type != table.Text && d.TypeOf(name) == "" {
			types[name] = before.Columns[at].Type
		}
	}
	if err != nil || len(types) == 0 {
		return result, nil, err
	}
	maps.Copy(types, d.Types)
	d.Types = types
	return s.load(ctx, a, upload, d, runID, patience)
}

// load returns what comes of reading an upload, or else the run that is still at it after patience. The run outlives
// the request, so a client that asks again, with the run's id or without it, loses no work.
func (s *Service) load(ctx context.Context, a actor.Actor, upload string, d Document, runID string, patience time.Duration) (loaded, *runs.Run, error) {
	key := "loaded:" + d.recipe(upload)
	if result, found, err := s.recallLoaded(ctx, key); found || err != nil {
		return result, nil, err
	}
	run, err := s.runFor(ctx, a, runID, key, func(ctx context.Context, _ func(any)) error { return s.loadOnce(ctx, key, upload, d) })
	if err == nil {
		run, err = s.runs.Wait(ctx, a, run.ID, patience, nil)
	}
	if err != nil || !run.State.Ended() {
		return loaded{}, &run, err
	}
	result, found, err := s.recallLoaded(ctx, key)
	if !found && err == nil {
		err = fault.New(fault.Unavailable, "the file was not loaded: %s", cmp.Or(run.Error, "that was cancelled"))
	}
	return result, nil, err
}

// runFor returns the earlier run if it is still at this work. One at other work is stopped, since nobody waits for it.
func (s *Service) runFor(ctx context.Context, a actor.Actor, earlierID, key string, work runs.Work) (runs.Run, error) {
	input := strconv.Quote(key)
	if earlier, err := s.runs.Get(ctx, a, earlierID); err == nil && !earlier.State.Ended() {
		if earlier.Input == input {
			return earlier, nil
		}
		if _, err := s.runs.Cancel(ctx, a, earlierID); err != nil {
			return runs.Run{}, err
		}
	}
	return s.runs.Start(ctx, a, "", input, work)
}

func (s *Service) recallLoaded(ctx context.Context, key string) (result loaded, found bool, err error) {
	found, err = s.recall(ctx, key, &result)
	return result, found && err == nil && (result.Refusal != nil || s.renew(result.Parts[0]) == nil), err
}

// loadOnce writes an upload's rows as Parquet and remembers them, unless another run does so first.
func (s *Service) loadOnce(ctx context.Context, key, upload string, d Document) error {
	release, err := s.loading.Take(ctx, key)
	if err != nil {
		return err
	}
	defer release()
	if _, found, err := s.recallLoaded(ctx, key); found || err != nil {
		return err
	}
	temp, err := s.files.Temp("part-*.parquet")
	if err != nil {
		return err
	}
	_ = temp.Close()                              // the engine writes it
	defer func() { _ = os.Remove(temp.Name()) }() // already gone once published
	file := sheet.File{Path: s.files.Path(upload), Name: d.File, TempDir: s.files.Path(store.TempArea)}
	reading, err := Load(ctx, s.loader, file, d.Options, temp.Name())
	if fault.Is(err, fault.Invalid) || fault.Is(err, fault.TooLarge) {
		refused := loaded{state{Reading: reading}, refusalOf(err)}
		return cmp.Or(s.remember(ctx, key, refused, keepRefusal), err)
	} else if err != nil {
		return err
	}
	part := path.Join(store.DataArea, store.NewID()+".parquet")
	if err := s.files.Publish(temp.Name(), part); err != nil {
		return err
	}
	return s.remember(ctx, key, loaded{state: state{Data: Data{Columns: reading.Columns, Parts: []string{part}, Rows: reading.Rows}, Reading: reading}}, keepFor)
}

// renew keeps clean-up away from a file that no object has claimed yet. It fails if the file is gone.
func (s *Service) renew(key string) error {
	return os.Chtimes(s.files.Path(key), time.Time{}, time.Now())
}

func (s *Service) remember(ctx context.Context, key string, value any, keep time.Duration) error {
	encoded, err := json.Marshal(value)
	return errors.Join(err, s.shared.Set(ctx, key, encoded, keep))
}

func (s *Service) recall(ctx context.Context, key string, into any) (bool, error) {
	encoded, found, err := s.shared.Get(ctx, key)
	if err != nil || !found {
		return false, err
	}
	return true, json.Unmarshal(encoded, into)
}
