// Package render writes results as CSV, JSON, XLSX and PDF.
package render

import (
	"cmp"
	"time"

	"almanac/services/table"
)

// Document is a finished report, ready to be written in any format.
type Document struct {
	Title   string
	Prompts []Prompt
	// Made is when the report ran, and DataAsOf when its data was loaded. Each is shown in its own zone, unless zero.
	Made, DataAsOf time.Time
	Blocks         []Block
}

// Prompt is a prompt with the values that it was given, as people read them.
type Prompt struct{ Label, Value string }

// Block is one part of a document: a result, or text.
type Block struct {
	Title, Text string
	// Result is nil for a text block. Its Rows are ranged over more than once, and must be the same each time.
	Result *table.Result
	// RowCount is how many rows Result has, totals included.
	RowCount int64
}

const (
	// bufferSize is how much output is gathered before it is written.
	bufferSize = 64 << 10
	noRows     = "No rows match."
)

func heading(column table.Column) string { return cmp.Or(column.Heading, column.Name) }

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
