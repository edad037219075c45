package studio

import (
	"cmp"
	"slices"
	"strings"

	"almanac/services/fault"
	"almanac/services/formula"
	"almanac/services/table"
)

// Input is what a Test compares its subject with.
type Input string

// The inputs.
const (
	Nothing   Input = "nothing"
	OneValue  Input = "value"
	ValueList Input = "list"
	TwoEnds   Input = "range" // either may be ""
	Period    Input = "period"
)

// Test is one way of filtering by a field or a measure.
type Test struct {
	Name  string
	Input Input
	// The formula is before, the subject, between, the values, then after.
	before, between, after string
}

var (
	oneOf    = Test{Name: "is one of", Input: ValueList, between: " in (", after: ")"}
	noneOf   = Test{Name: "is not one of", Input: ValueList, between: " not in (", after: ")"}
	inRange  = Test{Name: "is between", Input: TwoEnds}
	during   = Test{"is in the period", Period, "during(", ", ", ")"}
	equal    = Test{Name: "is", Input: OneValue, between: " = "}
	unequal  = Test{Name: "is not", Input: OneValue, between: " != "}
	blanks   = []Test{{Name: "is blank", Input: Nothing, between: " is null"}, {Name: "is not blank", Input: Nothing, between: " is not null"}}
	sizes    = []Test{{Name: "is more than", Input: OneValue, between: " > "}, {Name: "is less than", Input: OneValue, between: " < "}}
	moments  = []Test{{Name: "is after", Input: OneValue, between: " > "}, {Name: "is before", Input: OneValue, between: " < "}, equal, unequal}
	wordings = []Test{
		{"contains", OneValue, "contains(", ", ", ")"}, {"does not contain", OneValue, "not contains(", ", ", ")"},
		{"starts with", OneValue, "starts_with(", ", ", ")"}, {"ends with", OneValue, "ends_with(", ", ", ")"},
	}
)

// Subject is a field or a measure to filter by.
type Subject struct {
	Formula, Title string
	table.Column
	// Tests are those that suit it, the likeliest first.
	Tests []Test
}

// Subject checks a formula to filter by.
func (d *Draft) Subject(text string) (Subject, error) {
	e, err := d.scope.Check(text)
	if err != nil {
		return Subject{}, fault.New(fault.Invalid, "%w", err)
	} else if e.Level == formula.OverResult {
		return Subject{}, fault.New(fault.Invalid, "running totals, shares and ranks come after the filters; sort and set a limit to keep the top rows")
	}
	s := Subject{Formula: d.canonical(text, e), Title: cmp.Or(formula.Heading(e), text), Column: e.Column}
	// These bind more loosely than a comparison does.
	isLoose := e.Type == table.Boolean || strings.Contains(strings.ToLower(text), "where")
	if isLoose && e.Named == "" && e.Op != formula.FieldOp && !d.isBracketed(text) {
		s.Formula = "(" + text + ")"
	}
	choices := []Test{oneOf, noneOf}
	if s.Measure = e.Level > formula.PerRow; s.Measure {
		choices = []Test{equal, unequal}
	}
	switch {
	case e.Type.HasDate() && e.Level == formula.PerRow:
		s.Tests = slices.Concat([]Test{during, inRange}, moments)
	case e.Type.HasDate() || e.Type == table.Time:
		s.Tests = slices.Concat([]Test{inRange}, moments)
	case e.Type.IsNumber() && (e.Level > formula.PerRow || isAmount(e) && e.Op == formula.FieldOp):
		s.Tests = slices.Concat([]Test{inRange}, sizes, choices)
	case e.Type.IsNumber():
		s.Tests = slices.Concat(choices, []Test{inRange}, sizes)
	case e.Type == table.Text:
		s.Tests = slices.Concat(choices, wordings)
	default:
		s.Tests = choices
	}
	s.Tests = append(s.Tests, blanks...)
	return s, nil
}

func (d *Draft) isBracketed(text string) bool {
	inner, ok := pattern("($)").subjectIn(text)
	_, err := d.scope.Check(inner)
	return ok && err == nil
}
