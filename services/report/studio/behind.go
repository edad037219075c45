package studio

import (
	"context"
	"slices"

	"almanac/services/report"
	"almanac/services/table"
)

// rowsBehind is how many of the rows behind a number the studio shows.
const rowsBehind = 100

// Behind is the first source rows behind a number of the preview, and the total of them all.
type Behind struct {
	Preview
	report.Step
	// Count is how many rows there are.
	Count int64
}

// RowsBehind opens a number of the block being edited, which is block 0 to the place.
func (d *Draft) RowsBehind(ctx context.Context, place report.Place) (b Behind, err error) {
	settings, err := d.Settings(d.source.Scope(), nil)
	if err != nil {
		return b, err
	}
	answer, step, err := d.alone(finished(*d.Block())).RowsBehind(d.source, settings, place)
	if err != nil {
		return b, err
	}
	all, err := answer.Open(ctx)
	if err != nil {
		return b, err
	}
	defer all.Close()
	b.Step, b.Count = step, all.Ordinary()
	first, err := table.Collect(all.Rows(0, min(b.Count, rowsBehind+1)))
	if err != nil {
		return b, err
	}
	total, err := table.Collect(all.Rows(b.Count, all.Len()))
	if err != nil {
		return b, err
	}
	rows := slices.Concat(first, total)
	b.Presented, err = report.Present(report.Block{Type: report.List}, table.Result{Shape: answer.Shape, Rows: table.RowsOf(rows)}, len(rows))
	b.elideAfter(rowsBehind)
	return b, err
}
