package formula

import (
	"maps"
	"slices"

	"almanac/services/table"
)

var (
	text     = table.Column{Type: table.Text}
	count    = exact(18, 0)
	small    = exact(2, 0)
	year     = table.Column{Type: table.Integer, Digits: 7, Format: table.Format{Thousands: new(false)}}
	fraction = table.Column{Type: table.Float, Format: table.Format{Percent: true}}
)

var functions = map[string]rule{
	"sum":            {"sum(number)", "The values added up", 1, 1, PerGroup, checkSum},
	"avg":            {"avg(number)", "The mean of the values", 1, 1, PerGroup, checkMiddle},
	"median":         {"median(number)", "The middle value", 1, 1, PerGroup, checkMiddle},
	"percentile":     {"percentile(number, 0.9)", "The value that this fraction of them lies below", 2, 2, PerGroup, checkPercentile},
	"stddev":         {"stddev(number)", "The standard deviation of a sample", 1, 1, PerGroup, checkMiddle},
	"min":            {"min(value)", "The lowest value", 1, 1, PerGroup, checkExtreme},
	"max":            {"max(value)", "The highest value", 1, 1, PerGroup, checkExtreme},
	"count":          {"count(table) or count(value)", "The number of rows, or of values", 0, 1, PerGroup, gives(count)},
	"count_distinct": {"count_distinct(value)", "The number of different values", 1, 1, PerGroup, gives(count)},

	"previous":  {"previous(measure) or previous(measure, 'month', date)", "A measure in the period before", 1, 3, ownLevel, checkEarlier},
	"last_year": {"last_year(measure) or last_year(measure, date)", "A measure in the same period a year before", 1, 2, ownLevel, checkEarlier},
	"top":       {"top(dimension, 10, measure)", "The values that rank highest, and the rest as one", 3, 3, ownLevel, checkTop},

	"running_sum": {"running_sum(measure) or running_sum(measure, dimension)", "A measure added up down the result", 1, many, OverResult, checkSum},
	"share":       {"share(measure) or share(measure, dimension)", "A measure as a fraction of its total", 1, many, OverResult, gives(fraction, table.Float)},
	"rank":        {"rank(measure) or rank(measure, dimension)", "A row's place by a measure; the highest is 1", 1, many, OverResult, gives(count)},

	"if":       {"if(test, a, b)", "One of two values", 3, 3, Constant, checkCase},
	"coalesce": {"coalesce(a, b, ...)", "The first value that is not null", 1, many, Constant, checkChoice},
	"nullif":   {"nullif(a, b)", "Null where two values are equal, else the first", 2, 2, Constant, checkChoice},
	"least":    {"least(a, b, ...)", "The lowest of some values", 1, many, Constant, checkChoice},
	"greatest": {"greatest(a, b, ...)", "The highest of some values", 1, many, Constant, checkChoice},

	"round": {"round(number) or round(number, digits)", "A number rounded", 1, 2, Constant, checkRound},
	"floor": {"floor(number)", "A number rounded down", 1, 1, Constant, checkWhole},
	"ceil":  {"ceil(number)", "A number rounded up", 1, 1, Constant, checkWhole},
	"bin":   {"bin(number, width)", "The start of the band that a number is in", 2, 2, Constant, checkBin},
	"abs":   {"abs(number)", "The size of a number", 1, 1, Constant, checkSameNumber},
	"mod":   {"mod(number, divisor)", "What is left after dividing", 2, 2, Constant, checkArithmetic},
	"power": {"power(number, exponent)", "A number raised to a power", 2, 2, Constant, gives(float, table.Float)},
	"sqrt":  {"sqrt(number)", "The square root", 1, 1, Constant, gives(float, table.Float)},

	"upper":       {"upper(text)", "Text in capitals", 1, 1, Constant, gives(text, table.Text)},
	"lower":       {"lower(text)", "Text in small letters", 1, 1, Constant, gives(text, table.Text)},
	"trim":        {"trim(text)", "Text without the space round it", 1, 1, Constant, gives(text, table.Text)},
	"concat":      {"concat(a, b, ...)", "Values joined as text", 1, many, Constant, gives(text)},
	"length":      {"length(text)", "The number of characters", 1, 1, Constant, gives(exact(10, 0), table.Text)},
	"left":        {"left(text, count)", "The first characters", 2, 2, Constant, gives(text, table.Text, table.Integer)},
	"right":       {"right(text, count)", "The last characters", 2, 2, Constant, gives(text, table.Text, table.Integer)},
	"substring":   {"substring(text, start) or substring(text, start, count)", "Characters from a place, counted from 1", 2, 3, Constant, gives(text, table.Text, table.Integer)},
	"replace":     {"replace(text, old, new)", "Text with each of one part changed for another", 3, 3, Constant, gives(text, table.Text)},
	"split_part":  {"split_part(text, separator, place)", "One of the parts between separators", 3, 3, Constant, gives(text, table.Text, table.Text, table.Integer)},
	"position":    {"position(text, part)", "Where a part starts, or 0", 2, 2, Constant, gives(exact(10, 0), table.Text)},
	"contains":    {"contains(text, part)", "Whether text holds a part, in any case", 2, 2, Constant, gives(boolean, table.Text)},
	"starts_with": {"starts_with(text, start)", "Whether text starts so, in any case", 2, 2, Constant, gives(boolean, table.Text)},
	"ends_with":   {"ends_with(text, end)", "Whether text ends so, in any case", 2, 2, Constant, gives(boolean, table.Text)},

	"year":           {"year(date)", "The year, as a number", 1, 1, Constant, gives(year, table.Date)},
	"quarter":        {"quarter(date)", "The quarter, from 1 to 4", 1, 1, Constant, givesPart(small, table.Quarter)},
	"month":          {"month(date)", "The month, from 1 to 12", 1, 1, Constant, givesPart(small, table.Month)},
	"day":            {"day(date)", "The day of the month", 1, 1, Constant, gives(small, table.Date)},
	"weekday":        {"weekday(date)", "The day of the week; the first is 1", 1, 1, Constant, givesPart(small, table.Weekday)},
	"hour":           {"hour(time)", "The hour, from 0 to 23", 1, 1, Constant, checkClock},
	"minute":         {"minute(time)", "The minute, from 0 to 59", 1, 1, Constant, checkClock},
	"fiscal_year":    {"fiscal_year(date)", "The year in which the fiscal year ends", 1, 1, Constant, givesPart(year, table.FiscalYear)},
	"fiscal_quarter": {"fiscal_quarter(date)", "The quarter of the fiscal year", 1, 1, Constant, givesPart(small, table.FiscalQuarter)},
	"period":         {"period(date, 'month')", "The date on which a period starts", 2, 2, Constant, checkPeriod},
	"date_add":       {"date_add(date, count, 'month')", "A date so many units later", 3, 3, Constant, checkDateAdd},
	"date_diff":      {"date_diff(start, end, 'day')", "The whole units from one date to another", 3, 3, Constant, checkDateDiff},

	// The checker builds these itself, because they depend on the day.
	"today":  {usage: "today()", about: "The date now"},
	"during": {usage: "during(date, 'last quarter')", about: "Whether a date is in a period that moves with today", least: 2, most: 2},
}

