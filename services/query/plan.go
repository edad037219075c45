package query

import (
	"fmt"
	"slices"
	"strings"

	"almanac/services/engine"
	"almanac/services/formula"
	"almanac/services/table"
)

type planner struct {
	*bound
	args       *arguments
	aggregates []*formula.Expr
	// unshown are values of a source row that a detail query sorts by and does not show.
	unshown []*formula.Expr
	// depth is how many leading dimensions keep their rows together.
	depth int
	// levels are the totals to compute, shown or not, each as its number of dimensions, deepest first.
	levels []int
	// keys order the rows for running_sum and for the limit.
	keys []orderKey
}

// Compile checks a question and plans it. Every error is the asker's, and says where it is.
func Compile(question Question, source Source) (Plan, error) {
	b, err := bind(question, source.Scope)
	if err != nil {
		return Plan{}, err
	}
	p := newPlanner(b)
	relations, result := p.relations(source.Parts), p.result()
	return Plan{
		SQL:        relations + result.String(),
		Args:       p.args.values,
		Shape:      table.Shape{Columns: b.columns, Dimensions: len(b.dimensions), Groups: b.Groups, Totals: b.Totals, Cut: p.cutsRows()},
		Sortable:   mapped(b.shown(), sortable),
		SortedBy:   p.sortedBy(),
		KeepsOrder: b.Limit != nil && p.uses("running_sum"),
		// A long list's time goes on sorting it, which its first rows can do without.
		QuickHead:  b.Detail && b.Limit == nil && !p.uses("running_sum", "rank"),
		scope:      b.scope,
		dimensions: b.dimensions,
		relations:  relations,
		result:     result,
	}, nil
}

// FirstRows plans the first rows of a source as they were loaded, with every column.
func FirstRows(source Source, count int64) Plan {
	columns := mapped(source.Columns, func(column table.Column) string { return engine.QuoteName(column.Name) })
	result := statement{columns: append(columns, "0"), from: engine.ReadParquet(source.Parts...), limit: &count}
	shape := table.Shape{Columns: slices.Clone(source.Columns), Dimensions: len(columns)}
	for i := range shape.Columns {
		shape.Columns[i].Heading = shape.Columns[i].Name
	}
	return Plan{SQL: result.String(), Shape: shape, result: result}
}

func newPlanner(b *bound) *planner {
	p := &planner{bound: b, args: &arguments{places: map[table.Value]int{}}, depth: b.Groups}
	p.aggregates = findAggregates(nil, slices.Concat(b.measures, b.having)...)
	for _, key := range b.order {
		p.aggregates = findAggregates(p.aggregates, key.Expr)
		if key.Level == formula.PerRow && !slices.ContainsFunc(b.dimensions, key.Same) {
			p.unshown = append(p.unshown, key.Expr)
		}
	}
	if len(b.dimensions) == 0 {
		return p // its one row is the grand total
	}
	if b.Totals && !b.GrandOnly {
		p.depth = len(b.dimensions) - 1
	}
	if b.Totals || p.depth > 0 && p.sortsByMeasure() {
		for level := p.depth; level >= 0; level-- {
			p.levels = append(p.levels, level)
		}
	} else if p.uses("share") {
		p.levels = []int{0}
	}
	return p
}

func (p *planner) hasTotals() bool { return p.Totals && len(p.levels) > 0 }

func (p *planner) uses(functions ...string) bool {
	return slices.ContainsFunc(p.measures, func(e *formula.Expr) bool { return e.Uses(functions...) }) ||
		slices.ContainsFunc(p.order, func(key sortKey) bool { return key.Uses(functions...) })
}

