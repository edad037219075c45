package studio

import (
	"regexp"
	"slices"
	"strings"

	"almanac/services/formula"
	"almanac/services/query"
	"almanac/services/report"
)

var (
	// A subject follows one of the openings, and one of the endings follows it.
	opening = regexp.MustCompile(`^((not )?contains|starts_with|ends_with|during)\(`)
	ending  = regexp.MustCompile(`(?i)\s*(!=|>=|<=|[=<>,])|\s+(not in|in|between|is)\b`)
	literal = regexp.MustCompile(`'(?:[^']|'')*'|-?\d[\d.]*(?:e[-+]?\d+)?|\b(?:true|false)\b`)
)

// readFilter finds the condition that would be written as the filter is. A filter that says any more than that, as
// one with today() or a prompt does, has none, and so is edited as a formula and loses nothing.
func (d *Draft) readFilter(p *Pill) {
	const mostTries = 8
	text := strings.TrimSpace(p.Formula)
	start := len(opening.FindString(text))
	for _, end := range ending.FindAllStringIndex(text[start:], mostTries) {
		written, rest := text[start:start+end[0]], text[start+end[0]:]
		subject, err := d.Subject(written)
		if err != nil {
			continue
		}
		if c, ok := conditionIn(text, written, rest, subject); ok {
			p.Condition, p.Subject = &c, subject.Formula
			if p.Label == "" {
				p.Title, p.Reading = subject.Title, c.reading()
			}
			return
		}
	}
}

func conditionIn(text, written, rest string, subject Subject) (Condition, bool) {
	for _, test := range subject.Tests {
		c := Condition{Subject: subject, Test: test.Name}
		operands := rest
		if test.Input == ValueList {
			operands, c.Blank = strings.CutSuffix(rest, test.blankTail(written))
		}
		for _, value := range literal.FindAllString(operands, -1) {
			if quoted, ok := pattern("'$'").subjectIn(value); ok {
				value = strings.ReplaceAll(quoted, "''", "'")
			}
			c.Values = append(c.Values, value)
		}
		if test.Input == TwoEnds && len(c.Values) == 1 {
			if c.Values = append(c.Values, ""); strings.Contains(rest, "<=") {
				c.Values[0], c.Values[1] = "", c.Values[0]
			}
		}
		asTyped := c
		asTyped.Formula = written
		if again, err := asTyped.Written(); err == nil && squeezed(again) == squeezed(text) {
			return c, true
		}
	}
	return Condition{}, false
}

func squeezed(text string) string { return strings.ToLower(strings.Join(strings.Fields(text), "")) }

// EmptyText is how text with no characters is shown, to tell it from the blank value.
const EmptyText = "(empty text)"

// reading says what passes the condition, in a few words.
func (c Condition) reading() string {
	const valuesSpeltOut = 2
	test, _ := c.test() // it has been written with it
	setting := report.Setting{Column: c.Column, Values: slices.Clone(c.Values)}
	if at := slices.Index(c.Values, ""); at >= 0 {
		setting.Values[at] = EmptyText
	}
	if c.Blank {
		setting.Values = append(setting.Values, "")
	} else if test.Input == TwoEnds {
		setting.Values = []string{strings.Join(c.Values, query.RangeMark)}
	}
	switch {
	case test.Input == Period:
		return formula.Readable(c.Values[0])
	case test.Input == Nothing:
		return test.Name
	case test == noneOf || test == unequal:
		return "not " + setting.Summary(valuesSpeltOut)
	case test.Input == OneValue && test != equal:
		return strings.TrimPrefix(test.Name, "is ") + " " + setting.Summary(1)
	}
	return setting.Summary(valuesSpeltOut)
}
