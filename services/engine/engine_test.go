package engine_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"almanac/services/engine"
	"almanac/services/engine/duck"
	"almanac/services/fault"
	"almanac/services/table"
)

const endless = "SELECT count(*) FROM range(1000000000000) t(n) WHERE hash(n) = 1"

func TestMain(m *testing.M) {
	duck.ServeIfChild()
	os.Exit(m.Run())
}

func start(t *testing.T, config engine.Config) *engine.Engine {
	config.SpillDir = filepath.Join(t.TempDir(), "spill")
	e := engine.New(config)
	t.Cleanup(e.Close)
	return e
}

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !done(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting for", what)
		}
	}
}

func kill(t *testing.T, pid int) {
	t.Helper()
	if pid == 0 {
		t.Fatal("no child is running")
	}
	if err := syscall.Kill(pid, syscall.SIGKILL); err != nil {
		t.Fatal(err)
	}
}

func TestValuesArriveInCanonicalForm(t *testing.T) {
	e := start(t, engine.Config{})
	for sql, want := range map[string]string{
		"-0.05::DECIMAL(4,2)":  "-0.05",
		"190.1::DECIMAL(18,2)": "190.10",
		"'-12345678901234567890123456789.012345678'::DECIMAL(38,9)": "-12345678901234567890123456789.012345678",
		"9223372036854775808::HUGEINT":                              "9223372036854775808",
		"-7::HUGEINT":                                               "-7",
		"1e21::DOUBLE":                                              "1e+21",
		"1234567.5::DOUBLE":                                         "1234567.5",
		"true":                                                      "true",
		"''":                                                        "",
		"'twelve bytes'":                                            "twelve bytes",
		"repeat('Łódź', 100)":                                       strings.Repeat("Łódź", 100),
		"NULL":                                                      "null",
		"DATE '1969-12-31'":                                         "1969-12-31",
		"DATE '0987-01-02'":                                         "0987-01-02",
		"TIME '18:00:00.25'":                                        "18:00:00.25",
		"TIMESTAMP '1917-02-06 01:02:03'":                           "1917-02-06T01:02:03",
		"TIMESTAMPTZ '2026-01-31 18:00:00+02'":                      "2026-01-31T16:00:00Z",
	} {
		rows, err := table.Collect(e.Query(t.Context(), "SELECT "+sql))
		if err != nil {
			t.Fatal(sql, err)
		}
		got := rows[0].Values[0].String()
		if rows[0].Values[0].IsNull() {
			got = "null"
		}
		if got != want {
			t.Errorf("%s is %q, want %q", sql, got, want)
		}
	}
}

func TestArgumentsAreBound(t *testing.T) {
	args := []table.Value{table.ValueOf("x' or '1'='1"), table.Null, table.ValueOf("")}
	rows, err := table.Collect(start(t, engine.Config{}).Query(t.Context(), "SELECT $1::VARCHAR, $2::DATE, $3::VARCHAR", args...))
	if err != nil || !slices.Equal(rows[0].Values, args) {
		t.Fatalf("got %v, %v", rows, err)
	}
}

func TestAnErrorAfterManyRowsIsNotLost(t *testing.T) {
	rows := start(t, engine.Config{}).Query(t.Context(), "SELECT if(n = 900000, 'x', '1')::INT FROM range(1000000) t(n)")
	if _, err := table.Collect(rows); !fault.Is(err, fault.Invalid) {
		t.Fatalf("got %v", err)
	}
}

func TestOnlyTheGivenFoldersAreOpen(t *testing.T) {
	allowed, other := t.TempDir(), t.TempDir()
	e := start(t, engine.Config{Dirs: []string{allowed}})
	write := func(dir string) error {
		return e.Exec(t.Context(), "COPY (SELECT 1) TO "+engine.QuoteText(filepath.Join(dir, "a.parquet")))
	}
	if err := write(allowed); err != nil {
		t.Fatal(err)
	}
	if write(other) == nil || e.Exec(t.Context(), "SET enable_external_access = true") == nil {
		t.Fatal("the engine left its folders")
	}
}

func TestCancelStopsTheWorkAndKeepsTheChild(t *testing.T) {
	e := start(t, engine.Config{Threads: 1})
	ctx, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
	defer cancel()
	if err := e.Exec(ctx, endless); !errors.Is(err, context.DeadlineExceeded) {
		t.Fatalf("got %v", err)
	}
	pid := e.PID()
	eventually(t, "the statement to end", func() bool {
		rows, err := table.Collect(e.Query(t.Context(), "SELECT count FROM duckdb_connection_count()"))
		if err != nil {
			t.Fatal(err)
		}
		return rows[0].Values[0].String() == "1"
	})
	if e.PID() != pid {
		t.Fatal("the child was replaced")
	}
}

func TestAKilledQueryIsRetriedOnceThenFailsClearly(t *testing.T) {
	e := start(t, engine.Config{Threads: 1})
	failed := make(chan error)
	go func() { failed <- e.Exec(t.Context(), endless) }()
	last := 0
	for range 2 {
		eventually(t, "a new child", func() bool { pid := e.PID(); return pid != 0 && pid != last })
		last = e.PID()
		kill(t, last)
	}
	if err := <-failed; !fault.Is(err, fault.Unavailable) {
		t.Fatalf("got %v", err)
	}
	if err := e.Exec(t.Context(), "SELECT 1"); err != nil {
		t.Fatal(err)
	}
}

func TestRowsAreNeverRepeatedByARetry(t *testing.T) {
	e := start(t, engine.Config{})
	var last error
	firsts := 0
	for row, err := range e.Query(t.Context(), "SELECT * FROM range(100000000)") {
		if last = err; err == nil && row.Values[0].String() == "0" {
			firsts++
			kill(t, e.PID())
		}
	}
	if firsts != 1 || !fault.Is(last, fault.Unavailable) {
		t.Fatalf("the first row came %d times, then %v", firsts, last)
	}
}

func TestADeadChildIsReplacedUnasked(t *testing.T) {
	e := start(t, engine.Config{})
	if err := e.Exec(t.Context(), "SELECT 1"); err != nil {
		t.Fatal(err)
	}
	first := e.PID()
	kill(t, first)
	eventually(t, "a new child", func() bool { pid := e.PID(); return pid != 0 && pid != first })
}

func TestAnIdleChildExitsAndComesBack(t *testing.T) {
	e := start(t, engine.Config{IdleExit: time.Millisecond})
	for range 2 {
		if err := e.Exec(t.Context(), "SELECT 1"); err != nil {
			t.Fatal(err)
		}
		eventually(t, "the child to exit", func() bool { return e.PID() == 0 })
	}
}
