package query

import (
	"fmt"
	"strings"

	"almanac/services/formula"
)

// writer writes checked formulas as SQL.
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

// value writes e where null and false differ.
func (w writer) value(e *formula.Expr) string {
	switch e.Op {
	case "=", "<", "<=", ">", ">=", "between", "during", "in", "and", "or", "contains", "starts_with", "ends_with":
		return w.form("is true", w.test(e))
	}
	return w.test(e)
}

func (w writer) values(all []*formula.Expr) []string { return mapped(all, w.value) }

// test writes e where null counts as false, which leaves filters plain enough for indexes and for skipping row groups.
func (w writer) test(e *formula.Expr) string {
	if w.lag != nil && w.lag.spares(e) {
		w.lag = nil
	}
	switch e.Op {
	case formula.FieldOp:
		return w.exact(w.field(e), e.Type)
	case formula.LiteralOp:
		return w.exact(w.literal(e.Value, e.Column), e.Type)
	case formula.ConvertOp:
		return w.cast(w.onWallClock(w.value(e.Args[0]), e.Args[0].Type), e.Column)
	case "and", "or":
		return w.series(e.Op, e.Args)
	case "not":
		return w.form("is not true", w.test(e.Args[0]))
	case "=", "in":
		return w.equality(e)
	case "<", "<=", ">", ">=", "between", "during", "is null", "nullif", "year", "quarter", "month", "day", "hour", "minute":
		return w.form(e.Op, w.values(e.Args)...)
	case "if", "case":
		return w.cases(e.Args)
	case "coalesce", "least", "greatest":
		return w.choice(e.Op, w.values(e.Args))
	case "+", "-", "*", "/", "mod", "negate", "abs", "sqrt", "power", "round", "floor", "ceil", "bin":
		return w.number(e)
	case "concat", "upper", "lower", "trim", "length", "replace", "left", "right", "substring", "split_part", "position", "contains", "starts_with", "ends_with":
		return w.text(e)
	case "period", "weekday", "fiscal_year", "fiscal_quarter", "date_add", "date_diff":
		return w.calendar(e)
	case "top":
		return w.top(e)
	}
	return w.outer(e)
}

func (w writer) field(e *formula.Expr) string {
	w.at = w.tree.reachMoved(w.at, e.Table, w.lag)
	sql := w.tree.column(w.at, e.Name)
	if len(e.Args) > 0 {
		sql = w.tree.ifJoined(w.at, w.value(e.Args[0]))
	}
	if w.lag != nil && w.lag.date.Same(e) {
		return w.moved(sql, w.lag)
	}
	return sql
}

// equality leaves a column of text in its own collation where that cannot change the answer, so that its index serves.
func (w writer) equality(e *formula.Expr) string {
	sides := w.values(e.Args)
	isStored := func(arg *formula.Expr) bool { return arg.Op == formula.FieldOp && len(arg.Args) == 0 }
	for i, arg := range e.Args {
		if isStored(arg) && (i == 0 || w.dialect.ExactEquality) {
			sides[i] = w.field(arg)
		} else if arg.Op == formula.LiteralOp && w.dialect.ExactEquality {
			sides[i] = w.literal(arg.Value, arg.Column)
		}
	}
	switch {
	case e.Op == "=":
		return w.form(e.Op, sides...)
	case len(sides) == 1:
		return "FALSE"
	}
	return "(" + sides[0] + " IN (" + strings.Join(sides[1:], ", ") + "))"
}

// choice writes coalesce, least or greatest, all of which pass over nulls.
func (w writer) choice(op string, values []string) string {
	all := strings.Join(values, ", ")
	switch {
	case len(values) == 1:
		return all
	case op == "coalesce":
		return "coalesce(" + all + ")"
	case w.dialect.Has(op):
		return w.form(op, all)
	}
	half := len(values) / 2
	return w.form(op+" of two", w.choice(op, values[:half]), w.choice(op, values[half:]))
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

// narrowed writes a whole number as the type that functions take.
func (w writer) narrowed(e *formula.Expr) string { return w.form("small", w.value(e)) }

func mapped[A, B any](all []A, f func(A) B) []B {
	result := make([]B, len(all))
	for i, a := range all {
		result[i] = f(a)
	}
	return result
}