// Functions returns the names of all functions, sorted.
func Functions() []string { return slices.Sorted(maps.Keys(functions)) }

// Help returns how a function is written, and what it gives.
func Help(function string) (usage, about string) {
	return functions[function].usage, functions[function].about
}

// gives is the check of a function with a fixed result. The last type that it takes is that of any further
// arguments; with none, it takes anything.
func gives(result table.Column, takes ...table.Type) func(*Expr) error {
	return func(e *Expr) error {
		e.Column = result
		for i := 0; i < len(e.Args) && len(takes) > 0; i++ {
			if err := e.want(takes[min(i, len(takes)-1)], i); err != nil {
				return err
			}
		}
		return nil
	}
}

func checkChoice(e *Expr) error { return e.chooseAmong(e.Args) }

// checkCase takes a test and a value, as often as need be, then the value for when none holds.
func checkCase(e *Expr) error {
	var places []int
	for i := 0; i < len(e.Args)-1; i += 2 {
		if err := e.want(table.Boolean, i); err != nil {
			return err
		}
		places = append(places, i+1)
	}
	places = append(places, len(e.Args)-1)
	choices := mapped(places, func(i int) *Expr { return e.Args[i] })
	err := e.chooseAmong(choices)
	for i, place := range places {
		e.Args[place] = choices[i]
	}
	return err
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
