package formula_test

import (
	"testing"
	"time"

	"almanac/services/formula"
)

func TestRelativePeriods(t *testing.T) {
	today := time.Date(2024, 3, 31, 23, 0, 0, 0, time.UTC) // a Sunday
	calendar := formula.Calendar{FiscalYearStart: 11}
	for name, want := range map[string]string{
		"yesterday": "30 Mar 2024", "Last  Month": "Feb 2024", "next quarter": "Q2 2024", "last year": "2023",
		"this week": "25 Mar 2024 to 31 Mar 2024", "year to date": "Q1 2024", "last 30 days": "2 Mar 2024 to 31 Mar 2024",
		"last 13 months": "1 Mar 2023 to 31 Mar 2024", "next 1 week": "1 Apr 2024 to 7 Apr 2024",
		"last fiscal year": "1 Nov 2022 to 31 Oct 2023", "fiscal quarter to date": "1 Feb 2024 to 31 Mar 2024",
	} {
		if span, ok := calendar.Span(name, today); !ok || span.Dates() != want {
			t.Errorf("%s is %s, want %s", name, span.Dates(), want)
		}
	}
	for _, name := range formula.Relatives {
		if _, ok := calendar.Span(name, today); !ok {
			t.Errorf("%s is offered, and unknown", name)
		}
	}
	for _, name := range []string{"", "last 0 days", "last 1000 years", "last decade"} {
		if _, ok := calendar.Span(name, today); ok {
			t.Errorf("%q is known", name)
		}
	}
}
