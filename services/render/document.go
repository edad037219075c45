// Package render writes results as CSV, JSON, XLSX and PDF.
package render

import (
	"cmp"
	"iter"
	"time"

	"almanac/services/chart"
	"almanac/services/fault"
	"almanac/services/table"
)

// Document is a finished report, ready to be written in any format.
type Document struct {
	Title   string
	Prompts []Prompt
	// Made is when the report ran, and DataAsOf when its data was loaded. Each is shown in its own zone, unless zero.
	Made, DataAsOf time.Time
	Blocks         []Block
	Page           Page
	// Logo is a PNG or JPEG file for the top of each page, or nil.
	Logo []byte
}

// Prompt is a prompt with the values that it was given, as people read them.
type Prompt struct{ Label, Value string }

// Block is one part of a document: a result, or text.
type Block struct {
	Title string
	// Text is Markdown.
	Text string
	// Result is nil for a text block. Its Rows are ranged over more than once, and must be the same each time.
	Result *table.Result
	// RowCount is how many rows Result has, totals included.
	RowCount int64
	// Wide is a crosstab's wide form, of WideRowCount rows. PDF and XLSX show it in place of Result.
	Wide         *table.Result
	WideRowCount int64
	// Style has the columns of the table that is shown: Wide if there is one, or else Result.
	Style table.Styler
	// Chart is drawn from Result, above the table or, with ChartOnly, in place of it.
	Chart     chart.Options
	ChartOnly bool
	// PageBreak starts a new page for each outermost group.
	PageBreak bool
}

const (
	// bufferSize is how much output is gathered before it is written.
	bufferSize = 64 << 10
	noRows     = "No rows match."
)

// dates says when the document was made, and how old its data is.
func (d Document) dates() []Prompt {
	const layout = "2 Jan 2006 15:04 MST"
	var dates []Prompt
	if !d.Made.IsZero() {
		dates = append(dates, Prompt{"Run on", d.Made.Format(layout)})
	}
	if !d.DataAsOf.IsZero() {
		dates = append(dates, Prompt{"Data as of", d.DataAsOf.Format(layout)})
	}
	return dates
}

// tabular returns the table that the block shows, with its number of rows. It is nil for text and for figures.
func (b Block) tabular() (*table.Result, int64) {
	switch {
	case b.isFigure():
		return nil, 0
	case b.Wide != nil:
		return b.Wide, b.WideRowCount
	}
	return b.Result, b.RowCount
}

func (b Block) hasChart() bool { return b.Result != nil && b.Chart.Chart != "" }

// blockChart is a chart, or else the sentence that stands in its place.
type blockChart struct {
	chart.Chart
	refusal string
}

func (b Block) buildChart() (blockChart, error) {
	c, err := chart.Build(b.Chart, *b.Result)
	switch {
	case fault.Is(err, fault.Invalid):
		return blockChart{refusal: "No chart: " + fault.Message(err) + "."}, nil
	case err == nil && c.IsEmpty():
		return blockChart{refusal: "There are no values to draw."}, nil
	}
	return blockChart{Chart: c}, err
}

// isFigure reports whether the block is one row of measures, which reads better as headline numbers than as a list.
func (b Block) isFigure() bool { return b.Result != nil && b.Result.Dimensions == 0 && b.RowCount == 1 }

// figure is one headline number.
type figure struct {
	label  string
	column table.Column
	value  table.Value
	tint   table.Colour
}

func (f figure) shown() string { return cmp.Or(f.column.Formatter().Text(f.value), "–") }

func (b Block) figures() ([]figure, error) {
	var figures []figure
	for row, err := range b.Result.Rows {
		if err != nil {
			return nil, err
		}
		for i, column := range b.Result.Columns {
			label := column.Title()
			switch {
			case len(row.Values) == 1:
				label = cmp.Or(b.Title, label)
			case b.Title != "":
				label = b.Title + ": " + label
			}
			figures = append(figures, figure{label, column, row.Values[i], b.Style.Look(i, row.Values[i], false).Colour})
		}
	}
	return figures, nil
}

// lines yields a result's headings, rows and totals, or one error and then nothing.
func lines(result table.Result) iter.Seq2[table.Line, error] {
	return func(yield func(table.Line, error) bool) {
		outline := table.NewOutline(result.Shape)
		for row, err := range result.Rows {
			if err != nil {
				yield(table.Line{}, err)
				return
			}
			for _, line := range outline.Next(row) {
				if !yield(line, nil) {
					return
				}
			}
		}
	}
}

func sum[T int | float64](terms []T) (total T) {
	for _, term := range terms {
		total += term
	}
	return total
}

// NamesBlank reports whether a null in a column is written as table.Blank. It is where that column alone says what the
// numbers of a line belong to, as the last row dimension of a crosstab does.
func NamesBlank(shape table.Shape, column int) bool {
	return column == shape.Groups && shape.Dimensions == column+1 && len(shape.Columns) > shape.Dimensions
}
