package dataset

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"

	"almanac/services/engine"
	"almanac/services/sheet"
	"almanac/services/table"
)

// Load reads a file and writes its rows as Parquet to target. The loader must be allowed the file, its TempDir and
// the target. With an error, the Reading has the guesses made so far.
func Load(ctx context.Context, loader *engine.Engine, file sheet.File, options sheet.Options, target string) (sheet.Reading, error) {
	temp, err := os.CreateTemp(file.TempDir, "values-*.csv")
	if err != nil {
		return sheet.Reading{}, err
	}
	defer func() { _ = os.Remove(temp.Name()) }()
	values := &valueWriter{out: bufio.NewWriterSize(temp, 256<<10)}
	reading, err := sheet.Read(ctx, file, options, values.write)
	if err := cmp.Or(err, values.out.Flush(), temp.Close()); err != nil {
		return reading, err
	}
	selection := values.selection(temp.Name(), reading.Columns)
	if reading.Format == sheet.Parquet {
		if selection, err = readParquet(ctx, loader, file.Path, options, &reading); err != nil {
			return reading, err
		}
	}
	return reading, loader.Exec(ctx, fmt.Sprintf("COPY (%s) TO %s (FORMAT parquet, COMPRESSION snappy)", selection, engine.QuoteText(target)))
}

// RowsIn returns the rows of a file that Load wrote, in their order.
func RowsIn(ctx context.Context, loader *engine.Engine, path string, columns []table.Column, limit int64) table.Result {
	return table.Result{
		Shape: table.Shape{Columns: columns, Dimensions: len(columns)},
		Rows:  loader.Query(ctx, fmt.Sprintf("SELECT * FROM %s LIMIT %d", engine.ReadParquet(path), limit)),
	}
}

// valueWriter hands values to the engine as CSV that leaves it nothing to guess. Each value ends with a comma, so
// that a row of one null is not a blank line.
type valueWriter struct {
	out     *bufio.Writer
	longest int
}

func (w *valueWriter) write(values []string) error {
	line := w.out.AvailableBuffer()
	for _, value := range values {
		if needsQuotes(value) {
			line = append(append(append(line, '"'), strings.ReplaceAll(value, `"`, `""`)...), '"', ',')
		} else {
			line = append(append(line, value...), ',')
		}
	}
	w.longest = max(w.longest, len(line))
	_, err := w.out.Write(append(line, '\n'))
	return err
}

func needsQuotes(value string) bool {
	for i := range len(value) {
		if b := value[i]; b == ',' || b == '"' || b < ' ' {
			return true
		}
	}
	return false
}

// selection returns the SQL that reads the values back as columns.
func (w *valueWriter) selection(path string, columns []table.Column) string {
	var names, types []string
	for i, column := range columns {
		names = append(names, fmt.Sprintf("c%d AS %s", i, engine.QuoteName(column.Name)))
		types = append(types, fmt.Sprintf("c%d: '%s'", i, engine.TypeOf(column)))
	}
	return fmt.Sprintf(`SELECT %s FROM read_csv(%s, columns = {%s, ending: 'VARCHAR'}, auto_detect = false, header = false,
		delim = ',', quote = '"', escape = '"', new_line = '\n', hive_partitioning = false, max_line_size = %d, buffer_size = %d)`,
		strings.Join(names, ", "), engine.QuoteText(path), strings.Join(types, ", "), w.longest+1024, max(4*w.longest, 4<<20))
}
