package query_test

import (
	"flag"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"almanac/services/query"
	"almanac/services/source"
	"almanac/services/table"
)

var (
	firstSeed = flag.Uint64("seed", 1, "the first seed of the property tests")
	rounds    = flag.Uint64("rounds", 1, "how many times as many models the property tests make")
)

// onceFailed are seeds that have found a fault: a limit of 0 with totals, and a running sum over rows that are alike.
var onceFailed = []uint64{1031, 1044, 1629}

// eachModel calls check with random models, half of them with policies, and the reader's view of each.
func eachModel(t *testing.T, count uint64, check func(b *bench, d dice, w world, source query.Source)) {
	onEachDatabase(t, func(b *bench) {
		seeds, count := slices.Clone(onceFailed), count**rounds
		if b.product == source.Trino { // which takes a tenth of a second for anything
			seeds, count = nil, count/6
		}
		for i := range count {
			seeds = append(seeds, *firstSeed+i)
		}
		for _, seed := range seeds {
			d := roll(seed)
			w := d.world(1 + int(seed%6))
			if d.oneIn(2) {
				d.restrict(&w)
			}
			if check(b, d, w, b.model(w)); b.Failed() {
				b.Fatalf("with -seed %d: joins %v", seed, w.joins)
			}
		}
	})
}

func sameValue(value table.Value, want any) bool {
	if n, ok := want.(float64); ok {
		return !value.IsNull() && math.Abs(value.Float()-n) < 1e-9
	}
	return value.IsNull() && want == nil || value.String() == want
}

func TestRandomQuestionsAgreeWithTheReference(t *testing.T) {
	asked, answered := 0, 0
	eachModel(t, 48, func(b *bench, d dice, w world, source query.Source) {
		seen := w.seenBy(reader.Groups, reader.Attributes)
		for range 14 {
			q := d.question(w)
			want, refusal := seen.answer(q)
			plan, err := query.Compile(q.written(), source)
			if asked++; (err == nil) != (refusal == nil) {
				b.Errorf("%+v: got %v, want %v", q.written(), err, refusal)
				return
			} else if err != nil {
				continue
			}
			sql := plan.Statement
			if answered++; d.oneIn(8) {
				sql, want = plan.Head(4), want[:min(4, len(want))]
			}
			got, err := b.rows(sql, plan)
			if err != nil || !slices.EqualFunc(got, want, func(got table.Row, want refRow) bool {
				for i := range q.dimensions {
					if _, kept := want.group.values[i]; kept != plan.Shape.Keeps(got.Rolled, i) {
						return false
					}
				}
				return slices.EqualFunc(got.Values, want.values, sameValue)
			}) {
				b.Errorf("%+v\n%s\n got %v, %v\nwant %v", q.written(), plan.Readable(), got, err, want)
				return
			}
		}
	})
	if answered < asked/2 {
		t.Errorf("only %d of %d questions had an answer", answered, asked)
	}
}

// cells returns a question's last measure by the dimensions and the level of each row, or false if it is refused.
func (b *bench) cells(source query.Source, question query.Question) (map[string]table.Value, bool) {
	plan, err := query.Compile(question, source)
	if err != nil {
		return nil, false
	}
	rows, err := b.rows(plan.Statement, plan)
	if err != nil {
		b.Fatal(err)
	}
	cells := map[string]table.Value{}
	for _, row := range rows {
		cells[fmt.Sprintf("%#v %d", row.Values[:plan.Shape.Dimensions], row.Rolled)] = row.Values[len(row.Values)-1]
	}
	return cells, true
}

func (d dice) summary(w world, m refMeasure) refQuestion {
	q := refQuestion{measures: []refMeasure{m}, totals: true, limit: math.MaxInt}
	for range d.IntN(3) {
		q.dimensions = append(q.dimensions, d.dimension(w))
	}
	for d.oneIn(3) {
		q.filters = append(q.filters, d.condition(w))
	}
	q.depth = max(len(q.dimensions)-1, 0)
	return q
}

func TestAddingAMeasureNeverChangesAnother(t *testing.T) {
	eachModel(t, 18, func(b *bench, d dice, w world, source query.Source) {
		for range 4 {
			q := d.summary(w, d.measure(w, false))
			alone, _ := b.cells(source, q.written())
			q.measures = append([]refMeasure{d.measure(w, false), d.measure(w, false)}, q.measures...)
			together, ok := b.cells(source, q.written())
			for row, want := range alone {
				if got, has := together[row]; ok && (!has || got.IsNull() != want.IsNull() || math.Abs(got.Float()-want.Float()) > 1e-9) {
					b.Errorf("%+v: at %s, %v became %v", q.written(), row, want, got)
				}
			}
		}
	})
}

func TestAFilterAndItsOppositeAddUp(t *testing.T) {
	eachModel(t, 18, func(b *bench, d dice, w world, source query.Source) {
		for range 4 {
			home, filter := pick(d, w.names()...), d.condition(w)
			q := d.summary(w, pick(d, aggregateOf("count", rowsOf(home), nil), aggregateOf("sum", column(home, "price"), nil)))
			whole, ok := b.cells(source, q.written())
			if !ok || !w.reaches(home, filter.tables) { // a row with many partners may pass both
				continue
			}
			for _, half := range []term{filter, opposite(filter)} {
				q := q
				q.filters = append(slices.Clone(q.filters), half)
				part, answered := b.cells(source, q.written())
				ok = ok && answered
				for row, value := range part {
					whole[row] = table.ValueOf(fmt.Sprint(whole[row].Float() - value.Float()))
				}
			}
			for row, left := range whole {
				if ok && left.Float() != 0 {
					b.Errorf("%+v: at %s, %s and its opposite leave %v", q.written(), row, filter.text, left)
				}
			}
		}
	})
}

