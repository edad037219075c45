// Package storetest gives tests empty stores, which are closed when the test ends.
package storetest

import (
	"path/filepath"
	"testing"

	"almanac/services/store"
	"almanac/tests/servers"
)

// Stores is everything that an installation keeps.
type Stores struct {
	DB     *store.DB
	Shared store.Shared
	Files  *store.Files
}

// Each runs test twice: on SQLite alone, and on real PostgreSQL and Redis servers.
func Each(t *testing.T, test func(t *testing.T, s Stores)) {
	t.Helper()
	t.Run("sqlite", func(t *testing.T) { test(t, Local(t)) })
	t.Run("postgres", func(t *testing.T) { test(t, Cluster(t)) })
}

// Local returns the default stores: SQLite, with shared state in it.
func Local(t testing.TB) Stores {
	t.Helper()
	return open(t, "", "")
}

// Cluster returns stores on PostgreSQL and Redis.
func Cluster(t testing.TB) Stores {
	t.Helper()
	return open(t, servers.Postgres(t), servers.Redis(t))
}

func open(t testing.TB, databaseURL, redisURL string) Stores {
	t.Helper()
	dir := t.TempDir()
	db, err := store.Open(t.Context(), dir, databaseURL)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	shared, err := store.OpenShared(t.Context(), db, redisURL)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = shared.Close() })
	files, err := store.OpenFiles(filepath.Join(dir, "storage"))
	if err != nil {
		t.Fatal(err)
	}
	return Stores{DB: db, Shared: shared, Files: files}
}
