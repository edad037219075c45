package query

import (
	"fmt"
	"slices"
	"strings"

	"almanac/services/engine"
	"almanac/services/formula"
)

// ranking is a relation of the values that one top() keeps, d0, each with its place.
type ranking struct {
	top     *formula.Expr
	filters int
	// relations define it, and what it reads. MariaDB lets no WITH inside another see the outer one.
	relations []string
}

// ranking returns the name of the relation for a top(), under the filters of a question.
func (c *compiler) ranking(top *formula.Expr, under *bound) string {
	i := slices.IndexFunc(c.rankings, func(r ranking) bool { return r.top.Same(top) && r.filters == len(under.where) })
	if i < 0 {
		ranked := &bound{graph: under.graph, dimensions: top.Args[:1], measures: top.By, where: under.where, ranked: len(under.where)}
		ranked.order, ranked.Limit = []sortKey{{top.By[0], true}}, new(int64(top.Args[1].Value.Float()))
		ranked.own = ranked.order
		relations, result := newPlanner(c, ranked).write() // which may add rankings that this one needs
		place := "row_number() OVER (" + orderBy(mapped(orderKeys{{"m0", true}, {"d0", false}}, c.term)) + ") AS place"
		sql := statement{columns: []string{"d0", place}, from: result.derived()}.nested()
		i = len(c.rankings)
		// It is worked out once, or a tie of floats might fall two ways.
		c.rankings = append(c.rankings, ranking{top, len(under.where), append(relations, c.form("shared", name("_top", i), sql))})
	}
	return name("_top", i)
}

// rankedRelations defines the rankings.
func (c *compiler) rankedRelations() (relations []string) {
	for _, r := range c.rankings {
		relations = append(relations, r.relations...)
	}
	return relations
}

func with(relations []string) string {
	if len(relations) == 0 {
		return ""
	}
	return "WITH " + strings.Join(relations, ",\n") + "\n"
}

var others = engine.QuoteText(formula.Others)

func (w writer) top(e *formula.Expr) string {
	value := w.value(e.Args[0])
	return fmt.Sprintf("CASE WHEN %[1]s IN (SELECT d0 FROM %[2]s) OR %[1]s IS NULL AND EXISTS (SELECT 1 FROM %[2]s WHERE d0 IS NULL) THEN %[3]s ELSE %[4]s END",
		value, w.ranking(e, w.rankedUnder), w.asText(value, e.Args[0].Type), others)
}

// place writes where a value of a top() ranks.
func (p *planner) place(top *formula.Expr, value string) string {
	return fmt.Sprintf("(SELECT min(k.place) FROM %s k WHERE %s)", p.ranking(top, p.upTo(p.ranked)), p.form("same", p.asText("k.d0", top.Args[0].Type), value))
}
