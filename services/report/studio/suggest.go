package studio

import (
	"context"
	"errors"
	"slices"

	"almanac/services/chart"
	"almanac/services/dataset"
	"almanac/services/fault"
	"almanac/services/query"
	"almanac/services/report"
	"almanac/services/table"
)

// CanListAll reports whether the source is a dataset, whose rows can be listed with every field.
func (d *Draft) CanListAll() bool { return d.source.Object.Kind == dataset.Kind }

func (d *Draft) addAll() error {
	if !d.CanListAll() {
		return fault.New(fault.Invalid, "a model's fields cannot all be in one list")
	}
	d.become(report.List)
	d.Block().Detail = true
	for _, field := range d.Fields()[0].Fields {
		if err := d.place(field.Formula, "", last); err != nil {
			return err
		}
	}
	return nil
}

// suggest fills an empty block with a first report.
func (d *Draft) suggest(ctx context.Context) error {
	if d.CanListAll() {
		return d.suggestList(ctx)
	}
	return d.suggestChart()
}

// suggestChart draws a model's first measure over time, or else by the first name that it can be grouped by.
func (d *Draft) suggestChart() error {
	measures := d.measures(false)
	if len(measures) == 0 {
		return fault.New(fault.Invalid, "this model shows no measure to suggest")
	}
	d.become(report.Figure)
	d.Block().Measures = query.Items(measures[0].Formula)
	for _, kind := range []string{chart.Line, chart.Bar} {
		for _, section := range d.Fields() {
			for _, field := range section.Fields {
				suits := kind == chart.Line && field.Type.HasDate() || kind == chart.Bar && field.Type == table.Text
				if suits && d.isNear(measures[0], field) {
					return errors.Join(d.place(field.Formula, Rows, last), d.draw(kind))
				}
			}
		}
	}
	return nil
}

// isNear reports whether a field is in the measure's own table or in one that it leads to in one step, or is the
// date of a calendar.
func (d *Draft) isNear(measure, field Field) bool {
	m, measureErr := d.scope.Check(measure.Formula)
	f, fieldErr := d.scope.Check(field.Formula)
	if measureErr != nil || fieldErr != nil {
		return false
	}
	for part := range m.Parts() {
		leads := func(join query.Join) bool {
			return join.To.Table == f.Table && (join.From.Table == part.Table || f.Type.HasDate() && slices.Contains(join.To.Columns, f.Name))
		}
		if len(d.scope.Tables) == 1 || part.Table != "" && part.Table == f.Table || slices.ContainsFunc(d.source.Schema().Joins, leads) {
			return true
		}
	}
	return false
}

// suggestList lists a dataset under one group, with a few columns and the totals of its amounts.
func (d *Draft) suggestList(ctx context.Context) error {
	const sampled, mostColumns, mostTotals = 5000, 5, 3
	sample, err := table.Collect(d.source.FirstRows(ctx, sampled).Rows)
	if err != nil {
		return err
	}
	d.become(report.List)
	d.Block().Detail = true
	list, group := d.Block(), groupIn(d.source.Columns, sample)
	for i, field := range d.Fields()[0].Fields {
		e, err := d.scope.Check(field.Formula)
		if err != nil {
			return err
		}
		switch shelf := d.naturalShelf(e); {
		case i == group:
			err = errors.Join(d.place(field.Formula, Groups, last), d.addPrompt(field.Formula))
		case !slices.ContainsFunc(sample, func(row table.Row) bool { return !row.Values[i].IsNull() }):
		case shelf == Values && len(list.Measures) < mostTotals, shelf == Rows && len(list.Dimensions) < mostColumns:
			err = d.place(field.Formula, shelf, last)
		}
		if err != nil {
			return err
		}
	}
	if len(list.Measures) == 0 {
		list.Measures = query.Items("count()")
	}
	return nil
}

// groupIn returns the first text column that is nearly always filled and has a few values, each many times, or -1.
func groupIn(columns []table.Column, sample []table.Row) int {
	const mostGroups = 40
	for i, column := range columns {
		counts := map[table.Value]int{}
		for _, row := range sample {
			counts[row.Values[i]]++
		}
		if column.Type == table.Text && len(counts) > 1 && len(counts) <= min(mostGroups, len(sample)/2) && counts[table.Null] <= len(sample)/10 {
			return i
		}
	}
	return -1
}
