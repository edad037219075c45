package query

import (
	"fmt"
	"slices"
	"strings"

	"almanac/services/formula"
)

// isPlain reports whether one SELECT will do: one home, no repeated rows, no totals and nothing over the result.
// Without NULLS LAST, an ORDER BY needs formulas of the columns, which only a second SELECT can have.
func (p *planner) isPlain() bool {
	if p.Detail || !p.dialect.NullsLast || len(p.branches) > 1 || len(p.levels) > 0 || p.depth > 0 || p.uses("running_sum", "share", "rank") ||
		p.Limit != nil && len(p.own) < len(p.order) || slices.ContainsFunc(p.dimensions, func(e *formula.Expr) bool { return e.Op == "top" }) {
		return false
	}
	joined := p.newTree(p.branches[0].home)
	needed := slices.Concat(p.dimensions, p.where, mapped(p.aggregates, func(e *formula.Expr) *formula.Expr { return e.Where }))
	for _, named := range tablesOf(needed...) {
		joined.reach(joined.home(), named)
	}
	return !p.needsDeduping(p.branches[0], joined)
}

// plain writes the question as a person would.
func (p *planner) plain() statement {
	r := p.reader(p.branches[0].home, p.branches[0].lag)
	r.outer = func(e *formula.Expr) string { return p.aggregate(e, r.argument(e, r.at)) }
	var result statement
	dimensions := result.addAll(r.values(p.dimensions), "d")
	columns := append(slices.Clone(dimensions), result.addAll(r.values(p.measures), "m")...)
	if !p.readable {
		result.columns = append(result.columns, "0 AS rolled")
	}
	result.groupBy = strings.Join(mapped(p.ordinary().dimensions, func(i int) string { return fmt.Sprint(i + 1) }), ", ")
	if len(p.having) > 0 {
		result.having = r.series("and", p.having)
	} else if len(dimensions)+len(p.aggregates) == 0 {
		result.having = oneGroup
	}
	var keys orderKeys
	for _, key := range p.order {
		if i := slices.IndexFunc(p.shown(), key.Same); i >= 0 {
			keys.add(columns[i], key.descending)
		} else {
			keys.add(r.value(key.Expr), key.descending)
		}
	}
	for _, dimension := range dimensions {
		keys.add(dimension, false)
	}
	result.orderBy, result.limit = mapped(keys, p.term), p.Limit
	return r.tree.rows(result, p.conditions(r))
}
