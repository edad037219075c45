package model

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"time"

	"almanac/services/dataset"
)

// A live table's key can come to repeat at any moment, so it is checked again as the model is used.
const (
	// restFactor keeps the checks to a hundredth of the database's time.
	restFactor = 100
	// declaredRest is how long the database is trusted to go on enforcing its primary keys.
	declaredRest = 15 * time.Minute
	// patience is how long questions wait for a check. A slower one goes on behind them.
	patience = 250 * time.Millisecond
)

// watch is the last check of one model's keys in one database.
type watch struct {
	mu           sync.Mutex
	started, due time.Time
	slow         bool
	done         chan struct{} // nil unless a check is under way
	found        *repeat
}

// watchKeys returns the latest verdict on a live model's keys. With mustWait, it waits for a check however slow.
func (s *Service) watchKeys(ctx context.Context, b Built, mustWait bool) error {
	claims := b.claims()
	if len(claims) == 0 {
		return nil
	}
	key := b.Database.Stamp
	for _, claim := range claims {
		key += fmt.Sprintf(" %q %s %s", claim.table.Name, claim, b.data[claim.table.Dataset].Live.Relation)
	}
	w, _ := s.watches.ComputeIfAbsent(key, func() (*watch, bool) { return &watch{}, false })
	if done, until := w.begin(context.WithoutCancel(ctx), b); done != nil {
		var giveUp <-chan time.Time
		if !mustWait {
			giveUp = time.After(time.Until(until))
		}
		select {
		case <-done:
		case <-giveUp:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	return b.refusal(w.found)
}

// begin starts a check if one is due. It returns the one under way, if any, and until when it is worth waiting for.
func (w *watch) begin(ctx context.Context, b Built) (done <-chan struct{}, until time.Time) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.done == nil && time.Now().After(w.due) {
		w.started, w.done = time.Now(), make(chan struct{})
		go w.check(ctx, b)
	}
	if w.slow {
		return w.done, w.started
	}
	return w.done, w.started.Add(patience)
}

func (w *watch) check(ctx context.Context, b Built) {
	found, allDeclared, err := b.findLiveRepeat(ctx)
	w.mu.Lock()
	defer w.mu.Unlock()
	took := time.Since(w.started)
	w.slow, w.due = took > patience, time.Now().Add(restFactor*took)
	switch {
	case err != nil:
		slog.Warn("a live model's keys could not be checked", "error", err)
	case allDeclared:
		w.found, w.slow, w.due = nil, true, time.Now().Add(declaredRest)
	case found != nil: // its readers are waiting for it to be mended
		w.found, w.due = found, time.Now().Add(took)
	default:
		w.found = nil
	}
	close(w.done)
	w.done = nil
}

// findLiveRepeat tests the claims that no primary key of the database makes good, and reports whether there were none.
func (b Built) findLiveRepeat(ctx context.Context) (found *repeat, allDeclared bool, err error) {
	claims := b.claims()
	tables := make([]string, len(claims))
	for i, claim := range claims {
		d, err := dataset.Decode(b.datasets[claim.table.Dataset].Document)
		if err != nil {
			return nil, false, err
		}
		tables[i] = d.Table
	}
	keys, err := b.Database.Keys(ctx, tables)
	allDeclared = true
	for i := 0; i < len(claims) && found == nil && err == nil; i++ {
		if key := keys[tables[i]]; len(key) == 0 || slices.ContainsFunc(key, func(name string) bool { return !slices.Contains(claims[i].columns, name) }) {
			allDeclared = false
			found, err = b.firstRepeat(ctx, claims[i])
		}
	}
	return found, allDeclared, err
}
