// Package studio is the editing of a report's list, one small change at a time, as Query Studio does it.
package studio

import (
	"context"
	"slices"
	"strings"

	"almanac/services/answers"
	"almanac/services/content"
	"almanac/services/formula"
	"almanac/services/query"
	"almanac/services/report"
	"almanac/services/table"
)

// Draft is a report that is being built. Its Source is the id of its dataset.
type Draft struct {
	report.Document
	// Block is the index of the block being edited. Figures are edited as a list of totals alone.
	Block int
	// Summary is true when the list has a row for each combination of its columns, not for each source row.
	Summary bool

	source *answers.Source
	scope  formula.Scope
}

// Open starts or continues the editing of one of a document's blocks, and adds a list if there is only text.
func Open(source *answers.Source, document report.Document, block int) *Draft {
	d := &Draft{Document: document, Block: block, source: source, scope: source.Scope()}
	if editable := d.Editable(); len(editable) == 0 {
		d.Block, d.Blocks = len(d.Blocks), append(d.Blocks, report.Block{Type: report.List, Detail: true})
	} else if !slices.Contains(editable, block) {
		d.Block = editable[0]
	}
	d.Source, d.Summary = source.Object.ID, !d.List().Detail && len(d.List().Dimensions) > 0
	return d
}

// On returns the same draft on another dataset.
func (d *Draft) On(source *answers.Source) *Draft { return Open(source, d.Document, d.Block) }

// Dataset returns the source that the draft is built on.
func (d *Draft) Dataset() *answers.Source { return d.source }

// Editable returns the indexes of the blocks that have a query.
func (d *Draft) Editable() (blocks []int) {
	for i, block := range d.Blocks {
		if block.Type != report.Text {
			blocks = append(blocks, i)
		}
	}
	return blocks
}

// List returns the block being edited.
func (d *Draft) List() *report.Block { return &d.Blocks[d.Block] }

// IsEmpty reports whether the list has nothing to show yet.
func (d *Draft) IsEmpty() bool {
	return len(d.List().Groups)+len(d.List().Dimensions)+len(d.List().Measures) == 0
}

// settle makes a list of groups alone a summary, because its rows would have nothing to tell them apart.
// Figures that get a column become a list.
func (d *Draft) settle() {
	list := d.List()
	list.Detail = !d.Summary && len(list.Dimensions) > 0
	if len(list.Groups)+len(list.Dimensions) > 0 {
		list.Type = report.List
	} else if list.Type == report.Figure {
		list.Sort, list.Limit = nil, nil
	}
}

// Finished returns the document as the library takes it.
func (d *Draft) Finished() report.Document {
	document := d.Document
	document.Source = content.ByID(d.Source)
	return document
}

// SuggestedName returns a name that says what the list shows, such as "Revenue by region".
func (d *Draft) SuggestedName() string {
	name, by := formula.Readable(d.source.Object.Name), slices.Concat(d.Chips(Groups), d.Chips(Columns))
	if totals := d.Chips(Totals); len(totals) > 0 && !d.List().Detail {
		name = totals[0].Title
	}
	if len(by) == 0 || d.List().Detail && len(d.List().Groups) == 0 {
		return name + " report"
	}
	return strings.ReplaceAll(name+" by "+strings.ToLower(by[0].Title), "/", " ")
}

// How many ordinary rows a preview shows. A few detail rows are enough, and leave the totals in sight.
const (
	previewDetail  = 10
	previewSummary = 50
)

// Preview is the start of the list, with the true totals of all of it.
type Preview struct {
	query.Plan
	Rows []table.Row
	// More is the row, counted from 1, that stands for all those left out; 0 when the list is whole.
	More int
	// Filtered is true when filters or the prompts' defaults may leave rows out.
	Filtered bool
}

// Preview runs the list with its prompts' defaults.
func (d *Draft) Preview(ctx context.Context) (Preview, error) {
	settings, err := d.Settings(d.scope, nil)
	if err != nil {
		return Preview{}, err
	}
	question := d.Question(*d.List(), settings)
	shown := int64(previewSummary)
	if question.Detail {
		shown = previewDetail
	}
	whole, err := d.source.Ask(question)
	if err != nil {
		return Preview{}, err
	}
	if question.Limit == nil || *question.Limit > shown {
		question.Limit = new(shown + 1)
	}
	answer, err := d.source.Ask(question)
	if err != nil {
		return Preview{}, err
	}
	hasValues := func(setting report.Setting) bool { return len(setting.Values) > 0 }
	preview := Preview{Plan: whole.Plan, Filtered: len(question.Filters) > 0 || slices.ContainsFunc(settings, hasValues)}
	preview.Rows, err = table.Collect(answer.Stream(ctx).Rows)
	var ordinary int64
	for i, row := range preview.Rows {
		if row.Rolled == 0 {
			if ordinary++; ordinary > shown {
				preview.More = i + 1
			}
		}
	}
	return preview, err
}

// ValuesOf returns the first of a field's values, to suggest in a filter.
func (d *Draft) ValuesOf(ctx context.Context, field string) (values []string, err error) {
	question := query.Question{Query: query.Query{Dimensions: query.Items(formula.QuoteName(field)), Limit: new(int64(report.MaxChoices))}}
	rows, err := d.source.Read(ctx, question)
	for _, row := range rows {
		if !row.Values[0].IsNull() {
			values = append(values, row.Values[0].String())
		}
	}
	return values, err
}
