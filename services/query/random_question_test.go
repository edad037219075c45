package query_test

import (
	"math"
	"slices"

	"almanac/services/query"
)

func column(table, name string) term {
	return term{table + "." + name, []string{table}, func(j joined) any { return j.rows[table][name] }}
}

func combined(text string, a, b term, of func(a, b any) any) term {
	return term{text, tablesIn(a, b), func(j joined) any { return of(a.of(j), b.of(j)) }}
}

// ofNumbers makes a function that gives null unless both of its values are numbers.
func ofNumbers(f func(a, b float64) any) func(a, b any) any {
	return func(a, b any) any {
		if a == nil || b == nil {
			return nil
		}
		return f(a.(float64), b.(float64))
	}
}

func opposite(t term) term {
	return term{"not (" + t.text + ")", t.tables, func(j joined) any { return t.of(j) != true }}
}

func (d dice) condition(w world) term {
	name := pick(d, w.names()...)
	kind, units, other := column(name, "kind"), column(name, "units"), column(pick(d, w.names()...), "price")
	switch d.IntN(7) {
	case 0:
		return term{kind.text + " != 'b'", kind.tables, func(j joined) any { return kind.of(j) != "b" }}
	case 1:
		return term{units.text + " is null", units.tables, func(j joined) any { return units.of(j) == nil }}
	case 2:
		return combined(units.text+" < "+other.text, units, other, ofNumbers(func(a, b float64) any { return a < b }))
	case 3:
		return opposite(d.condition(w))
	case 4:
		a, b := d.condition(w), d.condition(w)
		return combined("("+a.text+" or "+b.text+")", a, b, func(a, b any) any { return a == true || b == true })
	case 5:
		huge := column(name, "huge")
		return combined(huge.text+" * "+huge.text+" = "+units.text, huge, units, ofNumbers(func(a, b float64) any { return a*a == b }))
	}
	return term{kind.text + " in ('a', 'B')", kind.tables, func(j joined) any { return kind.of(j) == "a" || kind.of(j) == "B" }}
}

func (d dice) dimension(w world) term {
	if d.oneIn(6) {
		test := d.condition(w)
		return term{"case when " + test.text + " then 'yes' else 'no' end", test.tables, func(j joined) any { return map[bool]string{true: "yes", false: "no"}[test.of(j) == true] }}
	}
	return column(pick(d, w.names()...), pick(d, "kind", "kind", "units", "price"))
}

func sum(all []float64) (total float64) {
	for _, n := range all {
		total += n
	}
	return total
}

var reducers = map[string]func(sorted []float64) float64{
	"sum": sum, "min": slices.Min[[]float64], "max": slices.Max[[]float64],
	"avg":            func(all []float64) float64 { return sum(all) / float64(len(all)) },
	"median":         func(all []float64) float64 { return (all[len(all)/2] + all[(len(all)-1)/2]) / 2 },
	"count":          func(all []float64) float64 { return float64(len(all)) },
	"count_distinct": func(all []float64) float64 { return float64(len(slices.Compact(all))) },
}

func aggregateOf(function string, argument term, where *term) refMeasure {
	text := function + "(" + argument.text + ")"
	if where != nil {
		text = function + "(" + argument.text + " where " + where.text + ")"
	}
	reduce := func(values []any) any {
		var numbers []float64
		for _, value := range values {
			if value != nil {
				numbers = append(numbers, value.(float64))
			}
		}
		if slices.Sort(numbers); len(numbers) == 0 && function != "count" && function != "count_distinct" {
			return nil
		}
		return reducers[function](numbers)
	}
	return refMeasure{text, []refAggregate{{argument, where, reduce}}, func(values []any) any { return values[0] }}
}

func rowsOf(table string) term { return term{table, []string{table}, func(joined) any { return 1.0 }} }

// measure makes one that suits a detail list, if simple is true.
func (d dice) measure(w world, simple bool) refMeasure {
	name := pick(d, w.names()...)
	function, argument := pick(d, "sum", "sum", "avg", "median", "min", "max", "count", "count_distinct"), column(name, pick(d, "units", "price"))
	var where *term
	if !simple && d.oneIn(5) {
		where = new(d.condition(w))
	}
	switch d.IntN(8) {
	case 0, 1:
		function, argument = "count", rowsOf(name)
	case 2:
		if other := column(pick(d, w.names()...), "price"); !simple {
			argument = combined(argument.text+" * "+other.text, argument, other, ofNumbers(func(a, b float64) any { return a * b }))
		}
	case 3:
		a, b := aggregateOf("sum", argument, where), aggregateOf("count", rowsOf(pick(d, w.names()...)), nil)
		minus := ofNumbers(func(a, b float64) any { return a - b })
		return refMeasure{a.text + " - " + b.text, slices.Concat(a.aggregates, b.aggregates), func(values []any) any { return minus(values[0], values[1]) }}
	}
	return aggregateOf(function, argument, where)
}

