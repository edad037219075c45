package formula

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"almanac/services/table"
)

// Periods are what period() takes, shortest first.
var Periods = []string{"day", "week", "month", "quarter", "year"}

// clockUnits are the units of date arithmetic that are shorter than the Periods.
var clockUnits = []string{"second", "minute", "hour"}

var timestamp = table.Column{Type: table.Timestamp}

func dateLiteral(day time.Time) *Expr {
	return &Expr{Op: LiteralOp, Column: table.Column{Type: table.Date}, Value: table.ValueOf(day.Format(table.DateLayout))}
}

func textLiteral(value string) *Expr {
	return &Expr{Op: LiteralOp, Column: text, Value: table.ValueOf(value)}
}

// unit reads the last argument as one of the units, and leaves it in canonical form.
func (e *Expr) unit(units []string) (string, error) {
	last := len(e.Args) - 1
	unit := strings.TrimSuffix(strings.ToLower(e.Args[last].Value.String()), "s")
	if e.Args[last].Op != LiteralOp || !slices.Contains(units, unit) {
		return "", fmt.Errorf("%s takes one of '%s'", e.Op, strings.Join(units, "', '"))
	}
	e.Args[last] = textLiteral(unit)
	return unit, nil
}

// givesPart is the check of a function whose number people know by a name.
func givesPart(result table.Column, part table.Part) func(*Expr) error {
	result.Format.Part = part
	return gives(result, table.Date)
}

func checkPeriod(e *Expr) error {
	period, err := e.unit(Periods)
	if err != nil {
		return err
	}
	if e.Type = table.Date; period != "day" && period != "week" {
		e.Format.Date = period
	}
	return e.want(table.Date, 0)
}

func checkClock(e *Expr) error {
	if e.Column = small; e.Args[0].Type == table.Time {
		return nil
	}
	return e.want(table.Date)
}

// checkDateAdd counts days and longer on the wall clock, and shorter units of an instant in real time.
func checkDateAdd(e *Expr) error {
	unit, err := e.unit(slices.Concat(clockUnits, Periods))
	if err != nil {
		return err
	}
	short := slices.Contains(clockUnits, unit)
	if !short || e.Args[0].Type != table.Instant {
		if err := e.want(table.Date, 0); err != nil {
			return err
		}
	}
	if e.Type = e.Args[0].Type; short && e.Type == table.Date {
		e.Type = table.Timestamp
	}
	return e.want(table.Integer, 1)
}

func checkDateDiff(e *Expr) error {
	unit, err := e.unit(slices.Concat(clockUnits, Periods))
	if err != nil {
		return err
	}
	if e.Column = count; slices.Contains(clockUnits, unit) && e.Args[0].Type == table.Instant && e.Args[1].Type == table.Instant {
		return nil
	}
	return e.want(table.Date, 0, 1)
}

// checkDays turns + and - on dates into the functions that do it.
func checkDays(e *Expr) error {
	a, b, day := e.Args[0], e.Args[1], textLiteral("day")
	switch {
	case e.Op == "-" && a.Type.HasDate() && (b.Type.HasDate() || b.Op == LiteralOp && b.Type == table.Text):
		e.Op, e.Args = "date_diff", []*Expr{b, a, day}
		return checkDateDiff(e)
	case e.Op == "+" && b.Type.HasDate():
		a, b = b, a
	}
	if !a.Type.HasDate() || b.Type != table.Integer && b.Type != "" {
		return errors.New("a date takes a whole number of days, as in date + 30; for other units, write date_add(date, 1, 'month')")
	}
	if e.Op == "-" && b.Type != "" {
		b = &Expr{Op: "negate", Args: []*Expr{b}, Column: typeOf(b), Level: b.Level}
	}
	e.Op, e.Args = "date_add", []*Expr{a, b, day}
	return checkDateAdd(e)
}

// During tests whether a date is in the period of that name, such as "last quarter".
func (s Scope) During(date *Expr, name string) (*Expr, error) {
	span, ok := s.Span(name, s.Today)
	if !ok {
		return nil, fmt.Errorf("there is no period %q%s", name, suggestPeriod(name))
	}
	if !date.Type.HasDate() {
		return nil, fmt.Errorf(`"during" needs a date, and %s`, describe(date))
	}
	e := test("during", []*Expr{convert(date, table.Column{Type: table.Date}), dateLiteral(span.First), dateLiteral(span.Last)})
	e.Value, e.Shift = table.ValueOf(span.Name), &Shift{Step: span.Step}
	return e, nil
}
