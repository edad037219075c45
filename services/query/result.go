package query

import (
	"fmt"
	"slices"
	"strings"

	"almanac/services/formula"
)

// result is the second stage: measures from the aggregates, the filters on them, order and limit.
func (p *planner) result() statement {
	shownKeys, lineKeys := p.orderKeys(p.order)
	// A limit chooses its rows by the query's own sort. A reader only rearranges those, and so sees no others.
	rearranged := p.Limit != nil && len(p.own) < len(p.order)
	if p.keys = shownKeys; rearranged {
		p.keys, lineKeys = p.orderKeys(p.own)
	}
	lines := statement{columns: append(names("r.d", len(p.dimensions)), "r.rolled")}
	result := statement{columns: slices.Concat(names("d", len(p.dimensions)), names("m", len(p.measures)), []string{"rolled"})}
	// The engine carries each value once through its sort.
	carried := map[string]string{}
	for i := range p.dimensions {
		carried[name("r.d", i)] = name("d", i)
	}
	for i, e := range p.measures {
		sql := p.over("r").value(e)
		lines.add(sql, "m", i)
		carried[sql] = name("m", i)
	}
	termsOf := func(keys orderKeys) (terms []string) {
		for _, key := range keys {
			if carried[key.sql] == "" {
				lines.add(key.sql, "k", len(carried))
				carried[key.sql] = name("k", len(carried))
			}
			terms = append(terms, p.term(orderKey{carried[key.sql], key.descending}))
		}
		return terms
	}
	choosing := termsOf(p.keys)
	result.orderBy = termsOf(shownKeys)
	if len(p.placed) > 0 {
		lines.columns = append(lines.columns, "(r.rolled > 0 OR "+p.over("r").series("and", p.placed)+") AS placed")
	}
	lines.where = p.kept()
	lines.from = p.lines + " r" + strings.Join(p.totalJoins, "")
	if result.from = lines.derived(); len(p.placed) > 0 {
		result.from = statement{columns: []string{"*"}, from: result.from, where: "placed"}.derived()
	}
	hasTotals := len(p.shownLevels()) > 1
	if p.Limit != nil && (rearranged || hasTotals || p.Across > 0) {
		result.from = p.limited(result.from, choosing, lineKeys)
	} else {
		result.limit = p.Limit
	}
	if hasTotals && p.shape.Cut && p.depth > 0 {
		result.from = keeping(result.from, "has_rows", p.hasRowsLeft())
	}
	return result
}

// kept is the condition on rows: filters on measures pass over totals, and totals that only served are dropped.
func (p *planner) kept() string {
	var tests []string
	if len(p.having) > 0 {
		tests = append(tests, "(r.rolled > 0 OR "+p.over("r").series("and", p.having)+")")
	}
	if shown := p.shownLevels(); len(shown) <= len(p.levels) {
		tests = append(tests, "r.rolled IN ("+strings.Join(mapped(shown, func(l level) string { return fmt.Sprint(l.rolled) }), ", ")+")")
	}
	return strings.Join(tests, " AND ")
}

// limited keeps the first ordinary rows and all totals. A crosstab keeps whole lines, which the first keys tell apart.
func (p *planner) limited(lines string, choosing []string, lineKeys int) string {
	totals := statement{columns: []string{"*"}, from: lines, where: "rolled > 0"}
	if *p.Limit == 0 { // DuckDB 2.0.0 can fail inside on a LIMIT 0 beside grouping sets
		return totals.derived()
	}
	if p.Across > 0 {
		line := fmt.Sprintf("dense_rank() OVER (PARTITION BY rolled = 0 %s)", orderBy(append([]string{"rolled = 0"}, choosing[:lineKeys]...))) // MariaDB needs one
		return keeping(lines, "within_limit", fmt.Sprintf("(rolled > 0 OR %s <= %d)", line, *p.Limit))
	}
	ordinary := statement{columns: []string{"*"}, from: lines, where: "rolled = 0", orderBy: choosing, limit: p.Limit}
	return derived("(" + ordinary.nested() + "\nUNION ALL " + totals.nested() + ")")
}

// hasRowsLeft is the condition that drops the subtotal of a group with no ordinary row.
func (p *planner) hasRowsLeft() string {
	var cases string
	for kept := 1; kept <= p.depth; kept++ {
		cases += fmt.Sprintf(" WHEN %d THEN min(rolled) OVER (PARTITION BY %s) = 0", p.shape.Down()-kept, strings.Join(names("d", kept), ", "))
	}
	return fmt.Sprintf("CASE rolled %% %d%s ELSE TRUE END", p.shape.Down()+1, cases)
}

// window is the ordinary rows that have the same values of some dimensions, in an order.
func (p *planner) window(within []int, keys orderKeys) string {
	parts := append([]string{"r.rolled = 0"}, mapped(within, func(i int) string { return name("r.d", i) })...)
	return "PARTITION BY " + strings.Join(parts, ", ") + " " + orderBy(mapped(keys, p.term))
}

// over returns a writer of measures from the aggregates in one relation: the row itself, "r", or one of its totals,
// which is then at that level.
func (p *planner) over(relation string, at ...level) writer {
	w := writer{compiler: p.compiler}
	w.outer = func(e *formula.Expr) string {
		if e.IsAggregate() {
			return name(relation+".a", slices.IndexFunc(p.aggregates, e.Same))
		}
		measure := p.over(relation).value(e.Args[0])
		within := mapped(e.By, func(by *formula.Expr) int { return slices.IndexFunc(p.dimensions, by.Same) })
		switch e.Op {
		case "share":
			return p.quotient(measure, p.whole(e.Args[0], within, at), e.Args[0].Column, e.Args[0].Column)
		case "rank":
			return fmt.Sprintf("CASE WHEN r.rolled = 0 AND %s IS NOT NULL THEN rank() OVER (%s) END", measure, p.window(within, orderKeys{{measure, true}}))
		default:
			return fmt.Sprintf("CASE WHEN r.rolled = 0 THEN %s OVER (%s ROWS UNBOUNDED PRECEDING) END", p.form("sum of "+string(e.Type), measure), p.window(within, p.keys))
		}
	}
	return w
}

// whole writes what a share is of: the total for the row's values of those dimensions that it has among these.
func (p *planner) whole(measure *formula.Expr, within []int, levels []level) string {
	if levels == nil {
		levels = p.shownLevels()
	}
	totals := mapped(levels, func(l level) string {
		shared := slices.DeleteFunc(slices.Clone(l.dimensions), func(i int) bool { return !slices.Contains(within, i) })
		return p.over(p.total(shared)).value(measure)
	})
	var cases string
	for i, total := range totals {
		if total != totals[0] {
			cases += fmt.Sprintf(" WHEN %d THEN %s", levels[i].rolled, total)
		}
	}
	if cases == "" {
		return totals[0]
	}
	return "CASE r.rolled" + cases + " ELSE " + totals[0] + " END"
}
