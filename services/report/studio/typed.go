package studio

import (
	"fmt"
	"slices"
	"strings"

	"almanac/services/fault"
	"almanac/services/formula"
	"almanac/services/query"
	"almanac/services/table"
)

// Write puts a typed formula in place of a chip, or adds it when index is negative. A new column goes among
// the totals if it is an aggregate. Nothing changes if it is wrong.
func (d *Draft) Write(shelf Shelf, index int, item query.Item) error {
	defer d.settle()
	e, err := d.promptedScope().Check(item.Formula)
	if err != nil {
		return fault.InField("formula", "%w", err)
	}
	home := shelf
	switch filter := shelf == Filters || shelf == ListFilters; {
	case filter && e.Type != table.Boolean:
		return fault.InField("formula", "a filter must be a condition, such as amount > 0")
	case !filter && e.Level > formula.PerRow:
		home = Totals
	case !filter && shelf != Groups:
		home = Columns
	}
	if err := item.Format.Check(e.Type); err != nil {
		return fault.InField("style", "%w", err)
	}
	if index < 0 {
		d.add(home, item)
		return nil
	}
	chip, err := d.Chip(shelf, index)
	if err == nil && home == shelf {
		d.replace(chip, item)
	} else if err == nil {
		d.remove(chip)
		d.add(home, item)
	}
	return err
}

// Test is one way of filtering by a field.
type Test struct {
	Name    string
	pattern string // of the field, then the value
}

// TakesValue reports whether the test compares the field with something.
func (t Test) TakesValue() bool { return strings.Count(t.pattern, "%s") == 2 }

// TestsOf lists the tests that suit a type.
func TestsOf(t table.Type) []Test {
	tests := []Test{{"is", "%s = %s"}, {"is not", "%s != %s"}}
	switch {
	case t == table.Text:
		tests = append(tests, Test{"contains", "contains(%s, %s)"}, Test{"does not contain", "not contains(%s, %s)"}, Test{"starts with", "starts_with(%s, %s)"})
	case t.IsNumber():
		tests = append(tests, Test{"is at least", "%s >= %s"}, Test{"is more than", "%s > %s"}, Test{"is at most", "%s <= %s"}, Test{"is less than", "%s < %s"})
	case t != table.Boolean:
		tests = append([]Test{{"is on or after", "%s >= %s"}, {"is on or before", "%s <= %s"}}, tests...)
	}
	return append(tests, Test{"is blank", "%s is null"}, Test{"is not blank", "%s is not null"})
}

// AddFilter filters the report by a field, with one of TestsOf its type.
func (d *Draft) AddFilter(name, testName, value string) error {
	field, err := d.Field(name)
	if err != nil {
		return err
	}
	tests := TestsOf(field.Type)
	i := slices.IndexFunc(tests, func(test Test) bool { return test.Name == testName })
	if i < 0 {
		return fault.InField("test", "choose how to filter")
	}
	args := []any{written(field, "")}
	if value = strings.TrimSpace(value); tests[i].TakesValue() {
		literal, err := formula.Given(field.Type, value)
		if err != nil {
			return fault.InField("value", "%w", err)
		} else if value == "" {
			return fault.InField("value", "give a value to compare with")
		}
		args = append(args, literal.Written())
	}
	d.add(Filters, query.Item{Formula: fmt.Sprintf(tests[i].pattern, args...)})
	return nil
}
