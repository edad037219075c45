package query

import (
	"fmt"
	"slices"
	"strings"

	"almanac/services/engine"
	"almanac/services/formula"
)

// The first stage reads the source. It defines two relations with the same columns, the dimensions, rolled and
// the aggregates: "lines" has every row of the result, and "totals" at least the total rows.

// findAggregates lists each distinct aggregate in the formulas.
func findAggregates(found []*formula.Expr, in ...*formula.Expr) []*formula.Expr {
	for _, e := range in {
		if !e.IsAggregate() {
			found = findAggregates(found, e.Args...)
		} else if !slices.ContainsFunc(found, e.Same) {
			found = append(found, e)
		}
	}
	return found
}

func (p *planner) relations(parts []string) string {
	source := p.sourceRows(parts).nested()
	if !p.Detail {
		lines := p.grouped(source, append([]int{len(p.dimensions)}, p.levels...))
		return "WITH lines AS " + lines.nested() + ",\ntotals AS NOT MATERIALIZED (FROM lines)\n"
	}
	lines := statement{columns: append(names("d", len(p.dimensions)), "0 AS rolled"), from: source}
	for i, e := range p.aggregates {
		lines.add(aggregateOfOne(e, name("x", i)), "a", i)
	}
	lines.columns = append(lines.columns, names("u", len(p.unshown))...)
	if len(p.levels) == 0 {
		return "WITH lines AS " + lines.nested() + "\n"
	}
	totals := p.grouped(source, p.levels)
	return "WITH totals AS " + totals.nested() + ",\nlines AS NOT MATERIALIZED (" + lines.String() + "\nUNION ALL BY NAME FROM totals)\n"
}

// sourceRows computes what is needed of each source row that passes the filters.
func (p *planner) sourceRows(parts []string) statement {
	w := writer{args: p.args}
	rows := statement{from: engine.ReadParquet(parts...)}
	for i, e := range p.dimensions {
		rows.add(w.value(e), "d", i)
	}
	for i, e := range p.aggregates {
		if len(e.Args) > 0 {
			rows.add(w.value(e.Args[0]), "x", i)
		}
	}
	for i, e := range p.unshown {
		rows.add(w.value(e), "u", i)
	}
	if len(rows.columns) == 0 {
		rows.columns = []string{"1"}
	}
	if len(p.where) > 0 {
		rows.where = w.series("and", p.where)
	}
	return rows
}

// grouped aggregates the source rows once for each level, which is a number of leading dimensions. Levels are
// given deepest first.
func (p *planner) grouped(source string, levels []int) statement {
	all := len(p.dimensions)
	groups := statement{columns: names("d", levels[0]), from: source}
	rolled := fmt.Sprint(all - levels[0])
	sets := make([]string, len(levels))
	for i, level := range levels {
		sets[i] = "(" + strings.Join(names("d", level), ", ") + ")"
		if i > 0 {
			rolled += fmt.Sprintf(" + %d * GROUPING(d%d)", levels[i-1]-level, level)
		}
	}
	groups.groupBy = "GROUPING SETS (" + strings.Join(sets, ", ") + ")"
	if len(levels) == 1 && levels[0] > 0 {
		groups.groupBy = strings.Join(groups.columns, ", ")
	}
	groups.columns = append(groups.columns, rolled+" AS rolled")
	for i, e := range p.aggregates {
		groups.add(aggregate(e, name("x", i)), "a", i)
	}
	return groups
}
