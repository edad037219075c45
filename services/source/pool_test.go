package source_test

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"iter"
	"sync"
	"testing"
	"time"

	"almanac/services/actor"
	"almanac/services/content"
	"almanac/services/fault"
	"almanac/services/source"
	"almanac/services/source/sourcetest"
)

// pooled is a connection to PostgreSQL on which the groups A, B and C each have a user.
type pooled struct {
	*testing.T
	service    *source.Service
	connection content.Object
}

func newPooled(t *testing.T, most int, wait time.Duration) pooled {
	db := sourcetest.New(t, source.Postgres)
	document := source.Document{URL: db.URL, MaxConnections: most, IdleSeconds: 600}
	for _, group := range []string{"A", "B", "C"} {
		user := group + rand.Text()
		db.Exec(t, `CREATE ROLE "`+user+`" LOGIN`)
		document.Credentials = append(document.Credentials, source.Login{Group: group, User: user})
	}
	service := sourcetest.Service(t, source.Config{PoolWait: wait})
	return pooled{t, service, sourcetest.Connection(t, service, document)}
}

func (p pooled) as(group string) *source.Database {
	return must(p.service.Open(p.Context(), actor.Actor{Groups: []string{group}}, p.connection))(p)
}

// session returns the first letter of the user that a query runs as, and the server's process.
func (p pooled) session(group string) string {
	return must(ask(p, p.as(group), "SELECT left(current_user, 1) || pg_backend_pid()"))(p)
}

func (p pooled) figures() source.PoolFigures { return p.service.Pool(p.connection.ID) }

// hold keeps a session busy until release.
func (p pooled) hold(group string) (release func()) {
	next, stop := iter.Pull2(p.as(group).Query(p.Context(), "SELECT 1", nil, oneText))
	_, err, _ := next()
	equal(p, err, nil)
	return func() {
		_, _, _ = next() // to the end, so that the session is kept
		stop()
	}
}

func TestSessionsAreReusedForTheSameCredentialsAndTheOldestMakesWay(t *testing.T) {
	p := newPooled(t, 2, time.Minute)
	a, b := p.session("A"), p.session("b")
	equal(t, a[:1]+b[:1], "AB")
	equal(t, p.session("A"), a) // which leaves B's as the oldest
	equal(t, p.session("C")[:1], "C")
	equal(t, p.session("A"), a)
	equal(t, p.session("B") == b, false)
	equal(t, p.figures(), source.PoolFigures{Idle: 2, Queries: 6, Opened: 4})
}

func TestIdleSessionsAreClosedAfterTheirTimeout(t *testing.T) {
	p := newPooled(t, 2, time.Minute)
	a := p.session("A")
	p.service.CloseIdle(time.Now().Add(5 * time.Minute))
	equal(t, p.figures().Idle, 1)
	p.service.CloseIdle(time.Now().Add(11 * time.Minute))
	equal(t, p.figures().Idle, 0)
	eventually(t, "the server sees it close", func() bool {
		return must(ask(t, p.as("B"), "SELECT count(*) FROM pg_stat_activity WHERE pid = "+a[1:]))(t) == "0"
	})
}

func TestARequestWaitsForABusyPool(t *testing.T) {
	p := newPooled(t, 1, time.Minute)
	release := p.hold("A")
	ctx, cancel := context.WithCancel(t.Context())
	answers := make(chan error)
	for _, ctx := range []context.Context{ctx, t.Context()} {
		db := p.as("B")
		go func() {
			_, err := show(db.Query(ctx, "SELECT 1", nil, oneText))
			answers <- err
		}()
	}
	eventually(t, "both wait", func() bool { return p.figures().Waiting == 2 })
	cancel()
	equal(t, errors.Is(<-answers, context.Canceled), true)
	release()
	equal(t, <-answers, nil)
	equal(t, p.figures(), source.PoolFigures{Idle: 1, Queries: 2, Opened: 2})
}

func TestAPoolThatStaysBusySaysSo(t *testing.T) {
	p := newPooled(t, 1, time.Millisecond)
	defer p.hold("A")()
	_, err := ask(t, p.as("A"), "SELECT 1")
	refused(t, err, fault.Unavailable, `every connection to "Shop" is busy`)
	equal(t, p.figures(), source.PoolFigures{Busy: 1, Queries: 1, Opened: 1, Refused: 1})
}

func TestAPoolKeepsToItsMaximumUnderLoad(t *testing.T) {
	p := newPooled(t, 3, time.Minute)
	var all sync.WaitGroup
	for i := range 12 {
		group := string(rune('A' + i%3))
		db := p.as(group)
		all.Go(func() {
			for range 10 {
				user, err := ask(t, db, "SELECT left(current_user, 1)")
				if f := p.figures(); err != nil || user != group || f.Busy > 3 || f.Idle > 3 {
					t.Errorf("%s got %q, %v with %+v", group, user, err, f)
				}
			}
		})
	}
	all.Wait()
	equal(t, p.figures().Busy, 0)
}

func TestASessionThatTheServerDroppedIsReplaced(t *testing.T) {
	for product, sql := range map[source.Product][2]string{
		source.Postgres: {"SELECT pg_backend_pid()", "SELECT pg_terminate_backend(%s, 30000)"},
		source.MariaDB:  {"SELECT connection_id()", "KILL %s"},
	} {
		db := sourcetest.New(t, product)
		first := must(ask(t, db.Database, sql[0]))(t)
		_, err := ask(t, db.Database, "SELECT nothing")
		refused(t, err, fault.Invalid, "nothing")
		equal(t, must(ask(t, db.Database, sql[0]))(t), first) // a refusal costs no session
		db.Exec(t, fmt.Sprintf(sql[1], first))
		equal(t, must(ask(t, db.Database, sql[0]))(t) == first, false)
	}
}
