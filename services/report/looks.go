package report

import (
	"slices"
	"strings"

	"almanac/services/table"
)

// Looks says how the cells of a block's table stand out. The zero Looks leaves them plain.
type Looks struct {
	rules         []Rule
	result, shown table.Shape
	// ends are two rows: the lowest and the highest ordinary value of each column that has bars.
	ends []table.Row
}

func hasBars(rules []Rule) bool {
	return slices.ContainsFunc(rules, func(r Rule) bool { return r.Bar })
}

// HasBars reports whether any column has data bars.
func (l Looks) HasBars() bool { return hasBars(l.rules) }

// ScaleTo puts the data bars on the scale of a whole result, when only its start has been presented.
func (l *Looks) ScaleTo(whole table.Result) (err error) {
	l.ends, err = table.Collect(endsOf(whole))
	return err
}

// endsOf yields the two rows of Looks.ends.
func endsOf(result table.Result) table.Rows {
	return func(yield func(table.Row, error) bool) {
		width := len(result.Columns)
		lows, highs, low, high := make([]table.Value, width), make([]table.Value, width), make([]float64, width), make([]float64, width)
		for row, err := range result.Rows {
			if err != nil {
				yield(table.Row{}, err)
				return
			}
			for i := 0; i < width && row.Rolled == 0; i++ {
				if !result.Columns[i].Type.IsNumber() {
					continue
				}
				if number := row.Values[i].Float(); number < low[i] {
					low[i], lows[i] = number, row.Values[i]
				} else if number > high[i] {
					high[i], highs[i] = number, row.Values[i]
				}
			}
		}
		_ = yield(table.Row{Values: lows}, nil) && yield(table.Row{Values: highs}, nil)
	}
}

// Styler returns the looks as the outputs take them.
func (l Looks) Styler() table.Styler {
	if len(l.rules) == 0 {
		return nil
	}
	return func(column int, value table.Value, total bool) table.Look {
		look, _ := l.Of(column, value, total)
		return look
	}
}

// Of returns the look of a value in a column of the table, and the rule that colours it: the first that it passes.
func (l Looks) Of(column int, value table.Value, total bool) (look table.Look, colouring *Rule) {
	if len(l.rules) == 0 {
		return look, nil
	}
	column, totalColumn := Unpivot(l.shown, column)
	total = total || totalColumn
	for i := range l.rules {
		switch rule := &l.rules[i]; {
		case rule.Column != column:
		case rule.Bar && !total:
			l.addBar(&look, column, value.Float())
		case !rule.Bar && colouring == nil && (!total || rule.suitsTotals(l.result.Columns[column])) && rule.passes(l.result.Columns[column].Type, value):
			look.Colour, colouring = rule.Colour, rule
		}
	}
	return look, colouring
}

// addBar draws from zero, on a scale that holds zero and every ordinary value.
func (l Looks) addBar(look *table.Look, column int, number float64) {
	low, high := l.ends[0].Values[column].Float()/2, l.ends[1].Values[column].Float()/2 // halved, so that no difference overflows
	if number != 0 && high > low {
		zero, end := -low/(high-low), (number/2-low)/(high-low)
		look.BarFrom, look.BarTo, look.Negative = min(zero, end), max(zero, end), number < 0
	}
}

// suitsTotals is false where a total would pass a bound that was set for single rows only by adding them up.
func (r Rule) suitsTotals(column table.Column) bool {
	isZero := func(bound string) bool { return table.ValueOf(bound).Float() == 0 }
	return column.Measure && (column.Rate || isZero(r.Above) && isZero(r.Below) && !slices.ContainsFunc(r.Is, func(v string) bool { return !isZero(v) }))
}

func (r Rule) passes(t table.Type, value table.Value) bool {
	if value.IsNull() {
		return r.Above+r.Below == "" && slices.Contains(r.Is, "")
	}
	text := value.String()
	return (r.Above == "" || compare(t, text, r.Above) > 0) && (r.Below == "" || compare(t, text, r.Below) < 0) &&
		(len(r.Is) == 0 || slices.ContainsFunc(r.Is, func(is string) bool { return is != "" && compare(t, text, is) == 0 }))
}

// Meaning says what a colour stands for, to those who cannot see it: "green: above $1,000.00".
func (l Looks) Meaning(rule *Rule) string {
	format := l.result.Columns[rule.Column].Formatter()
	var tests []string
	if rule.Above != "" {
		tests = append(tests, "above "+format.Text(table.ValueOf(rule.Above)))
	}
	if rule.Below != "" {
		tests = append(tests, "below "+format.Text(table.ValueOf(rule.Below)))
	}
	if len(tests) == 0 {
		return "marked " + string(rule.Colour)
	}
	return string(rule.Colour) + ": " + strings.Join(tests, " and ")
}
