package formula

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// headings word a function of one thing. A sum is headed by the thing itself, as on any statement.
var headings = map[string]string{
	"sum": "%", "avg": "Average %", "median": "Median %", "min": "Lowest %", "max": "Highest %", "stddev": "Deviation of %",
	"count": "Count of %", "count_distinct": "Distinct %", "round": "%", "bin": "%", "top": "%", ConvertOp: "%",
	"year": "Year of %", "quarter": "Quarter of %", "month": "Month of %", "day": "Day of %", "weekday": "Weekday of %", "hour": "Hour of %",
	"fiscal_year": "Fiscal year of %", "fiscal_quarter": "Fiscal quarter of %",
	"running_sum": "Running %", "share": "Share of %", "rank": "Rank by %",
}

// Heading returns words for a simple formula, or "" when there are none better than the formula.
func Heading(e *Expr) string { return capitalize(words(e)) }

// Readable returns a name as a heading: billing_country is "Billing country".
func Readable(name string) string { return capitalize(spaced(name)) }

func words(e *Expr) string {
	if own := cmp.Or(e.Heading, spaced(e.Named), spaced(e.Name)); own != "" {
		return own
	}
	pattern := headings[e.Op]
	switch {
	case e.Where != nil:
		return ""
	case e.Op == "count" && len(e.Args) == 0:
		return "rows" + e.Shift.words()
	case e.Op == "period":
		pattern = e.Args[1].Value.String() + " of %"
	case e.Op == "percentile":
		pattern = "% at percentile " + e.Args[1].Value.String()
	case pattern == "":
		return ""
	}
	inner := words(e.Args[0])
	if inner == "" {
		return ""
	} else if pattern[0] != '%' {
		inner = uncapitalize(inner)
	}
	return strings.Replace(pattern, "%", inner, 1) + e.Shift.words()
}

func (s *Shift) words() string {
	switch {
	case s == nil:
		return ""
	case s.KeepsWeeks:
		return ", year before"
	}
	return ", " + cmp.Or(s.Unit, "period") + " before"
}

func spaced(name string) string { return strings.TrimSpace(strings.ReplaceAll(name, "_", " ")) }

// capitalize leaves a first word alone if it already has a capital, as pH does.
func capitalize(text string) string {
	word, _, _ := strings.Cut(text, " ")
	if word == "" || word != strings.ToLower(word) {
		return text
	}
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}

// uncapitalize fits a label into a phrase, unless it has capitals of its own, as "VAT" and "Units Sold" do.
func uncapitalize(text string) string {
	if lower := strings.ToLower(text); capitalize(lower) == text {
		return lower
	}
	return text
}
