package query

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"almanac/services/formula"
	"almanac/services/table"
)

// lag is how an aggregate of an earlier period is worked out: from the source rows, each with its date moved one
// step later. So filters, gaps and totals come out as they would have then.
type lag struct {
	formula.Step
	date *formula.Expr
	// until, unless the filters set a last day, is the kind of period that may not lie after the last one with data.
	until grain
	// spares reports whether a formula is about the row itself, and not about its period, and so sees the true date.
	spares func(*formula.Expr) bool
}

// grain is how finely a formula cuts a date.
type grain struct {
	unit   string
	fiscal bool
}

func (l *lag) same(other *lag) bool {
	return l == other || l != nil && other != nil && l.Step == other.Step && l.until == other.until && l.date.Same(other.date)
}

// along returns l for a join on its date alone, which leads to a table of dates, and otherwise nil.
func (l *lag) along(s step) *lag {
	if l == nil || s.From.Table != l.date.Table || !slices.Equal(s.From.Columns, []string{l.date.Name}) {
		return nil
	}
	return l
}

// lagOf fills in what an aggregate's shift leaves open, from the question's dimensions and filters.
func (b *bound) lagOf(aggregate *formula.Expr, home string) (*lag, error) {
	shift := aggregate.Shift
	if shift == nil {
		return b.lag, nil
	}
	filters := append(slices.Clone(b.where), aggregate.Where)
	dates := b.datesIn(home, shift.Date)
	for _, among := range [][]*formula.Expr{b.dimensions, filters} {
		if len(dates) == 0 {
			dates = b.datesIn(home, among...)
		}
	}
	if len(dates) > 1 {
		return nil, fmt.Errorf("it could go back by %s or by %s; give the one that you mean as the last argument", dates[0].Name, dates[1].Name)
	}
	if len(dates) == 0 || !slices.ContainsFunc(b.datesIn(home, slices.Concat(b.dimensions, filters)...), dates[0].Same) {
		return nil, errors.New("to compare with an earlier period, group by its date or filter on it")
	}
	l := &lag{Step: shift.Step, date: dates[0]}
	cut := b.finestGrain(home, l.date, b.dimensions...)
	l.spares = func(e *formula.Expr) bool { // Mondays are set against Mondays, unless each day has a row of its own
		return e.Op == "weekday" && cut.unit != "day" || slices.Contains(relating, e.Op) && !b.dependsOn(home, l.date, e)
	}
	switch {
	case shift.KeepsWeeks && cut.unit == "week":
		l.Step = formula.Step{Count: 52, Unit: "week"}
	case l.Unit == "" && cut.unit != "":
		l.Step = formula.Step{Count: 1, Unit: cut.unit}
	case l.Unit == "":
		l.Step = b.stepOf(home, l.date, filters)
	}
	if l.Unit == "" {
		return nil, errors.New("the length of a period is not clear from the dimensions or the filters; give it, as in previous(measure, 'month')")
	}
	if !slices.ContainsFunc(filters, func(filter *formula.Expr) bool { return b.setsLastDay(home, l.date, filter) }) {
		if l.until = cmp.Or(cut, grain{unit: "day"}); cut.unit == "" && len(b.datesIn(home, b.dimensions...)) > 0 {
			l.until.unit = l.Unit
		}
	}
	return l, nil
}

// relating are the operations that can set one date of a row against another.
var relating = []string{"=", "<", "<=", ">", ">=", "between", "date_diff"}

// datesIn lists the date fields on whose period formulas depend. Every field of a table of dates depends on the date
// that leads to it. "Shipped after it was due" depends on neither date: it holds in whatever period the row is shown.
func (b *bound) datesIn(home string, all ...*formula.Expr) (dates []*formula.Expr) {
	for _, e := range all {
		dates = withDates(dates, b.datesOf(home, e))
	}
	return dates
}

func (b *bound) datesOf(home string, e *formula.Expr) (dates []*formula.Expr) {
	if e == nil {
		return nil
	}
	if e.Op == formula.FieldOp {
		if joining := b.dateThatJoins(home, e.Table); joining != nil {
			return []*formula.Expr{joining}
		} else if e.Type.HasDate() {
			return []*formula.Expr{e}
		}
	}
	sides := 0
	for _, arg := range e.Args {
		if own := b.datesOf(home, arg); len(own) > 0 {
			dates, sides = withDates(dates, own), sides+1
		}
	}
	if sides > 1 && len(dates) > 1 && slices.Contains(relating, e.Op) {
		return nil
	}
	return dates
}

func withDates(dates, more []*formula.Expr) []*formula.Expr {
	for _, date := range more {
		if !slices.ContainsFunc(dates, date.Same) {
			dates = append(dates, date)
		}
	}
	return dates
}

func (b *bound) dateThatJoins(home, to string) *formula.Expr {
	steps, _ := b.path(home, to)
	if len(steps) == 0 || steps[len(steps)-1].backward || len(steps[len(steps)-1].From.Columns) > 1 {
		return nil
	}
	from := steps[len(steps)-1].From
	if e, err := b.Check(b.Written(from.Table, from.Columns[0])); err == nil && e.Type.HasDate() {
		return e
	}
	return nil
}

