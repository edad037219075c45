package query

import (
	"strings"
	"time"
)

// Relative is a period that moves with the day on which a question is asked, such as "last month".
type Relative struct {
	Name string
	// Unit is "month", "quarter" or "year".
	Unit string
	ago  int
}

// Relatives lists the periods that a prompt of dates takes by name.
var Relatives = []Relative{
	{"this month", "month", 0}, {"last month", "month", 1},
	{"this quarter", "quarter", 0}, {"last quarter", "quarter", 1},
	{"this year", "year", 0}, {"last year", "year", 1},
}

// RelativeNamed returns the period of that name, in any case.
func RelativeNamed(name string) (Relative, bool) {
	for _, period := range Relatives {
		if strings.EqualFold(period.Name, strings.TrimSpace(name)) {
			return period, true
		}
	}
	return Relative{}, false
}

// Days returns the period's first and last day.
func (r Relative) Days(today time.Time) (first, last time.Time) {
	months := map[string]int{"month": 1, "quarter": 3, "year": 12}[r.Unit]
	first = time.Date(today.Year(), time.Month((int(today.Month()-1)/months-r.ago)*months+1), 1, 0, 0, 0, 0, time.UTC)
	return first, first.AddDate(0, months, -1)
}
