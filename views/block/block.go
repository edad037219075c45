// Package block draws any block of a report: a list, a crosstab, a chart alone or above either, key figures or text.
// The viewer, the studio's preview and dashboards all use it:
//
//	answer, err := source.Ask(document.Question(b, settings))
//	rows, err := table.Collect(answer.Stream(ctx).Rows) // or a stored result's rows: Present reads them more than once
//	shown, err := report.Present(b, table.Result{Shape: answer.Shape, Rows: table.RowsOf(rows)}, 50)
//
//	@block.View(block.Block{ID: "preview", Presented: shown, SortedBy: answer.SortedBy, Sort: sortButton})
//
// A crosstab's rows must be whole, because its last ones list its columns: to preview a long one, set the question's
// Limit, which counts lines, and not First. An Invalid error from Present (a wrong style, too many columns) belongs in
// place of the block. Presented is plain data, so a caller may change its Rows, or set its Title to report.Block.Heading.
//
// The page loads the style sheets "grid" and "block", and puts the block inside a .table-scroll, against which
// headings and row labels stick. Charts and drilling bring their own scripts.
package block

import (
	"fmt"

	"github.com/a-h/templ"

	"almanac/services/chart"
	"almanac/services/query"
	"almanac/services/report"
	"almanac/services/table"
	chartview "almanac/views/chart"
	"almanac/views/grid"
)

// Block is a presented block, with what its reader can do to it. All but ID and Presented may be left out.
type Block struct {
	// ID is unique in the page. A swap that brings the same one redraws the chart in place.
	ID string
	// RowsID is that of grid.Grid.
	RowsID string
	report.Presented
	// Focus is the row to mark, and Elided the one to show as "more rows". Both count from 1.
	Focus, Elided int
	// Sought is text to highlight.
	Sought string
	// SortedBy and Sort count columns as the result and report.Block.Shown do, also for a crosstab. Sort gives the
	// attributes of the button that sorts by a column, or nil if there is none.
	SortedBy *query.Order
	Sort     func(order query.Order) templ.Attributes
	Drill    Drill
}

// Drill makes values and numbers clickable. A click writes a report.Place into the field "at" of a form, and submits it.
type Drill struct {
	report.Leads
	// Form is the form's id, and Block the index that the place is to have.
	Form  string
	Block int
}

func (d Drill) attributes() templ.Attributes {
	if !d.Numbers && !d.Totals && len(d.Below) == 0 {
		return nil
	}
	return templ.Attributes{"data-drill": d.Form, "data-block": fmt.Sprint(d.Block)}
}

func (b Block) grid() grid.Grid {
	return grid.Grid{
		Shape: b.Table, RowsID: b.RowsID, Rows: b.Rows, Before: b.Before, Crosstab: b.Type == report.Crosstab, Focus: b.Focus, Elided: b.Elided,
		Sought: b.Sought, Looks: b.Looks, Leads: b.Drill.Leads, SortedBy: b.SortedBy, Sort: b.Sort,
	}
}

// way is one of the places that a click on a chart's point can lead to.
type way struct {
	icon, label string
	// column is the dimension to drill down, or "" for the point's own number.
	column string
}

func (b Block) ways() (ways []way) {
	for i, below := range b.Drill.Below {
		if below != "" {
			ways = append(ways, way{"list-tree", "Drill down from " + b.Shape.Columns[i].Title() + " to " + below, fmt.Sprint(i)})
		}
	}
	switch {
	case b.Drill.Numbers && b.Drill.Report != "":
		ways = append(ways, way{"file-text", "Open " + b.Drill.Report, ""})
	case b.Drill.Numbers:
		ways = append(ways, way{"table", "Show the rows behind it", ""})
	}
	return ways
}

func (b Block) points() chartview.Drill {
	if len(b.ways()) == 0 {
		return nil
	}
	return func(point chart.Point) templ.Attributes {
		down := b.Shape.Down()
		place := report.WriteValues(report.DownMark, point.Values[:down]) + report.WriteValues(report.AcrossMark, point.Values[down:b.Shape.Dimensions])
		return templ.Attributes{"href": "#", "data-place": place, "data-column": fmt.Sprint(point.Column)}
	}
}

type figure struct {
	label, text, tint, meaning string
	leads                      bool
}

func (b Block) figures() (figures []figure) {
	for i, column := range b.Shape.Columns {
		value := b.Rows[0].Values[i]
		f := figure{label: column.Title(), text: "–"}
		if value != table.Null {
			f.text, f.leads = column.Formatter().Text(value), b.Drill.Numbers
		}
		if _, rule := b.Looks.Of(i, value, false); rule != nil {
			f.tint, f.meaning = "tint-"+string(rule.Colour), b.Looks.Meaning(rule)
		}
		figures = append(figures, f)
	}
	return figures
}
