package query

import (
	"fmt"
	"slices"
	"strings"

	"almanac/services/formula"
)

// orderKey is one term of the result's ORDER BY, written over "lines r" and its joins.
type orderKey struct {
	sql        string
	descending bool
}

func (k orderKey) term(sql string) string {
	if k.descending {
		return sql + " DESC NULLS LAST"
	}
	return sql + " NULLS LAST"
}

// orderKeys orders the groups of each depth among their siblings, then the rows within them, with each total
// after its group. Rows that tie on every key are the same in every column, so the order is repeatable.
func (p *planner) orderKeys(order []sortKey) (keys []orderKey, joins string) {
	add := func(sql string, descending bool) {
		if !slices.ContainsFunc(keys, func(key orderKey) bool { return key.sql == sql }) {
			keys = append(keys, orderKey{sql, descending})
		}
	}
	totalsLast := func(level int) {
		if p.hasTotals() {
			add(fmt.Sprintf("(r.rolled > %d)", len(p.dimensions)-level), false)
		}
	}
	for level := 1; level <= p.depth; level++ {
		totalsLast(level)
		group := name("g", level)
		for _, key := range order {
			if key.Level > formula.PerRow {
				add(p.over(group).value(key.Expr), key.descending)
			} else if key.Same(p.dimensions[level-1]) {
				add(name("r.d", level-1), key.descending)
			}
		}
		add(name("r.d", level-1), false)
		if p.sortsByMeasure() {
			joins += fmt.Sprintf("\nLEFT JOIN totals %[1]s ON %[1]s.rolled = %[2]d", group, len(p.dimensions)-level)
			for i := range level {
				joins += fmt.Sprintf(" AND %[1]s.d%[2]d IS NOT DISTINCT FROM r.d%[2]d", group, i)
			}
		}
	}
	totalsLast(len(p.dimensions))
	for _, key := range order {
		add(p.rowKey(key.Expr), key.descending)
	}
	ties := names("r.d", len(p.dimensions))
	if p.Detail {
		ties = append(ties, names("r.a", len(p.aggregates))...)
	}
	for _, sql := range ties {
		add(sql, false)
	}
	return keys, joins
}

func (p *planner) rowKey(e *formula.Expr) string {
	if i := slices.IndexFunc(p.dimensions, e.Same); i >= 0 {
		return name("r.d", i)
	}
	if i := slices.IndexFunc(p.unshown, e.Same); i >= 0 {
		return name("r.u", i)
	}
	return p.over("r").value(e)
}

func (p *planner) sortsByMeasure() bool {
	return slices.ContainsFunc(p.order, func(key sortKey) bool { return key.Level > formula.PerRow })
}

func terms(keys []orderKey) string {
	if len(keys) == 0 {
		return ""
	}
	return "ORDER BY " + strings.Join(mapped(keys, func(key orderKey) string { return key.term(key.sql) }), ", ")
}

// sortedBy finds the column that a reader would call the one sorted by.
func (p *planner) sortedBy() *Order {
	if p.Order != nil {
		return p.Order
	}
	for _, key := range p.order {
		if i := slices.IndexFunc(p.shown(), key.Same); i >= p.Groups {
			return &Order{i, key.descending}
		}
	}
	return nil
}
