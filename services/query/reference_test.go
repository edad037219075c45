package query_test

import (
	"cmp"
	"slices"
)

// The reference answers a question as the documentation words it, with loops and no SQL. Every value is a
// float64, a string or nil, and the numbers are small enough to be exact.

type sale struct{ region, city, units, price any }

type dimension struct {
	formula string
	of      func(sale) any
}

type measure struct {
	formula string
	of      func([]sale) any
}

type refSort struct {
	dimension  int // or -1, for the measure
	measure    measure
	descending bool
}

type refQuestion struct {
	dimensions     []dimension
	measures       []measure
	window         string // over the first measure, as a last column
	keep           func(sale) bool
	having         func([]sale) bool
	sort           []refSort
	limit          int
	depth          int
	totals, detail bool
}

type refRow struct {
	values []any
	rolled int
	source []sale
}

func compareValues(a, b any, descending bool) int {
	var order int
	switch {
	case a == nil && b == nil:
		return 0
	case a == nil:
		return 1
	case b == nil:
		return -1
	}
	if text, ok := a.(string); ok {
		order = cmp.Compare(text, b.(string))
	} else {
		order = cmp.Compare(a.(float64), b.(float64))
	}
	if descending {
		return -order
	}
	return order
}

// siblings splits rows by the dimensions from one index up to another, and sorts the parts.
func (q refQuestion) siblings(rows []sale, from, to int, apart bool) [][]sale {
	var parts [][]sale
	for _, row := range rows {
		i := slices.IndexFunc(parts, func(part []sale) bool {
			return !apart && !slices.ContainsFunc(q.dimensions[from:to], func(d dimension) bool { return d.of(part[0]) != d.of(row) })
		})
		if i < 0 {
			i, parts = len(parts), append(parts, nil)
		}
		parts[i] = append(parts[i], row)
	}
	keys := slices.Clone(q.sort)
	for i := from; i < to; i++ {
		keys = append(keys, refSort{dimension: i})
	}
	slices.SortFunc(parts, func(a, b []sale) (order int) {
		for _, key := range keys {
			if key.dimension < 0 {
				order = cmp.Or(order, compareValues(key.measure.of(a), key.measure.of(b), key.descending))
			} else if key.dimension < to {
				order = cmp.Or(order, compareValues(q.dimensions[key.dimension].of(a[0]), q.dimensions[key.dimension].of(b[0]), key.descending))
			}
		}
		return order
	})
	return parts
}

func (q refQuestion) row(source []sale, level int) refRow {
	row := refRow{values: make([]any, len(q.dimensions)), rolled: len(q.dimensions) - level, source: source}
	for i := range level {
		row.values[i] = q.dimensions[i].of(source[0])
	}
	for _, m := range q.measures {
		row.values = append(row.values, m.of(source))
	}
	return row
}

// walk lists a group's rows and then its total. passed gathers the ordinary rows that the limit chooses from.
func (q refQuestion) walk(rows []sale, level int, passed *[]refRow) (shown []refRow) {
	if level < q.depth {
		for _, group := range q.siblings(rows, level, level+1, false) {
			shown = append(shown, q.walk(group, level+1, passed)...)
		}
	} else {
		for _, part := range q.siblings(rows, level, len(q.dimensions), q.detail) {
			if q.having(part) {
				if *passed = append(*passed, q.row(part, len(q.dimensions))); len(*passed) <= q.limit {
					shown = append(shown, q.row(part, len(q.dimensions)))
				}
			}
		}
	}
	if q.totals && (level == 0 || len(shown) > 0) {
		shown = append(shown, q.row(rows, level))
	}
	return shown
}

func (q refQuestion) answer(all []sale) []refRow {
	rows := slices.DeleteFunc(slices.Clone(all), func(row sale) bool { return !q.keep(row) })
	var passed []refRow
	shown := q.walk(rows, 0, &passed)
	var running any
	for i, row := range shown {
		var result any
		value, isSet := q.measures[0].of(row.source).(float64)
		switch whole, _ := q.measures[0].of(rows).(float64); {
		case q.window == "":
			continue
		case q.window == "share" && isSet && whole != 0:
			result = value / whole
		case q.window == "running_sum" && row.rolled == 0:
			if before, _ := running.(float64); isSet {
				running = before + value
			}
			result = running
		case q.window == "rank" && row.rolled == 0 && isSet:
			higher := slices.DeleteFunc(slices.Clone(passed), func(other refRow) bool {
				return compareValues(q.measures[0].of(other.source), value, true) >= 0
			})
			result = float64(len(higher) + 1)
		}
		shown[i].values = append(shown[i].values, result)
	}
	return shown
}
