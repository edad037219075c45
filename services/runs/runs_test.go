package runs_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"almanac/services/actor"
	"almanac/services/fault"
	"almanac/services/runs"
	"almanac/services/store/storetest"
)

var analyst = actor.Actor{ID: "analyst"}

type fixture struct {
	*testing.T
	*runs.Service
}

func open(t *testing.T, s storetest.Stores, node string) fixture {
	service, err := runs.New(t.Context(), s.DB, node, 4)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(service.Close)
	return fixture{t, service}
}

func (f fixture) start(work runs.Work) string {
	f.Helper()
	run, err := f.Start(f.Context(), analyst, "object", "{}", work)
	if err != nil {
		f.Fatal(err)
	}
	return run.ID
}

func (f fixture) reaches(id string, state runs.State) runs.Run {
	f.Helper()
	run, err := f.Wait(f.Context(), analyst, id, time.Minute, func(run runs.Run) bool { return run.Early != nil })
	if err != nil || run.State != state {
		f.Fatalf("got %+v, %v; want %s", run, err, state)
	}
	return run
}

func endless(ctx context.Context, show func(any)) error {
	show("first page")
	<-ctx.Done()
	return ctx.Err()
}

func TestHowRunsEnd(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s storetest.Stores) {
		f := open(t, s, "one")
		f.reaches(f.start(nil), runs.Succeeded)
		f.reaches(f.start(func(context.Context, func(any)) error { return nil }), runs.Succeeded)
		for want, work := range map[string]runs.Work{
			"too big":      func(context.Context, func(any)) error { return fault.New(fault.Invalid, "too big") },
			"its log":      func(context.Context, func(any)) error { return errors.New("a secret path") },
			"on the serve": func(context.Context, func(any)) error { panic("a secret path") },
		} {
			if run := f.reaches(f.start(work), runs.Failed); !strings.Contains(run.Error, want) || strings.Contains(run.Error, "secret") {
				t.Errorf("got %q, want %q", run.Error, want)
			}
		}
	})
}

func TestQueueAndCancel(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s storetest.Stores) {
		f := open(t, s, "one")
		first := f.start(endless)
		f.reaches(first, runs.Running)
		second := f.start(endless)
		if run, _ := f.Get(t.Context(), analyst, second); run.State != runs.Queued {
			t.Fatal("the second run is", run.State)
		}
		if _, err := f.Cancel(t.Context(), actor.System, first); !fault.Is(err, fault.NotFound) {
			t.Fatal("somebody else's run was found:", err)
		}
		if run, err := f.Cancel(t.Context(), analyst, first); err != nil || run.State != runs.Cancelled || run.Early != nil {
			t.Fatalf("got %+v, %v", run, err)
		}
		f.reaches(second, runs.Running)
		f.Close()
		if run := f.reaches(second, runs.Failed); !strings.Contains(run.Error, "server stopped") {
			t.Fatal(run.Error)
		}
	})
}

func TestARestartFailsUnfinishedRunsWhateverTheNodeWasCalled(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s storetest.Stores) {
		id := open(t, s, "one").start(endless)
		open(t, s, "two").reaches(id, runs.Failed)
	})
}

func TestOneUserCannotTakeEveryPlace(t *testing.T) {
	f := open(t, storetest.Local(t), "one")
	for range 8 {
		f.start(endless)
	}
	other := actor.Actor{ID: "other"}
	run, err := f.Start(t.Context(), other, "object", "{}", func(context.Context, func(any)) error { return nil })
	if err == nil {
		run, err = f.Wait(t.Context(), other, run.ID, time.Minute, nil)
	}
	if err != nil || run.State != runs.Succeeded {
		t.Fatalf("got %+v, %v", run, err)
	}
}

func TestOneUserCannotQueueWithoutEnd(t *testing.T) {
	f := open(t, storetest.Local(t), "one")
	for range runs.MaxPerUser {
		f.start(endless)
	}
	if _, err := f.Start(t.Context(), analyst, "object", "{}", endless); !fault.Is(err, fault.TooMany) {
		t.Fatal(err)
	}
}
