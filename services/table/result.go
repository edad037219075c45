package table

import (
	"cmp"
	"iter"
	"slices"
	"strings"
)

// MaxDigits is the most digits that an exact number can have.
const MaxDigits = 38

// FloatDigits is how many of a float's digits can be trusted.
const FloatDigits = 15

// Column describes one column of a dataset or a result.
type Column struct {
	Name string `json:"name"`
	Type Type   `json:"type"`
	// Digits bounds the digits of an Integer or a Decimal, both sides of the point together; 0 is unknown.
	Digits int `json:"digits,omitempty"`
	// Scale is the number of digits after a Decimal's point.
	Scale int `json:"scale,omitempty"`
	// Heading is what people read above a result's column; programs get Name.
	Heading string `json:"heading,omitempty"`
	// Measure is true for a result's column that has totals.
	Measure bool `json:"measure,omitempty"`
	// Rate is true for a measure whose totals are on the scale of its rows: an average or a ratio, but not a sum.
	Rate   bool   `json:"rate,omitempty"`
	Format Format `json:"format,omitzero"`
}

// Title returns what people read above the column.
func (c Column) Title() string { return cmp.Or(c.Heading, c.Name) }

// ColumnIndex returns the place of the column with that name, in any case, or -1.
func ColumnIndex(columns []Column, name string) int {
	return slices.IndexFunc(columns, func(c Column) bool { return strings.EqualFold(c.Name, name) })
}

// Shape describes a result's rows.
type Shape struct {
	// Columns are the dimensions, then the measures.
	Columns    []Column `json:"columns"`
	Dimensions int      `json:"dimensions"`
	// Groups is how many leading dimensions are shown as headings, not as columns.
	Groups int `json:"groups,omitempty"`
	// Across is how many of the last dimensions are a crosstab's columns, in its long form.
	Across int `json:"across,omitempty"`
	// Pivot is set for a crosstab's wide form.
	Pivot *Pivot `json:"pivot,omitempty"`
	// Totals is true when total rows were asked for.
	Totals bool `json:"totals,omitempty"`
	// Cut is true when the totals may count rows that are left out, as by a limit or a filter on a measure.
	Cut bool `json:"cut,omitempty"`
}

// AlignsRight reports whether a column is set against its right edge. Numbers are, but for an id or a year that
// opens the row, and so reads as its name.
func (s Shape) AlignsRight(index int) bool {
	column := s.Columns[index]
	isName := index == s.Groups && column.Type == Integer && !column.NumberStyle().Thousands
	return column.ShowsNumbers() && !isName
}

// Row is one row of a result.
type Row struct {
	Values []Value
	// Rolled is how many of the last dimensions are totalled over, and so null: 0 for an ordinary row, all of
	// them for the grand total. Where dimensions run across, Shape.Kept reads it.
	Rolled int
}

// Clone returns a row that stays valid after the next one is read.
func (r Row) Clone() Row { return Row{slices.Clone(r.Values), r.Rolled} }

// Rows yields a result's rows in order, or one error and then nothing. A row's Values slice is reused for the
// next row; the values in it stay valid.
type Rows = iter.Seq2[Row, error]

// Result is a shape with its rows.
type Result struct {
	Shape
	Rows Rows
}

// RowsOf yields rows that are in memory.
func RowsOf(rows []Row) Rows {
	return func(yield func(Row, error) bool) {
		for _, row := range rows {
			if !yield(row, nil) {
				return
			}
		}
	}
}

// Collect reads all of rows into memory.
func Collect(rows Rows) ([]Row, error) {
	var all []Row
	for row, err := range rows {
		if err != nil {
			return nil, err
		}
		all = append(all, row.Clone())
	}
	return all, nil
}
