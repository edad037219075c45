package dataset

import (
	"cmp"
	"context"
	"os"
	"slices"

	"golang.org/x/sync/errgroup"

	"almanac/services/runs"
	"almanac/services/table"
)

// A part ends at whichever comes first. The rows are eight of the engine's row groups.
const (
	partRows  = 8 * 122_880
	partBytes = 80 << 20 // as text
)

// batch is the rows of one part, as text on disk.
type batch struct {
	file    *os.File
	values  *valueWriter
	rows    int
	columns []table.Column
	exact   []int // the places of the columns whose digits are measured
}

func (w *workshop) newBatch(columns []table.Column) (*batch, error) {
	file, err := os.Create(w.newPath(".csv"))
	b := &batch{file: file, values: newValueWriter(file), columns: slices.Clone(columns)}
	for i, column := range columns {
		if isExact(column) {
			b.exact = append(b.exact, i)
		}
	}
	return b, err
}

func (b *batch) add(values []table.Value) error {
	for _, i := range b.exact {
		text, column := values[i].String(), &b.columns[i]
		if digits := len(text) - min(column.Scale, 1); digits > column.Digits { // less its point
			if text[0] == '-' {
				digits--
			}
			column.Digits = min(digits, table.MaxDigits)
		}
	}
	b.rows++
	return b.values.writeValues(values)
}

// spool writes rows as pieces, at least one, in bounded memory. The engine writes each while the next is being read.
// Each piece's columns hold all the values so far.
func (w *workshop) spool(ctx context.Context, rows table.Rows, columns []table.Column) (pieces []piece, err error) {
	const progressStep = 1024
	writing, ctx := errgroup.WithContext(ctx)
	writing.SetLimit(1)
	b, err := w.newBatch(columns)
	if err != nil {
		return nil, err
	}
	finish := func(b *batch) {
		runs.Advance(ctx, int64(b.rows%progressStep))
		writing.Go(func() error {
			defer func() { _ = os.Remove(b.file.Name()) }()
			if err := cmp.Or(b.values.out.Flush(), b.file.Close()); err != nil {
				return err
			}
			p, err := w.write(ctx, b.values.selection(b.file.Name(), b.columns), b.columns)
			pieces = append(pieces, p)
			return err
		})
	}
	for row, failure := range rows {
		if err = failure; err == nil && (b.rows == partRows || b.values.bytes >= partBytes) {
			finish(b)
			b, err = w.newBatch(b.columns)
		}
		if err == nil {
			err = b.add(row.Values)
		}
		if err == nil && b.rows%progressStep == 0 {
			runs.Advance(ctx, progressStep)
			err = context.Cause(ctx)
		}
		if err != nil {
			_, _ = b.file.Close(), writing.Wait()
			return nil, err
		}
	}
	finish(b)
	err = writing.Wait()
	return pieces, err
}
