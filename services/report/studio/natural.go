package studio

import (
	"slices"
	"strings"
	"unicode"

	"almanac/services/formula"
	"almanac/services/report"
)

// What a column's name says about its numbers. These only set where a click puts it first.
var (
	codeWords = []string{
		"id", "key", "code", "no", "nr", "num", "number", "ref", "fips", "ean", "isbn", "sku", "zip", "postal", "postcode", "phone", "fax", "serial",
		"year", "quarter", "month", "week", "day", "hour", "lat", "latitude", "lon", "lng", "long", "longitude",
	}
	levelWords = []string{
		"price", "rate", "ratio", "percent", "pct", "discount", "age", "score", "rating", "temperature", "average", "avg", "mean", "median", "unit",
	}
)

// wordsOf splits a name at anything but letters and digits, and before a capital as in OrderID.
func wordsOf(name string) []string {
	var spaced strings.Builder
	var last rune
	for _, char := range name {
		if unicode.IsLower(last) && unicode.IsUpper(char) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(char))
		last = char
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) && !unicode.IsMark(r) })
}

func isAmount(field *formula.Expr) bool {
	words := append([]string{""}, wordsOf(field.Name)...)
	return field.Type.IsNumber() && (field.Format.Currency != "" || !slices.Contains(codeWords, words[len(words)-1]))
}

// isLevel reports whether adding up the field would mean nothing, as with a price or a rate.
func isLevel(field *formula.Expr) bool {
	words := wordsOf(field.Name)
	return field.Format.Percent || !slices.Contains(words, "total") &&
		slices.ContainsFunc(words, func(word string) bool { return slices.Contains(levelWords, word) })
}

func (d *Draft) naturalShelf(e *formula.Expr) Shelf {
	switch b := d.Block(); {
	case e.Level > formula.PerRow, e.Op == formula.FieldOp && isAmount(e) && (!isLevel(e) || !b.Detail):
		return Values
	case b.Type == report.Crosstab && len(b.Rows) > 0 && len(b.Columns) == 0:
		return Columns
	}
	return Rows
}

// naturalForms lists what a field becomes on a shelf: the first time that it is put there, the second, and so on.
func (d *Draft) naturalForms(e *formula.Expr, shelf Shelf) []Variant {
	switch aggregated := shelf == Values && e.Level == formula.PerRow; {
	case aggregated && !isAmount(e):
		return []Variant{distinct}
	case aggregated && isLevel(e):
		return []Variant{average, sum}
	case aggregated:
		return []Variant{sum, average}
	case e.Op == formula.FieldOp && e.Type.HasDate() && (shelf != Rows || !d.Block().Detail):
		return []Variant{month, year}
	}
	return []Variant{exact}
}
