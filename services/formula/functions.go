package formula

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"almanac/services/table"
)

var (
	text  = table.Column{Type: table.Text}
	count = exact(18, 0)
)

// Periods are what period() takes, shortest first.
var Periods = []string{"day", "week", "month", "quarter", "year"}

var functions = map[string]rule{
	"sum":            {"sum(number)", 1, 1, PerGroup, checkSum},
	"avg":            {"avg(number)", 1, 1, PerGroup, checkMiddle},
	"median":         {"median(number)", 1, 1, PerGroup, checkMiddle},
	"min":            {"min(value)", 1, 1, PerGroup, checkExtreme},
	"max":            {"max(value)", 1, 1, PerGroup, checkExtreme},
	"count":          {"count() or count(value)", 0, 1, PerGroup, gives(count, "")},
	"count_distinct": {"count_distinct(value)", 1, 1, PerGroup, gives(count, "")},

	"running_sum": {"running_sum(measure)", 1, 1, OverResult, checkSum},
	"share":       {"share(measure)", 1, 1, OverResult, gives(table.Column{Type: table.Float, Format: table.Format{Percent: true}}, table.Integer)},
	"rank":        {"rank(measure)", 1, 1, OverResult, gives(count, "")},

	"if":          {"if(test, a, b)", 3, 3, Constant, checkIf},
	"coalesce":    {"coalesce(a, b, ...)", 1, many, Constant, func(e *Expr) error { return e.chooseAmong(e.Args) }},
	"round":       {"round(number) or round(number, digits)", 1, 2, Constant, checkRound},
	"abs":         {"abs(number)", 1, 1, Constant, checkSameNumber},
	"upper":       {"upper(text)", 1, 1, Constant, gives(text, table.Text)},
	"lower":       {"lower(text)", 1, 1, Constant, gives(text, table.Text)},
	"trim":        {"trim(text)", 1, 1, Constant, gives(text, table.Text)},
	"concat":      {"concat(a, b, ...)", 1, many, Constant, gives(text, "")},
	"contains":    {"contains(text, part)", 2, 2, Constant, gives(boolean, table.Text)},
	"starts_with": {"starts_with(text, start)", 2, 2, Constant, gives(boolean, table.Text)},
	"year":        {"year(date)", 1, 1, Constant, gives(table.Column{Type: table.Integer, Digits: 7, Format: table.Format{Thousands: new(false)}}, table.Date)},
	"month":       {"month(date)", 1, 1, Constant, gives(exact(2, 0), table.Date)},
	"period":      {"period(date, 'month')", 2, 2, Constant, checkPeriod},
	"today":       {usage: "today()"}, // the scope puts the date in its place
}

// Functions returns the names of all functions, sorted.
func Functions() []string { return slices.Sorted(maps.Keys(functions)) }

// gives is the check of a function with a fixed result, whose arguments are all of one type, or of any for "".
func gives(result table.Column, takes table.Type) func(*Expr) error {
	return func(e *Expr) error {
		if e.Column = result; takes == "" {
			return nil
		}
		return e.want(takes)
	}
}

func checkSum(e *Expr) error {
	err := checkSameNumber(e)
	if isExact(e.Type) {
		e.Digits = table.MaxDigits
	}
	return err
}

func checkMiddle(e *Expr) error {
	err := e.want(table.Integer)
	e.Column, e.Format = float, e.Args[0].Format
	return err
}

func checkExtreme(e *Expr) error {
	e.Column = typeOf(e.Args[0])
	return nil
}

func checkIf(e *Expr) error {
	if err := e.want(table.Boolean, 0); err != nil {
		return err
	}
	return e.chooseAmong(e.Args[1:])
}

// chooseAmong gives e the type that holds any of its choices, and converts them to it.
func (e *Expr) chooseAmong(choices []*Expr) (err error) {
	if e.Column, err = common(choices); err != nil {
		return err
	}
	for i, choice := range choices {
		choices[i] = convert(choice, e.Column)
	}
	return nil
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
	format := e.Format
	if isExact(e.Type) {
		e.Column = exact(e.whole()+1, min(e.Scale, max(digits, 0)))
	}
	if e.Format = format; !format.Percent {
		e.Format.Decimals = new(max(digits, 0))
	}
	return nil
}

func checkPeriod(e *Expr) error {
	period := strings.ToLower(e.Args[1].Value.String())
	if !slices.Contains(Periods, period) {
		return fmt.Errorf("period takes one of '%s'", strings.Join(Periods, "', '"))
	}
	e.Args[1] = &Expr{Op: LiteralOp, Column: text, Value: table.ValueOf(period)}
	if e.Type = table.Date; period != "day" && period != "week" {
		e.Format.Date = period
	}
	return e.want(table.Date, 0)
}
