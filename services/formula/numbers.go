package formula

import (
	"errors"
	"strconv"

	"almanac/services/table"
)

func checkArithmetic(e *Expr) error {
	a, b := e.Args[0], e.Args[1]
	switch additive := e.Op == "+" || e.Op == "-"; {
	case additive && (a.Type.HasDate() || b.Type.HasDate()):
		return checkDays(e)
	case e.Op == "+" && a.Type == table.Text && b.Type == table.Text:
		return errors.New("join text with a || b, or concat(a, b)")
	}
	if err := e.want(table.Float); err != nil {
		return err
	}
	a, b = e.Args[0], e.Args[1]
	switch {
	case e.Op == "/" && isExact(a.Type) && isExact(b.Type):
		e.Column = float
	case a.Type == table.Float || b.Type == table.Float || e.Op == "*" && a.Scale+b.Scale >= table.MaxDigits:
		e.Column, e.Args = float, []*Expr{convert(a, float), convert(b, float)}
	case e.Op == "*":
		e.Column = exact(a.whole()+b.whole(), a.Scale+b.Scale)
	default:
		e.Column = exact(max(a.whole(), b.whole())+1, max(a.Scale, b.Scale))
	}
	e.Format = arithmeticFormat(e.Op, a.Format, b.Format)
	return nil
}

// arithmeticFormat keeps a unit where the result still has it: a price times a quantity is money.
func arithmeticFormat(op string, a, b table.Format) table.Format {
	additive := op == "+" || op == "-"
	switch {
	case additive && a.Currency == b.Currency && a.Percent == b.Percent:
		return table.Format{Currency: a.Currency, Percent: a.Percent}
	case b.Currency == "":
		return table.Format{Currency: a.Currency}
	case a.Currency == "" && op != "/":
		return table.Format{Currency: b.Currency}
	default:
		return table.Format{}
	}
}

func checkSameNumber(e *Expr) error {
	err := e.want(table.Float)
	e.Column = typeOf(e.Args[0])
	return err
}

func checkRound(e *Expr) error {
	if err := checkSameNumber(e); err != nil {
		return err
	}
	if len(e.Args) == 1 {
		e.Args = append(e.Args, &Expr{Op: LiteralOp, Column: exact(1, 0), Value: table.ValueOf("0")})
	}
	digits, err := strconv.Atoi(e.Args[1].Value.String())
	if err != nil || digits < -18 || digits > 18 {
		return errors.New("round takes its digits as a whole number from -18 to 18, such as round(x, 2)")
	}
	if e.narrowTo(max(digits, 0)); !e.Format.Percent {
		e.Format.Decimals = new(max(digits, 0))
	}
	return nil
}

// narrowTo gives an exact number the type that it has when rounded to so many places.
func (e *Expr) narrowTo(scale int) {
	if format := e.Format; isExact(e.Type) {
		e.Column = exact(e.whole()+1, min(e.Scale, scale))
		e.Format = format
	}
}

func checkWhole(e *Expr) error {
	err := checkSameNumber(e)
	if e.narrowTo(0); !e.Format.Percent {
		e.Format.Decimals = new(0)
	}
	return err
}

func checkBin(e *Expr) error {
	width := e.Args[1]
	if width.Op != LiteralOp || !isExact(width.Type) || width.Value.Float() <= 0 {
		return errors.New("bin takes a width above zero, such as bin(price, 10)")
	}
	err := checkSameNumber(e)
	if format := e.Format; isExact(e.Type) {
		e.Column = exact(max(e.whole(), width.whole())+1, width.Scale)
		e.Format = format
	}
	if !e.Format.Percent {
		e.Format.Decimals = new(min(width.Scale, table.MaxDecimals))
	}
	e.Format.Band = table.Band{Width: width.Value.String(), Whole: e.Args[0].Type == table.Integer && width.Scale == 0}
	return err
}
