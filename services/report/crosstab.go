package report

import (
	"errors"
	"slices"

	"almanac/services/fault"
	"almanac/services/table"
)

// MaxColumns is the most columns of numbers in a crosstab, totals counted.
const MaxColumns = 1000

var errTooWide = fault.New(fault.Invalid,
	"this crosstab would have more than %d columns: add a filter, move a dimension to the rows, or keep the largest with top(...)", MaxColumns)

func mostHeads(long table.Shape) int { return MaxColumns / max(len(long.Columns)-long.Dimensions, 1) }

// wideShape returns the shape of a crosstab's wide form. It needs only the last rows of the long form, which are
// totalled over every dimension down and so list the columns in order.
func wideShape(long table.Result, totals bool) (table.Shape, error) {
	down, measures := long.Down(), long.Columns[long.Dimensions:]
	wide := table.Shape{Columns: long.Columns, Dimensions: down, Groups: max(down-1, 0), Totals: totals, Cut: long.Cut}
	if long.Across == 0 {
		return wide, nil
	}
	wide.Columns = slices.Clone(long.Columns[:down])
	wide.Pivot = &table.Pivot{Dimensions: long.Columns[down:long.Dimensions], Measures: len(measures)}
	seen := 0
	for row, err := range long.Rows {
		if err != nil {
			return wide, err
		}
		keptDown, keptAcross := long.Kept(row.Rolled)
		if keptDown > 0 {
			continue
		}
		if seen++; seen > mostHeads(long.Shape) {
			return wide, errTooWide
		}
		if head := (table.Row{Values: row.Values[down:long.Dimensions], Rolled: long.Across - keptAcross}); totals || head.Rolled == 0 {
			wide.Pivot.Heads, wide.Columns = append(wide.Pivot.Heads, head.Clone()), append(wide.Columns, measures...)
		}
	}
	return wide, nil
}

// widen gathers the cells of each line into one row. It holds one line at a time.
func widen(long table.Result, wide table.Shape) table.Result {
	if !wide.Totals {
		long = withoutTotals(long)
	}
	if wide.Pivot == nil {
		return table.Result{Shape: wide, Rows: long.Rows}
	}
	return table.Result{Shape: wide, Rows: func(yield func(table.Row, error) bool) {
		down, heads := wide.Dimensions, wide.Pivot.Heads
		line, begun, next := table.Row{Values: make([]table.Value, len(wide.Columns))}, false, 0
		for cell, err := range long.Rows {
			if err != nil {
				yield(table.Row{}, err)
				return
			}
			if !begun || !isOnLine(long.Shape, cell, line) {
				if begun && !yield(line, nil) {
					return
				}
				beginLine(long.Shape, cell, &line)
				begun, next = true, 0
			}
			_, keptAcross := long.Kept(cell.Rolled)
			// The cells of a line come in the order of the heads.
			for next < len(heads) && (heads[next].Rolled != long.Across-keptAcross || !slices.Equal(heads[next].Values, cell.Values[down:long.Dimensions])) {
				next++
			}
			if next == len(heads) {
				yield(table.Row{}, errors.New("a cell of the crosstab has no column"))
				return
			}
			copy(line.Values[down+next*wide.Pivot.Measures:], cell.Values[long.Dimensions:])
		}
		if begun {
			yield(line, nil)
		}
	}}
}

func isOnLine(long table.Shape, cell, line table.Row) bool {
	kept, _ := long.Kept(cell.Rolled)
	return line.Rolled == long.Down()-kept && slices.Equal(line.Values[:long.Down()], cell.Values[:long.Down()])
}

// beginLine makes line the one that a cell is on, with no cell in it yet.
func beginLine(long table.Shape, cell table.Row, line *table.Row) {
	kept, _ := long.Kept(cell.Rolled)
	clear(line.Values)
	copy(line.Values, cell.Values[:long.Down()])
	line.Rolled = long.Down() - kept
}

func withoutTotals(result table.Result) table.Result {
	result.Totals = false
	return table.Result{Shape: result.Shape, Rows: func(yield func(table.Row, error) bool) {
		for row, err := range result.Rows {
			if (err != nil || row.Rolled == 0) && !yield(row, err) {
				return
			}
		}
	}}
}

// Unpivot returns which column of a block's result a column of its table shows, and whether it is a column of totals.
func Unpivot(shown table.Shape, column int) (_ int, total bool) {
	pivot := shown.Pivot
	if pivot == nil || column < shown.Dimensions {
		return column, false
	}
	column -= shown.Dimensions
	return shown.Dimensions + len(pivot.Dimensions) + column%pivot.Measures, pivot.Heads[column/pivot.Measures].Rolled > 0
}
