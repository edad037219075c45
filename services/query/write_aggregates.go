package query

import (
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
		fraction := "0.5"
		if e.Op == "percentile" {
			fraction = e.Args[1].Value.String() // a checked number
		}
		if !c.dialect.Has("percentile") {
			c.refuse(e.Op)
		}
		return fmt.Sprintf("(%s / 1e%d)", c.form("percentile", c.inWholeUnits(argument, of.Scale), fraction), of.Scale)
	default:
		return c.extreme(e.Op, argument, of.Type)
	}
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
