package query

import (
	"fmt"
	"slices"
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
	"is null":     "(%s IS NULL)",
	"negate":      "(- %s)",
	"abs":         "abs(%s)",
	"upper":       "upper(%s)",
	"lower":       "lower(%s)",
	"trim":        `trim(%s, ' ' || chr(9) || chr(10) || chr(13) || chr(160))`,
	"contains":    "contains(lower(%s), lower(%s))",
	"starts_with": "starts_with(lower(%s), lower(%s))",
	"year":        "year(%s)",
	"month":       "month(%s)",
}

// writer writes checked formulas as DuckDB's SQL. Literals become bound values.
type writer struct {
	args *arguments
	// outer writes what this writer cannot see into, aggregates and the functions over a result.
	outer func(e *formula.Expr) string
}

type arguments struct {
	values []table.Value
	places map[table.Value]int
}

// placeholder gives equal values one number, so that DuckDB sees equal expressions as equal.
func (a *arguments) placeholder(value table.Value) string {
	if a.places[value] == 0 {
		a.values = append(a.values, value)
		a.places[value] = len(a.values)
	}
	return fmt.Sprintf("$%d", a.places[value])
}

func cast(sql string, to table.Column) string {
	return fmt.Sprintf("CAST(%s AS %s)", sql, engine.TypeOf(to))
}

// value writes e where null and false differ.
func (w writer) value(e *formula.Expr) string {
	switch e.Op {
	case "=", "<", "<=", ">", ">=", "between", "in", "and", "or", "contains", "starts_with":
		return "(" + w.test(e) + " IS TRUE)"
	}
	return w.test(e)
}

func (w writer) values(all []*formula.Expr) []string { return mapped(all, w.value) }

// test writes e where null counts as false, which leaves filters plain enough for the engine to skip row groups.
func (w writer) test(e *formula.Expr) string {
	switch e.Op {
	case formula.FieldOp:
		return engine.QuoteName(e.Name)
	case formula.LiteralOp:
		if e.Value.IsNull() {
			return cast("NULL", e.Column)
		}
		return cast(w.args.placeholder(e.Value), e.Column)
	case formula.ConvertOp:
		return cast(w.value(e.Args[0]), e.Column)
	case "and", "or":
		return w.series(e.Op, e.Args)
	case "not":
		return "(" + w.test(e.Args[0]) + " IS NOT TRUE)"
	case "in":
		if len(e.Args) == 1 {
			return "FALSE"
		}
		return "(" + w.value(e.Args[0]) + " IN (" + strings.Join(w.values(e.Args[1:]), ", ") + "))"
	case "+", "-", "*":
		return w.arithmetic(e)
	case "/":
		return quotient(w.value(e.Args[0]), w.value(e.Args[1]), e.Args[0], e.Args[1])
	case "if":
		return fmt.Sprintf("CASE WHEN %s THEN %s ELSE %s END", w.test(e.Args[0]), w.value(e.Args[1]), w.value(e.Args[2]))
	case "coalesce", "concat":
		return e.Op + "(" + strings.Join(w.values(e.Args), ", ") + ")"
	case "round":
		return w.round(e)
	case "period": // its second argument is one of formula.Periods
		return fmt.Sprintf("CAST(date_trunc('%s', %s) AS DATE)", e.Args[1].Value, w.value(e.Args[0]))
	}
	if template, ok := templates[e.Op]; ok {
		return fmt.Sprintf(template, mapped(e.Args, func(arg *formula.Expr) any { return w.value(arg) })...)
	}
	return w.outer(e)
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

// arithmetic sets the width of exact operands itself: left alone, DuckDB overflows at 18 digits, or computes
// small numbers in slow 128 bits.
func (w writer) arithmetic(e *formula.Expr) string {
	operands := w.values(e.Args)
	for i, arg := range e.Args {
		width := table.Column{Type: e.Type, Digits: e.Digits, Scale: e.Scale}
		if e.Op == "*" && e.Type == table.Decimal {
			width.Scale = arg.Scale
		}
		if e.Type == table.Decimal || e.Digits > engine.BigintDigits {
			operands[i] = cast(operands[i], width)
		}
	}
	return "(" + operands[0] + " " + e.Op + " " + operands[1] + ")"
}

// quotient divides two values, given as SQL and as what they are.
func quotient(top, bottom string, a, b *formula.Expr) string {
	scale := max(a.Scale, b.Scale)
	if a.Type == table.Float || b.Type == table.Float {
		scale = 0
	}
	return fmt.Sprintf("(%s / nullif(%s, 0))", inWholeUnits(top, scale), inWholeUnits(bottom, scale))
}

// inWholeUnits writes an exact number as a float that counts its smallest unit, such as cents, and so is exact too.
// One division of those gives the nearest float: 363.65 / 10 is then 36.365, and not just under it.
func inWholeUnits(sql string, scale int) string {
	if scale == 0 {
		return "CAST(" + sql + " AS DOUBLE)"
	}
	return fmt.Sprintf("round(CAST(%s AS DOUBLE) * 1e%d)", sql, scale)
}

func (w writer) round(e *formula.Expr) string {
	number, digits := e.Args[0], e.Args[1].Value // a checked whole number
	if e.Type == table.Float {
		// The float for 78.615 is just under it. A nudge below the 15th digit rounds it as it reads.
		return fmt.Sprintf("round(%[1]s * CASE WHEN abs(%[1]s) < 1e%[3]d THEN 1 + pow(2, -50) ELSE 1 END, %[2]s)",
			w.value(number), digits, table.FloatDigits-2-int(digits.Float()))
	}
	roomy := table.Column{Type: table.Decimal, Digits: min(number.Digits+1, table.MaxDigits), Scale: number.Scale}
	return cast(fmt.Sprintf("round(%s, %s)", cast(w.value(number), roomy), digits), e.Column)
}

// aggregate writes an aggregate over the rows of a group, given the SQL of its argument.
func aggregate(e *formula.Expr, argument string) string {
	switch {
	case len(e.Args) == 0:
		return "count(*)"
	case e.Op == "count_distinct":
		return "count(DISTINCT " + argument + ")"
	case e.Op == "median": // of decimals, DuckDB's is cut to their scale
		return fmt.Sprintf("(median(%s) / 1e%d)", inWholeUnits(argument, e.Args[0].Scale), e.Args[0].Scale)
	case e.Op == "sum" && e.Type == table.Float:
		return "fsum(" + argument + ")"
	default:
		return e.Op + "(" + argument + ")"
	}
}

// aggregateOfOne writes what an aggregate comes to over a single row.
func aggregateOfOne(e *formula.Expr, argument string) string {
	switch {
	case len(e.Args) == 0:
		return cast("1", e.Column)
	case slices.Contains([]string{"count", "count_distinct"}, e.Op):
		return cast(argument+" IS NOT NULL", e.Column)
	case e.Type == table.Float:
		return cast(argument, e.Column)
	default:
		return argument
	}
}

func mapped[A, B any](all []A, f func(A) B) []B {
	result := make([]B, len(all))
	for i, a := range all {
		result[i] = f(a)
	}
	return result
}
