package formula

import (
	"cmp"
	"fmt"
	"strings"

	"almanac/services/table"
)

func isExact(t table.Type) bool { return t == table.Integer || t == table.Decimal }

func noun(t table.Type) string {
	switch {
	case t.IsNumber():
		return "a number"
	case t == table.Boolean:
		return "a condition"
	case t == table.Instant:
		return "an instant"
	case t == table.Text:
		return "text"
	default:
		return "a " + string(t)
	}
}

// exact returns the type of exact numbers with so many digits before and after the point.
func exact(whole, scale int) table.Column {
	column := table.Column{Type: table.Decimal, Digits: min(max(whole+scale, 1), table.MaxDigits), Scale: scale}
	if scale == 0 {
		column.Type = table.Integer
	}
	return column
}

func (e *Expr) whole() int { return e.Digits - e.Scale }

// convert returns e as a value of another type, which the caller knows it can be.
func convert(e *Expr, to table.Column) *Expr {
	switch {
	case e.Op == LiteralOp && e.Value.IsNull():
		return &Expr{Op: LiteralOp, Column: to}
	case e.Type == to.Type && (!isExact(to.Type) || e.Digits == to.Digits && e.Scale == to.Scale):
		return e
	case e.Op == LiteralOp && to.Type == table.Float:
		return &Expr{Op: LiteralOp, Column: to, Value: e.Value}
	}
	return &Expr{Op: ConvertOp, Args: []*Expr{e}, Column: to, Level: e.Level}
}

// want makes sure that the arguments at these places, or all of them, have a type that suits. Float stands for any
// number and Date for anything with a day, which for an instant is that on the wall clock.
func (e *Expr) want(t table.Type, places ...int) error {
	if places == nil {
		for i := range e.Args {
			places = append(places, i)
		}
	}
	for _, i := range places {
		arg := e.Args[i]
		switch {
		case arg.Type == "" && t == table.Float:
			e.Args[i] = null(table.Integer)
		case arg.Type == "":
			e.Args[i] = null(t)
		case t == table.Date && arg.Type == table.Instant:
			e.Args[i] = convert(arg, timestamp)
		case t == table.Integer && arg.Type != t:
			return fmt.Errorf("%s needs a whole number, and %s", e.title(), strings.Replace(describe(arg), "is a number", "can have decimals", 1))
		case t == table.Date && arg.Op == LiteralOp && arg.Type == table.Text:
			value, err := Given(table.Timestamp, arg.Value.String())
			if e.Args[i] = value; err != nil {
				return err
			}
		case arg.Type != t && (!t.IsNumber() || !arg.Type.IsNumber()) && (!t.HasDate() || !arg.Type.HasDate()):
			return fmt.Errorf("%s needs %s, and %s", e.title(), noun(t), describe(arg))
		}
	}
	return nil
}

func (e *Expr) title() string {
	if e.Op == "negate" {
		return `"-"`
	}
	return `"` + e.Op + `"`
}

func describe(e *Expr) string {
	switch {
	case e.Op == FieldOp || e.Named != "":
		return QuoteName(cmp.Or(e.Named, e.Name)) + " is " + noun(e.Type)
	case e.Op == LiteralOp && e.Type == table.Text:
		return QuoteText(e.Value.String()) + " is text"
	case e.Op == LiteralOp && !e.Value.IsNull():
		return e.Value.String() + " is " + noun(e.Type)
	default:
		return "this is " + noun(e.Type)
	}
}

// common returns the type that holds the values of all. Text literals among dates or times are read as such.
func common(all []*Expr) (table.Column, error) {
	first := null("")
	for _, e := range all {
		if first.Type == "" || first.Op == LiteralOp && first.Type == table.Text && layouts[e.Type] != nil {
			first = e
		}
	}
	result := table.Column{Type: first.Type, Digits: first.Digits, Scale: first.Scale, Format: first.Format}
	for i, e := range all {
		if e.Op == LiteralOp && e.Type == table.Text && layouts[first.Type] != nil {
			var err error
			if e, err = Given(first.Type, e.Value.String()); err != nil {
				return result, err
			}
			all[i] = e
		}
		if e.Type != "" && (e.Format.Part != first.Format.Part || e.Format.Band != first.Format.Band) {
			result.Format = result.Format.Unnamed()
		}
		switch a, b := result.Type, e.Type; {
		case isExact(a) && isExact(b):
			wider := exact(max(result.Digits-result.Scale, e.whole()), max(result.Scale, e.Scale))
			result.Type, result.Digits, result.Scale = wider.Type, wider.Digits, wider.Scale
		case b == "" || a == b:
		case a.IsNumber() && b.IsNumber():
			result.Type, result.Digits, result.Scale = table.Float, 0, 0
		case a.HasDate() && b.HasDate():
			result.Type = table.Timestamp
		default:
			return result, fmt.Errorf("these do not go together: %s, and %s", describe(first), describe(e))
		}
	}
	return result, nil
}

// alike returns a and b in the types in which they are compared. Beside a date, a timestamp is its day.
func alike(a, b *Expr) ([]*Expr, error) {
	pair := []*Expr{a, b}
	shared, err := common(pair)
	if err != nil {
		return nil, err
	}
	if pair[0].Type == table.Date || pair[1].Type == table.Date {
		shared.Type = table.Date
	}
	for i, side := range pair {
		if !isExact(shared.Type) || side.Type == "" {
			pair[i] = convert(side, shared)
		}
	}
	return pair, nil
}
