package dataset

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"almanac/services/engine"
	"almanac/services/fault"
	"almanac/services/source"
	"almanac/services/table"
)

// When there are mostSmallParts with fewer rows and bytes than these, they become one.
const (
	smallRows      = partRows / 4
	smallBytes     = 8 << 20
	mostSmallParts = 8
)

// CanMark reports whether a column can show which rows are new. Text cannot, since databases order it differently.
func CanMark(column table.Column) bool { return column.Type.IsNumber() || column.Type.HasDate() }

// fits checks the increment, if there is one, against a dataset's columns.
func (in *Incremental) fits(columns []table.Column) error {
	if in == nil {
		return nil
	}
	switch at := table.ColumnIndex(columns, in.Column); {
	case at < 0:
		return fault.InField("incremental.column", "there is no column %q to show which rows are new", in.Column)
	case !CanMark(columns[at]):
		return fault.InField("incremental.column", "%q is %s, and new rows are found by a number, a date or a timestamp", in.Column, columns[at].Type)
	}
	for _, name := range in.Key {
		if table.ColumnIndex(columns, name) < 0 {
			return fault.InField("incremental.key", "there is no column %q for the key", name)
		}
	}
	return nil
}

// each joins a format, filled with each of the key's columns.
func (in *Incremental) each(format, separator string) string {
	items := make([]string, len(in.Key))
	for i, name := range in.Key {
		items[i] = fmt.Sprintf(format, engine.QuoteName(name))
	}
	return strings.Join(items, separator)
}

// mark finds the highest value loaded. It is read from the rows, so that it is right after a rollback too.
func (s *Service) mark(ctx context.Context, in *Incremental, base state) (source.Since, error) {
	rows, err := table.Collect(s.loader.Query(ctx, fmt.Sprintf("SELECT max(%s) FROM %s", engine.QuoteName(in.Column), rowsOf(s.piecesOf(base)...))))
	if err != nil {
		return source.Since{}, err
	}
	return source.Since{Column: in.Column, Value: rows[0].Values[0]}, nil
}

// checkKey refuses a key that repeats, by which one new row would replace several.
func (s *Service) checkKey(ctx context.Context, in *Incremental, pieces []piece) (err error) {
	// A share of the keys at a time, since the engine holds all that it counts.
	shares := min(1+countRows(pieces)/(2*partRows), 16)
	var repeats []table.Row
	for share := int64(0); share < shares && err == nil && repeats == nil; share++ {
		repeats, err = table.Collect(s.loader.Query(ctx, fmt.Sprintf(
			"SELECT %s FROM %s WHERE hash(%[1]s) %% %[3]d = %[4]d GROUP BY ALL HAVING count(*) > 1 ORDER BY ALL LIMIT 1",
			in.each("%s", ", "), rowsOf(pieces...), shares, share)))
	}
	if err != nil || len(repeats) == 0 {
		return err
	}
	var shown []string
	for _, value := range repeats[0].Values {
		if shown = append(shown, fmt.Sprintf("%.100q", value)); value.IsNull() {
			shown[len(shown)-1] = table.Blank
		}
	}
	return fault.InField("incremental.key", "the key %s must be unique, but more than one row has %s", strings.Join(in.Key, ", "), strings.Join(shown, ", "))
}

// merge puts fetched rows in the place of old ones with the same key. Only the parts that lose a row are written again.
func (w *workshop) merge(ctx context.Context, in *Incremental, since source.Since, old, fetched []piece) ([]piece, error) {
	columns := fetched[len(fetched)-1].columns
	old, err := w.conform(ctx, old, columns)
	if err != nil {
		return nil, err
	}
	// The rows at the mark come every time, and have mostly not changed.
	mark := fmt.Sprintf("CAST(%s AS %s)", engine.QuoteText(since.Value.String()), engine.TypeOf(columns[table.ColumnIndex(columns, in.Column)]))
	changed, err := w.write(ctx, fmt.Sprintf("FROM %s EXCEPT ALL FROM %s WHERE %s >= %s ORDER BY %[3]s",
		rowsOf(fetched...), rowsOf(old...), engine.QuoteName(in.Column), mark), columns)
	if err != nil || changed.rows == 0 {
		return old, err
	}
	var pieces []piece
	byKey := " JOIN " + rowsOf(changed) + " AS changed ON " + in.each("loaded.%[1]s IS NOT DISTINCT FROM changed.%[1]s", " AND ")
	for _, p := range old {
		replaced, err := table.Collect(w.loader.Query(ctx, "SELECT 1 FROM "+rowsOf(p)+" AS loaded SEMI"+byKey+" LIMIT 1"))
		if err == nil && len(replaced) > 0 {
			p, err = w.write(ctx, "SELECT loaded.* FROM "+rowsOf(p)+" AS loaded ANTI"+byKey, columns)
		}
		if err != nil {
			return nil, err
		} else if p.rows > 0 {
			pieces = append(pieces, p)
		}
	}
	return w.compact(ctx, append(pieces, changed), columns)
}

func (w *workshop) compact(ctx context.Context, pieces []piece, columns []table.Column) ([]piece, error) {
	isSmall := func(p piece) bool {
		info, err := os.Stat(p.path)
		return err == nil && p.rows < smallRows && info.Size() < smallBytes
	}
	small := slices.DeleteFunc(slices.Clone(pieces), func(p piece) bool { return !isSmall(p) })
	if len(small) < mostSmallParts {
		return pieces, nil
	}
	joined, err := w.write(ctx, "FROM "+rowsOf(small...), columns)
	return append(slices.DeleteFunc(pieces, isSmall), joined), err
}
