package report

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"almanac/services/fault"
	"almanac/services/formula"
	"almanac/services/query"
	"almanac/services/table"
)

// MaxStyles is the most styles in one block.
const MaxStyles = 100

// Rule is a Style that has been checked against a result.
type Rule struct {
	Column int          `json:"column"`
	Bar    bool         `json:"bar,omitempty"`
	Colour table.Colour `json:"colour,omitempty"`
	// Above, Below and Is hold canonical text, with "" for null.
	Above string   `json:"above,omitempty"`
	Below string   `json:"below,omitempty"`
	Is    []string `json:"is,omitempty"`
}

// Rules checks the block's styles against the shape of its result.
func (b Block) Rules(shape table.Shape) (rules []Rule, err error) {
	if len(b.Styles) > MaxStyles {
		return nil, fault.New(fault.Invalid, "a block may have at most %d styles", MaxStyles)
	}
	for i, style := range b.Styles {
		rule, err := b.rule(style, shape)
		if err != nil {
			return nil, fault.New(fault.Invalid, "style %d: %w", i+1, err)
		}
		rules = append(rules, rule)
	}
	return rules, nil
}

// columnNamed returns the index of the column with that label, formula or heading, or -1.
func (b Block) columnNamed(name string, shape table.Shape) int {
	is := func(text string) bool {
		return name != "" && strings.EqualFold(strings.TrimSpace(text), strings.TrimSpace(name))
	}
	if i := slices.IndexFunc(b.Shown(), func(item query.Item) bool { return is(item.Label) }); i >= 0 {
		return i
	}
	if i := slices.IndexFunc(b.Shown(), func(item query.Item) bool { return is(item.Formula) }); i >= 0 {
		return i
	}
	return slices.IndexFunc(shape.Columns, func(column table.Column) bool { return is(column.Name) || is(column.Heading) })
}

func (b Block) rule(style Style, shape table.Shape) (Rule, error) {
	rule := Rule{Column: b.columnNamed(style.Column, shape), Bar: style.Bar, Colour: style.Colour}
	if rule.Column < 0 {
		var names []string
		for _, column := range shape.Columns {
			names = append(names, column.Name)
		}
		return rule, fmt.Errorf("this block has no column %q; its columns: %s", style.Column, strings.Join(names, ", "))
	}
	column, tests := shape.Columns[rule.Column], len(style.Above)+len(style.Below)+len(style.Is)
	switch {
	case rule.Column < shape.Groups || b.Type == Crosstab && !column.Measure && rule.Column != shape.Down()-1:
		return rule, fmt.Errorf("%s is shown as headings, and only cells can have a style", column.Name)
	case style.Bar && (style.Colour != "" || tests > 0):
		return rule, errors.New("a data bar takes no colour and no test; give those a style of their own")
	case style.Bar && (!column.Type.IsNumber() || b.Type == Figure):
		return rule, errors.New("a data bar needs a column of numbers in a list or a crosstab")
	case !style.Bar && !slices.Contains(table.Colours, style.Colour):
		return rule, fmt.Errorf("a style needs bar: true, or a colour from %v, not %q", table.Colours, style.Colour)
	case len(style.Above) > 1 || len(style.Below) > 1 || slices.Contains(style.Above, "") || slices.Contains(style.Below, ""):
		return rule, errors.New("above and below take one value each")
	case len(style.Is) > query.MaxValues:
		return rule, fmt.Errorf("is takes at most %d values", query.MaxValues)
	}
	above, aboveErr := canonical(column.Type, style.Above)
	below, belowErr := canonical(column.Type, style.Below)
	is, isErr := canonical(column.Type, style.Is)
	rule.Above, rule.Below, rule.Is = strings.Join(above, ""), strings.Join(below, ""), is
	if rule.Above != "" && rule.Below != "" && compare(column.Type, rule.Above, rule.Below) >= 0 {
		return rule, fmt.Errorf("no value is both above %s and below %s; for either, use two styles", rule.Above, rule.Below)
	}
	return rule, cmp.Or(aboveErr, belowErr, isErr)
}

func canonical(t table.Type, values Values) (texts []string, err error) {
	if t == table.Integer { // a count can be above 2.5
		t = table.Decimal
	}
	for _, value := range values {
		literal, err := formula.Given(t, value)
		if err != nil {
			return nil, err
		}
		texts = append(texts, literal.Value.String())
	}
	return texts, nil
}

// compare orders a value and a bound: numbers by all their digits, and a moment against a date by its day.
func compare(t table.Type, value, bound string) int {
	switch {
	case t.IsNumber():
		if order := cmp.Compare(table.ValueOf(value).Float(), table.ValueOf(bound).Float()); order != 0 || t == table.Float {
			return order
		}
		a, _ := new(big.Rat).SetString(value)
		b, _ := new(big.Rat).SetString(bound)
		return a.Cmp(b)
	case t.HasDate() && !strings.Contains(bound, "T"):
		value, _, _ = strings.Cut(value, "T")
	case t.HasDate():
		value, bound = strings.TrimSuffix(value, "Z"), strings.TrimSuffix(bound, "Z")
	}
	return strings.Compare(value, bound)
}
