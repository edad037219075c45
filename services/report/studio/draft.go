// Package studio is the editing of a report, one small change at a time, as Query Studio does it. A draft may be wrong
// for a while: a change that leads to no answer is kept, and the part at fault says why.
package studio

import (
	"slices"
	"strings"

	"almanac/services/answers"
	"almanac/services/chart"
	"almanac/services/fault"
	"almanac/services/formula"
	"almanac/services/query"
	"almanac/services/report"
)

// Draft is a report that is being built. Its references are ids.
type Draft struct {
	report.Document
	// At is the index of the block being edited.
	At int

	source *answers.Source
	scope  formula.Scope
}

var errGone = fault.New(fault.Invalid, "that is no longer in the report")

// Open starts or continues the editing of one of a document's blocks.
func Open(source *answers.Source, document report.Document, at int) *Draft {
	d := &Draft{Document: document, source: source}
	if d.Source = source.Object.ID; len(d.Blocks) == 0 {
		d.Blocks = []report.Block{{Type: report.List}}
	}
	d.At = min(max(at, 0), len(d.Blocks)-1)
	d.readPrompts()
	return d
}

// readPrompts lets formulas name the prompts, but for those that are wrong.
func (d *Draft) readPrompts() {
	d.scope = d.source.Scope()
	d.scope.Prompts = map[string]formula.Prompt{}
	for _, prompt := range d.Prompts {
		if setting, err := d.Setting(prompt); err == nil {
			d.scope.Prompts[prompt.Name] = formula.Prompt{Type: setting.Column.Type, Values: setting.Values}
		}
	}
}

// Data returns the model or dataset that the draft is built on.
func (d *Draft) Data() *answers.Source { return d.source }

// Scope returns what names mean in the draft's formulas.
func (d *Draft) Scope() formula.Scope { return d.scope }

// Block returns the block being edited.
func (d *Draft) Block() *report.Block { return &d.Blocks[d.At] }

// IsEmpty reports whether the block being edited has nothing to show yet.
func (d *Draft) IsEmpty() bool { return isEmpty(*d.Block()) }

func isEmpty(b report.Block) bool { return b.Type != report.Text && len(finished(b).Shown()) == 0 }

// finished leaves out what a draft keeps only in case its author turns back.
func finished(b report.Block) report.Block {
	switch b.Type {
	case report.Figure:
		b.Styles = slices.DeleteFunc(slices.Clone(b.Styles), func(style report.Style) bool {
			return style.Bar || slices.ContainsFunc(b.Dimensions, func(item query.Item) bool { return Pill{Item: item, Title: item.Label}.has(style) })
		})
		b.Dimensions, b.Sort, b.Limit = nil, nil, nil
	case report.Chart:
		b.Styles = nil
	}
	if len(b.Measures) == 0 {
		b.Drill.Columns, b.Drill.Report = nil, ""
	}
	b.PageBreak = b.PageBreak && canBreakPages(b)
	b.Detail = b.Detail && len(b.Groups)+len(b.Dimensions) > 0
	return b
}

// alone returns a report of one block, under the draft's prompts and filters.
func (d *Draft) alone(block report.Block) report.Document {
	return report.Document{Prompts: d.Prompts, Filters: d.Filters, Blocks: []report.Block{block}}
}

func canBreakPages(b report.Block) bool {
	return len(b.Groups) > 0 && len(b.Groups)+len(b.Dimensions) > 1 || len(b.Rows) > 1
}

// Finished returns the report, without the blocks that are still empty.
func (d *Draft) Finished() (report.Document, error) {
	document := d.Document
	document.Blocks = nil
	for _, block := range d.Blocks {
		if !isEmpty(block) {
			document.Blocks = append(document.Blocks, finished(block))
		}
	}
	if len(document.Blocks) == 0 {
		return document, fault.New(fault.Invalid, "add a field to the report first")
	}
	return document, nil
}

// SuggestedName says what the first block of data shows, such as "Revenue by region and category". It is "" until
// there is one.
func (d *Draft) SuggestedName() string {
	first := *d
	if first.At = slices.IndexFunc(d.Blocks, func(b report.Block) bool { return b.Type != report.Text && !isEmpty(b) }); first.At < 0 {
		return ""
	}
	block, name := finished(*first.Block()), formula.Readable(d.source.Object.Name)
	var by []string
	for _, pill := range first.Pills(Groups, Rows, Columns) {
		if len(by) < 2 && block.Type != report.Figure && (!block.Detail || pill.Shelf == Groups) {
			by = append(by, strings.ToLower(pill.Title))
		}
	}
	if values := first.Pills(Values); len(values) > 0 && !block.Detail {
		name = values[0].Title
	}
	if len(by) == 0 {
		name += " report"
	} else {
		name += " by " + strings.Join(by, " and ")
	}
	return name
}

// CanOpen reports whether a document from an address has a size and types of block that the studio could have given it.
func CanOpen(document report.Document) bool {
	isStrange := func(b report.Block) bool {
		return !slices.Contains(report.Types, b.Type) || b.Chart != "" && !slices.Contains(chart.Kinds, b.Chart) ||
			len(b.Shown())+len(b.Filters)+len(b.Sort)+len(document.Filters) > query.MaxItems
	}
	return len(document.Blocks) <= report.MaxBlocks && len(document.Prompts) <= report.MaxPrompts && !slices.ContainsFunc(document.Blocks, isStrange)
}
