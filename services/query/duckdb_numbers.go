package query

import (
	"fmt"

	"almanac/services/engine"
	"almanac/services/formula"
	"almanac/services/table"
)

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
	if e.Op == "mod" {
		return remainder(operands[0], operands[1])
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

// remainder has the sign of the divisor, as in a spreadsheet.
func remainder(number, divisor string) string {
	return fmt.Sprintf("((%[1]s %% nullif(%[2]s, 0) + %[2]s) %% %[2]s)", number, divisor)
}

// whole writes floor or ceil. An integer is left alone, because DuckDB would take it through a float.
func (w writer) whole(e *formula.Expr) string {
	if e.Args[0].Type == table.Integer {
		return cast(w.value(e.Args[0]), e.Column)
	}
	return cast(e.Op+"("+w.value(e.Args[0])+")", e.Column)
}

func (w writer) bin(e *formula.Expr) string {
	number, width := e.Args[0], e.Args[1]
	if e.Type == table.Float { // 0.3 / 0.1 is just under 3
		return fmt.Sprintf("round(floor(round(%[1]s / %[2]s, 9)) * %[2]s, %[3]d)", w.value(number), cast(w.value(width), e.Column), width.Scale)
	}
	scale := max(number.Scale, width.Scale)
	both := table.Column{Type: table.Decimal, Digits: min(e.Digits-e.Scale+scale, table.MaxDigits), Scale: scale}
	x := cast(w.value(number), both)
	return cast(x+" - "+remainder(x, cast(w.value(width), both)), e.Column)
}
