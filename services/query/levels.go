package query

import (
	"fmt"
	"slices"
	"strings"
)

// level is one set of dimensions to group by, and the number that marks its rows.
type level struct {
	dimensions []int
	rolled     int
	// shown is false for a total that only serves to sort or to divide by.
	shown bool
}

func (p *planner) ordinary() level { return p.keeping(p.shape.Down(), p.shape.Across) }

// keeping returns the level that has so many leading dimensions of each axis.
func (p *planner) keeping(down, across int) level {
	own := level{rolled: p.shape.Rolled(down, across), shown: true}
	for i := range p.dimensions {
		if p.shape.Keeps(own.rolled, i) {
			own.dimensions = append(own.dimensions, i)
		}
	}
	return own
}

// findTotals lists the totals that the result shows.
func (p *planner) findTotals() {
	for down := p.shape.Down(); down >= 0; down-- {
		for across := p.shape.Across; across >= 0; across-- {
			if total := p.keeping(down, across); total.rolled > 0 && down <= p.depth {
				p.levels = append(p.levels, total)
			}
		}
	}
}

// total returns the name under which each row of the result sees the total of its values of some dimensions.
func (p *planner) total(dimensions []int) string {
	if !p.Detail && len(dimensions) == len(p.dimensions) {
		return "r"
	}
	i := slices.IndexFunc(p.levels, func(l level) bool { return slices.Equal(l.dimensions, dimensions) })
	if i < 0 {
		i, p.levels = len(p.levels), append(p.levels, level{dimensions: dimensions, rolled: p.shape.Rolled(0, 0) + 1 + len(p.levels)})
	}
	join := fmt.Sprintf("\nLEFT JOIN %[3]s t%[1]d ON t%[1]d.rolled = %[2]d", i, p.levels[i].rolled, p.totals)
	for _, d := range dimensions {
		join += " AND " + p.form("same", fmt.Sprintf("t%d.d%d", i, d), name("r.d", d))
	}
	if !slices.Contains(p.totalJoins, join) {
		p.totalJoins = append(p.totalJoins, join)
	}
	return name("t", i)
}

// shownLevels returns the levels whose rows are in the result, the ordinary one first.
func (p *planner) shownLevels() []level {
	return append([]level{p.ordinary()}, slices.DeleteFunc(slices.Clone(p.levels), func(l level) bool { return !l.shown })...)
}

// dimensionNames lists the dimensions that any of the levels has.
func dimensionNames(levels []level) []string {
	var all []int
	for _, l := range levels {
		all = append(all, l.dimensions...)
	}
	slices.Sort(all)
	return mapped(slices.Compact(all), func(i int) string { return name("d", i) })
}

// oneGroup is a HAVING that makes one group of all rows, whether or not there is an aggregate to show.
const oneGroup = "count(*) >= 0"

// grouping returns a statement that groups rows at each level, and by some further columns. So far it has the
// dimensions and "rolled". The rows have those dimensions, the further columns and the carried ones.
func (c *compiler) grouping(rows statement, levels []level, further, carried []string) statement {
	dimensions := dimensionNames(levels)
	s := statement{from: rows.derived(), groupBy: strings.Join(slices.Concat(further, dimensions), ", ")}
	rolled := fmt.Sprint(levels[0].rolled, " AS rolled")
	switch {
	case len(levels) > 1 && c.dialect.GroupingSets:
		rolled, s.groupBy = groupingSets(levels, further)
	case len(levels) > 1:
		rolled, s.from, s.groupBy = "rolled", oncePerLevel(rows, levels, slices.Concat(further, carried)).derived(), s.groupBy+", rolled"
	case s.groupBy == "" && len(carried) == 0:
		s.having = oneGroup
	}
	s.columns = append(slices.Clip(dimensions), rolled)
	return s
}

// groupingSets writes the column "rolled" and the GROUP BY for some levels, each with the same further columns.
func groupingSets(levels []level, further []string) (rolled, groupBy string) {
	// The first level, by size, that has all of its dimensions in a row is that row's own.
	levels = slices.SortedStableFunc(slices.Values(levels), func(a, b level) int { return len(b.dimensions) - len(a.dimensions) })
	var sets []string
	for i, l := range levels {
		own := dimensionNames([]level{l})
		if sets = append(sets, "("+strings.Join(slices.Concat(further, own), ", ")+")"); i < len(levels)-1 {
			rolled += fmt.Sprintf(" WHEN GROUPING(%s) = 0 THEN %d", strings.Join(own, ") + GROUPING("), l.rolled)
		}
	}
	return fmt.Sprintf("CASE%s ELSE %d END AS rolled", rolled, levels[len(levels)-1].rolled), "GROUPING SETS (" + strings.Join(sets, ", ") + ")"
}

// oncePerLevel repeats each row for each level, without the dimensions that it lacks, for a database that has no
// grouping sets.
func oncePerLevel(rows statement, levels []level, carried []string) statement {
	numbers := mapped(levels, func(l level) string { return fmt.Sprintf("SELECT %d AS rolled", l.rolled) })
	s := statement{columns: append(carried, "rolled"), from: rows.derived() + " CROSS JOIN (" + strings.Join(numbers, " UNION ALL ") + ") AS levels"}
	for _, dimension := range dimensionNames(levels) {
		var having []string
		for _, l := range levels {
			if slices.Contains(dimensionNames([]level{l}), dimension) {
				having = append(having, fmt.Sprint(l.rolled))
			}
		}
		s.columns = append(s.columns, fmt.Sprintf("CASE WHEN rolled IN (%s) THEN %[2]s END AS %[2]s", strings.Join(having, ", "), dimension))
	}
	return s
}