// result is the second stage: measures from the aggregates, the filters on them, order and limit.
func (p *planner) result() statement {
	shownKeys, joins := p.orderKeys(p.order)
	// A limit chooses its rows by the query's own sort. A reader only rearranges those, and so sees no others.
	rearranged := p.Limit != nil && len(p.own) < len(p.order)
	if p.keys = shownKeys; rearranged {
		p.keys, _ = p.orderKeys(p.own)
	}
	lines := statement{columns: append(names("r.d", len(p.dimensions)), "r.rolled"), from: "lines r" + joins, where: p.kept()}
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
	termsOf := func(keys []orderKey) (terms []string) {
		for _, key := range keys {
			if carried[key.sql] == "" {
				lines.add(key.sql, "k", len(carried))
				carried[key.sql] = name("k", len(carried))
			}
			terms = append(terms, key.term(carried[key.sql]))
		}
		if p.uses("running_sum") { // rows that are alike must come in the order in which they were added up
			terms = append(terms, "place")
		}
		return terms
	}
	choosing := termsOf(p.keys)
	result.orderBy = termsOf(shownKeys)
	if p.uses("running_sum") {
		lines.columns = append(lines.columns, "row_number() OVER ("+p.inOrder()+") AS place")
	}
	if result.from = lines.nested(); rearranged || p.hasTotals() && p.cutsRows() {
		p.cutGroups(&result, choosing)
	} else {
		result.limit = p.Limit
	}
	return result
}

func (p *planner) cutsRows() bool { return p.Limit != nil || len(p.having) > 0 }

// kept is the condition on rows: filters on measures pass over totals, and totals that only served are dropped.
func (p *planner) kept() string {
	var tests []string
	if len(p.levels) > 0 && !p.Totals {
		tests = append(tests, "r.rolled = 0")
	}
	if len(p.having) > 0 {
		tests = append(tests, "(r.rolled > 0 OR "+p.over("r").series("and", p.having)+")")
	}
	return strings.Join(tests, " AND ")
}

// cutGroups limits the ordinary rows, and drops the subtotal of a group that has none left.
func (p *planner) cutGroups(result *statement, choosing []string) {
	if p.Limit != nil {
		ordinary := statement{columns: []string{"*"}, from: result.from, where: "rolled = 0", orderBy: choosing, limit: p.Limit}
		totals := statement{columns: []string{"*"}, from: result.from, where: "rolled > 0"}
		result.from = "(" + ordinary.nested() + "\nUNION ALL " + totals.nested() + ")"
	}
	for level := 1; level <= p.depth && p.hasTotals(); level++ {
		result.qualify += fmt.Sprintf(" WHEN %d THEN bool_or(rolled = 0) OVER (PARTITION BY %s)",
			len(p.dimensions)-level, strings.Join(names("d", level), ", "))
	}
	if result.qualify != "" {
		result.qualify = "CASE rolled" + result.qualify + " ELSE TRUE END"
	}
}

// inOrder is the window of the ordinary rows, in the order in which a limit takes them.
func (p *planner) inOrder() string { return "PARTITION BY r.rolled = 0 " + terms(p.keys) }

// over returns a writer of measures from the aggregates in one relation.
func (p *planner) over(relation string) writer {
	w := writer{args: p.args}
	w.outer = func(e *formula.Expr) string {
		if e.IsAggregate() {
			return name(relation+".a", slices.IndexFunc(p.aggregates, e.Same))
		}
		measure := p.over(relation).value(e.Args[0])
		switch e.Op {
		case "share":
			whole := fmt.Sprintf("(SELECT %s FROM totals t WHERE t.rolled = %d)", p.over("t").value(e.Args[0]), len(p.dimensions))
			return quotient(measure, whole, e.Args[0], e.Args[0])
		case "rank":
			return fmt.Sprintf("CASE WHEN r.rolled = 0 AND %[1]s IS NOT NULL THEN rank() OVER (PARTITION BY r.rolled = 0 ORDER BY %[1]s DESC NULLS LAST) END", measure)
		default:
			return fmt.Sprintf("CASE WHEN r.rolled = 0 THEN sum(%s) OVER (%s ROWS UNBOUNDED PRECEDING) END", measure, p.inOrder())
		}
	}
	return w
}
