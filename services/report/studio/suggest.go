package studio

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode"

	"almanac/services/table"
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

func promptName(field string) string { return cmp.Or(strings.Join(wordsOf(field), "_"), "prompt") }

func isAmount(field table.Column) bool {
	words := append([]string{""}, wordsOf(field.Name)...)
	return field.Type.IsNumber() && (field.Format.Currency != "" || !slices.Contains(codeWords, words[len(words)-1]))
}

// isLevel reports whether adding up the field would mean nothing, as with a price or a rate.
func isLevel(field table.Column) bool {
	words := wordsOf(field.Name)
	return field.Format.Percent || !slices.Contains(words, "total") &&
		slices.ContainsFunc(words, func(word string) bool { return slices.Contains(levelWords, word) })
}

func naturalShelf(field table.Column) Shelf {
	if isAmount(field) && !isLevel(field) {
		return Totals
	}
	return Columns
}

func naturalAggregate(field table.Column) string {
	switch {
	case !isAmount(field):
		return "count_distinct"
	case isLevel(field):
		return "avg"
	default:
		return "sum"
	}
}

// suggest fills the list with a first report: one group, a few columns, and totals of the amounts.
func (d *Draft) suggest(ctx context.Context) error {
	const sampled, mostColumns, mostTotals = 5000, 5, 3
	sample, err := table.Collect(d.source.FirstRows(ctx, sampled).Rows)
	if err != nil {
		return err
	}
	list, group := d.List(), groupIn(d.source.Columns, sample)
	for i, field := range d.source.Columns {
		shelf := naturalShelf(field)
		switch {
		case i == group:
			d.place(field, Groups)
			d.addPrompt(field)
		case !slices.ContainsFunc(sample, func(row table.Row) bool { return !row.Values[i].IsNull() }):
		case shelf == Totals && len(list.Measures) < mostTotals, shelf == Columns && len(list.Dimensions) < mostColumns:
			d.place(field, shelf)
		}
	}
	if len(list.Measures) == 0 {
		return d.Apply(ctx, Change{Action: CountRows})
	}
	return nil
}

// groupIn returns the first text column that is nearly always filled and has a few values, each many times, or -1.
func groupIn(columns []table.Column, sample []table.Row) int {
	const mostGroups = 40
	for i, column := range columns {
		counts := map[table.Value]int{}
		for _, row := range sample {
			counts[row.Values[i]]++
		}
		if column.Type == table.Text && len(counts) > 1 && len(counts) <= min(mostGroups, len(sample)/2) && counts[table.Null] <= len(sample)/10 {
			return i
		}
	}
	return -1
}
