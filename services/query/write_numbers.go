package query

import (
	"fmt"

	"almanac/services/engine"
	"almanac/services/formula"
	"almanac/services/table"
)

var floatColumn = table.Column{Type: table.Float}

func (w writer) number(e *formula.Expr) string {
	switch e.Op {
	case "/":
		return w.quotient(w.value(e.Args[0]), w.value(e.Args[1]), e.Args[0].Column, e.Args[1].Column)
	case "sqrt", "power":
		return w.form(e.Op, mapped(w.values(e.Args), func(sql string) string { return w.cast(sql, floatColumn) })...)
	case "round":
		return w.round(e)
	case "floor", "ceil":
		return w.whole(e)
	case "bin":
		return w.bin(e)
	}
	switch operands := w.operands(e); e.Op {
	case "negate", "abs":
		return w.form(e.Op, operands[0])
	case "mod":
		return w.remainder(operands[0], operands[1], e.Type)
	default:
		return "(" + operands[0] + " " + e.Op + " " + operands[1] + ")"
	}
}

// operands sets the width of exact numbers itself. Left alone, a database overflows at the width of its columns, or
// computes small numbers in slow 128 bits.
func (w writer) operands(e *formula.Expr) []string {
	operands := w.values(e.Args)
	for i, arg := range e.Args {
		width := table.Column{Type: e.Type, Digits: e.Digits, Scale: e.Scale}
		if e.Op == "*" && e.Type == table.Decimal {
			width.Scale = arg.Scale
		}
		switch {
		case e.Type == table.Float:
		case e.Type == table.Decimal || e.Digits > engine.BigintDigits:
			operands[i] = w.form("operand", operands[i], w.typeName(width))
		default:
			operands[i] = w.form("whole operand", operands[i], w.typeName(width))
		}
	}
	w.typeName(e.Column) // which refuses a product with too many places
	return operands
}

// quotient divides two values, given as SQL and as their types.
func (c *compiler) quotient(top, bottom string, a, b table.Column) string {
	scale := max(a.Scale, b.Scale)
	if a.Type == table.Float || b.Type == table.Float {
		scale = 0
	}
	return fmt.Sprintf("(%s / nullif(%s, 0))", c.inWholeUnits(top, scale), c.inWholeUnits(bottom, scale))
}

// inWholeUnits writes an exact number as a float that counts its smallest unit, such as cents, and so is exact too.
// One division of those gives the nearest float: 363.65 / 10 is then 36.365, and not just under it.
func (c *compiler) inWholeUnits(sql string, scale int) string {
	if sql = c.cast(sql, floatColumn); scale == 0 {
		return sql
	}
	return c.form("nearly whole", fmt.Sprintf("%s * 1e%d", sql, scale))
}

func (w writer) round(e *formula.Expr) string {
	number, digits := e.Args[0], int(e.Args[1].Value.Float())
	if e.Type == table.Float {
		// The float for 78.615 is just under it. A nudge below the 15th digit rounds it as it reads.
		return w.roundFloat(w.form("nudged", w.value(number), fmt.Sprint("1e", table.FloatDigits-2-digits)), digits)
	}
	roomy := table.Column{Type: table.Decimal, Digits: min(number.Digits+1, table.MaxDigits), Scale: number.Scale}
	return w.cast(fmt.Sprintf("round(%s, %d)", w.cast(w.value(number), roomy), digits), e.Column)
}

func (c *compiler) roundFloat(sql string, digits int) string {
	return c.form("round float", sql, fmt.Sprint(digits), fmt.Sprint("1e", max(digits, 0)), fmt.Sprint("1e", max(-digits, 0)))
}

// remainder has the sign of the divisor, as in a spreadsheet.
func (c *compiler) remainder(number, divisor string, t table.Type) string {
	op := map[bool]string{false: "%", true: "float %"}[t == table.Float]
	divisor = "nullif(" + divisor + ", 0)"
	return c.form(op, "("+c.form(op, number, divisor)+" + "+divisor+")", divisor)
}

// whole writes floor or ceil. An integer is left alone, because a database may take it through a float.
func (w writer) whole(e *formula.Expr) string {
	if e.Args[0].Type == table.Integer {
		return w.cast(w.value(e.Args[0]), e.Column)
	}
	return w.cast(e.Op+"("+w.value(e.Args[0])+")", e.Column)
}

func (w writer) bin(e *formula.Expr) string {
	number, width := e.Args[0], e.Args[1]
	if e.Type == table.Float { // 0.3 / 0.1 is just under 3
		size := w.cast(w.value(width), e.Column)
		return w.roundFloat("(floor("+w.roundFloat("("+w.value(number)+" / "+size+")", 9)+") * "+size+")", width.Scale)
	}
	scale := max(number.Scale, width.Scale)
	both := table.Column{Type: table.Decimal, Digits: min(e.Digits-e.Scale+scale, table.MaxDigits), Scale: scale}
	x := w.cast(w.value(number), both)
	return w.cast(x+" - "+w.remainder(x, w.cast(w.value(width), both), both.Type), e.Column)
}
