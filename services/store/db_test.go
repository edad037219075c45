package store_test

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"almanac/services/fault"
	"almanac/services/store"
	"almanac/services/store/storetest"
	"almanac/tests/servers"
)

const createNotes = "CREATE TABLE notes (id TEXT NOT NULL PRIMARY KEY, n BIGINT NOT NULL UNIQUE)"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func insert(t *testing.T, q store.Querier, id string, n int) error {
	t.Helper()
	_, err := q.Exec(t.Context(), "INSERT INTO notes (id, n) VALUES (?, ?)", id, n)
	return err
}

func TestStatementsAndTransactions(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s storetest.Stores) {
		ctx := t.Context()
		_, err := s.DB.Exec(ctx, createNotes)
		must(t, err)
		must(t, insert(t, s.DB, "a", 1))
		if !store.IsDuplicate(insert(t, s.DB, "a", 2)) || !store.IsDuplicate(insert(t, s.DB, "b", 1)) {
			t.Error("a repeated key is not reported as a duplicate")
		}
		for _, text := range []string{"nul\x00", "\xff"} {
			if err := insert(t, s.DB, text, 9); !fault.Is(err, fault.Invalid) {
				t.Errorf("%q: got %v", text, err)
			}
		}
		undo := errors.New("undo")
		if err := s.DB.Tx(ctx, func(tx *store.Tx) error { return errors.Join(insert(t, tx, "c", 3), undo) }); !errors.Is(err, undo) {
			t.Fatal(err)
		}
		var n int
		if err := s.DB.Get(ctx, &n, "SELECT n FROM notes WHERE id = ?", "c"); !store.IsNoRows(err) {
			t.Errorf("a failed transaction left its row: %v", err)
		}

		var writers errgroup.Group
		for range 40 {
			writers.Go(func() error {
				return s.DB.Tx(ctx, func(tx *store.Tx) error {
					var ids []string
					if err := tx.Select(ctx, &ids, "SELECT id FROM notes"); err != nil {
						return err
					}
					_, err := tx.Exec(ctx, "UPDATE notes SET n = n + 1 WHERE id = ?", ids[0])
					return err
				})
			})
		}
		must(t, writers.Wait())
		must(t, s.DB.Get(ctx, &n, "SELECT n FROM notes WHERE id = ?", "a"))
		if n != 41 {
			t.Errorf("40 increments of 1 gave %d", n)
		}
	})
}

func TestOpen(t *testing.T) {
	for name, address := range map[string]func(testing.TB) string{"sqlite": func(testing.TB) string { return "" }, "postgres": servers.Postgres} {
		t.Run(name, func(t *testing.T) {
			dir, url := filepath.Join(t.TempDir(), "odd ?#% folder"), address(t)
			var openers errgroup.Group
			for range 6 {
				openers.Go(func() error {
					db, err := store.Open(t.Context(), dir, url)
					if err != nil {
						return err
					}
					return db.Close()
				})
			}
			must(t, openers.Wait())

			db, err := store.Open(t.Context(), dir, url)
			must(t, err)
			_, err = db.Exec(t.Context(), "INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, TRUE)")
			must(t, errors.Join(err, db.Close()))
			if _, err := store.Open(t.Context(), dir, url); err == nil || !strings.Contains(err.Error(), "newer Almanac") {
				t.Errorf("opening a newer schema: %v", err)
			}
		})
	}
}

func TestBadAddressesKeepTheirPasswordsSecret(t *testing.T) {
	_, dbErr := store.Open(t.Context(), "", "postgres://user:hush hush@127.0.0.1:port/x")
	_, redisErr := store.OpenShared(t.Context(), nil, "redis://user:hush hush@127.0.0.1:port")
	for _, err := range []error{dbErr, redisErr} {
		if !fault.Is(err, fault.Invalid) || strings.Contains(err.Error(), "hush") {
			t.Errorf("got %v", err)
		}
	}
}

func TestAcknowledgedWritesSurviveKill(t *testing.T) {
	const dirVariable = "STORE_TEST_WRITE_TO"
	if dir := os.Getenv(dirVariable); dir != "" {
		db, err := store.Open(t.Context(), dir, "")
		must(t, err)
		_, err = db.Exec(t.Context(), createNotes)
		must(t, err)
		for n := 1; ; n++ {
			must(t, insert(t, db, strconv.Itoa(n), n))
			fmt.Println(n)
		}
	}
	dir := t.TempDir()
	writer := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	writer.Env = append(os.Environ(), dirVariable+"="+dir)
	output, err := writer.StdoutPipe()
	must(t, errors.Join(err, writer.Start()))
	acknowledged := 0
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if acknowledged++; acknowledged == 25 {
			must(t, writer.Process.Kill())
		}
	}
	_ = writer.Wait()

	db, err := store.Open(t.Context(), dir, "")
	must(t, err)
	var stored int
	must(t, errors.Join(db.Get(t.Context(), &stored, "SELECT count(*) FROM notes"), db.Close()))
	if acknowledged < 25 || stored < acknowledged {
		t.Errorf("%d writes acknowledged, %d stored", acknowledged, stored)
	}
}
