// Package grid draws a result's rows as a table, with headings and totals. views/block draws whole blocks with it.
package grid

import (
	"github.com/a-h/templ"

	"almanac/services/query"
	"almanac/services/report"
	"almanac/services/table"
)

// Grid is some rows of a result, or of a crosstab's wide form.
type Grid struct {
	table.Shape
	Rows []table.Row
	// Before is the row that came before these, whose groups may go on here.
	Before *table.Row
	// RowsID, if it changes with the rows, lets a morph replace them at once and not cell by cell.
	RowsID string
	// Crosstab makes the last dimension the label of each line.
	Crosstab bool
	// Focus is the row to mark, counted from 1; 0 marks none.
	Focus int
	// Elided is the row, counted from 1, that is shown as "more rows"; 0 elides none.
	Elided int
	// Sought is text to highlight.
	Sought string
	Looks  report.Looks
	// Leads turns values and numbers into buttons, for js/block.js.
	Leads report.Leads
	// SortedBy and Sort count the columns of the result, also when Shape is its wide form.
	SortedBy *query.Order
	// Sort gives the attributes of the button that sorts by a column, or nil if there is none.
	Sort func(order query.Order) templ.Attributes
}

// Table draws plain rows.
func Table(shape table.Shape, rows []table.Row) templ.Component {
	return View(Grid{Shape: shape, Rows: rows})
}
