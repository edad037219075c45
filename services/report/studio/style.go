package studio

import (
	"cmp"
	"slices"
	"strings"

	"almanac/services/formula"
	"almanac/services/report"
	"almanac/services/table"
)

// has reports whether a style is for the pill's column.
func (p Pill) has(style report.Style) bool {
	name := strings.TrimSpace(style.Column)
	return strings.EqualFold(name, p.Title) || strings.EqualFold(name, p.Formula) || strings.EqualFold(formula.QuoteName(name), p.Formula)
}

// CanStyle reports whether the pill's column has cells to colour, or styles to take off.
func (d *Draft) CanStyle(p Pill) bool {
	switch b := d.Block(); {
	case b.Type == report.Chart || p.Problem != nil:
		return false
	case len(d.Styles(p)) > 0:
		return true
	case p.Shelf == Rows:
		return b.Type == report.List || p.Index == len(b.Rows)-1
	}
	return p.Shelf == Values
}

// Styles returns the styles of a pill's column.
func (d *Draft) Styles(p Pill) []report.Style {
	return slices.DeleteFunc(slices.Clone(d.Block().Styles), func(style report.Style) bool { return !p.has(style) })
}

// SetStyles replaces the styles of a pill's column. Nothing changes if one is wrong.
func (d *Draft) SetStyles(p Pill, styles []report.Style) error {
	for i := range styles {
		styles[i].Column = cmp.Or(p.Label, p.Formula)
	}
	alone := report.Block{Type: d.Block().Type, Styles: styles}
	alone.Measures = append(alone.Measures, p.Item)
	if _, err := alone.Rules(table.Shape{Columns: []table.Column{{Name: p.Title, Type: p.Type, Measure: true}}}); err != nil {
		return err
	}
	d.Block().Styles = append(slices.DeleteFunc(d.Block().Styles, p.has), styles...)
	return nil
}
