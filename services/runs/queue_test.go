package runs_test

import (
	"context"
	"strings"
	"sync"
	"testing"
	"time"

	"almanac/services/actor"
	"almanac/services/content"
	"almanac/services/fault"
	"almanac/services/identity"
	"almanac/services/runs"
	"almanac/services/store"
	"almanac/services/store/storetest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// node runs folders, which are the one kind of object that needs no other package.
type node struct {
	*runs.Queue
	*testing.T
	stores  storetest.Stores
	library *content.Library
}

type task func(context.Context, runs.Attempt) error

func (t task) Run(ctx context.Context, a runs.Attempt) error { return t(ctx, a) }
func (task) CheckParams(map[string][]string) error           { return nil }

func startNode(t *testing.T, s storetest.Stores, task task) node {
	n := node{T: t, stores: s, library: content.New(s.DB, s.Files)}
	n.Queue = must(runs.NewQueue(must(runs.New(t.Context(), s.DB, "one", 4)), n.library, identity.New(s.DB, s.Shared), 2))
	n.Register(content.Folder, task)
	must(0, n.Start(t.Context()))
	t.Cleanup(n.Close)
	return n
}

func (n node) folder(who actor.Actor) content.Object {
	home := must(n.library.Personal(n.Context(), who))
	return must(n.library.Save(n.Context(), who, content.Change{ParentID: home.ID, Name: store.NewID(), Kind: content.Folder}))
}

func (n node) ask(object content.Object) string {
	return must(n.Ask(n.Context(), actor.System, object, nil)).ID
}

func (n node) ends(id string, state runs.State) runs.Run {
	n.Helper()
	run := must(n.Await(n.Context(), actor.System, id))
	if run.State != state {
		n.Fatalf("got %+v, want %s", run, state)
	}
	return run
}

func TestOnlyErrorsThatMayPassAreRetried(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s storetest.Stores) {
		n := startNode(t, s, func(ctx context.Context, a runs.Attempt) error {
			if a.Params != nil {
				return fault.New(fault.Invalid, "no such table")
			} else if a.Attempts == 1 {
				return fault.New(fault.Unavailable, "no answer")
			}
			runs.Advance(ctx, 7)
			return a.Succeed(ctx, s.DB, "done")
		})
		object := n.folder(actor.System)
		if run := n.ends(n.ask(object), runs.Succeeded); run.Attempts != 2 || run.Rows != 7 || run.Error != "" {
			t.Errorf("got %+v", run)
		}
		if run := n.ends(must(n.Ask(t.Context(), actor.System, object, map[string][]string{"wrong": nil})).ID, runs.Failed); run.Attempts != 1 || run.Error != "no such table" {
			t.Errorf("got %+v", run)
		}
		object.Right = content.View
		if history := must(n.History(t.Context(), object, 10)); len(history) != 2 || history[0].State != runs.Failed || history[0].Error != "" {
			t.Errorf("a viewer got %+v", history)
		}
		if _, err := n.Ask(t.Context(), analyst, object, nil); !fault.Is(err, fault.Forbidden) {
			t.Error("a viewer may run it:", err)
		}
	})
}

func TestAStaleAttemptCannotSucceed(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s storetest.Stores) {
		begun, woken, outcome := make(chan bool), make(chan bool), make(chan error, 1)
		paused := startNode(t, s, func(ctx context.Context, a runs.Attempt) error {
			begun <- true
			<-woken
			outcome <- a.Succeed(context.WithoutCancel(ctx), s.DB, "stale")
			return nil
		})
		id := paused.ask(paused.folder(actor.System))
		<-begun
		closed := make(chan bool)
		go func() { paused.Close(); close(closed) }() // it takes no more work, and its attempt goes on
		next := startNode(t, s, func(ctx context.Context, a runs.Attempt) error {
			close(woken)
			<-closed
			return a.Succeed(ctx, s.DB, "fresh")
		})
		if run := next.ends(id, runs.Succeeded); run.Note != "fresh" || <-outcome == nil {
			t.Errorf("got %+v", run)
		}
	})
}

func TestAShutdownCostsARunNoAttempt(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s storetest.Stores) {
		begun := make(chan bool)
		before := startNode(t, s, func(ctx context.Context, _ runs.Attempt) error {
			close(begun)
			<-ctx.Done()
			return ctx.Err()
		})
		id := before.ask(before.folder(actor.System))
		<-begun
		before.Close()
		after := startNode(t, s, func(context.Context, runs.Attempt) error { return nil })
		if run := after.ends(id, runs.Succeeded); run.Attempts != 1 {
			t.Errorf("got %+v", run)
		}
	})
}

func TestRunsOfOneObjectTakeTurnsAndCanBeCancelled(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s storetest.Stores) {
		begun, stopped := make(chan string, 2), make(chan bool, 2)
		n := startNode(t, s, func(ctx context.Context, a runs.Attempt) error {
			if a.Params != nil {
				return nil
			}
			begun <- a.ID
			<-ctx.Done()
			stopped <- true
			return ctx.Err()
		})
		object := n.folder(actor.System)
		first := n.ask(object)
		<-begun
		second := n.ask(object)
		if again := n.ask(object); again != second {
			t.Error("the same request waits twice")
		}
		n.ends(must(n.Ask(t.Context(), actor.System, n.folder(actor.System), map[string][]string{"behind them": nil})).ID, runs.Succeeded)
		if len(begun) > 0 {
			t.Error("two runs of one object overlap")
		}
		must(0, n.CancelAll(t.Context(), actor.System, object))
		<-stopped
		n.ends(first, runs.Cancelled)
		n.ends(second, runs.Cancelled)
	})
}

func TestAMissedScheduleFiresOnceWithItsSaversPresentRights(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s storetest.Stores) {
		ctx, people := t.Context(), identity.New(s.DB, s.Shared)
		saver := must(people.CreateUser(ctx, actor.System, identity.NewUser{Name: "saver"}))
		actors := make(chan actor.Actor, 10)
		task := func(_ context.Context, a runs.Attempt) error { actors <- a.Actor; return nil }
		before := startNode(t, s, task)
		object := before.folder(saver.Actor())
		must(0, s.DB.Tx(ctx, func(tx *store.Tx) error {
			return before.SetSchedule(ctx, tx, object.ID, &runs.Schedule{Cron: "0 6 1 1 *"})
		}))
		before.Close()

		n, later := startNode(t, s, task), time.Now().AddDate(3, 0, 0)
		must(0, people.Join(ctx, actor.System, saver.ID, actor.Administrators))
		var ticks sync.WaitGroup
		for range 4 {
			ticks.Go(func() { must(0, n.Tick(ctx, later)) })
		}
		ticks.Wait()
		if who := <-actors; who.ID != saver.ID || !who.IsAdmin() {
			t.Errorf("it ran as %+v", who)
		}
		must(0, n.Tick(ctx, later))
		if history := must(n.History(ctx, object, 10)); len(history) != 1 || history[0].Cause != runs.Scheduled {
			t.Fatalf("got %+v", history)
		}
		must(people.CreateUser(ctx, actor.System, identity.NewUser{Name: "other", Groups: []string{actor.Administrators}}))
		must(0, people.SetDisabled(ctx, actor.System, saver.ID, true))
		if run := n.ends(n.ask(object), runs.Failed); !strings.Contains(run.Error, "rights of saver") {
			t.Error(run.Error)
		}
	})
}
