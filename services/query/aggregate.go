package query

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"almanac/services/formula"
)

// The first stage reads the source. It defines two relations with the same columns, the dimensions, rolled and
// the aggregates: lines has every row of the result, and totals the total rows.

// branch is the aggregates that are worked out together, in one pass over their home's rows.
type branch struct {
	home string
	lag  *lag
	// spread names the tables on the many side that their own conditions need.
	spread     string
	aggregates []int
	// shown is false if they serve only to sort or to filter, and so add no groups to the result.
	shown bool
}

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

// branchOf returns where an aggregate is worked out.
func (b *bound) branchOf(aggregate *formula.Expr) (own branch, err error) {
	if own.home, err = b.homeOf(aggregate); err != nil {
		return own, err
	}
	if b.Detail && aggregate.Shift != nil {
		return own, errors.New("a list of every row has no earlier period to compare with; summarise it by a date")
	}
	own.lag, err = b.lagOf(aggregate, own.home)
	own.spread = fmt.Sprintf("%q", slices.DeleteFunc(tablesOf(aggregate.Where), func(named string) bool { return b.reaches(own.home, named) }))
	return own, err
}

func (p *planner) addBranch(own branch) {
	i := slices.IndexFunc(p.branches, func(b branch) bool { return b.home == own.home && b.spread == own.spread && b.lag.same(own.lag) })
	if i < 0 {
		p.branches = append(p.branches, own)
		return
	}
	p.branches[i].aggregates = append(p.branches[i].aggregates, own.aggregates...)
	p.branches[i].shown = p.branches[i].shown || own.shown
}

// findBranches sorts the aggregates, of which the first so many are shown, by where they are worked out.
func (p *planner) findBranches(shown int) {
	homes := tablesOf(p.dimensions...)
	for i, aggregate := range p.aggregates {
		own, err := p.branchOf(aggregate)
		p.fail(err)
		if own.aggregates, own.shown = []int{i}, i < shown; own.shown && !slices.Contains(homes, own.home) {
			homes = append(homes, own.home)
		}
		p.addBranch(own)
	}
	if !p.Detail && shown > 0 {
		return
	}
	home, err := p.nearestHome(homes)
	switch {
	case err == nil:
		p.home = home
		p.addBranch(branch{home: home, lag: p.lag, spread: "[]", shown: true})
	case p.Detail || len(p.branches) == 0 && len(p.dimensions) > 0:
		p.fail(err)
	case len(p.branches) == 0: // only constants are asked for, and any table gives their one row
		p.addBranch(branch{home: p.Tables[0].Name, shown: true})
	default:
		for i := range p.branches {
			p.branches[i].shown = true
		}
	}
}

func (p *planner) relations() []string {
	if !p.Detail {
		lines := p.lines + " AS " + p.linedUp(append([]level{p.ordinary()}, p.levels...)).nested()
		if len(p.totalJoins) == 0 {
			return []string{lines}
		}
		// The totals are set apart once, or PostgreSQL may search all the lines for each line's total.
		return []string{lines, p.form("shared", p.totals, "(SELECT * FROM "+p.lines+" WHERE rolled > 0)")}
	}
	lines := p.detail()
	if len(p.levels) == 0 {
		return []string{p.lines + " AS " + lines.nested()}
	}
	totals := p.linedUp(p.levels)
	all := p.union(p.detailSlots(), part{lines.derived(), lines.names()}, part{p.totals, totals.names()})
	return []string{p.totals + " AS " + totals.nested(), p.form("inline", p.lines, all)}
}

