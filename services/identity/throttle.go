package identity

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"
	"time"

	"almanac/services/fault"
	"almanac/services/store"
	"almanac/services/turns"
)

// limit says how failures turn into waiting.
type limit struct {
	failures    int64         // the one that brings the first wait
	within      time.Duration // of the first failure
	firstWait   time.Duration // each further failure doubles it
	longestWait time.Duration
}

var (
	// One name, tried from one source.
	pairLimit = limit{failures: 5, within: 24 * time.Hour, firstWait: 15 * time.Second, longestWait: 15 * time.Minute}
	// One name, tried from all strangers together. pairLimit keeps any one of them from reaching it.
	nameLimit = limit{failures: 50, within: time.Hour, firstWait: time.Minute, longestWait: 15 * time.Minute}
)

// A source that tries many names is never refused for it, since a whole office may share it; its failures get slow.
const (
	noisyAfter = 20 // failures within an hour
	noisyPause = time.Second
)

// source is where attempts come from: a browser that has signed in under that name before, or else an address.
type source struct {
	key   string
	known bool
}

// throttle slows down the guessing of passwords. It treats names alike whether or not they exist.
type throttle struct {
	shared store.Shared
	now    func() time.Time
	// A source has one attempt under way at a time: it can neither outrun its count nor crowd others out of the hasher.
	turns *turns.Keys
}

func newThrottle(shared store.Shared) *throttle {
	return &throttle{shared: shared, now: time.Now, turns: turns.New(1)}
}

// try calls check unless this source must wait before it tries that name again, and counts a failure.
func (t *throttle) try(ctx context.Context, name string, from source, check func() (bool, error)) (bool, error) {
	release, err := t.turns.Take(ctx, from.key)
	if err != nil {
		return false, err
	}
	defer release()

	pair := digest(nameKey(name), from.key)
	limits := map[string]limit{pair: pairLimit}
	if !from.known {
		limits[digest(nameKey(name))] = nameLimit
	}
	if err := t.refuseIfWaiting(ctx, limits); err != nil {
		return false, err
	}
	right, err := check()
	if err != nil {
		return false, err
	}
	if right {
		return true, t.shared.Delete(ctx, "failures:"+pair)
	}
	// Hanging up must not save a guess from being counted.
	return false, t.countFailure(context.WithoutCancel(ctx), from, limits)
}

func (t *throttle) refuseIfWaiting(ctx context.Context, limits map[string]limit) error {
	var longest time.Duration
	for key := range limits {
		value, waiting, err := t.shared.Get(ctx, "wait:"+key)
		if err != nil {
			return err
		}
		if until, _ := strconv.ParseInt(string(value), 10, 64); waiting {
			longest = max(longest, time.UnixMilli(until).Sub(t.now()))
		}
	}
	if longest <= 0 {
		return nil
	}
	wait := fmt.Sprintf("%.0f seconds", max(2, math.Ceil(longest.Seconds())))
	if longest > time.Minute {
		wait = fmt.Sprintf("%.0f minutes", math.Ceil(longest.Minutes()))
	}
	return fault.New(fault.TooMany, "too many wrong passwords; try again in %s", wait)
}

func (t *throttle) countFailure(ctx context.Context, from source, limits map[string]limit) error {
	var errs []error
	for key, limit := range limits {
		failures, err := t.shared.Increment(ctx, "failures:"+key, limit.within)
		if err == nil && failures >= limit.failures {
			wait := min(limit.firstWait<<min(failures-limit.failures, 16), limit.longestWait)
			err = t.shared.Set(ctx, "wait:"+key, strconv.AppendInt(nil, t.now().Add(wait).UnixMilli(), 10), wait)
		}
		errs = append(errs, err)
	}
	failures, err := t.shared.Increment(ctx, "failures from:"+digest(from.key), time.Hour)
	if failures > noisyAfter {
		time.Sleep(noisyPause)
	}
	return errors.Join(append(errs, err)...)
}
