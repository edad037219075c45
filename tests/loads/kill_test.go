// Package loads_test drives a real node: its loads, their API, and export.
package loads_test

import (
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"almanac/services/source"
	"almanac/services/source/sourcetest"
	"almanac/tests/app"
	"almanac/tests/servers"
)

// shop is a node with an incremental extract, a model that checks its key and a SQL dataset that follows it.
type shop struct {
	*testing.T
	node *app.Node
	db   sourcetest.DB
	rows int
}

func newShop(t *testing.T, flags ...string) *shop {
	s := &shop{T: t, node: app.Start(t, flags...), db: sourcetest.New(t, source.Postgres)}
	s.db.Exec(t, "CREATE TABLE orders (id int)",
		"CREATE FUNCTION gate() RETURNS boolean AS 'SELECT pg_advisory_xact_lock_shared(1); SELECT true' LANGUAGE sql")
	s.grow()
	s.node.Apply(map[string]string{
		"Shop.yaml": "kind: connection\nurl: " + s.db.URL,
		"orders.yaml": "kind: dataset\nconnection: Shop\nsql: select id from orders where id % 5000 <> 4000 or gate()\n" +
			"incremental: {column: id, key: [id]}",
		"model.yaml": "kind: model\ntables: {orders: {dataset: orders, key: id}}",
		"copy.yaml":  "kind: dataset\ninputs: {orders: orders}\nsql: from orders",
	})
	return s
}

func (s *shop) grow() {
	s.db.Exec(s, fmt.Sprintf("INSERT INTO orders SELECT generate_series(%d, %d)", s.rows+1, s.rows+5000))
	s.rows += 5000
}

// has reports whether a dataset holds each id up to rows, once.
func (s *shop) has(path string, rows int) bool {
	var result struct{ Rows [][]int }
	s.node.API(app.Admin, "/query", map[string]any{"source": path, "measures": []string{"count()", "count_distinct(id)", "max(id)"}}, &result)
	return fmt.Sprint(result.Rows[0]) == fmt.Sprint([]int{rows, rows, rows})
}

func (s *shop) until(what string, done func() bool) {
	s.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.Fatalf("never: %s\n%s", what, s.node.Log())
		}
	}
}

// hold takes a lock until release is called.
func (s *shop) hold(db *sql.DB, lock string) (release func()) {
	tx, err := db.BeginTx(s.Context(), nil)
	if err == nil {
		_, err = tx.ExecContext(s.Context(), lock)
	}
	if err != nil {
		s.Fatal(err)
	}
	return func() { _ = tx.Rollback() }
}

// closeGate stops any load in the middle of its new rows.
func (s *shop) closeGate() (open func()) {
	return s.hold(s.db.Owner, "SELECT pg_advisory_xact_lock(1)")
}

func (s *shop) untilDatabaseHas(db *sql.DB, activity string) {
	s.Helper()
	s.until(activity, func() (found bool) {
		_ = db.QueryRowContext(s.Context(), "SELECT count(*) > 0 FROM pg_stat_activity WHERE datname = current_database() AND "+activity).Scan(&found)
		return found
	})
}

const (
	blocked = "wait_event_type = 'Lock'"
	fetched = "application_name = 'Almanac' AND state = 'idle'"
)

func (s *shop) refresh() string {
	var run struct{ ID string }
	s.node.API(app.Admin, "/runs", map[string]string{"path": "/orders"}, &run)
	return run.ID
}

func (s *shop) state(id string) string {
	var run struct{ State string }
	s.node.API(app.Admin, "/runs/"+id, nil, &run)
	return run.State
}

func (s *shop) countParts() int {
	parts, _ := os.ReadDir(filepath.Join(s.node.DataDir, "files", "data"))
	return len(parts)
}

// step brings a refresh to some point, and returns its id and what lets it go on.
type step func(s *shop) (id string, release func())

// survives kills the node at a step. Readers must have the old rows, until the same run brings the new ones.
func (s *shop) survives(name string, reach step) {
	before := s.rows
	s.grow()
	id, release := reach(s)
	s.node.Kill()
	release()
	open := s.closeGate()
	s.node.Restart()
	if !s.has("/orders", before) {
		s.Fatalf("killed while %s, the dataset changed", name)
	}
	open()
	s.node.API(app.Admin, "/runs/"+id+"/output", nil, nil)
	if !s.has("/orders", s.rows) || !s.has("/copy", s.rows) {
		s.Fatalf("killed while %s, rows were lost or doubled", name)
	}
}

func TestAKillAtEachStepOfALoadLosesNothing(t *testing.T) {
	s := newShop(t)
	s.survives("queued", func(s *shop) (string, func()) {
		open := s.closeGate()
		return s.refresh(), open
	})
	s.survives("describing", func(s *shop) (string, func()) {
		release, id := s.hold(s.db.Owner, "LOCK orders"), s.refresh()
		s.untilDatabaseHas(s.db.Owner, blocked)
		return id, release
	})
	s.survives("fetching", func(s *shop) (string, func()) {
		open, id := s.closeGate(), s.refresh()
		s.untilDatabaseHas(s.db.Owner, blocked)
		return id, open
	})
	s.survives("writing", func(s *shop) (string, func()) {
		open, id := s.closeGate(), s.refresh()
		s.untilDatabaseHas(s.db.Owner, blocked)
		resume := s.node.PauseEngine("loads")
		open()
		s.untilDatabaseHas(s.db.Owner, fetched)
		return id, resume
	})
	s.survives("checking the model", func(s *shop) (string, func()) {
		parts, resume, id := s.countParts(), s.node.PauseEngine("queries"), s.refresh()
		s.until("a new part", func() bool { return s.countParts() > parts })
		return id, resume
	})

	s.grow()
	id := s.refresh()
	s.until("published", func() bool { return s.state(id) == "succeeded" })
	s.node.Restart()
	if !s.has("/orders", s.rows) {
		t.Fatal("a published load was lost")
	}
	s.until("the SQL dataset follows", func() bool { return s.has("/copy", s.rows) })
}

func TestAKillInThePublishingTransactionLosesNothing(t *testing.T) {
	address := servers.Postgres(t)
	stores, err := sql.Open("pgx", address)
	if err != nil {
		t.Fatal(err)
	}
	defer stores.Close()
	newShop(t, "--database="+address).survives("publishing", func(s *shop) (string, func()) {
		release, id := s.hold(stores, "LOCK dataset_loads IN SHARE MODE"), s.refresh() // written just after the new state
		s.untilDatabaseHas(stores, blocked)
		return id, release
	})
}
