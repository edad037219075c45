package query_test

import (
	"cmp"
	"slices"
)

type refAggregate struct {
	// argument has the tables whose home is the aggregate's.
	argument term
	where    *term
	reduce   func(values []any) any
}

type refMeasure struct {
	text       string
	aggregates []refAggregate
	combine    func(values []any) any
}

type refSort struct {
	dimension  int // or -1, for the measure
	measure    refMeasure
	descending bool
}

type refQuestion struct {
	dimensions []term
	measures   []refMeasure
	filters    []term
	having     *refMeasure
	sort       []refSort
	// window is over the first measure, as a last column, and within the first dimension if within is true.
	window         string
	within         bool
	limit          int
	depth, across  int
	totals, detail bool
}

// group is the values of some dimensions, by their places. For a row of a detail list it has the row too.
type group struct {
	values map[int]any
	row    *joined
}

type refRow struct {
	values []any
	group
}

// evaluation is one question being answered. It keeps its first refusal and carries on.
type evaluation struct {
	refQuestion
	world
	err error
}

func tablesIn(terms ...term) (tables []string) {
	for _, t := range terms {
		tables = append(tables, t.tables...)
	}
	return tables
}

// passing joins from a home to what the question names, and keeps the joined rows that pass its filters.
func (e *evaluation) passing(home string, also ...term) []joined {
	if home == "" {
		return nil
	}
	rows, err := e.join(home, tablesIn(slices.Concat(e.dimensions, e.filters, also)...))
	e.err = cmp.Or(e.err, err)
	return slices.DeleteFunc(rows, func(row joined) bool {
		return slices.ContainsFunc(e.filters, func(filter term) bool { return filter.of(row) != true })
	})
}

func (e *evaluation) homeOf(tables []string, further bool) string {
	home, err := e.home(tables, further)
	e.err = cmp.Or(e.err, err)
	return home
}

func (e *evaluation) aggregate(a refAggregate, g group) any {
	home, also := e.homeOf(a.argument.tables, false), []term{a.argument}
	if a.where != nil {
		also = append(also, *a.where)
	}
	if g.row != nil { // its aggregates name one table, and have no condition
		if g.row.rows[home] == nil {
			return a.reduce(nil)
		}
		return a.reduce([]any{a.argument.of(*g.row)})
	}
	var values []any
	counted := map[int]bool{}
	for _, row := range e.passing(home, also...) {
		if !counted[row.place] && g.holds(e.groupOf(row)) && (a.where == nil || a.where.of(row) == true) {
			counted[row.place], values = true, append(values, a.argument.of(row))
		}
	}
	return a.reduce(values)
}

func (e *evaluation) measure(m refMeasure, g group) any {
	var values []any
	for _, a := range m.aggregates {
		values = append(values, e.aggregate(a, g))
	}
	return m.combine(values)
}

func (e *evaluation) groupOf(row joined) group {
	g := group{values: map[int]any{}}
	for i, d := range e.dimensions {
		g.values[i] = d.of(row)
	}
	return g
}

func (g group) holds(inner group) bool {
	for i, value := range g.values {
		if inner.values[i] != value {
			return false
		}
	}
	return true
}

// with returns the group narrowed to another's values of the dimensions from one place up to another.
func (g group) with(other group, from, to int) group {
	wider := group{values: map[int]any{}}
	for i, value := range other.values {
		if _, has := g.values[i]; has || i >= from && i < to {
			wider.values[i] = value
		}
	}
	return wider
}

// ordinary lists the rows of the result before any is filtered, sorted or cut.
func (e *evaluation) ordinary() (groups []group) {
	var homes []string
	var arguments []term
	for _, m := range e.measures {
		for _, a := range m.aggregates {
			homes, arguments = append(homes, e.homeOf(a.argument.tables, false)), append(arguments, a.argument)
		}
	}
	if e.detail || len(homes) == 0 {
		homes = []string{e.homeOf(tablesIn(slices.Concat(e.dimensions, arguments)...), true)}
	}
	if !e.detail {
		arguments = nil
	}
	for _, home := range homes {
		for _, row := range e.passing(home, arguments...) {
			g := e.groupOf(row)
			if e.detail {
				g.row = &row
			}
			if !slices.ContainsFunc(groups, func(there group) bool { return there.holds(g) && (!e.detail || there.row.place == row.place) }) {
				groups = append(groups, g)
			}
		}
	}
	return groups
}

func compareValues(a, b any, descending bool) (order int) {
	switch a := a.(type) {
	case nil:
		return map[bool]int{false: 1}[b == nil]
	case string:
		text, _ := b.(string)
		order = cmp.Compare(a, text)
	case float64:
		number, _ := b.(float64)
		order = cmp.Compare(a, number)
	}
	if b == nil {
		return -1
	} else if descending {
		return -order
	}
	return order
}

// sorted orders siblings, which differ in the dimensions from one place up to another.
func (e *evaluation) sorted(groups []group, from, to int) []group {
	keys := slices.Clone(e.sort)
	for i := from; i < to; i++ {
		keys = append(keys, refSort{dimension: i})
	}
	for _, m := range e.measures {
		for _, a := range m.aggregates { // which tell the rows of a detail list apart
			keys = append(keys, refSort{dimension: -1, measure: refMeasure{aggregates: []refAggregate{a}, combine: func(values []any) any { return values[0] }}})
		}
	}
	isAcross := from >= len(e.dimensions)-e.across
	slices.SortStableFunc(groups, func(a, b group) int {
		for _, key := range keys {
			order := compareValues(a.values[key.dimension], b.values[key.dimension], key.descending)
			if key.dimension < 0 && !isAcross {
				order = compareValues(e.measure(key.measure, a), e.measure(key.measure, b), key.descending)
			}
			if order != 0 {
				return order
			}
		}
		return 0
	})
	return groups
}