func (d dice) question(w world) refQuestion {
	q := refQuestion{totals: !d.oneIn(3), detail: d.oneIn(5), limit: math.MaxInt}
	for range pick(d, 0, 1, 1, 2, 2, 3) {
		q.dimensions = append(q.dimensions, d.dimension(w))
	}
	q.detail = q.detail && len(q.dimensions) > 0
	for len(q.measures) == 0 && (len(q.dimensions) == 0 || !d.oneIn(8)) || d.oneIn(3) {
		q.measures = append(q.measures, d.measure(w, q.detail))
	}
	for d.oneIn(3) {
		q.filters = append(q.filters, d.condition(w))
	}
	if len(q.dimensions) > 0 && !q.detail && d.oneIn(4) {
		q.across, q.totals = 1+d.IntN(len(q.dimensions)), true
		q.depth = len(q.dimensions) - q.across
	} else if len(q.dimensions) > 0 && q.totals {
		q.depth = pick(d, len(q.dimensions)-1, d.IntN(len(q.dimensions)))
	}
	if d.oneIn(4) {
		q.limit = d.IntN(6)
	}
	if len(q.measures) > 0 {
		d.useMeasures(w, &q)
	}
	for len(q.dimensions) > 0 && d.oneIn(4) {
		text := pick(d, q.dimensions...).text
		if first := slices.IndexFunc(q.dimensions, func(t term) bool { return t.text == text }); q.across == 0 || !slices.ContainsFunc(q.dimensions[first+1:], func(t term) bool { return t.text == text }) {
			q.sort = append(q.sort, refSort{dimension: first, descending: d.oneIn(2)})
		}
	}
	return q
}

// useMeasures sorts and filters by measures, shown or not, and adds a function over the result.
func (d dice) useMeasures(w world, q *refQuestion) {
	some := func() refMeasure {
		if q.detail || d.oneIn(2) {
			return pick(d, q.measures...)
		}
		return d.measure(w, false)
	}
	for d.oneIn(3) {
		q.sort = append(q.sort, refSort{-1, some(), d.oneIn(2)})
	}
	if m := some(); d.oneIn(4) {
		q.having = &refMeasure{m.text + " > 1", m.aggregates, func(values []any) any { n, _ := m.combine(values).(float64); return n > 1 }}
	}
	q.window, q.within = pick(d, "", "", "", "share", "rank", "running_sum"), len(q.dimensions) > 0 && d.oneIn(3)
}

// written returns the question as the planner takes it.
func (q refQuestion) written() query.Question {
	asked := query.Question{Query: query.Query{Totals: q.totals, Detail: q.detail}, Across: q.across}
	add := func(to *[]query.Item, text string) { *to = append(*to, query.Item{Formula: text}) }
	if q.across == 0 && q.depth < len(q.dimensions)-1 {
		asked.GrandOnly, asked.Groups = true, q.depth
	}
	for _, dimension := range q.dimensions {
		add(&asked.Dimensions, dimension.text)
	}
	for _, m := range q.measures {
		add(&asked.Measures, m.text)
	}
	if q.window != "" && q.within {
		add(&asked.Measures, q.window+"("+q.measures[0].text+", "+q.dimensions[0].text+")")
	} else if q.window != "" {
		add(&asked.Measures, q.window+"("+q.measures[0].text+")")
	}
	for _, filter := range q.filters {
		add(&asked.Filters, filter.text)
	}
	if q.having != nil {
		add(&asked.Filters, q.having.text)
	}
	for _, key := range q.sort {
		text := key.measure.text
		if key.dimension >= 0 {
			text = q.dimensions[key.dimension].text
		}
		add(&asked.Sort, query.SortItem(text, key.descending))
	}
	if q.limit < math.MaxInt {
		asked.Limit = new(int64(q.limit))
	}
	return asked
}
