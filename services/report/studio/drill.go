package studio

import (
	"cmp"
	"slices"

	"almanac/services/content"
	"almanac/services/fault"
	"almanac/services/formula"
	"almanac/services/query"
	"almanac/services/report"
)

// DrillColumns returns what the rows behind the block's numbers show, if its author has chosen.
func (d *Draft) DrillColumns() (fields []Field) {
	for _, item := range d.Block().Drill.Columns {
		field := d.field(item.Formula, formula.About{Label: item.Label}, "")
		field.Label = cmp.Or(field.Label, item.Formula)
		fields = append(fields, field)
	}
	return fields
}

// SetDrill leads the block's numbers to columns of their rows, or to a report. A column that was chosen before keeps
// its name and format. Nothing changes if the numbers cannot lead there.
func (d *Draft) SetDrill(formulas []string, target content.Object, down bool) error {
	if target.ID != "" {
		if err := d.CheckDrill(d.source.Scope(), finished(*d.Block()), target); err != nil {
			return fault.InField("report", "%w", err)
		}
	}
	var columns []query.Item
	before := d.DrillColumns()
	for _, text := range formulas {
		column := query.Item{Formula: text}
		if at := slices.IndexFunc(before, func(field Field) bool { return field.Formula == text }); at >= 0 {
			column = d.Block().Drill.Columns[at]
		}
		columns = append(columns, column)
	}
	old, wasSound := d.Block().Drill, d.check() == nil
	d.Block().Drill = report.Drill{Columns: columns, Report: target.ID, Down: down}
	if err := d.check(); err != nil && wasSound {
		d.Block().Drill = old
		return err
	}
	return nil
}