// split returns the groups inside one that differ in one more dimension.
func (e *evaluation) split(all []group, outer group, dimension int) (parts []group) {
	for _, g := range all {
		if part := outer.with(g, dimension, dimension+1); outer.holds(g) && !slices.ContainsFunc(parts, part.holds) {
			parts = append(parts, part)
		}
	}
	return e.sorted(parts, dimension, dimension+1)
}

func (e *evaluation) passes(g group) bool { return e.having == nil || e.measure(*e.having, g) == true }

// down lists a group's rows and then its total. passed gathers the ordinary rows that the limit chooses from.
func (e *evaluation) down(all []group, outer group, passed *[]group, lines *int) (shown []group) {
	switch level := len(outer.values); {
	case level < e.depth:
		for _, part := range e.split(all, outer, level) {
			shown = append(shown, e.down(all, part, passed, lines)...)
		}
	case e.across > 0:
		line := e.along(all, outer, len(e.dimensions)-e.across)
		cells := slices.DeleteFunc(slices.Clone(line), func(g group) bool { return len(g.values) < len(e.dimensions) })
		if *passed = append(*passed, cells...); len(cells) > 0 {
			*lines++
		}
		if len(cells) > 0 && *lines <= e.limit {
			return line
		} else if level > 0 {
			return nil
		}
		return slices.DeleteFunc(line, func(g group) bool { return len(g.values) == len(e.dimensions) })
	default:
		for _, g := range e.sorted(slices.DeleteFunc(slices.Clone(all), func(g group) bool { return !outer.holds(g) }), level, len(e.dimensions)) {
			if !e.passes(g) {
				continue
			}
			if *passed = append(*passed, g); len(*passed) <= e.limit {
				shown = append(shown, g)
			}
		}
	}
	if e.totals && (len(outer.values) == 0 || len(shown) > 0) {
		shown = append(shown, e.along(all, outer, len(e.dimensions)-e.across)...)
	}
	return shown
}

// along lists the cells of a crosstab's line, each total after its group.
func (e *evaluation) along(all []group, outer group, dimension int) (cells []group) {
	if dimension < len(e.dimensions) {
		for _, part := range e.split(all, outer, dimension) {
			cells = append(cells, e.along(all, part, dimension+1)...)
		}
	}
	if len(outer.values) < len(e.dimensions) || e.passes(outer) {
		cells = append(cells, outer)
	}
	return cells
}

func (w world) answer(q refQuestion) ([]refRow, error) {
	e := &evaluation{refQuestion: q, world: w}
	var passed, shown []group
	if everything := (group{values: map[int]any{}}); len(q.dimensions) > 0 {
		shown = e.down(e.ordinary(), everything, &passed, new(int))
	} else if e.passes(everything) && q.limit > 0 {
		passed, shown = []group{everything}, []group{everything}
	}
	rows := make([]refRow, len(shown))
	for i, g := range shown {
		rows[i].group = g
		for d := range q.dimensions {
			rows[i].values = append(rows[i].values, g.values[d])
		}
		for _, m := range q.measures {
			rows[i].values = append(rows[i].values, e.measure(m, g))
		}
		if q.window != "" {
			rows[i].values = append(rows[i].values, e.overResult(g, shown[:i+1], passed))
		}
	}
	e.tryUnusedParts()
	return rows, e.err
}

// tryUnusedParts finds the refusals that an empty result has not met.
func (e *evaluation) tryUnusedParts() {
	measures := slices.Clone(e.measures)
	for _, key := range e.sort {
		measures = append(measures, key.measure)
	}
	if e.having != nil {
		measures = append(measures, *e.having)
	}
	for _, m := range measures {
		for _, a := range m.aggregates {
			if !e.detail || e.totals || e.window == "share" {
				e.aggregate(a, group{})
			}
		}
	}
}

func (e *evaluation) overResult(g group, soFar, passed []group) (result any) {
	first, peers := e.measures[0], group{}
	if e.within {
		peers = peers.with(g, 0, 1)
	}
	value, isSet := e.measure(first, g).(float64)
	isOrdinary := func(g group) bool { return len(g.values) == len(e.dimensions) }
	switch {
	case e.window == "share":
		if whole, _ := e.measure(first, peers).(float64); isSet && whole != 0 {
			return value / whole
		}
	case e.window == "running_sum" && isOrdinary(g):
		for _, before := range soFar {
			if n, ok := e.measure(first, before).(float64); ok && isOrdinary(before) && peers.holds(before) {
				total, _ := result.(float64)
				result = total + n
			}
		}
	case e.window == "rank" && isOrdinary(g) && isSet:
		higher := slices.DeleteFunc(slices.Clone(passed), func(other group) bool {
			return !peers.holds(other) || compareValues(e.measure(first, other), value, true) >= 0
		})
		return float64(len(higher) + 1)
	}
	return result
}