// linedUp works out each branch apart, and puts their aggregates side by side on the dimensions.
func (p *planner) linedUp(levels []level) statement {
	var parts []part
	groups := append(dimensionNames(levels), "rolled")
	all := statement{columns: slices.Clone(groups), groupBy: strings.Join(groups, ", ")}
	if slices.ContainsFunc(p.branches, func(b branch) bool { return !b.shown }) {
		all.having = "max(shown) = 1"
	}
	for _, b := range p.branches {
		own, hasEmptyTotal := p.grouped(b, levels)
		if len(p.branches) == 1 && hasEmptyTotal {
			return own
		}
		own.columns = append(own.columns, fmt.Sprint(map[bool]int{true: 1}[b.shown], " AS shown"))
		parts = append(parts, part{own.derived(), own.names()})
	}
	if i := slices.IndexFunc(levels, func(l level) bool { return len(l.dimensions) == 0 }); i >= 0 { // even with no rows
		empty := statement{columns: []string{fmt.Sprint(levels[i].rolled, " AS rolled"), "1 AS shown"}}
		parts = append(parts, part{empty.derived(), empty.names()})
	}
	slots := slices.DeleteFunc(slotsOf("d", p.dimensions), func(s slot) bool { return !slices.Contains(groups, s.name) })
	all.from = derived(p.union(slices.Concat(slots, []slot{{name: "rolled"}, {name: "shown"}}, slotsOf("a", p.aggregates)), parts...))
	for i, e := range p.aggregates {
		if sql := p.extreme("max", name("a", i), e.Type); isCount(e) {
			all.add("coalesce("+sql+", 0)", "a", i)
		} else {
			all.add(sql, "a", i)
		}
	}
	return all
}

// grouped aggregates a branch's rows at each level. Where a join may repeat a home row, it dedupes them first: each
// counts once in each group that it reaches. It also reports whether a grand total comes even of no rows.
func (p *planner) grouped(b branch, levels []level) (groups statement, hasEmptyTotal bool) {
	r := p.reader(b.home, b.lag)
	var rows, once, aggregates statement
	rows.addAll(r.values(p.dimensions), "d")
	for _, i := range b.aggregates {
		argument := r.argument(p.aggregates[i], r.at)
		if argument != "" {
			rows.add(argument, "x", i)
			argument = name("x", i)
			once.add(p.extreme("max", argument, argumentType(p.aggregates[i])), "x", i)
		}
		aggregates.add(p.aggregate(p.aggregates[i], argument), "a", i)
	}
	conditions := p.conditions(r)
	if !p.needsDeduping(b, r.tree) {
		groups = p.grouping(r.tree.rows(rows, conditions), levels, nil, once.names())
		groups.columns = append(groups.columns, aggregates.columns...)
		return p.weighted(groups, b), len(levels) == 1 || p.dialect.GroupingSets
	}
	identity := rows.addAll(r.tree.identity(), "i")
	distinct := p.grouping(r.tree.rows(rows, conditions), levels, identity, once.names())
	groups = statement{columns: append(distinct.names(), aggregates.columns...), groupBy: strings.Join(distinct.names(), ", ")}
	distinct.columns = append(distinct.columns, once.columns...)
	groups.from = distinct.derived()
	return p.weighted(groups, b), false
}

func (p *planner) needsDeduping(b branch, t *tree) bool {
	return t.multiplies() && slices.ContainsFunc(b.aggregates, func(i int) bool {
		return !slices.Contains([]string{"min", "max", "count_distinct"}, p.aggregates[i].Op)
	})
}

// reader returns a writer of formulas over a new tree.
func (p *planner) reader(home string, l *lag) writer {
	t := p.newTree(home)
	return writer{compiler: p.compiler, tree: t, at: t.home(), lag: l, rankedUnder: p.upTo(p.ranked)}
}

// argument writes what an aggregate takes from a row of its home, or "" if it counts every row.
func (w writer) argument(aggregate *formula.Expr, home *node) string {
	w.at = home
	unmoved, sql := w, "1"
	if unmoved.lag = nil; len(aggregate.Args) > 0 {
		sql = unmoved.value(aggregate.Args[0])
	} else if aggregate.Where == nil && home.parent == nil {
		return ""
	}
	if aggregate.Where != nil {
		sql = fmt.Sprintf("CASE WHEN %s THEN %s END", w.test(aggregate.Where), sql)
	}
	return w.tree.ifJoined(home, sql)
}

// conditions writes the filters on rows. A top() in one ranks under those before it.
func (p *planner) conditions(w writer) (all []condition) {
	for i, filter := range p.where {
		w.rankedUnder = p.upTo(min(i, p.ranked))
		all = append(all, condition{w.test(filter), mayFail(filter)})
	}
	if w.lag != nil {
		all = append(all, condition{sql: w.inRange(w.lag)})
	}
	return all
}
