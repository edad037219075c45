package query

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"almanac/services/formula"
	"almanac/services/table"
)

// Match keeps the rows in which a formula has exactly one value, which may be null.
type Match struct {
	Field string
	Value table.Value
}

// Behind turns a question into the list of the source rows behind one of its numbers. The list ends in a total,
// which for a measure of one table is that number.
type Behind struct {
	// Row has the values of the dimensions, and says which of them are totalled over.
	Row table.Row
	// Measure is counted among the measures, from 0.
	Measure int
	// Columns are what to list. By default they are the fields of the measure's table, and a name from each table
	// that it leads to.
	Columns []Item
}

// Below returns the formula of the level under a dimension: the next in a hierarchy, or a shorter period of the
// same date. It returns "" if there is none.
func (s Source) Below(dimension string) string {
	e, err := s.Check(dimension)
	if err != nil {
		return ""
	}
	if e.Op == "top" {
		e = e.Args[0]
	}
	for _, hierarchy := range s.Hierarchies {
		for i, text := range hierarchy.Levels[:max(len(hierarchy.Levels)-1, 0)] {
			if level, err := s.Check(text); err == nil && level.Same(e) {
				return hierarchy.Levels[i+1]
			}
		}
	}
	unit := e.Op
	if unit == "period" {
		unit = e.Args[1].Value.String()
	}
	next := map[string]string{"year": "quarter", "fiscal_year": "month", "quarter": "month", "fiscal_quarter": "month", "month": "day", "week": "day"}[unit]
	if next == "" {
		return ""
	}
	date := e.Args[0]
	if date.Op == formula.ConvertOp {
		date = date.Args[0]
	}
	if date.Op != formula.FieldOp {
		return ""
	}
	return fmt.Sprintf("period(%s, '%s')", s.Written(date.Table, date.Name), next)
}

func (b *bound) bindMatches() error {
	for _, step := range b.Matches {
		first := len(b.where)
		for _, match := range step {
			err := b.each("drilling by", []Item{{Formula: match.Field}}, func(_ Item, e *formula.Expr) error { return b.keepEqual(e, match.Value) })
			if err != nil {
				return err
			}
		}
		all, err := formula.Apply("and", b.where[first:]...)
		if b.where = append(b.where[:first], all); err != nil {
			return err
		}
	}
	b.ranked = len(b.where)
	return nil
}

func (b *bound) keepEqual(e *formula.Expr, value table.Value) error {
	if e.Level > formula.PerRow {
		return errors.New("this is not a value of a row")
	}
	test, err := formula.Apply("is null", e)
	if !value.IsNull() {
		var literal *formula.Expr
		if literal, err = formula.Literal(e.Type, value.String()); err == nil {
			test, err = formula.Apply("=", e, literal)
		}
	}
	b.where = append(b.where, test)
	return err
}

// bindBehind rewrites the question, once it is bound as it was asked.
func (b *bound) bindBehind() error {
	behind, shape := b.Behind, table.Shape{Dimensions: len(b.dimensions), Across: b.Across}
	if behind == nil {
		return nil
	}
	if behind.Measure < 0 || behind.Measure >= len(b.measures) || len(behind.Row.Values) < len(b.dimensions) ||
		behind.Row.Rolled < 0 || behind.Row.Rolled > shape.Rolled(0, 0) {
		return errors.New("that number is not in the result")
	}
	measure, column := b.measures[behind.Measure], b.columns[len(b.dimensions)+behind.Measure]
	aggregates := findAggregates(nil, measure)
	if len(aggregates) == 0 {
		return errors.New("that number does not come from any rows")
	}
	first, err := b.branchOf(aggregates[0])
	if err != nil {
		return err
	}
	alike := slices.DeleteFunc(slices.Clone(aggregates), func(e *formula.Expr) bool {
		own, _ := b.branchOf(e)
		return own.home != first.home || !own.lag.same(first.lag) || !e.Where.Same(aggregates[0].Where)
	})
	for i, dimension := range b.dimensions {
		if shape.Keeps(behind.Row.Rolled, i) {
			err = cmp.Or(err, b.keepEqual(dimension, behind.Row.Values[i]))
		}
	}
	if aggregates[0].Where != nil {
		b.where = append(b.where, aggregates[0].Where)
	}
	b.Question = Question{Query: Query{Dimensions: behind.Columns, Detail: true, Totals: true}, GrandOnly: true, Order: b.Order}
	b.columns, b.dimensions, b.measures, b.having, b.placed, b.lag = nil, nil, nil, nil, nil, first.lag
	if len(b.Dimensions) == 0 {
		b.Dimensions = b.fieldsAround(first.home)
	}
	if err := cmp.Or(err, b.bindColumns()); err != nil {
		return err
	}
	if len(alike) == len(aggregates) && measure.Level == formula.PerGroup {
		b.measures, b.columns = []*formula.Expr{unnarrowed(measure)}, append(b.columns, column)
		return nil
	}
	for _, e := range alike {
		b.measures = append(b.measures, unnarrowed(e))
		err = cmp.Or(err, b.addColumn(Item{Label: cmp.Or(formula.Heading(unnarrowed(e)), formula.Readable(e.Op))}, e, true))
	}
	return err
}

// unnarrowed returns a measure without the conditions and shifts of its aggregates, which the rows have met already.
func unnarrowed(e *formula.Expr) *formula.Expr {
	if e.Level <= formula.PerRow {
		return e
	}
	plain := *e
	if plain.Args = mapped(e.Args, unnarrowed); e.IsAggregate() {
		plain.Where, plain.Shift = nil, nil
	}
	return &plain
}

// fieldsAround lists a table's fields, and the first date and text of each table that it leads to.
func (b *bound) fieldsAround(home string) (items []Item) {
	const mostOwn, mostInAll = 30, 40
	var further []Item
	for _, described := range b.Tables {
		if steps, err := b.path(home, described.Name); err != nil || steps.multiplies() || described.Hidden && described.Name != home {
			continue
		}
		taken := map[bool]bool{}
		for _, field := range described.Fields {
			item := Item{Formula: b.Written(described.Name, field.Name)}
			switch isDate := field.Type.HasDate(); {
			case field.Hidden:
			case described.Name == home && len(items) < mostOwn:
				items = append(items, item)
			case described.Name != home && !taken[isDate] && (isDate && !taken[false] || field.Type == table.Text) &&
				!b.isLink(described.Name, field.Name):
				further, taken[isDate] = append(further, item), true
			}
		}
	}
	if items = append(items, further...); len(items) == 0 {
		described, _ := b.Table(home)
		return Items(b.Written(home, described.Fields[0].Name))
	}
	return items[:min(len(items), mostInAll)]
}

// isLink reports whether a column is part of its table's key, or leads to another table.
func (s Source) isLink(tableName, column string) bool {
	return slices.Contains(s.Storage[tableName].Key, column) ||
		slices.ContainsFunc(s.Joins, func(j Join) bool {
			return j.From.Table == tableName && slices.Contains(j.From.Columns, column) && s.typeOf(tableName, column) == table.Text
		})
}
