package store

import (
	"context"
	"database/sql"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/jmoiron/sqlx"

	"almanac/services/fault"
)

// maxKeptStatements bounds the memory of prepared statements. Past it, SQL is parsed each time.
const maxKeptStatements = 256

// session is a pool or a transaction.
type session interface {
	sqlx.ExtContext
	// prepared returns the query's prepared statement, or nil where none is kept.
	prepared(ctx context.Context, query string) *sqlx.Stmt
}

// pool is a set of connections. pgx keeps prepared statements by itself. SQLite's driver does not, and parsing
// costs it more than most look-ups do.
type pool struct {
	*sqlx.DB
	keepStatements bool
	mu             sync.Mutex
	kept           map[string]*sqlx.Stmt
}

func (p *pool) prepared(ctx context.Context, query string) *sqlx.Stmt {
	if !p.keepStatements {
		return nil
	}
	p.mu.Lock()
	statement, full := p.kept[query], len(p.kept) >= maxKeptStatements
	p.mu.Unlock()
	if statement != nil || full {
		return statement
	}
	statement, err := p.PreparexContext(ctx, query) // not under the lock: it waits for a connection
	if err != nil {
		return nil // running the query unprepared reports the error
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if first := p.kept[query]; first != nil {
		_ = statement.Close()
		return first
	}
	p.kept[query] = statement
	return statement
}

// transaction keeps its own statements, which close when it ends.
type transaction struct {
	*sqlx.Tx
	keepStatements bool
	kept           map[string]*sqlx.Stmt
}

func (t *transaction) prepared(ctx context.Context, query string) *sqlx.Stmt {
	if t.keepStatements && t.kept[query] == nil && len(t.kept) < maxKeptStatements {
		t.kept[query], _ = t.PreparexContext(ctx, query) // running the query unprepared reports the error
	}
	return t.kept[query]
}

// statements implements Querier for DB and Tx.
type statements struct{ reads, writes session }

// Get implements Querier.
func (s statements) Get(ctx context.Context, dest any, query string, args ...any) error {
	if err := checkText(args); err != nil {
		return err
	}
	if statement := s.reads.prepared(ctx, query); statement != nil {
		return statement.GetContext(ctx, dest, args...)
	}
	return sqlx.GetContext(ctx, s.reads, dest, s.reads.Rebind(query), args...)
}

// Select implements Querier.
func (s statements) Select(ctx context.Context, dest any, query string, args ...any) error {
	if err := checkText(args); err != nil {
		return err
	}
	if statement := s.reads.prepared(ctx, query); statement != nil {
		return statement.SelectContext(ctx, dest, args...)
	}
	return sqlx.SelectContext(ctx, s.reads, dest, s.reads.Rebind(query), args...)
}

// Exec implements Querier.
func (s statements) Exec(ctx context.Context, query string, args ...any) (int64, error) {
	err := checkText(args)
	if err != nil {
		return 0, err
	}
	var result sql.Result
	if statement := s.writes.prepared(ctx, query); statement != nil {
		result, err = statement.ExecContext(ctx, args...)
	} else {
		result, err = s.writes.ExecContext(ctx, s.writes.Rebind(query), args...)
	}
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}

// IsText reports whether every database can store s.
func IsText(s string) bool { return utf8.ValidString(s) && !strings.ContainsRune(s, 0) }

var likeEscaper = strings.NewReplacer(`\`, `\\`, `%`, `\%`, `_`, `\_`)

// EscapeLike makes text match only itself in a pattern of LIKE … ESCAPE '\'.
func EscapeLike(text string) string { return likeEscaper.Replace(text) }

// checkText refuses on both databases the text that PostgreSQL cannot hold.
func checkText(args []any) error {
	for _, arg := range args {
		if text, ok := arg.(string); ok && !IsText(text) {
			return fault.New(fault.Invalid, "text must be valid UTF-8 with no NUL character")
		}
	}
	return nil
}
