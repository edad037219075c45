package studio

import (
	"fmt"
	"slices"

	"almanac/services/fault"
	"almanac/services/formula"
	"almanac/services/query"
	"almanac/services/table"
)

// Top keeps the values that rank highest by a measure, and makes one of the others.
type Top struct{ Count, By string }

// SetBand groups a pill's numbers into bands of one width.
func (d *Draft) SetBand(p Pill, width string) error {
	number, err := formula.Literal(table.Decimal, width)
	if err != nil || number.Value.Float() <= 0 {
		return fault.InField("width", "give a width above zero, such as 10 or 0.5")
	}
	return d.reform(p, "width", fmt.Sprintf("bin(%s, %s)", p.Subject, number.Written()))
}

// SetTop keeps the highest of a pill's values, and shows the rest as one.
func (d *Draft) SetTop(p Pill, top Top) error {
	count, err := formula.Literal(table.Integer, top.Count)
	if err != nil || count.Type != table.Integer || count.Value.Float() < 1 || count.Value.Float() > formula.MaxTop {
		return fault.InField("count", "give a whole number from 1 to %d", formula.MaxTop)
	}
	return d.reform(p, "by", fmt.Sprintf("top(%s, %s, %s)", p.Subject, count.Written(), top.By))
}

func (d *Draft) reform(p Pill, input, text string) error {
	if _, err := d.scope.Check(text); err != nil {
		return fault.InField(input, "%w", err)
	}
	return d.edit(func() error {
		d.replace(p, query.Item{Formula: text, Label: p.Label})
		return nil
	})
}

// Rankings lists what a top can be ranked by: what it is now, the block's values, then the source's measures.
func (d *Draft) Rankings(p Pill) (fields []Field) {
	all := []Field{d.field(p.Top.By, formula.About{}, "")}
	for _, value := range d.Pills(Values) {
		all = append(all, Field{Formula: value.Formula, Label: value.Title})
	}
	for _, field := range append(all, d.measures(true)...) {
		e, err := d.scope.Check(field.Formula)
		if err == nil && e.Level == formula.PerGroup && !slices.ContainsFunc(fields, func(f Field) bool { return f.Formula == field.Formula }) {
			fields = append(fields, field)
		}
	}
	return fields
}
