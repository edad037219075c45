// Package grid draws a result's rows as a table, with headings and totals.
package grid

import (
	"fmt"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"almanac/services/query"
	"almanac/services/report"
	"almanac/services/table"
)

// Grid is some rows of a result.
type Grid struct {
	table.Shape
	Rows []table.Row
	// Before is the row that came before these, whose groups may go on here.
	Before *table.Row
	// Focus is the row to mark, counted from 1; 0 marks none.
	Focus int
	// Elided is the row, counted from 1, that is shown as "more rows"; 0 elides none.
	Elided int
	// Sought is text to highlight.
	Sought   string
	SortedBy *query.Order
	// Sort gives the attributes of the button that sorts by a column, or nil if there is none.
	Sort func(order query.Order) templ.Attributes
}

// Table draws plain rows.
func Table(shape table.Shape, rows []table.Row) templ.Component {
	return View(Grid{Shape: shape, Rows: rows})
}

type line struct {
	kind                     table.LineKind
	class                    string
	label                    text
	continued, focus, elided bool
	cells                    []cell
}

type cell struct {
	text
	class string
}

// text is shown as before, then match highlighted, then after.
type text struct{ before, match, after string }

const (
	deepestIndent = 4
	wrapsPast     = 40 // bytes of text
)

func (g Grid) lines() (lines []line) {
	outline, finder := table.NewOutline(g.Shape), report.NewFinder(g.Sought, g.Shape)
	formats := table.Formatters(g.Columns)
	var continued []table.Line
	if g.Before != nil {
		outline.Next(*g.Before)
		continued = slices.Clone(outline.Open())
	}
	for i, row := range g.Rows {
		own := outline.Next(row)
		if i == 0 {
			if own[0].Kind == table.Heading {
				continued = continued[:min(len(continued), own[0].Depth)]
			}
			for _, heading := range continued {
				lines = append(lines, line{kind: table.Heading, class: class(heading), label: text{before: heading.Label}, continued: true})
			}
		}
		for _, from := range own {
			drawn := line{kind: from.Kind, class: class(from), focus: i+1 == g.Focus, elided: i+1 == g.Elided && from.Kind == table.Detail}
			drawn.label = g.highlight(from.Label, from.Kind == table.Heading && finder.InText(from.Label))
			for at := g.firstCell(from.Kind); at < len(g.Columns); at++ {
				shown := formats[at].Text(from.Values[at])
				drawn.cells = append(drawn.cells, cell{g.highlight(shown, finder.InCell(at, from.Values[at])), cellClass(g.AlignsRight(at), shown)})
			}
			lines = append(lines, drawn)
		}
	}
	return lines
}

// firstCell is the column at which a line's values begin; its label takes the room before.
func (g Grid) firstCell(kind table.LineKind) int {
	switch kind {
	case table.Detail:
		return g.Groups
	case table.Heading:
		return len(g.Columns)
	default:
		return g.Dimensions
	}
}

func class(from table.Line) string {
	kind := [...]string{table.Detail: "detail", table.Heading: "heading", table.Subtotal: "total", table.GrandTotal: "total grand"}[from.Kind]
	return fmt.Sprintf("%s depth-%d", kind, min(from.Depth, deepestIndent))
}

func cellClass(alignsRight bool, shown string) string {
	switch {
	case alignsRight:
		return "number"
	case len(shown) > wrapsPast:
		return "long"
	default:
		return ""
	}
}

func (g Grid) highlight(shown string, found bool) text {
	if !found {
		return text{before: shown}
	}
	lower, needle := strings.ToLower(shown), strings.ToLower(strings.TrimSpace(g.Sought))
	if at := strings.Index(lower, needle); at >= 0 && len(lower) == len(shown) {
		return text{shown[:at], shown[at : at+len(needle)], shown[at+len(needle):]}
	}
	return text{match: shown}
}

// direction is the value of aria-sort, or "" for a column that is not sorted by.
func (g Grid) direction(column int) string {
	switch {
	case g.SortedBy == nil || g.SortedBy.Column != column:
		return ""
	case g.SortedBy.Descending:
		return "descending"
	default:
		return "ascending"
	}
}

// sortButton turns a sorted column round, and starts a measure from its highest value.
func (g Grid) sortButton(column int) templ.Attributes {
	if g.Sort == nil {
		return nil
	}
	now := g.direction(column)
	return g.Sort(query.Order{Column: column, Descending: now == "ascending" || now == "" && g.Columns[column].Measure})
}
