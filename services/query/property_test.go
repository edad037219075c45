package query_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"almanac/services/query"
	"almanac/services/table"
)

func numbers(rows []sale, of func(sale) any) (all []float64) {
	for _, row := range rows {
		if n, ok := of(row).(float64); ok {
			all = append(all, n)
		}
	}
	slices.Sort(all)
	return all
}

func over(of func(sale) any, reduce func([]float64) float64) func([]sale) any {
	return func(rows []sale) any {
		if all := numbers(rows, of); len(all) > 0 {
			return reduce(all)
		}
		return nil
	}
}

func sum(all []float64) (total float64) {
	for _, n := range all {
		total += n
	}
	return total
}

func units(s sale) any { return s.units }
func price(s sale) any { return s.price }

var (
	dimensions = []dimension{
		{"region", func(s sale) any { return s.region }},
		{"city", func(s sale) any { return s.city }},
		{"units", units},
		{"price", price},
		{"if(region != 'b', 'other', 'b')", func(s sale) any { return map[bool]string{true: "other", false: "b"}[s.region != "b"] }},
	}
	measures = []measure{
		{"sum(price)", over(price, sum)},
		{"sum(units)", over(units, sum)},
		{"avg(units)", over(units, func(all []float64) float64 { return sum(all) / float64(len(all)) })},
		{"median(price)", over(price, func(all []float64) float64 { return (all[len(all)/2] + all[(len(all)-1)/2]) / 2 })},
		{"max(price) - min(price)", over(price, func(all []float64) float64 { return all[len(all)-1] - all[0] })},
		{"count()", func(rows []sale) any { return float64(len(rows)) }},
		{"count_distinct(units)", func(rows []sale) any { return float64(len(slices.Compact(numbers(rows, units)))) }},
	}
)

func pick[T any](random *rand.Rand, options ...T) T { return options[random.IntN(len(options))] }

func randomSales(b *bench, random *rand.Rand, count int) ([]sale, query.Source) {
	sales, lines := make([]sale, count), make([]string, count)
	for i := range sales {
		s := sale{pick[any](random, nil, "a", "B", "b"), pick[any](random, nil, "x", "y"), pick[any](random, nil, -1.0, 1.0, 4.0), pick[any](random, nil, 0.25, 1.5, 7.0)}
		sales[i], lines[i] = s, strings.ReplaceAll(fmt.Sprintf("%v|%v|%v|%v", s.region, s.city, s.units, s.price), "<nil>", "")
	}
	return sales, b.source([]table.Column{
		{Name: "region", Type: table.Text}, {Name: "city", Type: table.Text},
		{Name: "units", Type: table.Integer, Digits: 1}, {Name: "price", Type: table.Decimal, Digits: 3, Scale: 2},
	}, lines...)
}

