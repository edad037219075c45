package store

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/jmoiron/sqlx"
	"github.com/pressly/goose/v3"

	"almanac/services/fault"
	schema "almanac/sql"
)

const (
	sqliteReaders       = 8
	postgresConnections = 16
	connectTimeout      = 10 * time.Second
	migrationLockID     = 0x616c6d616e6163 // "almanac"
)

func openSQLite(ctx context.Context, dataDir string) (*DB, error) {
	file, err := filepath.Abs(filepath.Join(dataDir, "almanac.db"))
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
		return nil, fmt.Errorf("create the data folder: %w", err)
	}
	// The lock also covers the first connection, because the switch to WAL fails at once when the file is busy.
	lock := flock.New(file + ".lock")
	if _, err := lock.TryLockContext(ctx, 5*time.Millisecond); err != nil {
		return nil, fmt.Errorf("lock the database: %w", err)
	}
	defer func() { _ = lock.Close() }()
	if err := createPrivate(file); err != nil {
		return nil, fmt.Errorf("create the database: %w", err)
	}

	// synchronous(FULL) makes a commit survive a power cut, as well as the end of the process.
	address := url.URL{Scheme: "file", OmitHost: true, Path: filepath.ToSlash(file), RawQuery: url.Values{
		"_txlock": {"immediate"},
		"_pragma": {"busy_timeout(30000)", "journal_mode(WAL)", "synchronous(FULL)", "foreign_keys(1)",
			"mmap_size(268435456)", "journal_size_limit(67108864)"},
	}.Encode()}
	pools := make([]*pool, 2)
	for i, size := range []int{1, sqliteReaders} {
		connections, err := sqlx.Open("sqlite", address.String())
		if err != nil {
			return nil, err
		}
		connections.SetMaxOpenConns(size)
		connections.SetMaxIdleConns(size)
		pools[i] = &pool{DB: connections, keepStatements: true, kept: map[string]*sqlx.Stmt{}}
	}
	db := newDB(pools[0], pools[1])
	if err := db.migrate(ctx, goose.DialectSQLite3); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", file, err), db.Close())
	}
	return db, nil
}

// createPrivate makes a missing file that only its owner may read. It leaves an existing one unopened,
// since closing it would drop the POSIX locks that SQLite holds in this process.
func createPrivate(file string) error {
	if _, err := os.Stat(file); err == nil {
		return nil
	}
	return os.WriteFile(file, nil, 0o600)
}

func openPostgres(ctx context.Context, databaseURL string) (*DB, error) {
	config, err := pgx.ParseConfig(databaseURL)
	if err != nil { // its text may quote the password
		return nil, fault.New(fault.Invalid, "the database address must look like postgres://user:password@host:5432/name")
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = connectTimeout
	}
	// Compiling a plan takes far longer than any of these statements does.
	connections := sqlx.NewDb(stdlib.OpenDB(*config, stdlib.OptionAfterConnect(func(ctx context.Context, conn *pgx.Conn) error {
		_, err := conn.Exec(ctx, "SET jit = off")
		return err
	})), "pgx")
	connections.SetMaxOpenConns(postgresConnections)
	connections.SetMaxIdleConns(postgresConnections)
	connections.SetConnMaxIdleTime(5 * time.Minute)
	shared := &pool{DB: connections}
	db := newDB(shared, shared)
	err = db.Tx(ctx, func(tx *Tx) error { // the transaction only holds the lock
		if _, err := tx.Exec(ctx, "SELECT pg_advisory_xact_lock(?)", int64(migrationLockID)); err != nil {
			return err
		}
		return db.migrate(ctx, goose.DialectPostgres)
	})
	if err != nil {
		return nil, errors.Join(fmt.Errorf("open PostgreSQL: %w", err), db.Close())
	}
	return db, nil
}

func (db *DB) migrate(ctx context.Context, dialect goose.Dialect) error {
	provider, err := goose.NewProvider(dialect, db.writer.DB.DB, schema.Migrations)
	if err != nil {
		return err
	}
	current, known, err := provider.GetVersions(ctx)
	switch {
	case err != nil:
		return err
	case current > known:
		return fault.New(fault.Conflict,
			"a newer Almanac has written this database (schema %d; this one knows %d): run the newer one", current, known)
	case current < known:
		if _, err := provider.Up(ctx); err != nil {
			return err
		}
	}
	return db.migrateQueue(ctx)
}
