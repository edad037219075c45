// Package sourcetest gives tests new, empty databases on real servers.
package sourcetest

import (
	"crypto/rand"
	"database/sql"
	"path/filepath"
	"strings"
	"testing"

	_ "github.com/jackc/pgx/v5/stdlib" // registers the driver

	"almanac/services/actor"
	"almanac/services/content"
	"almanac/services/source"
	"almanac/tests/servers"
)

// DB is a database as Almanac reads it, with a way to write to it too.
type DB struct {
	*source.Database
	// URL is what a connection to it would have.
	URL string
	// Owner may do anything. Its parameters are $1, $2… in PostgreSQL and ? in the others.
	Owner *sql.DB
}

// Live returns the products that can be asked live and that this run starts: Trino only under `make test-all`.
func Live() []source.Product {
	if servers.All() {
		return []source.Product{source.Postgres, source.MariaDB, source.Trino}
	}
	return []source.Product{source.Postgres, source.MariaDB}
}

// Each runs a subtest for each of Live, and for each product in more.
func Each(t *testing.T, test func(t *testing.T, db DB), more ...source.Product) {
	for _, product := range append(Live(), more...) {
		t.Run(string(product), func(t *testing.T) { test(t, New(t, product)) })
	}
}

// New returns an empty database of PostgreSQL, MariaDB, Trino or SQLite.
func New(t testing.TB, product source.Product) DB {
	t.Helper()
	var db DB
	var driver, dsn string
	switch product {
	case source.Postgres:
		db.URL = servers.Postgres(t)
		driver, dsn = "pgx", db.URL
	case source.MariaDB:
		db.URL = servers.MariaDB(t)
		a := address(t, db.URL)
		driver, dsn = "mysql", a.User+"@tcp("+a.Host+":"+a.Port+")/"+a.Database+"?multiStatements=true&sql_mode=''&time_zone='%2B00:00'"
	case source.Trino:
		db.URL = servers.Trino(t)
		a := address(t, db.URL)
		catalog, schema, _ := strings.Cut(a.Database, "/")
		driver, dsn = "trino", "http://"+a.User+"@"+a.Host+":"+a.Port+"?explicitPrepare=false&timezone=UTC&catalog="+catalog+"&schema="+schema
	default:
		driver, dsn = "sqlite", filepath.Join(t.TempDir(), "test.db")
		db.URL = "sqlite://" + dsn
	}
	var err error
	if db.Owner, err = sql.Open(driver, dsn); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Owner.Close() })
	db.Exec(t, "SELECT 1") // makes SQLite's file
	db.Database = db.With(t, source.Document{})
	return db
}

func address(t testing.TB, url string) source.Address {
	t.Helper()
	a, _, err := source.ParseAddress(url)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

// Exec runs statements as the database's owner.
func (db DB) Exec(t testing.TB, statements ...string) {
	t.Helper()
	for _, statement := range statements {
		if _, err := db.Owner.ExecContext(t.Context(), statement); err != nil {
			t.Fatalf("%.300s: %v", statement, err)
		}
	}
}

// With opens the database again, with a pool of its own and the document's limits.
func (db DB) With(t testing.TB, document source.Document) *source.Database {
	t.Helper()
	document.URL = db.URL
	service := Service(t, source.Config{SQLiteFolders: []string{filepath.Dir(address(t, db.URL).Database)}})
	opened, err := service.Open(t.Context(), actor.System, Connection(t, service, document))
	if err != nil {
		t.Fatal(err)
	}
	return opened
}

// Service returns a service that is closed with the test.
func Service(t testing.TB, config source.Config) *source.Service {
	if config.SecretKey == nil {
		config.SecretKey = []byte(rand.Text())
	}
	service := source.New(config)
	t.Cleanup(service.Close)
	return service
}

// Connection returns the object that saving the document as "Shop" would give.
func Connection(t testing.TB, service *source.Service, document source.Document) content.Object {
	t.Helper()
	prepared, err := service.Prepare(t.Context(), content.Draft{Actor: actor.System, Name: "Shop", Document: content.Encode(document)})
	if err != nil {
		t.Fatal(err)
	}
	return content.Object{ID: rand.Text(), Name: "Shop", Kind: source.Kind, Document: prepared.Document, State: prepared.State}
}
