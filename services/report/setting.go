package report

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"almanac/services/formula"
	"almanac/services/query"
	"almanac/services/table"
)

// Setting is a prompt with the values that it has in one run.
type Setting struct {
	Name  string `json:"name"`
	Label string `json:"label"`
	// Column has the type and format of the values.
	Column table.Column `json:"column"`
	// Listed is true when the values come from a field.
	Listed     bool     `json:"listed,omitempty"`
	Required   bool     `json:"required,omitempty"`
	HasDefault bool     `json:"has_default,omitempty"`
	Values     []string `json:"values,omitempty"`
	// Today is the day from which a value such as "last month" was counted.
	Today    time.Time        `json:"today"`
	Calendar formula.Calendar `json:"calendar,omitzero"`
}

// Show returns one of the prompt's values as people read it.
func (s Setting) Show(value string) string {
	if span, ok := s.Calendar.Span(value, s.Today); ok && s.Column.Type.HasDate() {
		return fmt.Sprintf("%s (%s)", formula.Readable(span.Name), span.Dates())
	}
	low, high, isRange := query.Range(s.Column.Type, value)
	switch {
	case value == "":
		return table.Blank
	case isRange && s.Column.Format.Band != table.Band{}: // its ends are numbers, not ranges of their own
		s.Column.Format = s.Column.Format.Unnamed()
		return s.Show(value)
	case isRange && low == "":
		return "up to " + s.Show(high)
	case isRange && high == "":
		return "from " + s.Show(low)
	case isRange:
		return s.Show(low) + " to " + s.Show(high)
	}
	literal, err := formula.Given(s.Column.Type, value)
	if err != nil || s.Column.ShowsNumbers() {
		return value // a column's format might round what was typed
	} else if s.Column.Format.Names() {
		return s.Column.Formatter().Text(literal.Value)
	}
	literal.Format = s.Column.Format
	return literal.Formatter().Text(literal.Value)
}

// Summary returns the prompt's values in a phrase, of which at most so many are spelt out.
func (s Setting) Summary(most int) string {
	if s.IsMissing() {
		return "Required"
	} else if s.isUnset() {
		return "All"
	}
	var shown []string
	for _, value := range s.Values[:min(most, len(s.Values))] {
		shown = append(shown, s.Show(value))
	}
	if more := len(s.Values) - len(shown); more > 0 {
		return fmt.Sprintf("%s and %d more", strings.Join(shown, ", "), more)
	}
	return cmp.Or(strings.Join(shown, ", "), "None")
}

// IsMissing reports whether the prompt keeps the report from running.
func (s Setting) IsMissing() bool { return s.Required && len(s.Values) == 0 }

// isUnset reports whether the prompt could filter the blocks, and does not.
func (s Setting) isUnset() bool { return s.Listed && len(s.Values) == 0 }

// isRange reports whether one of the prompt's values stands for many.
func (s Setting) isRange(value string) bool {
	_, isPeriod := s.Calendar.Span(value, s.Today)
	_, _, isRange := query.Range(s.Column.Type, value)
	return isRange || isPeriod && s.Column.Type.HasDate()
}
