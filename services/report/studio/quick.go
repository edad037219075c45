package studio

import (
	"slices"
	"strings"

	"almanac/services/formula"
	"almanac/services/query"
	"almanac/services/report"
	"almanac/services/table"
)

// Quick is a calculation that one click adds beside a value.
type Quick struct {
	Name string
	// pattern is its formula, and label its name given that of the value.
	pattern, label pattern
	// Earlier is true if it compares with an earlier period.
	Earlier bool
	// ratio is true if it is not in the value's unit.
	ratio bool
}

var comparisons = []Quick{
	{Name: "Previous period", pattern: "previous($)", label: "$, period before"},
	{Name: "Change on previous period", pattern: "($) - previous($)", label: "$, change"},
	{Name: "% change on previous period", pattern: "(($) - previous($)) / abs(previous($))", label: "$, % change", ratio: true},
	{Name: "Same period last year", pattern: "last_year($)", label: "$, year before"},
	{Name: "Change on last year", pattern: "($) - last_year($)", label: "$, change on last year"},
	{Name: "% change on last year", pattern: "(($) - last_year($)) / abs(last_year($))", label: "$, % change on last year", ratio: true},
}

// overResult returns the calculations over the result's rows, each within the dimensions that suit the block's layout.
// It always returns the same ones in the same order, and those that the layout has no use for have no Name.
func (d *Draft) overResult() []Quick {
	rows, columns := d.Pills(Groups, Rows), d.Pills(Columns)
	all, outer := slices.Concat(rows, columns), rows[:max(len(rows)-1, 0)]
	// A running total runs along time if there is any, and else down the rows.
	along := len(outer)
	for i, p := range all {
		if p.SubjectType.HasDate() {
			along = i
		}
	}
	others := slices.DeleteFunc(slices.Clone(all), func(p Pill) bool {
		return along < len(all) && p.Subject == all[along].Subject
	})
	named := func(name string, suits bool) string { return map[bool]string{true: name}[suits] }
	isCrosstab := d.Block().Type == report.Crosstab && len(rows) > 0 && len(columns) > 0
	return []Quick{
		{Name: "Share of total", pattern: within("share", nil), label: "$, share", ratio: true},
		{Name: named("Share of row", isCrosstab), pattern: within("share", rows), label: "$, share of row", ratio: true},
		{Name: named("Share of column", isCrosstab), pattern: within("share", columns), label: "$, share of column", ratio: true},
		{Name: named("Share of group", len(outer) > 0), pattern: within("share", outer), label: "$, share of group", ratio: true},
		{Name: "Running total", pattern: within("running_sum", others), label: "$, running total"},
		{Name: "Rank", pattern: within("rank", slices.Concat(outer, columns)), label: "$, rank", ratio: true},
	}
}

func within(function string, dimensions []Pill) pattern {
	text := function + "($"
	for _, p := range dimensions {
		text += ", " + p.asArgument()
	}
	return pattern(text + ")")
}

// asArgument quotes a field's name, which may lack its quotes where it stands alone.
func (p Pill) asArgument() string {
	if p.Variant == "" {
		return p.Subject
	}
	return p.Formula
}

// Quicks lists the calculations that can be made of a pill.
func (d *Draft) Quicks(p Pill) []Quick {
	if p.Shelf != Values || !p.Type.IsNumber() {
		return nil
	}
	if _, err := d.scope.Check("previous(" + p.asArgument() + ")"); err != nil || !d.isPerGroup(p.Formula) {
		return nil // it is such a calculation already
	}
	var quicks []Quick
	if d.Block().Type != report.Figure {
		quicks = slices.DeleteFunc(d.overResult(), func(q Quick) bool { return q.Name == "" })
	}
	for _, q := range comparisons {
		q.Earlier = true
		quicks = append(quicks, q)
	}
	return quicks
}

func (d *Draft) isPerGroup(text string) bool {
	e, err := d.scope.Check(text)
	return err == nil && e.Level == formula.PerGroup
}

func (d *Draft) calculate(p Pill, name string) error {
	quicks := d.Quicks(p)
	at := slices.IndexFunc(quicks, func(q Quick) bool { return q.Name == name })
	if at < 0 {
		return errGone
	}
	q := quicks[at]
	item := query.Item{Formula: q.of(p.asArgument()), Label: q.label.of(p.Title)}
	if !q.ratio {
		item.Format = p.Format
	} else if q.Earlier {
		item.Format = table.Format{Percent: true}
	}
	if !slices.Contains(d.Block().Measures, item) {
		d.insert(Values, p.Index+1, item)
	}
	return nil
}

func (q Quick) of(value string) string {
	if q.Earlier {
		return q.pattern.of(value)
	}
	return strings.Replace(string(q.pattern), "$", value, 1) // a dimension may have a $ in its name
}

// edit makes a change to the block. Calculations that suited its dimensions before are made to suit those after.
func (d *Draft) edit(change func() error) error {
	at, before := d.At, d.overResult()
	if err := change(); err != nil || d.At != at || d.Block().Type == report.Figure {
		return err
	}
	after := d.overResult()
	for _, p := range d.Pills(Values) {
		for i, q := range before {
			// Only its label tells a share of the total from a share of a group that has no dimension now.
			if _, labelled := q.label.subjectIn(p.Label); !labelled && q.pattern == within("share", nil) {
				continue
			}
			if value, ok := q.pattern.subjectIn(p.Formula); ok && d.isPerGroup(value) {
				d.replace(p, query.Item{Formula: after[i].of(value), Label: p.Label, Format: p.Format})
				break
			}
		}
	}
	return nil
}
