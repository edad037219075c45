package query_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"almanac/services/actor"
	"almanac/services/formula"
	"almanac/services/query"
	"almanac/services/table"
)

type dice struct{ *rand.Rand }

func roll(seed uint64) dice { return dice{rand.New(rand.NewPCG(seed, 7))} }

func (d dice) oneIn(n int) bool { return d.IntN(n) == 0 }

func pick[T any](d dice, options ...T) T { return options[d.IntN(len(options))] }

// Every table has these columns. x and y lead to the ids of others; huge overflows when it is squared, unless it is 1.
var modelColumns = []table.Column{
	{Name: "id", Type: table.Integer, Digits: 2}, {Name: "x", Type: table.Integer, Digits: 2}, {Name: "y", Type: table.Integer, Digits: 2},
	{Name: "kind", Type: table.Text}, {Name: "units", Type: table.Integer, Digits: 1}, {Name: "price", Type: table.Decimal, Digits: 3, Scale: 2},
	{Name: "huge", Type: table.Integer, Digits: 30},
}

func (d dice) record(id int) record {
	link := func() any { return pick[any](d, nil, 1.0, 1.0, 2.0, 2.0, 3.0, 4.0, 99.0) }
	return record{
		"id": float64(id), "x": link(), "y": link(), "huge": 1.0,
		"kind": pick[any](d, nil, "a", "B", "b"), "units": pick[any](d, nil, -1.0, 1.0, 4.0), "price": pick[any](d, nil, 0.25, 1.5, 7.0),
	}
}

// world makes tables with nulls, orphans and no rows, joined as stars, chains, diamonds and links of many to many.
func (d dice) world(tables int) world {
	w := world{tables: map[string]*refTable{}}
	for i := range tables {
		name, own := fmt.Sprint("t", i), &refTable{}
		for id := range pick(d, 0, 1, 3, 4, 4, 6, 6, 9) * (1 + 2/tables) {
			own.rows = append(own.rows, d.record(id+1))
		}
		if i > 0 && d.oneIn(6) { // one dataset under a second name
			own.rows = w.tables["t0"].rows
		}
		w.tables[name] = own
		for _, column := range []string{"x", "y"} {
			if i > 0 && (column == "x" || d.oneIn(2)) {
				w.joins = append(w.joins, refJoin{name, column, fmt.Sprint("t", d.IntN(i))})
			}
		}
		if last := len(w.joins) - 1; last > 0 && w.joins[last].to == w.joins[last-1].to && w.joins[last-1].from == name && !d.oneIn(8) {
			w.joins = w.joins[:last] // a tie, of which a few are enough
		}
	}
	for _, join := range w.joins {
		for i, targets, tidy := 0, w.tables[join.to].rows, d.oneIn(2); tidy && len(targets) > 0 && i < len(w.tables[join.from].rows); i++ {
			w.tables[join.from].rows[i][join.column] = pick(d, targets...)["id"]
		}
	}
	return w
}

func (w world) isComplete(join refJoin) bool {
	return !slices.ContainsFunc(w.tables[join.from].rows, func(row record) bool {
		return !slices.ContainsFunc(w.tables[join.to].rows, func(to record) bool { return to["id"] == row[join.column] })
	})
}

func (w world) names() []string { return slices.Sorted(maps.Keys(w.tables)) }

var reader = actor.Actor{Name: "reader", Groups: []string{"Everyone", "North", "South"}, Attributes: map[string][]string{"kinds": {"a", "b"}}}

// restrict adds policies: some for the reader and some not, and some that name an attribute which the reader lacks.
func (d dice) restrict(w *world) {
	for range 1 + d.IntN(3) {
		p, name := refPolicy{group: pick(d, "North", "North", "South", "West"), allow: d.condition(*w)}, pick(d, w.names()...)
		switch kind := column(name, "kind"); d.IntN(8) {
		case 0:
			p.allow = term{"true", nil, func(joined) any { return true }}
		case 1:
			p.attribute, p.allow = "lacked", term{kind.text + " not in user.lacked", kind.tables, func(joined) any { return true }}
		case 2, 3, 4:
			p.attribute, p.allow = "kinds", term{kind.text + " in user.kinds", kind.tables, func(j joined) any { return kind.of(j) == "a" || kind.of(j) == "b" }}
		}
		ties := slices.ContainsFunc(w.names(), func(from string) bool {
			_, err := w.join(from, p.allow.tables)
			return err != nil && w.reaches(from, p.allow.tables)
		})
		if ties || !slices.ContainsFunc(w.names(), func(from string) bool { return w.reaches(from, p.allow.tables) }) {
			continue
		}
		w.policies = append(w.policies, p)
		for _, name := range w.names() {
			w.tables[name].open = w.tables[name].open || !w.reaches(name, p.allow.tables) || d.oneIn(5)
		}
	}
}

// model stores a world, and describes it to the planner. Tables have a key of one column, of two, or none.
func (b *bench) model(w world) query.Source {
	source := query.Source{Product: string(b.product), Storage: map[string]query.Storage{}}
	source.User = reader
	for i, name := range w.names() {
		var lines []string
		for _, row := range w.tables[name].rows {
			var cells []string
			for _, column := range modelColumns {
				cells = append(cells, strings.ReplaceAll(fmt.Sprint(row[column.Name]), "<nil>", ""))
			}
			lines = append(lines, strings.Join(cells, "|"))
		}
		source.Tables = append(source.Tables, formula.TableOf(name, modelColumns))
		storage := b.store(modelColumns, lines...)
		storage.Open, storage.Key = w.tables[name].open, [][]string{{"id"}, nil, {"kind", "id"}}[(i+len(w.joins))%3]
		source.Storage[name] = storage
	}
	for _, join := range w.joins {
		source.Joins = append(source.Joins, query.Join{
			From: query.End{Table: join.from, Columns: []string{join.column}}, To: query.End{Table: join.to, Columns: []string{"id"}}, Complete: w.isComplete(join),
		})
	}
	for _, p := range w.policies {
		source.Policies = append(source.Policies, query.Policy{Groups: []string{strings.ToUpper(p.group)}, Allow: query.Item{Formula: p.allow.text}})
	}
	if err := source.Validate(); err != nil {
		b.Fatal(err)
	}
	return source
}
