package identity

import (
	"fmt"
	"net/netip"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"almanac/services/fault"
)

// stopClock makes waits pass only when the returned function says so.
func (f fixture) stopClock() (advance func(time.Duration)) {
	now := time.Now().Truncate(time.Second)
	f.throttle.now = func() time.Time { return now }
	return func(by time.Duration) { now = now.Add(by) }
}

// guess is an attempt without the cost of a hash.
func (f fixture) guess(name string, from source, right bool) error {
	return errOf(f.throttle.try(f.t.Context(), name, from, func() (bool, error) { return right, nil }))
}

func TestWaitsGrowAndEnd(t *testing.T) {
	each(t, func(t *testing.T, f fixture) {
		advance, from := f.stopClock(), source{key: "office"}
		for range 4 {
			f.ok(f.guess("analyst", from, false))
		}
		for _, wait := range []string{"15 seconds", "30 seconds", "60 seconds", "2 minutes", "4 minutes", "8 minutes", "15 minutes", "15 minutes"} {
			f.ok(f.guess("analyst", from, false))
			if err := f.guess("Analyst", from, true); fault.Message(err) != "too many wrong passwords; try again in "+wait {
				t.Errorf("got %v, want a wait of %s", err, wait)
			}
			advance(pairLimit.longestWait)
		}
		f.ok(f.guess("analyst", from, true))
		f.ok(f.guess("analyst", from, false))
		f.ok(f.guess("analyst", from, true))
	})
}

func TestOneAddressLocksNobodyElseOut(t *testing.T) {
	each(t, func(t *testing.T, f fixture) {
		f.stopClock()
		f.add(NewUser{Name: "analyst", Password: password})
		f.add(NewUser{Name: "reader", Password: password})
		f.ok(f.RememberBrowser(t.Context(), f.mustSignIn("analyst", password), "laptop"))
		f.ok(f.RememberBrowser(t.Context(), f.mustSignIn("reader", password), "reader's laptop"))
		try := func(name, password, address, browser string) error {
			return errOf(f.SignIn(t.Context(), Attempt{name, password, netip.MustParseAddr(address), browser}))
		}
		for _, name := range []string{"analyst", "nobody"} {
			for i := range pairLimit.failures {
				f.refused(fault.Invalid, try(name, "wrong", fmt.Sprint("2001:db8::", i+1), ""))
			}
			f.refused(fault.TooMany, try(name, password, "2001:db8::99", "reader's laptop"))
		}
		f.ok(try("reader", password, "2001:db8::1", ""))
		f.ok(try("analyst", password, "2001:db8:1::1", ""))
		f.ok(try("analyst", password, "2001:db8::1", "laptop"))
	})
}

func TestManyAddressesShareALimitThatSparesKnownBrowsers(t *testing.T) {
	each(t, func(_ *testing.T, f fixture) {
		f.stopClock()
		for i := range nameLimit.failures {
			f.ok(f.guess("analyst", source{key: fmt.Sprint(i)}, false))
		}
		f.refused(fault.TooMany, f.guess("analyst", source{key: "another"}, true))
		f.ok(f.guess("analyst", source{key: "laptop", known: true}, true))
		f.ok(f.guess("reader", source{key: "another"}, true))
	})
}

func TestGuessingInParallelGainsNothing(t *testing.T) {
	each(t, func(t *testing.T, f fixture) {
		f.stopClock()
		var checked atomic.Int64
		var guesses sync.WaitGroup
		for range 30 {
			guesses.Go(func() {
				if f.guess("analyst", source{key: "office"}, false) == nil {
					checked.Add(1)
				}
			})
		}
		guesses.Wait()
		if checked.Load() != pairLimit.failures {
			t.Errorf("%d guesses were checked", checked.Load())
		}
	})
}
