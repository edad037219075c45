package query

import (
	"cmp"
	"fmt"

	"almanac/services/formula"
	"almanac/services/table"
)

// aggregate writes an aggregate over the rows of a group, given the SQL of its argument, or "" to count them all.
func (c *compiler) aggregate(e *formula.Expr, argument string) string {
	switch {
	case argument == "":
		return "count(*)"
	case e.Op == "count":
		return "count(" + argument + ")"
	case e.Op == "count_distinct":
		return "count(DISTINCT " + argument + ")"
	}
	switch of := e.Args[0].Column; e.Op {
	case "sum":
		return c.form("sum of "+string(of.Type), argument)
	case "avg": // some databases round their own to a few places
		return c.quotient(c.form("sum of "+string(of.Type), argument), "count("+argument+")", of, table.Column{})
	case "stddev":
		return "stddev_samp(" + c.cast(argument, floatColumn) + ")"
	case "median", "percentile":
		if c.needsWeights(e) {
			return fmt.Sprintf("(sum(%s * %s_weight) / 1e%d)", c.inWholeUnits(argument, of.Scale), argument, of.Scale)
		}
		return fmt.Sprintf("(%s / 1e%d)", c.form("percentile", c.inWholeUnits(argument, of.Scale), fractionOf(e)), of.Scale)
	default:
		return c.extreme(e.Op, argument, of.Type)
	}
}

func fractionOf(percentile *formula.Expr) string {
	if percentile.Op == "median" {
		return "0.5"
	}
	return percentile.Args[1].Value.String() // a checked number
}

func (c *compiler) needsWeights(aggregate *formula.Expr) bool {
	return (aggregate.Op == "median" || aggregate.Op == "percentile") && !c.dialect.Has("percentile")
}

// weighted gives each value its part in a percentile, for a database that has no such aggregate: the two nearest to
// the place share a weight of 1.
func (p *planner) weighted(groups statement, b branch) statement {
	rows, partition := statement{columns: []string{"t.*"}, from: groups.from}, cmp.Or(groups.groupBy, "NULL")
	for _, i := range b.aggregates {
		if e := p.aggregates[i]; p.needsWeights(e) {
			rows.columns = append(rows.columns, fmt.Sprintf(
				"greatest(0e0, 1 - abs(row_number() OVER (PARTITION BY %[1]s ORDER BY %[2]s) - 1e0 - %[3]se0 * (count(%[4]s) OVER (PARTITION BY %[1]s) - 1))) AS %[4]s_weight",
				partition, p.term(orderKey{sql: name("x", i)}), fractionOf(e), name("x", i)))
		}
	}
	if len(rows.columns) > 1 {
		groups.from = rows.derived()
	}
	return groups
}

// extreme writes min or max. The max of a group that has one value is also how that value is carried through it.
func (c *compiler) extreme(op, sql string, t table.Type) string {
	if t == table.Boolean {
		return c.form(op+" of boolean", sql)
	}
	return op + "(" + sql + ")"
}

// aggregateOfOne writes what an aggregate comes to over a single row.
func (c *compiler) aggregateOfOne(e *formula.Expr, argument string) string {
	switch {
	case argument == "":
		return c.cast("1", e.Column)
	case isCount(e):
		return c.cast("CASE WHEN "+argument+" IS NULL THEN 0 ELSE 1 END", e.Column)
	case e.Op == "stddev":
		return c.cast("NULL", e.Column)
	case e.Type == table.Float:
		return c.cast(argument, e.Column)
	default:
		return argument
	}
}

// argumentType returns the type of what an aggregate takes from each row.
func argumentType(aggregate *formula.Expr) table.Type {
	if len(aggregate.Args) == 0 {
		return table.Integer
	}
	return aggregate.Args[0].Type
}

func isCount(e *formula.Expr) bool { return e.Op == "count" || e.Op == "count_distinct" }
