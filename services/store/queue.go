package store

import (
	"context"
	"database/sql"
	"log/slog"

	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"
	"github.com/riverqueue/river/riverdriver/riversqlite"
	"github.com/riverqueue/river/rivermigrate"
)

// QueueDriver returns River's way into the database.
func (db *DB) QueueDriver() riverdriver.Driver[*sql.Tx] {
	if db.writer == db.readers {
		return riverdatabasesql.New(db.writer.DB.DB)
	}
	return riversqlite.New(db.writer.DB.DB)
}

// ForQueue returns the transaction as River takes it.
func (tx *Tx) ForQueue() *sql.Tx { return tx.writes.(*transaction).Tx.Tx }

func (db *DB) migrateQueue(ctx context.Context) error {
	migrator, err := rivermigrate.New(db.QueueDriver(), &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
	if err == nil {
		_, err = migrator.Migrate(ctx, rivermigrate.DirectionUp, nil)
	}
	return err
}
