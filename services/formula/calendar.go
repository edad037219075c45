package formula

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // so that a zone means the same on every machine

	"almanac/services/fault"
	"almanac/services/table"
)

// Calendar is how a model cuts time. The zero Calendar has weeks from Monday, days in UTC and no fiscal year of its own.
type Calendar struct {
	// WeekStart is "monday" or "sunday".
	WeekStart string `json:"week_start,omitempty"`
	// Zone is the IANA name of the time zone in which instants are cut into days.
	Zone string `json:"zone,omitempty"`
	// FiscalYearStart is the number of the fiscal year's first month.
	FiscalYearStart int `json:"fiscal_year_start,omitempty"`
}

// Validate reports what is wrong with the settings.
func (c Calendar) Validate() error {
	switch _, err := time.LoadLocation(c.Zone); {
	case c.WeekStart != "" && c.WeekStart != "monday" && c.WeekStart != "sunday":
		return fault.InField("week_start", "week_start must be monday or sunday, not %q", c.WeekStart)
	case err != nil || c.Zone == "Local":
		return fault.InField("zone", "%q is not a time zone; write one as Europe/Oslo", c.Zone)
	case c.FiscalYearStart < 0 || c.FiscalYearStart > 12:
		return fault.InField("fiscal_year_start", "fiscal_year_start must be the number of a month, from 1 to 12")
	}
	return nil
}

// Now returns the time in the calendar's zone or, without one, in the server's.
func (c Calendar) Now() time.Time {
	if zone, err := time.LoadLocation(c.Zone); err == nil && c.Zone != "" {
		return time.Now().In(zone)
	}
	return time.Now()
}

// FromSunday reports whether weeks start on Sunday.
func (c Calendar) FromSunday() bool { return c.WeekStart == "sunday" }

// FiscalLead is how many months move a date's fiscal year onto the calendar year in which it ends.
func (c Calendar) FiscalLead() int { return (13 - cmp.Or(c.FiscalYearStart, 1)) % 12 }

// Step is a length of time: a count of one of the Periods.
type Step struct {
	Count int
	Unit  string
}

// From returns the day so many steps later. A day that the month lacks becomes its last.
func (s Step) From(day time.Time, steps int) time.Time {
	if days, ok := map[string]int{"day": 1, "week": 7}[s.Unit]; ok {
		return day.AddDate(0, 0, steps*s.Count*days)
	}
	last := time.Date(day.Year(), day.Month()+time.Month(steps*s.Count*monthsIn[s.Unit])+1, 0, 0, 0, 0, 0, time.UTC)
	return last.AddDate(0, 0, min(day.Day()-last.Day(), 0))
}

var monthsIn = map[string]int{"month": 1, "quarter": 3, "year": 12}

// Span is the days of a period that moves with the day on which a question is asked.
type Span struct {
	Name        string
	First, Last time.Time
	// Step leads from the period before to this one.
	Step Step
}

// Dates says which days the span has, as briefly as it can: "Q1 2026", or "1 Jan 2026 to 14 Feb 2026".
func (s Span) Dates() string {
	show := func(day time.Time, unit string) string {
		return table.Column{Type: table.Date, Format: table.Format{Date: unit}}.Formatter().Text(table.ValueOf(day.Format(table.DateLayout)))
	}
	for _, unit := range []string{"day", "month", "quarter", "year"} {
		if (Calendar{}).start(s.First, unit, false).Equal(s.First) && (Step{1, unit}).From(s.First, 1).Equal(s.Last.AddDate(0, 0, 1)) {
			return show(s.First, unit)
		}
	}
	return show(s.First, "day") + " to " + show(s.Last, "day")
}

// Relatives are the periods that are offered by name. Span knows more.
var Relatives = []string{
	"today", "yesterday", "this week", "last week", "this month", "last month", "this quarter", "last quarter", "this year", "last year",
	"month to date", "year to date", "last 7 days", "last 30 days", "last 90 days", "last 12 months",
}

var (
	wholePeriod = regexp.MustCompile(`^(this|last|next) (fiscal )?(day|week|month|quarter|year)$`)
	toDate      = regexp.MustCompile(`^(fiscal )?(week|month|quarter|year) to date$`)
	rolling     = regexp.MustCompile(`^(last|next) ([1-9]\d{0,2}) (day|week|month|quarter|year)s?$`)
	dayNames    = map[string]string{"today": "this day", "yesterday": "last day", "tomorrow": "next day"}
)

// Span returns the period of that name, in any case.
func (c Calendar) Span(name string, now time.Time) (Span, bool) {
	today := time.Date(now.Year(), now.Month(), now.Day(), 0, 0, 0, 0, time.UTC)
	span := Span{Name: strings.Join(strings.Fields(strings.ToLower(name)), " ")}
	if parts := wholePeriod.FindStringSubmatch(cmp.Or(dayNames[span.Name], span.Name)); parts != nil {
		span.Step = Step{1, parts[3]}
		span.First = span.Step.From(c.start(today, parts[3], parts[2] != ""), map[string]int{"last": -1, "next": 1}[parts[1]])
		span.Last = span.Step.From(span.First, 1).AddDate(0, 0, -1)
	} else if parts := toDate.FindStringSubmatch(span.Name); parts != nil {
		span.Step, span.First, span.Last = Step{1, parts[2]}, c.start(today, parts[2], parts[1] != ""), today
	} else if parts := rolling.FindStringSubmatch(span.Name); parts != nil {
		count, _ := strconv.Atoi(parts[2])
		tomorrow := today.AddDate(0, 0, 1)
		span.Step = Step{count, parts[3]}
		if span.First, span.Last = span.Step.From(tomorrow, -1), today; parts[1] == "next" {
			span.First, span.Last = tomorrow, span.Step.From(tomorrow, 1).AddDate(0, 0, -1)
		}
	}
	return span, span.Step.Count > 0
}

// start returns the first day of the period that holds a day.
func (c Calendar) start(day time.Time, unit string, fiscal bool) time.Time {
	switch {
	case unit == "day":
		return day
	case unit == "week" && c.FromSunday():
		return day.AddDate(0, 0, -int(day.Weekday()))
	case unit == "week":
		return day.AddDate(0, 0, -(int(day.Weekday())+6)%7)
	}
	into := int(day.Month()) - 1
	if fiscal {
		into += c.FiscalLead()
	}
	return day.AddDate(0, -(into % monthsIn[unit]), 1-day.Day())
}

func suggestPeriod(name string) string {
	return cmp.Or(offer(name, mapped(Relatives, func(known string) candidate { return candidate{known, QuoteText(known)} })),
		"; write one as 'last quarter', 'year to date' or 'last 30 days'")
}
