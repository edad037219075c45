package query

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"almanac/services/formula"
	"almanac/services/table"
)

// RangeMark stands between the ends of a range in a Selection.
const RangeMark = ".."

// Range returns the ends of a value given for a field of type t, if it is a range.
func Range(t table.Type, value string) (low, high string, ok bool) {
	if t == table.Text {
		return "", "", false
	}
	return strings.Cut(value, RangeMark)
}

func (b *bound) bindSelections() error {
	for _, selection := range b.Selections {
		if err := b.bindSelection(selection); err != nil {
			return fmt.Errorf("prompt %s: %w", selection.Name, err)
		}
	}
	return nil
}

func (b *bound) bindSelection(selection Selection) error {
	field, err := b.Check(selection.Field)
	switch {
	case err != nil:
		return err
	case field.Level != formula.PerRow:
		return errors.New("its field must be a column, or a formula of one row")
	case len(selection.Values) > MaxValues:
		return fmt.Errorf("it takes at most %d values", MaxValues)
	}
	var alternatives []*formula.Expr
	list := []*formula.Expr{field}
	for _, value := range selection.Values {
		var e *formula.Expr
		if field.Type.HasDate() && isName(value) {
			e, err = b.During(field, value)
			alternatives = append(alternatives, e)
		} else if low, high, isRange := Range(field.Type, value); isRange {
			e, err = within(field, low, high)
			alternatives = append(alternatives, e)
		} else if value == "" {
			e, err = formula.Apply("is null", field)
			alternatives = append(alternatives, e)
		} else {
			e, err = formula.Given(field.Type, value)
			list = append(list, e)
		}
		if err != nil {
			return err
		}
	}
	if len(list) > 1 {
		in, err := formula.Apply("in", list...)
		if err != nil {
			return err
		}
		alternatives = append(alternatives, in)
	}
	return b.keepAny(alternatives)
}

// isName tells "last month" from a date.
func isName(value string) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimSpace(value))
	return unicode.IsLetter(first)
}

func within(field *formula.Expr, low, high string) (*formula.Expr, error) {
	var tests, ends []*formula.Expr
	for _, end := range []struct{ op, text string }{{">=", low}, {"<=", high}} {
		if end.text == "" {
			continue
		}
		value, err := formula.Given(field.Type, end.text)
		if err != nil {
			return nil, err
		}
		test, err := formula.Apply(end.op, field, value)
		if err != nil {
			return nil, err
		}
		tests, ends = append(tests, test), append(ends, value)
	}
	if len(ends) == 2 && isAfter(ends[0], ends[1]) {
		return nil, fmt.Errorf("the range from %s to %s ends before it starts", low, high)
	}
	return formula.Apply("and", tests...)
}

// isAfter compares two literals. Dates and times are ISO 8601, and a date covers all of its day.
func isAfter(a, b *formula.Expr) bool {
	if a.Type.IsNumber() {
		return a.Value.Float() > b.Value.Float()
	}
	first, second := strings.TrimSuffix(a.Value.String(), "Z"), strings.TrimSuffix(b.Value.String(), "Z")
	return first > second && (b.Type != table.Date || !strings.HasPrefix(first, second))
}
