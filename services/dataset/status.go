package dataset

import (
	"context"
	"slices"
	"strings"
	"time"

	"almanac/services/actor"
	"almanac/services/content"
	"almanac/services/fault"
	"almanac/services/runs"
)

const shownRuns = 20

// Status is how a dataset's refreshing stands.
type Status struct {
	// History has the newest run first.
	History []runs.Run
	// Active is the run that is under way or next, if any.
	Active *runs.Run
	// Failure is the last attempt, if it failed since the rows were loaded.
	Failure *runs.Run
	// Behind is true when an input has changed since, and Blocked says why no refresh could begin.
	Behind  bool
	Blocked error
	// Reads are its connection or its inputs, as far as the actor may see them.
	Reads []content.Object
	// Loads are for those who may edit the dataset.
	Loads []Kept
}

// IsStale reports whether the rows are older than they were meant to be.
func (st Status) IsStale() bool {
	return st.Failure != nil || st.Blocked != nil || st.Behind && st.Active == nil
}

// Status tells of a dataset that the actor has fetched.
func (s *Service) Status(ctx context.Context, a actor.Actor, object content.Object) (st Status, err error) {
	if _, err := DataOf(object); err != nil {
		return st, err
	}
	d, err := Decode(object.Document)
	if err != nil || d.File != "" {
		return st, err
	}
	present, err := stateOf(&object)
	if err != nil {
		return st, err
	}
	if st.History, err = s.queue.History(ctx, object, shownRuns); err != nil {
		return st, err
	}
	st.readHistory(present.LoadedAt)
	referenced, err := s.library.AllReferenced(ctx, a, object, d.References())
	switch {
	case fault.Is(err, fault.Gone):
		st.Blocked = err
	case err != nil:
		return st, err
	default:
		st.Behind = present.isBehind(d, referenced)
	}
	for _, input := range referenced {
		if input.Right >= content.View {
			st.Reads = append(st.Reads, input)
		}
	}
	slices.SortFunc(st.Reads, func(a, b content.Object) int { return strings.Compare(a.Name, b.Name) })
	if object.Right < content.Edit {
		return st, nil
	}
	loads, err := s.loads(ctx, object.ID)
	for _, load := range loads {
		st.Loads = append(st.Loads, Kept{load.ID, load.LoadedAt, load.Rows, load.ID == present.ID})
	}
	return st, err
}

func (st *Status) readHistory(loadedAt time.Time) {
	for i := len(st.History) - 1; i >= 0; i-- {
		run := &st.History[i]
		if !run.State.Ended() && (st.Active == nil || run.State == runs.Running) {
			st.Active = run
		}
		retried := run.State == runs.Queued && run.Attempts > 0 || run.State == runs.Running && run.Attempts > 1
		if retried || run.State == runs.Failed && run.FinishedAt >= loadedAt.UnixMilli() {
			st.Failure = run
		} else if run.State == runs.Succeeded {
			st.Failure = nil
		}
	}
}
