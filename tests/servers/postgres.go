package servers

import (
	"context"
	"crypto/rand"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
)

var postgres server

// Postgres returns the address of a new, empty PostgreSQL database.
func Postgres(t testing.TB) string {
	t.Helper()
	initdb := Program(t, "initdb")
	postgres.ensure(t, func() error { return startPostgres(initdb) })
	name := "test_" + strings.ToLower(rand.Text())
	if err := administer("CREATE DATABASE " + name + " STRATEGY file_copy"); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := administer("DROP DATABASE " + name + " WITH (FORCE)"); err != nil {
			t.Error(err)
		}
	})
	return postgresURL(name)
}

func startPostgres(initdb string) error {
	initdb, err := filepath.EvalSymlinks(initdb)
	if err != nil {
		return err
	}
	if err := postgres.dropRoot(); err != nil { // PostgreSQL refuses root
		return err
	}
	output, err := postgres.command(initdb, "-D", "data", "-U", "almanac", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync").
		CombinedOutput()
	if err != nil {
		return fmt.Errorf("initdb: %w\n%s", err, output)
	}
	return postgres.run(func() error { return administer("SELECT 1") }, "QUIT",
		filepath.Join(filepath.Dir(initdb), "postgres"), "-D", "data", "-h", "127.0.0.1", "-p", postgres.port, "-k", "",
		"-c", "fsync=off", "-c", "full_page_writes=off", "-c", "shared_buffers=32MB", "-c", "max_connections=200")
}

func postgresURL(database string) string {
	return "postgres://almanac@127.0.0.1:" + postgres.port + "/" + database + "?sslmode=disable"
}

func administer(statement string) error {
	ctx := context.Background() // a test's own context has ended by the time it cleans up
	conn, err := pgx.Connect(ctx, postgresURL("postgres"))
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close(ctx) }()
	_, err = conn.Exec(ctx, statement)
	return err
}
