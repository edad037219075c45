package studio

import (
	"slices"
	"strings"

	"almanac/services/fault"
	"almanac/services/formula"
	"almanac/services/query"
	"almanac/services/report"
	"almanac/services/table"
)

// Condition is a filter as its editor shows it.
type Condition struct {
	Subject
	Test   string
	Values []string
	// Blank is true if a list holds the blank value, which is not the same as empty text.
	Blank bool
}

func (c Condition) test() (Test, error) {
	at := slices.IndexFunc(c.Tests, func(t Test) bool { return t.Name == c.Test })
	if at < 0 {
		return Test{}, fault.InField("test", "choose how to filter")
	}
	return c.Tests[at], nil
}

// Input returns what the condition's test compares with, or "" if its subject has no such test.
func (c Condition) Input() Input {
	test, _ := c.test()
	return test.Input
}

// Written returns the condition as a formula. Its values go in as literals, whatever they hold. The field of an error
// is the test's Input.
func (c Condition) Written() (string, error) {
	test, err := c.test()
	if err != nil {
		return "", err
	}
	values, err := c.literals(test.Input)
	switch {
	case err != nil:
		return "", fault.InField(string(test.Input), "%w", err)
	case test.Input == ValueList:
		return c.listed(test, values)
	case test.Input == TwoEnds:
		return c.ranged(values)
	case test.Input != Nothing && (len(values) != 1 || values[0] == ""):
		return "", fault.InField(string(test.Input), "give a %s to compare with", test.Input)
	}
	return test.of(c.Formula, values), nil
}

func (t Test) of(subject string, values []string) string {
	return t.before + subject + t.between + strings.Join(values, ", ") + t.after
}

func (c Condition) literals(input Input) (written []string, err error) {
	for _, value := range c.Values {
		switch {
		case value == "" && (input != ValueList || c.Type != table.Text):
		case c.Type == table.Text || input == Period:
			value = formula.QuoteText(value)
		default:
			literal, err := formula.Given(c.Type, value)
			if err != nil {
				return nil, err
			}
			value = literal.Written()
		}
		written = append(written, value)
	}
	return written, nil
}

// blankTail is what adds the blank value to a list.
func (t Test) blankTail(subject string) string {
	if t == noneOf {
		return " and " + blanks[1].of(subject, nil)
	}
	return " or " + blanks[0].of(subject, nil)
}

func (c Condition) listed(test Test, values []string) (string, error) {
	tail := ""
	if c.Blank {
		tail = test.blankTail(c.Formula)
	}
	switch {
	case len(values) == 0 && !c.Blank:
		return "", fault.InField(string(ValueList), "tick at least one value")
	case len(values) == 0:
		return map[Test]Test{oneOf: blanks[0], noneOf: blanks[1]}[test].of(c.Formula, nil), nil
	case len(values) == 1:
		test = map[Test]Test{oneOf: equal, noneOf: unequal}[test]
	}
	return test.of(c.Formula, values) + tail, nil
}

func (c Condition) ranged(ends []string) (string, error) {
	switch {
	case len(ends) != 2 || ends[0]+ends[1] == "":
		return "", fault.InField(string(TwoEnds), "give the lowest value, the highest, or both")
	case ends[1] == "":
		return c.Formula + " >= " + ends[0], nil
	case ends[0] == "":
		return c.Formula + " <= " + ends[1], nil
	case c.isBackwards():
		return "", fault.InField(string(TwoEnds), "the range ends before it starts, so nothing would pass")
	}
	return c.Formula + " between " + ends[0] + " and " + ends[1], nil
}

func (c Condition) isBackwards() bool {
	low, _ := formula.Given(c.Type, c.Values[0]) // both have been read
	high, _ := formula.Given(c.Type, c.Values[1])
	if c.Type.IsNumber() {
		return low.Value.Float() > high.Value.Float()
	}
	return low.Value.String() > high.Value.String() && !strings.HasPrefix(low.Value.String(), high.Value.String())
}

// SetCondition is SetFilter for a condition.
func (d *Draft) SetCondition(old Pill, shelf Shelf, c Condition) error {
	text, err := c.Written()
	if err != nil {
		return err
	}
	if err = d.SetFilter(old, shelf, text); err != nil {
		return fault.InField(string(c.Input()), "%w", err)
	}
	return nil
}

// SetFilter puts a formula on a shelf of filters, in place of a pill if that has a formula.
func (d *Draft) SetFilter(old Pill, shelf Shelf, text string) error {
	if d.Block().Type == report.Text {
		return errText
	}
	e, err := d.scope.Check(text)
	if err == nil {
		err = shelf.refusal(e)
	}
	if err != nil {
		return fault.InField("formula", "%w", err)
	}
	d.put(old, shelf, query.Item{Formula: text, Label: old.Label})
	return nil
}