func randomQuestion(random *rand.Rand) (refQuestion, query.Question) {
	ref := refQuestion{totals: random.IntN(4) > 0, detail: random.IntN(3) == 0, limit: math.MaxInt}
	q := query.Question{Query: query.Query{Totals: ref.totals, Detail: ref.detail}}
	for range 1 + random.IntN(3) {
		ref.dimensions = append(ref.dimensions, pick(random, dimensions...))
	}
	if ref.detail { // rows that tie on their dimensions are then alike, and any order of them is right
		ref.dimensions = append(ref.dimensions, dimensions[2:4]...)
	}
	for _, d := range ref.dimensions {
		q.Dimensions = append(q.Dimensions, query.Item{Formula: d.formula})
	}
	if q.GrandOnly = random.IntN(2) == 0; q.GrandOnly {
		q.Groups = random.IntN(len(ref.dimensions))
		ref.depth = q.Groups
	} else if ref.totals {
		ref.depth = len(ref.dimensions) - 1
	}
	for range 1 + random.IntN(2) {
		m := pick(random, measures...)
		ref.measures, q.Measures = append(ref.measures, m), append(q.Measures, query.Item{Formula: m.formula})
	}
	if ref.window = pick(random, "", "", "share", "rank", "running_sum"); ref.window != "" {
		q.Measures = append(q.Measures, query.Item{Formula: ref.window + "(" + ref.measures[0].formula + ")"})
	}
	for range random.IntN(3) {
		key := refSort{measure: pick(random, measures...), dimension: -1, descending: random.IntN(2) == 0}
		text := key.measure.formula
		if random.IntN(2) == 0 {
			text = pick(random, ref.dimensions...).formula
			key.dimension = slices.IndexFunc(ref.dimensions, func(d dimension) bool { return d.formula == text })
		}
		ref.sort, q.Sort = append(ref.sort, key), append(q.Sort, query.Item{Formula: text + map[bool]string{true: " desc"}[key.descending]})
	}
	ref.keep, ref.having = func(sale) bool { return true }, func([]sale) bool { return true }
	if random.IntN(3) == 0 {
		ref.keep, q.Filters = func(s sale) bool { return s.city != "x" }, query.Items("city != 'x'")
	}
	if random.IntN(3) == 0 {
		ref.having = func(rows []sale) bool { return sum(numbers(rows, price)) > 1 }
		q.Filters = append(q.Filters, query.Item{Formula: "sum(price) > 1"})
	}
	if random.IntN(3) == 0 {
		ref.limit = random.IntN(6)
		q.Limit = new(int64(ref.limit))
	}
	return ref, q
}

func sameRow(got table.Row, want refRow) bool {
	return got.Rolled == want.rolled && slices.EqualFunc(got.Values, want.values, func(value table.Value, want any) bool {
		if n, ok := want.(float64); ok {
			return !value.IsNull() && math.Abs(value.Float()-n) < 1e-9
		}
		return value.IsNull() && want == nil || value.String() == want
	})
}

func TestRandomQuestionsAgreeWithTheReference(t *testing.T) {
	b, random := newBench(t), rand.New(rand.NewPCG(1, 2))
	for _, size := range []int{0, 1, 9, 25, 60} {
		sales, source := randomSales(b, random, size)
		for range 120 {
			ref, question := randomQuestion(random)
			plan, err := query.Compile(question, source)
			if err != nil {
				t.Fatalf("%+v: %v", question, err)
			}
			want := ref.answer(sales)
			for sql, want := range map[string][]refRow{plan.SQL: want, plan.Head(4): want[:min(4, len(want))]} {
				got, err := b.rows(sql, plan)
				if err != nil || !slices.EqualFunc(got, want, sameRow) {
					t.Fatalf("%+v\n%s\n got %v, %v\nwant %v", question, sql, got, err, want)
				}
			}
		}
	}
}

func TestAReadersOrderNeverChangesWhichRowsALimitKeeps(t *testing.T) {
	b, random := newBench(t), rand.New(rand.NewPCG(3, 4))
	_, source := randomSales(b, random, 40)
	for range 150 {
		_, question := randomQuestion(random)
		question.Limit = new(int64(1 + random.IntN(6)))
		saved := strings.Split(b.ask(source, question), "; ")
		question.Order = &query.Order{Column: random.IntN(len(question.Dimensions) + 1), Descending: random.IntN(2) == 0}
		sorted := strings.Split(b.ask(source, question), "; ")
		if !slices.Equal(slices.Sorted(slices.Values(saved)), slices.Sorted(slices.Values(sorted))) {
			t.Fatalf("%+v\n got %q\nwant %q", question, sorted, saved)
		}
	}
	top := query.Question{Query: query.Query{Dimensions: query.Items("id"), Sort: query.Items("id desc"), Limit: new(int64(2))}, Order: &query.Order{}}
	if got := b.ask(sales(b), top); got != "3; 4" {
		t.Errorf("the two highest, lowest first, are %s", got)
	}
}
