package query

import (
	"fmt"
	"strings"

	"almanac/services/engine"
	"almanac/services/formula"
	"almanac/services/table"
)

// templates are the operations that DuckDB does as the language defines them. Those that give a condition may
// give null for false.
var templates = map[string]string{
	"=":           "(%s = %s)",
	"<":           "(%s < %s)",
	"<=":          "(%s <= %s)",
	">":           "(%s > %s)",
	">=":          "(%s >= %s)",
	"between":     "(%s BETWEEN %s AND %s)",
	"during":      "(%s BETWEEN %s AND %s)",
	"is null":     "(%s IS NULL)",
	"negate":      "(- %s)",
	"sqrt":        "sqrt(CASE WHEN %[1]s >= 0 THEN %[1]s END)",
	"power":       "nullif(pow(%s, %s), 'NaN')",
	"trim":        `trim(%s, ' ' || chr(9) || chr(10) || chr(13) || chr(160))`,
	"contains":    "contains(lower(%s), lower(%s))",
	"starts_with": "starts_with(lower(%s), lower(%s))",
	"ends_with":   "ends_with(lower(%s), lower(%s))",
	"position":    "strpos(lower(%s), lower(%s))",
}

// writer writes checked formulas as DuckDB's SQL.
type writer struct {
	*compiler
	// tree holds the tables that fields are read from, along their paths from at.
	tree *tree
	at   *node
	// lag moves a date, in the formulas that choose and group rows but not in those that are aggregated.
	lag *lag
	// rankedUnder is the filters under which top() ranks.
	rankedUnder *bound
	// outer writes what this writer cannot see into, aggregates and the functions over a result.
	outer func(e *formula.Expr) string
}

func cast(sql string, to table.Column) string {
	return fmt.Sprintf("CAST(%s AS %s)", sql, engine.TypeOf(to))
}

// value writes e where null and false differ.
func (w writer) value(e *formula.Expr) string {
	switch e.Op {
	case "=", "<", "<=", ">", ">=", "between", "during", "in", "and", "or", "contains", "starts_with", "ends_with":
		return "(" + w.test(e) + " IS TRUE)"
	}
	return w.test(e)
}

func (w writer) values(all []*formula.Expr) []string { return mapped(all, w.value) }

// test writes e where null counts as false, which leaves filters plain enough for the engine to skip row groups.
func (w writer) test(e *formula.Expr) string {
	switch e.Op {
	case formula.FieldOp:
		return w.field(e)
	case formula.LiteralOp:
		return w.literal(e.Value, e.Column)
	case formula.ConvertOp:
		return cast(w.onWallClock(w.value(e.Args[0]), e.Args[0].Type), e.Column)
	case "and", "or":
		return w.series(e.Op, e.Args)
	case "not":
		return "(" + w.test(e.Args[0]) + " IS NOT TRUE)"
	case "in":
		if len(e.Args) == 1 {
			return "FALSE"
		}
		return "(" + w.value(e.Args[0]) + " IN (" + strings.Join(w.values(e.Args[1:]), ", ") + "))"
	case "+", "-", "*", "mod":
		return w.arithmetic(e)
	case "/":
		return quotient(w.value(e.Args[0]), w.value(e.Args[1]), e.Args[0], e.Args[1])
	case "if", "case":
		return w.cases(e.Args)
	case "coalesce", "concat", "nullif", "least", "greatest", "abs", "upper", "lower", "length", "replace", "year", "quarter", "month", "day", "hour", "minute":
		return e.Op + "(" + strings.Join(w.values(e.Args), ", ") + ")"
	case "left", "right", "substring", "split_part":
		return e.Op + "(" + strings.Join(mapped(e.Args, w.narrowed), ", ") + ")"
	case "round":
		return w.round(e)
	case "floor", "ceil":
		return w.whole(e)
	case "bin":
		return w.bin(e)
	case "period", "weekday", "fiscal_year", "fiscal_quarter", "date_add", "date_diff":
		return w.calendar(e)
	case "top":
		return w.top(e)
	}
	if template, ok := templates[e.Op]; ok {
		return fmt.Sprintf(template, mapped(e.Args, func(arg *formula.Expr) any { return w.value(arg) })...)
	}
	return w.outer(e)
}

func (w writer) field(e *formula.Expr) string {
	w.at = w.tree.reach(w.at, e.Table)
	sql := w.at.column(e.Name)
	if len(e.Args) > 0 {
		sql = w.at.ifJoined(w.value(e.Args[0]))
	}
	if w.lag != nil && w.lag.date.Same(e) {
		return w.moved(sql, w.lag)
	}
	return sql
}

// narrowed writes a whole number as the type that DuckDB's functions take, and anything else as it is.
func (w writer) narrowed(e *formula.Expr) string {
	if e.Type == table.Integer {
		return "CAST(" + w.value(e) + " AS INTEGER)"
	}
	return w.value(e)
}

func (w writer) cases(args []*formula.Expr) string {
	var sql strings.Builder
	for ; len(args) > 1; args = args[2:] {
		fmt.Fprintf(&sql, " WHEN %s THEN %s", w.test(args[0]), w.value(args[1]))
	}
	return "CASE" + sql.String() + " ELSE " + w.value(args[0]) + " END"
}

func (w writer) series(op string, tests []*formula.Expr) string {
	switch len(tests) {
	case 0:
		return map[string]string{"and": "TRUE", "or": "FALSE"}[op]
	case 1:
		return w.test(tests[0])
	}
	return "(" + strings.Join(mapped(tests, w.test), " "+strings.ToUpper(op)+" ") + ")"
}

// aggregate writes an aggregate over the rows of a group, given the SQL of its argument, or "" to count them all.
func aggregate(e *formula.Expr, argument string) string {
	switch {
	case argument == "":
		return "count(*)"
	case e.Op == "count_distinct":
		return "count(DISTINCT " + argument + ")"
	case e.Op == "median": // of decimals, DuckDB's is cut to their scale
		return fmt.Sprintf("(median(%s) / 1e%d)", inWholeUnits(argument, e.Args[0].Scale), e.Args[0].Scale)
	case e.Op == "percentile": // its second argument is a checked number
		return fmt.Sprintf("(quantile_cont(%s, %s) / 1e%d)", inWholeUnits(argument, e.Args[0].Scale), e.Args[1].Value, e.Args[0].Scale)
	case e.Op == "sum" && e.Type == table.Float:
		return "fsum(" + argument + ")"
	default:
		return e.Op + "(" + argument + ")"
	}
}

// aggregateOfOne writes what an aggregate comes to over a single row.
func aggregateOfOne(e *formula.Expr, argument string) string {
	switch {
	case argument == "":
		return cast("1", e.Column)
	case isCount(e):
		return cast(argument+" IS NOT NULL", e.Column)
	case e.Op == "stddev":
		return cast("CASE WHEN FALSE THEN "+argument+" END", e.Column) // null, but its values stay bound
	case e.Type == table.Float:
		return cast(argument, e.Column)
	default:
		return argument
	}
}

func isCount(e *formula.Expr) bool { return e.Op == "count" || e.Op == "count_distinct" }

func mapped[A, B any](all []A, f func(A) B) []B {
	result := make([]B, len(all))
	for i, a := range all {
		result[i] = f(a)
	}
	return result
}
