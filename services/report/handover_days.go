package report

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"almanac/services/formula"
	"almanac/services/query"
	"almanac/services/table"
)

// A period reaches a prompt on its date as ranges of days, cut to those that the prompt has already.

// Functions of a date whose values are numbers.
var (
	wholeYears   = []string{"year", "fiscal_year"}
	partsOfYears = []string{"month", "quarter", "fiscal_quarter"}
)

// days is a range as a prompt takes it. An open end is "".
type days struct{ from, to string }

func daysOf(first, next time.Time) days {
	return days{first.Format(table.DateLayout), next.AddDate(0, 0, -1).Format(table.DateLayout)}
}

func dayOf(moment string) string { return moment[:min(len(moment), len(table.DateLayout))] }

// within returns the part of d that is in outer, whose ends may have a time of day.
func (d days) within(outer days) (_ days, overlaps bool) {
	if d.from = max(d.from, outer.from); d.to == "" || outer.to != "" && dayOf(outer.to) <= d.to {
		d.to = outer.to
	}
	return d, d.to == "" || dayOf(d.from) <= dayOf(d.to)
}

// narrowAll reports whether prompts can say all of the periods. A month means something only within known years, so
// those come first.
func narrowAll(periods []given) bool {
	for _, parts := range []bool{false, true} {
		for _, g := range periods {
			if slices.Contains(partsOfYears, g.period) == parts && !g.narrow() {
				return false
			}
		}
	}
	return true
}

func (g given) narrow() bool {
	var texts []string
	for _, value := range g.values {
		if value == "" {
			texts = append(texts, "")
			continue
		}
		for _, outer := range g.held() {
			all, ok := g.daysIn(value, outer)
			if !ok {
				return false
			}
			for _, d := range all {
				if d, overlaps := d.within(outer); overlaps {
					texts = append(texts, d.from+query.RangeMark+d.to)
				}
			}
		}
	}
	g.params[g.Name] = texts
	return len(texts) > 0 && len(texts) <= MaxChoices
}

// held returns the days that the prompt has been given so far, which at first are all.
func (r receiver) held() (all []days) {
	if len(r.params[r.Name]) == 0 {
		return []days{{}}
	}
	for _, value := range r.params[r.Name] {
		if span, ok := r.scope.Span(value, r.scope.Today); ok {
			all = append(all, daysOf(span.First, span.Last.AddDate(0, 0, 1)))
		} else if value != "" {
			all = append(all, endsIn(value))
		}
	}
	return all
}

// endsIn reads a prompt's value as a range. A single value is both ends.
func endsIn(value string) days {
	if low, high, isRange := query.Range(table.Date, value); isRange {
		return days{low, high}
	}
	return days{value, value}
}

// daysIn returns the days that one value stands for, at least those in outer.
func (r receiver) daysIn(value string, outer days) (_ []days, ok bool) {
	lead := map[string]int{"fiscal_year": r.scope.FiscalLead(), "fiscal_quarter": r.scope.FiscalLead()}[r.period]
	if r.unit != "" {
		first, err := time.Parse(table.DateLayout, value)
		return []days{daysOf(first, formula.Step{Count: 1, Unit: r.unit}.From(first, 1))}, err == nil
	}
	ends := endsIn(value)
	low, lowErr := strconv.Atoi(cmp.Or(ends.from, "1"))
	high, highErr := strconv.Atoi(cmp.Or(ends.to, "9999"))
	if lowErr != nil || highErr != nil {
		return nil, false
	}
	start := func(year, months int) time.Time {
		return time.Date(year, time.Month(1+months-lead), 1, 0, 0, 0, 0, time.UTC)
	}
	if slices.Contains(wholeYears, r.period) {
		d := daysOf(start(low, 0), start(high+1, 0))
		if ends.from == "" {
			d.from = ""
		}
		if ends.to == "" {
			d.to = ""
		}
		return []days{d}, true
	}
	first, firstErr := time.Parse(table.DateLayout, dayOf(outer.from))
	last, lastErr := time.Parse(table.DateLayout, dayOf(outer.to))
	if firstErr != nil || lastErr != nil || last.Year()-first.Year() > MaxChoices {
		return nil, false
	}
	length := 3
	if r.period == "month" {
		length = 1
	}
	var all []days
	for year := first.Year(); year <= last.Year()+1; year++ { // a fiscal year is named for its end
		all = append(all, daysOf(start(year, (max(low, 1)-1)*length), start(year, min(high, 12/length)*length)))
	}
	return all, true
}
