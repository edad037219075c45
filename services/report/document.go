// Package report runs saved reports, and pages, searches and exports their results.
package report

import (
	"encoding/json"
	"slices"

	"almanac/services/content"
	"almanac/services/query"
)

// Kind is the name of reports in the library.
const Kind = "report"

// The types of block.
const (
	List   = "list"
	Figure = "figure"
	Text   = "text"
)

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
	Blocks      []Block      `json:"blocks"`
}

// Block is one part of a report.
type Block struct {
	Type       string       `json:"type"`
	Title      string       `json:"title,omitempty"`
	Text       string       `json:"text,omitempty"`
	Detail     bool         `json:"detail,omitempty"`
	Groups     []query.Item `json:"groups,omitempty"`
	Dimensions []query.Item `json:"dimensions,omitempty"`
	Measures   []query.Item `json:"measures,omitempty"`
	Filters    []query.Item `json:"filters,omitempty"`
	Sort       []query.Item `json:"sort,omitempty"`
	Limit      *int64       `json:"limit,omitempty"`
	// Totals can turn off a list's subtotals and grand total.
	Totals *bool `json:"totals,omitempty"`
}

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
		Dimensions: slices.Concat(block.Groups, block.Dimensions),
		Measures:   block.Measures,
		Filters:    slices.Concat(d.Filters, block.Filters),
		Sort:       block.Sort,
		Limit:      block.Limit,
		Detail:     block.Detail,
		Totals:     block.Type == List && len(block.Measures) > 0 && (block.Totals == nil || *block.Totals),
	}
	// With nothing else to list, the last group is the list.
	question.Groups, question.GrandOnly = max(0, min(len(block.Groups), len(question.Dimensions)-1)), true
	return question
}
