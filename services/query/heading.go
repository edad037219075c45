package query

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"almanac/services/formula"
)

// headings word a function of one thing. A sum is headed by the thing itself, as on any statement.
var headings = map[string]string{
	"sum": "%", "avg": "Average %", "median": "Median %", "min": "Lowest %", "max": "Highest %",
	"count": "Count of %", "count_distinct": "Distinct %", "round": "%", "year": "Year of %", "month": "Month of %",
	"running_sum": "Running %", "share": "Share of %", "rank": "Rank by %",
}

// Heading returns words for a simple formula, or "" when there are none better than the formula.
func Heading(e *formula.Expr) string { return capitalize(words(e)) }

// Readable returns a name as a heading: billing_country is "Billing country".
func Readable(name string) string { return capitalize(spaced(name)) }

func words(e *formula.Expr) string {
	pattern := headings[e.Op]
	switch {
	case e.Op == formula.FieldOp:
		return spaced(e.Name)
	case e.Op == "count" && len(e.Args) == 0:
		return "rows"
	case e.Op == "period":
		pattern = e.Args[1].Value.String() + " of %"
	case pattern == "":
		return ""
	}
	if inner := words(e.Args[0]); inner != "" {
		return strings.Replace(pattern, "%", inner, 1)
	}
	return ""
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
