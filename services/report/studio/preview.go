package studio

import (
	"context"
	"slices"

	"almanac/services/chart"
	"almanac/services/fault"
	"almanac/services/query"
	"almanac/services/report"
	"almanac/services/table"
)

// How many lines a preview shows. A few detail rows are enough, and leave the totals in sight.
const (
	previewDetail  = 10
	previewSummary = 50
)

// Preview is the start of the block being edited, with the true totals of all of it, and all of its chart.
type Preview struct {
	report.Presented
	Sortable []bool
	SortedBy *query.Order
	// Lines is the number of ordinary lines shown. Elided is the row, counted from 1, that stands for any others.
	Lines, Elided int
	// Prompted is true when the prompts' defaults may leave rows out.
	Prompted bool
}

func (d *Draft) question(block report.Block) (query.Question, error) {
	settings, err := d.Settings(d.source.Scope(), nil)
	if err != nil {
		return query.Question{}, err
	}
	return d.Question(finished(block), settings), nil
}

// Preview runs the block with its prompts' defaults.
func (d *Draft) Preview(ctx context.Context) (p Preview, err error) {
	block, most := finished(*d.Block()), previewSummary
	switch {
	case block.Type == report.Text:
		p.Presented, err = report.Present(block, table.Result{}, 0)
		return p, err
	case block.Type == report.Chart:
		most = chart.MaxPoints
	case block.Detail:
		most = previewDetail
	}
	if p, err = d.first(ctx, block, most); err != nil {
		return p, err
	}
	if p.Elided > 0 && block.Chart != "" && block.Type != report.Chart {
		whole, err := d.first(ctx, block, chart.MaxPoints)
		p.Chart, p.Refusal = whole.Chart, whole.Refusal
		return p, err
	}
	return p, nil
}

// first presents so many of a block's lines. It asks for one more, which tells whether there are others.
func (d *Draft) first(ctx context.Context, block report.Block, most int) (p Preview, err error) {
	question, err := d.question(block)
	if err != nil {
		return p, err
	}
	if question.Limit == nil || *question.Limit > int64(most) {
		question.Limit = new(int64(most + 1))
	}
	answer, err := d.source.Ask(question)
	if err != nil {
		return p, err
	}
	// Stored, so that undoing a change or choosing another chart asks the engine nothing.
	rows, err := answer.Open(ctx)
	if err != nil {
		return p, err
	}
	defer rows.Close()
	shape := answer.Shape
	shape.Cut = d.isCut(block)
	p = Preview{Sortable: answer.Sortable, SortedBy: answer.SortedBy}
	p.Prompted = slices.ContainsFunc(d.Prompts, func(prompt report.Prompt) bool { return len(prompt.Default) > 0 })
	if p.Presented, err = report.Present(block, table.Result{Shape: shape, Rows: rows.Rows(0, rows.Len())}, int(rows.Len())); err != nil {
		return p, err
	}
	for i, row := range p.Rows {
		if row.Rolled == 0 && p.Lines == most {
			p.Elided = i + 1
		} else if row.Rolled == 0 {
			p.Lines++
		}
	}
	if p.Chart != nil && rows.Ordinary() > chart.MaxPoints && (block.Type == report.Chart || p.Elided > 0) {
		p.Chart, p.Refusal = nil, fault.New(fault.Invalid, "a chart draws at most %d points; add a filter, keep a top, or group dates into periods", chart.MaxPoints)
	}
	return p, nil
}

// isCut reports whether the block itself leaves out rows that its totals count, whatever the preview does.
func (d *Draft) isCut(block report.Block) bool {
	plan, err := d.plan(block, d.source.Schema())
	return err == nil && plan.Shape.Cut
}

func (d *Draft) plan(block report.Block, schema query.Source) (query.Plan, error) {
	question, err := d.question(block)
	if err != nil {
		return query.Plan{}, err
	}
	return query.Compile(question, schema)
}

// SQL returns the block's query as people read it. The conditions of row policies may name what the author is not
// meant to know of, so it leaves them out, and says whether there are any.
func (d *Draft) SQL() (sql string, underPolicies bool, err error) {
	if d.IsEmpty() || d.Block().Type == report.Text {
		return "", false, fault.New(fault.Invalid, "there is no query until the block has a field")
	}
	permission, err := d.source.Permission()
	if err != nil {
		return "", false, fault.New(fault.Invalid, "%w", err)
	}
	schema := d.source.Schema()
	schema.Policies = nil
	plan, err := d.plan(*d.Block(), schema)
	if err != nil {
		return "", false, err
	}
	return plan.Readable(), permission != "", nil
}