func (b *bound) dependsOn(home string, date, e *formula.Expr) bool {
	return slices.ContainsFunc(b.datesIn(home, e), date.Same)
}

var grains = map[string]grain{
	"year": {"year", false}, "quarter": {"quarter", false}, "month": {"month", false}, "day": {"day", false},
	"fiscal_year": {"year", true}, "fiscal_quarter": {"quarter", true},
}

func (b *bound) finestGrain(home string, date *formula.Expr, all ...*formula.Expr) (finest grain) {
	for _, e := range all {
		own := grains[e.Op]
		switch {
		case !b.dependsOn(home, date, e) || slices.Contains([]string{"weekday", "hour", "minute"}, e.Op):
			continue
		case e.Op == "period":
			own.unit = e.Args[1].Value.String()
		case e.Op == formula.FieldOp && e.Type.HasDate():
			own.unit = "day"
		case own.unit == "":
			own = b.finestGrain(home, date, e.Args...)
		}
		if own.unit != "" && (finest.unit == "" || slices.Index(formula.Periods, own.unit) < slices.Index(formula.Periods, finest.unit)) {
			finest = own
		}
	}
	return finest
}

func (b *bound) setsLastDay(home string, date, filter *formula.Expr) bool {
	sets := func(e *formula.Expr) bool { return b.setsLastDay(home, date, e) }
	switch {
	case !b.dependsOn(home, date, filter):
		return false
	case filter.Op == "and":
		return slices.ContainsFunc(filter.Args, sets)
	case filter.Op == "or":
		return !slices.ContainsFunc(filter.Args, func(e *formula.Expr) bool { return !sets(e) })
	case filter.Op == ">" || filter.Op == ">=":
		return b.dependsOn(home, date, filter.Args[1])
	}
	return slices.Contains([]string{"=", "in", "<", "<=", "between", "during"}, filter.Op) && b.dependsOn(home, date, filter.Args[0]) &&
		!slices.Contains([]string{"quarter", "fiscal_quarter", "month", "day", "weekday", "hour"}, filter.Args[0].Op) // these come round again
}

// stepOf returns the length of the shortest period that the filters choose, or the zero Step.
func (b *bound) stepOf(home string, date *formula.Expr, filters []*formula.Expr) (shortest formula.Step) {
	var first, last time.Time
	offer := func(s formula.Step) {
		if s.Unit != "" && (shortest.Unit == "" || s.From(time.Time{}, 1).Before(shortest.From(time.Time{}, 1))) {
			shortest = s
		}
	}
	for _, test := range conjuncts(filters) {
		if len(test.Args) < 2 || !b.dependsOn(home, date, test) || !b.dependsOn(home, date, test.Args[0]) {
			continue
		}
		cut := b.finestGrain(home, date, test.Args[0])
		day := func(place, later int) time.Time {
			value, err := time.Parse(table.DateLayout, test.Args[place].Value.String())
			if err != nil || cut.unit != "day" {
				return time.Time{}
			}
			return value.AddDate(0, 0, later)
		}
		switch test.Op {
		case "during":
			offer(test.Shift.Step)
		case "=", "in":
			if len(test.Args) == 2 {
				offer(formula.Step{Count: 1, Unit: cut.unit})
			}
		case "between":
			first, last = day(1, 0), day(2, 0)
		case ">=", ">":
			first = day(1, map[string]int{">": 1}[test.Op])
		case "<=", "<":
			last = day(1, map[string]int{"<": -1}[test.Op])
		}
	}
	if !first.IsZero() && !last.Before(first) {
		offer(stepBetween(first, last.AddDate(0, 0, 1)))
	}
	return shortest
}

// stepBetween counts in months where it can, so that the period before March is all of February.
func stepBetween(first, end time.Time) formula.Step {
	if first.Day() == 1 && end.Day() == 1 {
		return formula.Step{Count: 12*(end.Year()-first.Year()) + int(end.Month()-first.Month()), Unit: "month"}
	}
	return formula.Step{Count: int((end.Unix() - first.Unix()) / (24 * 60 * 60)), Unit: "day"}
}

// conjuncts returns the tests that must all hold.
func conjuncts(filters []*formula.Expr) (tests []*formula.Expr) {
	for _, filter := range filters {
		switch {
		case filter == nil:
		case filter.Op == "and" || filter.Op == "or" && len(filter.Args) == 1:
			tests = append(tests, conjuncts(filter.Args)...)
		default:
			tests = append(tests, filter)
		}
	}
	return tests
}

// inRange writes the condition that a moved row belongs to a period worth showing.
func (w writer) inRange(l *lag) string {
	if l.until.unit == "" {
		return w.value(l.date) + " IS NOT NULL"
	}
	period := func(date string) string {
		if date = w.onWallClock(date, l.date.Type); l.until.fiscal {
			date = w.fiscal(date)
		}
		return w.period(date, l.until.unit)
	}
	dated := w.newTree(l.date.Table)
	latest := "max(" + writer{compiler: w.compiler, tree: dated, at: dated.home()}.value(l.date) + ")"
	return period(w.value(l.date)) + " <= " + dated.rows(statement{columns: []string{period(latest)}}, nil).nested()
}
