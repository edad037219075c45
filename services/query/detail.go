package query

import (
	"fmt"
	"slices"
	"strings"

	"almanac/services/table"
)

// detail lists each row of the home once, with each aggregate as it is over that row alone.
func (p *planner) detail() statement {
	r := p.reader(p.home, p.lag)
	shown := r
	shown.lag = nil
	var rows, lines statement
	kept := rows.addAll(shown.values(p.dimensions), "d")
	kept = append(kept, rows.addAll(shown.values(p.unshown), "u")...)
	needed := tablesOf(p.unshown...)
	values := make([]string, len(p.aggregates))
	for _, b := range p.branches {
		needed = append(needed, b.home)
		for _, i := range b.aggregates {
			argument := r.argument(p.aggregates[i], r.tree.reach(r.at, b.home))
			if argument != "" && len(p.having) > 0 { // nothing groups these rows, so the engine can test them at the source
				argument = r.tree.onlyOnPermitted(argument)
			}
			if argument != "" {
				rows.add(argument, "x", i)
				argument = name("x", i)
			}
			values[i] = p.aggregateOfOne(p.aggregates[i], argument)
		}
	}
	if i := slices.IndexFunc(needed, func(named string) bool { return !p.reaches(p.home, named) }); i >= 0 {
		p.fail(fmt.Errorf("this lists the rows of %s, and one of those may have many of %s, so it cannot sort or filter by that; summarise it", p.home, needed[i]))
	}
	conditions := p.conditions(r)
	if r.tree.multiplies() { // by a filter on the many side
		lines.groupBy = strings.Join(append(rows.addAll(r.tree.identity(), "i"), kept...), ", ")
		for i, e := range p.aggregates {
			values[i] = p.extreme("max", values[i], e.Type)
		}
	}
	lines.columns, lines.from = append(slices.Clip(kept), "0 AS rolled"), r.tree.rows(rows, conditions).derived()
	if lines.addAll(values, "a"); p.uses("running_sum") {
		lines.columns = append(lines.columns, "row_number() OVER () AS place")
	}
	return lines
}

// detailSlots lists the columns of detail.
func (p *planner) detailSlots() []slot {
	slots := slices.Concat(slotsOf("d", p.dimensions), slotsOf("u", p.unshown), []slot{{name: "rolled"}}, slotsOf("a", p.aggregates))
	if p.uses("running_sum") {
		slots = append(slots, slot{"place", table.Column{Type: table.Integer}})
	}
	return slots
}
