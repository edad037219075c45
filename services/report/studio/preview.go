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
	// Leads says which numbers RowsBehind can open.
	Leads report.Leads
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
	block, shown := finished(*d.Block()), previewSummary
	if block.Type == report.Text {
		p.Presented, err = report.Present(block, table.Result{}, 0)
		return p, err
	} else if block.Detail {
		shown = previewDetail
	}
	needed := shown
	if block.Type == report.Chart || block.Chart != "" {
		needed = chart.MaxPoints
	}
	p, err = d.first(ctx, block, int64(needed))
	if err == nil && p.Looks.HasBars() && ordinary(p.Rows) > int64(needed) {
		err = d.scaleBars(ctx, block, &p.Looks)
	}
	p.elideAfter(shown)
	return p, err
}

// scaleBars reads all of a block, because its longest bar may be on any line. The saved report reuses that result.
func (d *Draft) scaleBars(ctx context.Context, block report.Block, looks *report.Looks) error {
	question, err := d.question(block)
	if err != nil {
		return err
	}
	answer, err := d.source.Ask(question)
	if err != nil {
		return err
	}
	rows, err := answer.Open(ctx)
	if err != nil {
		return err
	}
	defer rows.Close()
	return looks.ScaleTo(table.Result{Shape: answer.Shape, Rows: rows.Rows(0, rows.Len())})
}

// first presents so many of a block's lines, and one more, which tells whether there are others.
func (d *Draft) first(ctx context.Context, block report.Block, lines int64) (p Preview, err error) {
	question, err := d.question(block)
	if err != nil {
		return p, err
	}
	if question.Limit == nil || *question.Limit > lines {
		question.Limit = new(lines + 1)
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
	p = Preview{Sortable: answer.Sortable, SortedBy: answer.SortedBy, Leads: block.ToRows()}
	p.Prompted = slices.ContainsFunc(d.Prompts, func(prompt report.Prompt) bool { return len(prompt.Default) > 0 })
	p.Presented, err = report.Present(block, table.Result{Shape: shape, Rows: rows.Rows(0, rows.Len())}, int(rows.Len()))
	// A null is no point, so rows that were cut short might have too few to be refused.
	if p.Chart != nil && rows.Ordinary() > lines && (block.Type == report.Chart || ordinary(p.Rows) > lines) {
		p.Chart, p.Refusal = nil, fault.New(fault.Invalid, "a chart draws at most %d points; add a filter, keep a top, or group dates into periods", chart.MaxPoints)
	}
	return p, err
}

func ordinary(rows []table.Row) (count int64) {
	for _, row := range rows {
		if row.Rolled == 0 {
			count++
		}
	}
	return count
}

// elideAfter keeps so many lines, one to stand for the rest, and the totals of the groups that this one is in.
func (p *Preview) elideAfter(lines int) {
	kept, closed := p.Rows[:0], 0
	for _, row := range p.Rows {
		switch {
		case p.Elided > 0 && row.Rolled <= closed:
			continue
		case p.Elided > 0:
			closed = row.Rolled
		case row.Rolled == 0 && p.Lines == lines:
			p.Elided = len(kept) + 1
		case row.Rolled == 0:
			p.Lines++
		}
		kept = append(kept, row)
	}
	p.Rows = kept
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
