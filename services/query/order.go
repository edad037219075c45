package query

import (
	"fmt"
	"slices"
	"strings"

	"almanac/services/formula"
)

// orderKey is one term of an ORDER BY.
type orderKey struct {
	sql        string
	descending bool
}

// term writes a key, with nulls last.
func (c *compiler) term(k orderKey) string {
	direction := map[bool]string{true: " DESC"}[k.descending]
	if c.dialect.NullsLast {
		return k.sql + direction + " NULLS LAST"
	}
	return "(" + k.sql + ") IS NULL, " + k.sql + direction
}

type orderKeys []orderKey

func (k *orderKeys) add(sql string, descending bool) {
	if !slices.ContainsFunc(*k, func(key orderKey) bool { return key.sql == sql }) {
		*k = append(*k, orderKey{sql, descending})
	}
}

func orderBy(terms []string) string {
	if len(terms) == 0 {
		return ""
	}
	return "ORDER BY " + strings.Join(terms, ", ")
}

// orderKeys orders the groups of each depth among their siblings, then the rows within them, with each total
// after its group. Rows that tie on every key are the same in every column, so the order is repeatable. It also
// returns how many of the keys order a crosstab's lines; the rest order the cells of a line.
func (p *planner) orderKeys(order []sortKey) (keys orderKeys, lineKeys int) {
	down := p.shape.Down()
	for i := range p.depth {
		p.totalsLast(&keys, i)
		p.othersLast(&keys, i)
		group := p.keeping(i+1, 0)
		for _, key := range order {
			if key.Level > formula.PerRow {
				keys.add(p.over(p.total(group.dimensions), group).value(key.Expr), key.descending)
			} else if key.Same(p.dimensions[i]) {
				keys.add(name("r.d", i), key.descending)
			}
		}
		p.byDimension(&keys, i)
	}
	if lineKeys = len(keys); p.Across > 0 {
		for i := down; i < len(p.dimensions); i++ {
			p.totalsLast(&keys, i)
			p.othersLast(&keys, i)
			if at := slices.IndexFunc(order, func(key sortKey) bool { return key.Same(p.dimensions[i]) }); at >= 0 {
				keys.add(name("r.d", i), order[at].descending)
			}
			p.byDimension(&keys, i)
		}
		return keys, lineKeys
	}
	if down > 0 {
		p.totalsLast(&keys, down-1)
	}
	if p.depth < down {
		p.othersLast(&keys, p.depth)
	}
	for _, key := range order {
		keys.add(p.rowKey(key.Expr), key.descending)
	}
	for i := range p.dimensions {
		p.byDimension(&keys, i)
	}
	for i := 0; p.Detail && i < len(p.aggregates); i++ {
		keys.add(name("r.a", i), false)
	}
	if p.Detail && p.uses("running_sum") { // rows that are alike must come in the order in which they were added up
		keys.add("r.place", false)
	}
	return keys, lineKeys
}

// totalsLast puts the rows that are totalled over a dimension after those that are not.
func (p *planner) totalsLast(keys *orderKeys, dimension int) {
	switch down := p.shape.Down(); {
	case !p.Totals:
	case p.Across == 0:
		keys.add(fmt.Sprintf("(r.rolled >= %d)", down-dimension), false)
	case dimension < down:
		keys.add(fmt.Sprintf("(r.rolled %% %d >= %d)", down+1, down-dimension), false)
	default:
		keys.add(fmt.Sprintf("(r.rolled >= %d)", (down+1)*(len(p.dimensions)-dimension)), false)
	}
}

func (p *planner) othersLast(keys *orderKeys, dimension int) {
	if p.dimensions[dimension].Op == "top" {
		keys.add(p.form("is true", p.form("=", name("r.d", dimension), others)), false)
	}
}

// byDimension is the order that a dimension has of itself: by its values or, for a top(), by their places.
func (p *planner) byDimension(keys *orderKeys, dimension int) {
	if p.othersLast(keys, dimension); p.dimensions[dimension].Op == "top" {
		keys.add(p.place(p.dimensions[dimension], name("r.d", dimension)), false)
	}
	keys.add(name("r.d", dimension), false)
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
