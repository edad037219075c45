// Package sheet finds the table in a file as people save it: CSV, TSV, XLSX, JSON or JSON Lines. It reads the
// rows twice, in bounded memory: once to settle each column's type from all of its values, and once to convert them.
package sheet

import (
	"context"
	"errors"
	"os"

	"almanac/services/fault"
	"almanac/services/table"
)

// The limits on a file.
const (
	MaxColumns       = 2000
	MaxRowBytes      = 16 << 20
	MaxUnpackedBytes = 4 << 30 // of a workbook
	maxPartBytes     = 1 << 30 // of a part of a workbook that is held in memory, such as its shared text
)

// File is a file to read.
type File struct {
	Path string
	// Name is what its owner calls it; the extension helps to tell JSON from CSV.
	Name string
	// TempDir takes a working copy of the rows of a workbook or of JSON.
	TempDir string
}

// Reading is how a file was read: each guess or override, and what came of them.
type Reading struct {
	Format    Format   `json:"format"`
	Sheets    []string `json:"sheets,omitempty"`
	Sheet     string   `json:"sheet,omitempty"`
	Encoding  string   `json:"encoding,omitempty"`
	Separator string   `json:"separator,omitempty"`
	Decimal   string   `json:"decimal,omitempty"`
	// DateOrder is empty unless some column has dates such as 31/01/2026.
	DateOrder string `json:"date_order,omitempty"`
	// Keyed is true when the values come with their column's name, so that there is no header row to find.
	Keyed bool `json:"keyed,omitempty"`
	// HeaderRow is 0 when the file has none.
	HeaderRow int       `json:"header_row,omitempty"`
	LastRow   int       `json:"last_row,omitempty"`
	LeftOut   []LeftOut `json:"left_out,omitempty"`
	// Notes tell of what may surprise, such as the one value that made a column of numbers text.
	Notes []string `json:"notes,omitempty"`

	Columns []table.Column `json:"columns,omitempty"`
	Rows    int64          `json:"rows,omitempty"`
	// Empty names the columns that have no value, and so no type of their own.
	Empty []string `json:"empty,omitempty"`
	// Top is the start of the file as it stands, to help in choosing overrides.
	Top []Line `json:"top,omitempty"`
}

// Line is a row of the file before any of it is interpreted.
type Line struct {
	Number int      `json:"number"`
	Cells  []string `json:"cells"`
}

// Place is the word for what HeaderRow, LastRow and LeftOut count.
func (r Reading) Place() string {
	switch r.Format {
	case Delimited:
		return "line"
	case JSON:
		return "record"
	default:
		return "row"
	}
}

// Read passes each data row to emit, and tells how the file was read. A value is "" for null, and otherwise text
// that casts exactly to its column's type; the slice is reused. With an error, the Reading has the guesses made so
// far, and fault.FieldOf names the option that would help. Of a Parquet file it gives the Format alone.
func Read(ctx context.Context, file File, options Options, emit func(values []string) error) (Reading, error) {
	if err := options.Check(); err != nil {
		return Reading{}, err
	}
	r := &reader{ctx: ctx, file: file, options: options}
	defer r.close()
	err := r.read(emit)
	return r.Reading, err
}

// reader is the state of one call to Read.
type reader struct {
	Reading
	ctx     context.Context
	file    File
	options Options

	content *os.File
	size    int64
	spool   *spool
	rows    rows
	keys    []string // the column names of a Keyed file
	// tableStart and tableEnd are the rows of a table that the workbook itself marks out, or 0.
	tableStart, tableEnd int
}

func (r *reader) read(emit func([]string) error) error {
	if err := r.open(); err != nil || r.Format == Parquet {
		return err
	}
	layout, err := r.findLayout()
	if err != nil {
		return err
	}
	survey, err := r.survey(layout)
	if err != nil {
		return err
	}
	columns, err := r.settleColumns(survey)
	if err != nil {
		return err
	}
	return r.convert(layout, survey.subtotals, columns, emit)
}

func (r *reader) convert(layout *layout, subtotals []int, columns []column, emit func([]string) error) error {
	values := make([]string, len(columns))
	for row, err := range ahead(r.rows) {
		if row.line > r.LastRow {
			break
		}
		if err != nil {
			return err
		}
		if len(subtotals) > 0 && row.line == subtotals[0] {
			subtotals = subtotals[1:]
			continue
		}
		if row.line < layout.start || row.blank() || layout.repeatsHeader(row) {
			continue
		}
		for i := range columns {
			values[i] = columns[i].convert(row.at(columns[i].index))
		}
		if err := emit(values); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) close() {
	if r.content != nil {
		_ = r.content.Close()
	}
	if r.spool != nil {
		r.spool.remove()
	}
}

func errEmpty() error { return fault.New(fault.Invalid, "the file is empty") }

func errTooWide(place string, line int) error {
	return fault.New(fault.TooLarge, "%s %d reaches past column %d, the most that a dataset can have", place, line, MaxColumns)
}

// isOurs reports whether err needs no explaining as a fault of the file.
func isOurs(err error) bool {
	_, isPath := errors.AsType[*os.PathError](err)
	return isPath || fault.KindOf(err) != fault.Internal || errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded)
}
