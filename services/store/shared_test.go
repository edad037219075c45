package store_test

import (
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"almanac/services/store/storetest"
)

func TestSharedState(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s storetest.Stores) {
		ctx := t.Context()
		expect := func(key, want string, present bool) {
			t.Helper()
			if got, ok, err := s.Shared.Get(ctx, key); err != nil || ok != present || string(got) != want {
				t.Errorf("%s: got %q, %v, %v; want %q, %v", key, got, ok, err, want, present)
			}
		}
		expect("key", "", false)
		for _, value := range []string{"\x00\xff binary", "007", ""} {
			must(t, s.Shared.Set(ctx, "key", []byte(value), time.Hour))
			expect("key", value, true)
		}
		must(t, s.Shared.Delete(ctx, "key"))
		expect("key", "", false)

		var counters errgroup.Group
		for range 20 {
			counters.Go(func() error {
				_, err := s.Shared.Increment(ctx, "count", time.Hour)
				return err
			})
		}
		must(t, counters.Wait())
		expect("count", "20", true)

		must(t, s.Shared.Set(ctx, "lasting", []byte("x"), 0))
		must(t, s.Shared.Set(ctx, "brief", []byte("x"), time.Millisecond))
		_, err := s.Shared.Increment(ctx, "brief count", time.Millisecond)
		must(t, err)
		time.Sleep(10 * time.Millisecond) // can only overshoot
		expect("brief", "", false)
		expect("lasting", "x", true)
		if count, err := s.Shared.Increment(ctx, "brief count", time.Hour); count != 1 || err != nil {
			t.Errorf("an expired counter went on: %d, %v", count, err)
		}
	})
}