// scramble changes, drops and adds rows that the reader may not see, and makes each such row overflow when it is squared.
func (d dice) scramble(w world) (_ world, changes int) {
	seen := w.seenBy(reader.Groups, reader.Attributes)
	w.tables = maps.Clone(w.tables)
	for _, name := range w.names() {
		for place := range len(w.tables[name].rows) + 2 {
			before, row := w.tables[name], d.record(50+place)
			if !slices.ContainsFunc(w.policies, func(p refPolicy) bool { return strings.Contains(p.allow.text, "huge") }) {
				row["huge"] = 1e25
			}
			rows := append(slices.Clone(before.rows), row)
			if place < len(before.rows) {
				row["id"] = pick(d, row["id"], rows[place]["id"], rows[place]["id"])
				rows = slices.Delete(rows, place, place+1)
				rows = slices.Insert(rows[:len(rows)-1], place, row)
			}
			w.tables[name] = &refTable{rows, before.open}
			if changes++; !reflect.DeepEqual(w.seenBy(reader.Groups, reader.Attributes).tables, seen.tables) {
				w.tables[name], changes = before, changes-1
			}
		}
	}
	return w, changes
}

func TestHiddenRowsNeverChangeAnAnswer(t *testing.T) {
	changes := 0
	eachModel(t, 24, func(b *bench, d dice, w world, _ query.Source) {
		d.restrict(&w)
		scrambled, more := d.scramble(w)
		changes += more
		before, after := b.model(w), b.model(scrambled)
		for range 5 {
			question := d.question(w).written()
			name := pick(d, w.names()...)
			switch square := fmt.Sprintf("%[1]s.huge * %[1]s.huge", name); d.IntN(6) {
			case 0:
				question.Dimensions = append(question.Dimensions, query.Item{Formula: square})
			case 1:
				question.Measures = append(question.Measures, query.Item{Formula: "sum(" + square + ")"})
			case 2:
				question.Filters = append(question.Filters, query.Item{Formula: name + ".huge > 0." + strings.Repeat("0", 30) + "1"})
			case 3:
				question.Query = query.Query{Dimensions: query.Items(name + ".kind"), Filters: query.Items("max(" + square + ") > 0"), Detail: true}
			default:
				question.Filters = append(question.Filters, query.Item{Formula: square + " > 0"})
			}
			if len(question.Dimensions) > 0 && d.oneIn(3) {
				question.Dimensions[0].Formula = fmt.Sprintf("top(%s.kind, 1, count(%s))", name, pick(d, w.names()...))
			}
			if want, got := b.ask(before, question), b.ask(after, question); got != want {
				b.Errorf("%+v\n got %s\nwant %s", question, got, want)
			}
		}
	})
	if changes < 20 {
		t.Errorf("only %d hidden rows were changed", changes)
	}
}

func TestTheRowsBehindANumberAddUpToIt(t *testing.T) {
	eachModel(t, 18, func(b *bench, d dice, w world, source query.Source) {
		for range 4 {
			home := pick(d, w.names()...)
			q := d.summary(w, aggregateOf("sum", column(home, "price"), pick(d, nil, new(d.condition(w)))))
			question := q.written()
			if question.Across = d.IntN(len(q.dimensions) + 1); len(q.dimensions) > 0 && d.oneIn(3) {
				question.Dimensions[0].Formula = fmt.Sprintf("top(%s, 1, count(%s))", q.dimensions[0].text, home)
			}
			plan, err := query.Compile(question, source)
			if err != nil {
				continue
			}
			rows, err := b.rows(plan.Statement, plan)
			if err != nil {
				b.Fatal(err)
			}
			question.Behind = &query.Behind{Row: pick(d, rows...)}
			if plan, err = query.Compile(question, source); err == nil {
				rows, err = b.rows(plan.Statement, plan)
			}
			if err != nil {
				b.Fatalf("%+v: %v", question, err)
			}
			last := func(row table.Row) float64 { return row.Values[len(row.Values)-1].Float() }
			listed := 0.0
			for _, row := range rows[:len(rows)-1] {
				listed += last(row)
			}
			if want := last(question.Behind.Row); listed != want || last(rows[len(rows)-1]) != want {
				b.Errorf("%+v: behind %v are %v", question, question.Behind.Row, rows)
			}
		}
	})
}

func TestAReadersOrderNeverChangesWhichRowsALimitKeeps(t *testing.T) {
	eachModel(t, 12, func(b *bench, d dice, w world, source query.Source) {
		for range 6 {
			question := d.question(w).written()
			question.Limit = new(int64(1 + d.IntN(4)))
			saved := strings.Split(b.ask(source, question), "; ")
			question.Order = &query.Order{Column: d.IntN(max(len(question.Dimensions), 1) + min(len(question.Dimensions), len(question.Measures), 1)), Descending: d.oneIn(2)}
			if plan, err := query.Compile(question, source); err != nil || plan.KeepsOrder {
				continue
			}
			if sorted := strings.Split(b.ask(source, question), "; "); !slices.Equal(slices.Sorted(slices.Values(saved)), slices.Sorted(slices.Values(sorted))) {
				b.Errorf("%+v\n got %q\nwant %q", question, sorted, saved)
			}
		}
	})
}
