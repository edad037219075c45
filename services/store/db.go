// Package store keeps what must last: SQL on SQLite or PostgreSQL, shared state, files and the secret key.
package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jmoiron/sqlx"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// Querier runs SQL whose placeholders are `?`, on either database. Times are stored as Unix milliseconds.
type Querier interface {
	// Get scans one row into dest, a struct with `db` tags or a single value. Without a row it returns sql.ErrNoRows.
	Get(ctx context.Context, dest any, query string, args ...any) error
	// Select scans every row into dest, a pointer to a slice.
	Select(ctx context.Context, dest any, query string, args ...any) error
	// Exec runs a statement that changes something.
	Exec(ctx context.Context, query string, args ...any) (affected int64, err error)
}

// DB is the SQL store.
type DB struct {
	statements
	// SQLite has one connection that writes and a pool that reads. On PostgreSQL they are the same pool.
	writer, readers *pool
}

// Tx is a transaction. On PostgreSQL it is READ COMMITTED, so guard a change with compare-and-swap.
type Tx struct{ statements }

// Open opens the PostgreSQL database at databaseURL or, when that is "", SQLite in dataDir, and migrates it.
// Several processes may do so at once.
func Open(ctx context.Context, dataDir, databaseURL string) (*DB, error) {
	if databaseURL == "" {
		return openSQLite(ctx, dataDir)
	}
	return openPostgres(ctx, databaseURL)
}

func newDB(writer, readers *pool) *DB {
	return &DB{statements: statements{reads: readers, writes: writer}, writer: writer, readers: readers}
}

// Tx runs work in a transaction, which is durable once Tx returns nil. Inside it use tx alone:
// on SQLite a write through db would wait for this very transaction.
func (db *DB) Tx(ctx context.Context, work func(tx *Tx) error) error {
	tx, err := db.writer.BeginTxx(ctx, nil)
	if err != nil {
		return fmt.Errorf("begin a transaction: %w", err)
	}
	defer func() { _ = tx.Rollback() }() // does nothing after a commit
	session := &transaction{Tx: tx, keepStatements: db.writer.keepStatements, kept: map[string]*sqlx.Stmt{}}
	if err := work(&Tx{statements{reads: session, writes: session}}); err != nil {
		return err
	}
	return tx.Commit()
}

// Close closes every connection.
func (db *DB) Close() error { return errors.Join(db.readers.Close(), db.writer.Close()) }

// NewID returns a random id of 26 lower-case letters and digits.
func NewID() string { return strings.ToLower(rand.Text()) }

// IsNoRows reports whether err says that Get found no row.
func IsNoRows(err error) bool { return errors.Is(err, sql.ErrNoRows) }

// IsDuplicate reports whether err is the breach of a primary key or a unique index.
func IsDuplicate(err error) bool {
	if e, ok := errors.AsType[*sqlite.Error](err); ok {
		return e.Code() == sqlite3.SQLITE_CONSTRAINT_UNIQUE || e.Code() == sqlite3.SQLITE_CONSTRAINT_PRIMARYKEY
	}
	const uniqueViolation = "23505"
	e, ok := errors.AsType[*pgconn.PgError](err)
	return ok && e.Code == uniqueViolation
}

// Placeholders returns "?, ?, ?" for n values, for use in an IN list. n must be at least 1.
func Placeholders(n int) string { return "?" + strings.Repeat(", ?", n-1) }
