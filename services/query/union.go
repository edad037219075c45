package query

import (
	"slices"
	"strings"

	"almanac/services/formula"
	"almanac/services/table"
)

// slot is a column of a union.
type slot struct {
	name string
	table.Column
}

func slotsOf(prefix string, all []*formula.Expr) []slot {
	slots := make([]slot, len(all))
	for i, e := range all {
		slots[i] = slot{name(prefix, i), e.Column}
	}
	return slots
}

// part is a relation that has some of a union's columns.
type part struct {
	from    string
	columns []string
}

// union puts the rows of its parts together, with null in the columns that a part lacks.
func (c *compiler) union(slots []slot, parts ...part) string {
	selects := mapped(parts, func(p part) string {
		return statement{from: p.from, columns: mapped(slots, func(s slot) string {
			if slices.Contains(p.columns, s.name) {
				return s.name
			}
			return c.form("null", c.typeName(s.Column)) + " AS " + s.name
		})}.String()
	})
	return "(" + strings.Join(selects, "\nUNION ALL\n") + ")"
}
