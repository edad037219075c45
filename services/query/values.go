package query

import (
	"cmp"
	"slices"

	"almanac/services/formula"
	"almanac/services/table"
)

// Values turns a question into the list of the values that a formula has in the rows which the question reads, in
// order. Filters on measures and the limit have no say.
type Values struct {
	Field string
	// Search keeps those that hold this text, and Among, if set, those that are given as for a prompt.
	Search string
	Among  []string
	Most   int
}

// bindValues rewrites the question, once it is bound as it was asked. So no search changes what a top() keeps.
func (b *bound) bindValues() error {
	values := b.Values
	if values == nil {
		return nil
	}
	b.measures, b.having = mapped(b.measures, unnarrowed), mapped(b.having, unnarrowed) // only their homes matter
	asked := newPlanner(newCompiler(b.Source, false), b)
	field, err := b.Check(values.Field)
	if err = cmp.Or(asked.err, err); err != nil {
		return err
	}
	var homes []string
	for _, own := range asked.branches {
		if own.shown && !slices.Contains(homes, own.home) {
			homes = append(homes, own.home)
		}
	}
	b.Question = Question{Query: Query{Dimensions: Items(values.Field), Limit: new(int64(values.Most))}}
	if !b.filtersLieBeyond(field, homes) { // counting their rows makes each filter take the path that it did
		b.Measures = mapped(homes, func(home string) Item { return Item{Formula: "count(" + formula.QuoteName(home) + ")"} })
	}
	b.columns, b.dimensions, b.measures, b.having = nil, nil, nil, nil
	return cmp.Or(b.bindColumns(), b.keepHolding(field, values.Search), b.bindSelection(Selection{Field: values.Field, Values: values.Among}))
}

// filtersLieBeyond reports whether each home comes to every filter by way of a field's table. That table alone then
// gives the values, and it is most often far smaller.
func (b *bound) filtersLieBeyond(field *formula.Expr, homes []string) bool {
	own, err := b.nearestHome(tablesOf(field))
	for _, home := range homes {
		for _, named := range tablesOf(b.where...) {
			toOwn, ownErr := b.path(home, own)
			whole, wholeErr := b.path(home, named)
			if cmp.Or(err, ownErr, wholeErr) != nil || len(whole) < len(toOwn) || !slices.Equal(whole[:len(toOwn)], toOwn) {
				return false
			}
		}
	}
	return true
}

func (b *bound) keepHolding(e *formula.Expr, search string) error {
	if search == "" {
		return nil
	}
	sought, err := formula.Literal(table.Text, search)
	if err == nil {
		e, err = formula.Apply("concat", e)
	}
	if err == nil {
		e, err = formula.Apply("contains", e, sought)
	}
	b.where = append(b.where, e)
	return err
}
