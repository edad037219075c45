package query_test

import (
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"
	"testing"

	"almanac/services/fault"
	"almanac/services/formula"
	"almanac/services/query"
	"almanac/services/source"
	"almanac/services/table"
)

var (
	everyType = []table.Column{
		{Name: "t", Type: table.Text}, {Name: "i", Type: table.Integer, Digits: 2}, {Name: "big", Type: table.Integer, Digits: 38},
		{Name: "d", Type: table.Decimal, Digits: 5, Scale: 2}, {Name: "fine", Type: table.Decimal, Digits: 38, Scale: 37}, {Name: "f", Type: table.Float},
		{Name: "b", Type: table.Boolean}, {Name: "day", Type: table.Date}, {Name: "clock", Type: table.Time}, {Name: "ts", Type: table.Timestamp}, {Name: "at", Type: table.Instant},
	}
	leaves = strings.Split("t i big d fine f b day clock ts at null 0 1 -3 0.5 1e300 99999999999 true '' 'é%' 'month' 'hour' 'week' 'today' '2026-01-31' today() count() sum(d) max(at)", " ")
)

// anyFormula ignores types, so most of what it makes is refused.
func (d dice) anyFormula(parts []string) string {
	part := func() string { return pick(d, pick(d, leaves, leaves, parts)...) }
	if d.oneIn(3) {
		return fmt.Sprintf(pick(d, "(%s + %s)", "(%s - %s)", "(%s * %s)", "(%s / %s)", "(%s || %s)", "(%s <= %s)", "(%s in (%s))", "(%s where %s)",
			"(- %s = %s)", "(%s between %[2]s and %[2]s)", "case when %s then %s end"), part(), part())
	}
	args := []string{part(), part(), part()}
	return pick(d, formula.Functions()...) + "(" + strings.Join(args[:d.IntN(4)], ", ") + ")"
}

// formulas yields so many formulas that check for each operation, and a query that shows each.
func (d dice) formulas(source query.Source, each int) iter.Seq2[string, query.Query] {
	return func(yield func(string, query.Query) bool) {
		parts, tried := []string{"i"}, map[string]int{}
		for range 30_000 * *rounds {
			text := d.anyFormula(parts)
			e, err := source.Check(text)
			if err != nil || len(text) > 200 || tried[e.Op] >= each*int(*rounds) || e.Level == formula.Constant && !d.oneIn(10) {
				continue
			}
			tried[e.Op]++
			parts = append(parts, text)
			q := query.Query{Dimensions: query.Items(text), Measures: query.Items("count()"), Detail: d.oneIn(4), Totals: d.oneIn(2)}
			if e.Level > formula.PerRow {
				q.Dimensions, q.Measures = query.Items("b"), q.Dimensions
			}
			if !yield(text, q) {
				return
			}
		}
	}
}

func TestEveryFormulaThatChecksRunsAndGivesItsType(t *testing.T) {
	t.Parallel()
	b, d := newBench(t), roll(*firstSeed)
	source := b.source(everyType, "||||||||||", "a|0|0|0|0|0|false|2024-02-29|00:00:00|2026-01-31 23:59:59.5|2026-03-29T01:00:00Z",
		"Zoë|-12|"+strings.Repeat("9", 38)+"|-999.99|1.5|1e308|true|9999-12-31|23:59:59|0001-01-01 00:00:00|1969-12-31T23:59:59Z")
	source.Calendar = formula.Calendar{WeekStart: "sunday", Zone: "Asia/Kathmandu", FiscalYearStart: 7}
	for text, q := range d.formulas(source, 12) {
		plan, err := query.Compile(query.Question{Query: q}, source)
		var rows []table.Row
		if err == nil {
			rows, err = b.rows(plan.Statement, plan)
		}
		if fault.Is(err, fault.Internal) {
			t.Errorf("%s: %v", text, err)
		}
		for _, row := range rows {
			for i, value := range row.Values {
				want := plan.Shape.Columns[i]
				read, err := formula.Literal(want.Type, value.String())
				if isFarOff := want.Type.HasDate() && strings.Index(value.String(), "-") != len("2026"); !value.IsNull() && !isFarOff && (err != nil || read.Scale != want.Scale) {
					t.Errorf("%s gave %q, which is not of type %s with %d places", text, value, want.Type, want.Scale)
				}
			}
		}
	}
}

func TestAnyFormulaGivesTheEnginesAnswerOnEachDatabase(t *testing.T) {
	onEachDatabase(t, func(b *bench) {
		if b.product == "" {
			return
		}
		engine, d := newBench(b.T), roll(*firstSeed)
		sourceOn := func(b *bench) query.Source {
			source := b.source(everyType, "||||||||||", "a É |0|0|0|0|0|false|2024-02-29|00:00:00|2026-01-31 23:59:59.5|2026-03-29T01:00:00Z",
				"Zoë ß|-12|12345678901234567890|-999.99|1.5|2.5|true|1999-12-31|23:59:59.25|2000-01-01 00:00:00|1969-12-31T23:59:59Z",
				"zoë ß|7|3|0.25|0.25|-0.125|true|2026-01-31|12:30:00|2024-03-31 06:07:08|2025-10-26T00:30:00Z")
			source.Calendar = formula.Calendar{WeekStart: "sunday", Zone: "Europe/Oslo", FiscalYearStart: 7}
			return source
		}
		here, there := sourceOn(engine), sourceOn(b)
		for text, q := range d.formulas(here, map[bool]int{false: 12, true: 1}[b.product == source.Trino]) {
			want, err := engine.answer(here, query.Question{Query: q})
			if err != nil || strings.Contains(text, "1e300") || strings.Contains(text, "99999999999") { // ranges differ
				continue
			}
			got, err := b.answer(there, query.Question{Query: q})
			if err != nil && strings.Contains(err.Error(), "cannot do text of float exactly") {
				continue
			}
			if err != nil || !slices.EqualFunc(got, want, func(a, b table.Row) bool { return a.Rolled == b.Rolled && slices.EqualFunc(a.Values, b.Values, nearly) }) {
				b.Errorf("%s\n got %v, %.300v\nwant %v", text, got, err, want)
			}
		}
	})
}

// nearly allows for the last digits of a float.
func nearly(a, b table.Value) bool {
	x, y := a.Float(), b.Float()
	return a == b || max(len(a.String()), len(b.String())) > 15 && math.Abs(x-y) < 1e-12*math.Abs(x)
}
