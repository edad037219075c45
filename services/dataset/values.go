package dataset

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"almanac/services/engine"
	"almanac/services/table"
)

// valueWriter hands values to the engine as CSV that leaves it nothing to guess. Each value ends with a comma, so
// that a row of one null is not a blank line.
type valueWriter struct {
	out            *bufio.Writer
	longest, bytes int
}

func newValueWriter(to io.Writer) *valueWriter {
	return &valueWriter{out: bufio.NewWriterSize(to, 256<<10)}
}

// write takes a file's row, in which "" is null.
func (w *valueWriter) write(values []string) error {
	line := w.out.AvailableBuffer()
	for _, value := range values {
		line = appendValue(line, value, needsQuotes(value))
	}
	return w.end(line)
}

// writeValues takes a database's row, in which "" is text.
func (w *valueWriter) writeValues(values []table.Value) error {
	line := w.out.AvailableBuffer()
	for _, value := range values {
		text := value.String()
		line = appendValue(line, text, needsQuotes(text) || text == "" && !value.IsNull())
	}
	return w.end(line)
}

func (w *valueWriter) end(line []byte) error {
	w.longest, w.bytes = max(w.longest, len(line)), w.bytes+len(line)
	_, err := w.out.Write(append(line, '\n'))
	return err
}

func appendValue(line []byte, text string, quoted bool) []byte {
	if quoted {
		return append(append(append(line, '"'), strings.ReplaceAll(text, `"`, `""`)...), '"', ',')
	}
	return append(append(line, text...), ',')
}

func needsQuotes(value string) bool {
	for i := range len(value) {
		if b := value[i]; b == ',' || b == '"' || b < ' ' {
			return true
		}
	}
	// Unquoted, a byte-order mark at the start of the file would be dropped.
	return strings.HasPrefix(value, "\uFEFF")
}

// selection returns the SQL that reads the values back as columns.
func (w *valueWriter) selection(path string, columns []table.Column) string {
	var names, types []string
	for i, column := range columns {
		names = append(names, fmt.Sprintf("c%d AS %s", i, engine.QuoteName(column.Name)))
		types = append(types, fmt.Sprintf("c%d: '%s'", i, engine.TypeOf(column)))
	}
	return fmt.Sprintf(`SELECT %s FROM read_csv(%s, columns = {%s, ending: 'VARCHAR'}, auto_detect = false, header = false,
		delim = ',', quote = '"', escape = '"', new_line = '\n', allow_quoted_nulls = false, hive_partitioning = false,
		max_line_size = %d, buffer_size = %d)`,
		strings.Join(names, ", "), engine.QuoteText(path), strings.Join(types, ", "), w.longest+1024, max(4*w.longest, 4<<20))
}
