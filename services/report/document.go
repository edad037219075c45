// Package report runs saved reports, and pages, searches and exports their results.
package report

import (
	"encoding/json"
	"slices"

	"almanac/services/chart"
	"almanac/services/render"
	"almanac/services/table"

	"almanac/services/content"
	"almanac/services/query"
)

// Kind is the name of reports in the library.
const Kind = "report"

// The types of block.
const (
	List     = "list"
	Crosstab = "crosstab"
	Chart    = "chart"
	Figure   = "figure"
	Text     = "text"
)

// Types lists the types of block.
var Types = []string{List, Crosstab, Chart, Figure, Text}

// The limits of a report.
const (
	DefaultPageRows = 50
	MaxPageRows     = 1000
	MaxBlocks       = 50
	MaxPrompts      = 50
)

// Document is a report as its author wrote it.
type Document struct {
	Title       string       `json:"title,omitempty"`
	Description string       `json:"description,omitempty"`
	Source      string       `json:"source"`
	Prompts     Prompts      `json:"prompts,omitempty"`
	Filters     []query.Item `json:"filters,omitempty"`
	PageRows    int          `json:"page_rows,omitempty"`
	Paper       Paper        `json:"page,omitzero"`
	Blocks      []Block      `json:"blocks"`
}

// Block is one part of a report.
type Block struct {
	Type  string `json:"type"`
	Title string `json:"title,omitempty"`
	Text  string `json:"text,omitempty"`
	// Options say how a chart is drawn. A list or a crosstab that has them has a chart of its rows above it.
	chart.Options
	Detail     bool         `json:"detail,omitempty"`
	Groups     []query.Item `json:"groups,omitempty"`
	Dimensions []query.Item `json:"dimensions,omitempty"`
	Rows       []query.Item `json:"rows,omitempty"`
	Columns    []query.Item `json:"columns,omitempty"`
	Measures   []query.Item `json:"measures,omitempty"`
	Filters    []query.Item `json:"filters,omitempty"`
	Sort       []query.Item `json:"sort,omitempty"`
	Limit      *int64       `json:"limit,omitempty"`
	// Totals can turn off a list's subtotals and grand total.
	Totals *bool `json:"totals,omitempty"`
	// PageBreak starts a new printed page for each outermost group.
	PageBreak bool    `json:"page_break,omitempty"`
	Styles    []Style `json:"styles,omitempty"`
	Drill     Drill   `json:"drill,omitzero"`
}

// Style colours the cells of a column whose values pass all of its tests, or gives them data bars.
type Style struct {
	// Column is the label or the formula of one of the block's dimensions or measures.
	Column string       `json:"column"`
	Bar    bool         `json:"bar,omitempty"`
	Colour table.Colour `json:"colour,omitempty"`
	Above  Values       `json:"above,omitempty"`
	Below  Values       `json:"below,omitempty"`
	Is     Values       `json:"is,omitempty"`
}

// Drill is where a block's numbers lead. By default that is their detail rows, for those who may view the source.
type Drill struct {
	// Columns are what the detail rows show. Choosing them opens those rows to every reader of the report.
	Columns []query.Item `json:"columns,omitempty"`
	// Report is another report to open instead, with its prompts set to the number's dimensions.
	Report string `json:"report,omitempty"`
	// Down lets every reader of the report drill down. Without it, only those who may view the source can.
	Down bool `json:"down,omitempty"`
}

// Paper is how a report is printed.
type Paper struct {
	render.Page
	// Logo is a reference to an image.
	Logo string `json:"logo,omitempty"`
}

// Shown returns the block's columns, in the order in which its result has them.
func (b Block) Shown() []query.Item {
	return slices.Concat(b.Groups, b.Dimensions, b.Rows, b.Columns, b.Measures)
}

func (b Block) hidesTotals() bool { return b.Type == Crosstab && b.Totals != nil && !*b.Totals }

// Decode reads a report's document.
func Decode(document json.RawMessage) (Document, error) {
	var d Document
	err := content.Decode(document, &d)
	return d, err
}

// Encode returns the document in canonical form.
func (d Document) Encode() json.RawMessage { return content.Encode(d) }

// Question returns what a block asks of the source when the prompts have these values.
func (d Document) Question(block Block, settings []Setting) query.Question {
	question := d.prompted(settings)
	question.Query = query.Query{
		Dimensions: slices.Concat(block.Groups, block.Dimensions, block.Rows, block.Columns),
		Measures:   block.Measures,
		Filters:    slices.Concat(d.Filters, block.Filters),
		Sort:       block.Sort,
		Limit:      block.Limit,
		Detail:     block.Detail,
		Totals:     block.Type == List && len(block.Measures) > 0 && (block.Totals == nil || *block.Totals),
	}
	if block.Type == Crosstab { // its totals also say which columns it has
		question.Across, question.Totals = len(block.Columns), true
		return question
	}
	// With nothing else to list, the last group is the list.
	question.Groups, question.GrandOnly = max(0, min(len(block.Groups), len(question.Dimensions)-1)), true
	return question
}
