package query_test

import (
	"fmt"
	"strings"
	"testing"

	"almanac/services/fault"
	"almanac/services/formula"
	"almanac/services/query"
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

func TestEveryFormulaThatChecksRunsAndGivesItsType(t *testing.T) {
	t.Parallel()
	b, d := newBench(t), roll(*firstSeed)
	source := b.source(everyType, "||||||||||", "a|0|0|0|0|0|false|2024-02-29|00:00:00|2026-01-31 23:59:59.5|2026-03-29T01:00:00Z",
		"Zoë|-12|"+strings.Repeat("9", 38)+"|-999.99|1.5|1e308|true|9999-12-31|23:59:59|0001-01-01 00:00:00|1969-12-31T23:59:59Z")
	source.Calendar = formula.Calendar{WeekStart: "sunday", Zone: "Asia/Kathmandu", FiscalYearStart: 7}
	parts, tried := []string{"i"}, map[string]int{}
	for range 30_000 * *rounds {
		text := d.anyFormula(parts)
		e, err := source.Check(text)
		if err != nil || len(text) > 200 || tried[e.Op] > 12*int(*rounds) {
			continue
		}
		tried[e.Op]++
		parts = append(parts, text)
		q := query.Query{Dimensions: query.Items(text), Measures: query.Items("count()"), Detail: d.oneIn(4), Totals: d.oneIn(2)}
		if e.Level > formula.PerRow {
			q.Dimensions, q.Measures = query.Items("day"), q.Dimensions
		}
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
				if !value.IsNull() && (err != nil || read.Scale != want.Scale) {
					t.Errorf("%s gave %q, which is not of type %s with %d places", text, value, want.Type, want.Scale)
				}
			}
		}
	}
}
