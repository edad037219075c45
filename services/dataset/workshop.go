package dataset

import (
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"almanac/services/engine"
	"almanac/services/store"
	"almanac/services/table"
)

// workshop is the folder in which one load makes its files. Whatever is still there at the end is deleted.
type workshop struct {
	*Service
	dir string
}

// piece is a Parquet file: a part of the dataset already, or a new one in a workshop.
type piece struct {
	path    string
	key     string // "" until it is stored
	rows    int64
	columns []table.Column
}

func (s *Service) openWorkshop() (*workshop, error) {
	dir, err := os.MkdirTemp(s.files.Path(store.TempArea), "load-")
	return &workshop{s, dir}, err
}

func (w *workshop) close() { _ = os.RemoveAll(w.dir) } // or else clean-up does

func (w *workshop) newPath(extension string) string {
	return filepath.Join(w.dir, store.NewID()+extension)
}

// write makes a piece of what a SELECT gives, in the types of the columns.
func (w *workshop) write(ctx context.Context, selection string, columns []table.Column) (piece, error) {
	items := make([]string, len(columns))
	for i, column := range columns {
		items[i] = fmt.Sprintf("CAST(%s AS %s) AS %[1]s", engine.QuoteName(column.Name), engine.TypeOf(column))
	}
	p := piece{path: w.newPath(".parquet"), columns: columns}
	count, err := table.Collect(w.loader.Query(ctx, copyTo(p.path, "SELECT "+strings.Join(items, ", ")+" FROM ("+selection+")")))
	if err == nil {
		p.rows, err = strconv.ParseInt(count[0].Values[0].String(), 10, 64)
	}
	return p, err
}

func copyTo(target, selection string) string {
	return fmt.Sprintf("COPY (%s) TO %s (FORMAT parquet, COMPRESSION snappy)", selection, engine.QuoteText(target))
}

// store moves new pieces to where a dataset can claim them.
func (w *workshop) store(pieces []piece, columns []table.Column) (state, error) {
	stored := state{Data: Data{Columns: columns}}
	for _, p := range pieces {
		if p.key == "" {
			p.key = path.Join(store.DataArea, filepath.Base(p.path))
			if err := w.files.Publish(p.path, p.key); err != nil {
				return stored, err
			}
		}
		stored.Parts, stored.Sizes, stored.Rows = append(stored.Parts, p.key), append(stored.Sizes, p.rows), stored.Rows+p.rows
	}
	return stored, nil
}

func (s *Service) piecesOf(loaded state) (pieces []piece) {
	for i, key := range loaded.Parts {
		pieces = append(pieces, piece{s.files.Path(key), key, loaded.Sizes[i], loaded.Columns})
	}
	return pieces
}

// rowsOf returns the SQL for the rows of pieces, which must have the same types.
func rowsOf(pieces ...piece) string {
	paths := make([]string, len(pieces))
	for i, p := range pieces {
		paths[i] = p.path
	}
	return engine.ReadParquet(paths...)
}

func countRows(pieces []piece) (rows int64) {
	for _, p := range pieces {
		rows += p.rows
	}
	return rows
}
