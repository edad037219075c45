package formula

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"almanac/services/table"
)

var exactPattern = regexp.MustCompile(`^(-?)0*(\d*)(?:\.(\d*))?$`)

// The layouts that a literal may take, the canonical one first.
var layouts = map[table.Type][]string{
	table.Date:      {table.DateLayout},
	table.Time:      {table.TimeLayout, "15:04"},
	table.Timestamp: {table.TimestampLayout, time.DateTime, "2006-01-02T15:04", "2006-01-02 15:04", table.DateLayout},
	table.Instant:   {table.InstantLayout, time.RFC3339, table.TimestampLayout, time.DateTime, "2006-01-02T15:04", table.DateLayout},
}

var examples = map[table.Type]string{
	table.Date: "2026-01-31", table.Time: "18:30", table.Timestamp: "2026-01-31 18:30", table.Instant: "2026-01-31T18:30:00Z",
}

func null(t table.Type) *Expr {
	return &Expr{Op: LiteralOp, Column: table.Column{Type: t, Digits: 1}}
}

// Literal reads text as a value of a type. An exact number is an Integer or a Decimal as its own digits say.
func Literal(t table.Type, text string) (*Expr, error) {
	e := &Expr{Op: LiteralOp, Column: table.Column{Type: t}}
	var err error
	switch t {
	case table.Integer, table.Decimal:
		text, err = e.readExact(text)
	case table.Float:
		text, err = readFloat(text)
	case table.Boolean:
		if text = strings.ToLower(text); text != "true" && text != "false" {
			err = fmt.Errorf("%q is not true or false", text)
		}
	case table.Date, table.Time, table.Timestamp, table.Instant:
		text, err = readTime(t, text)
	default:
		if e.Type = table.Text; !utf8.ValidString(text) {
			err = fmt.Errorf("%q is not valid text", text)
		}
	}
	e.Value = table.ValueOf(text)
	return e, err
}

// Given reads a value that a person gave, to be compared with values of a type. Nothing is null, and a date
// stays a date beside a timestamp, so that it means the whole day. A time without a zone is on the wall clock.
func Given(t table.Type, text string) (*Expr, error) {
	if text == "" {
		return null(t), nil
	}
	if t != table.Text {
		text = strings.TrimSpace(text)
	}
	if t.HasDate() && len(text) <= len(table.DateLayout) {
		t = table.Date
	} else if t == table.Instant && !strings.ContainsAny(text[len(table.DateLayout):], "Z+-") {
		t = table.Timestamp
	}
	return Literal(t, text)
}

// Written returns a literal as it is written in a formula.
func (e *Expr) Written() string {
	switch value := e.Value.String(); {
	case e.Type == table.Text:
		return QuoteText(value)
	case layouts[e.Type] != nil:
		return string(e.Type) + " " + QuoteText(value)
	default:
		return value
	}
}

func (e *Expr) readExact(text string) (string, error) {
	parts := exactPattern.FindStringSubmatch(text)
	if parts == nil || !strings.ContainsAny(text, "0123456789") {
		return "", fmt.Errorf("%q is not a number; write one as 1234.5", text)
	}
	sign, whole, fraction := parts[1], parts[2], parts[3]
	e.Type, e.Digits, e.Scale = table.Integer, max(1, len(whole)+len(fraction)), len(fraction)
	if e.Digits > table.MaxDigits {
		return "", fmt.Errorf("a number may have at most %d digits", table.MaxDigits)
	}
	if whole == "" {
		whole = "0"
	}
	if fraction == "" {
		return sign + whole, nil
	}
	e.Type = table.Decimal
	return sign + whole + "." + fraction, nil
}

func readFloat(text string) (string, error) {
	f, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(f) || math.IsInf(f, 0) {
		return "", fmt.Errorf("%q is not a number; write one as 1234.5", text)
	}
	return strconv.FormatFloat(f, 'g', -1, 64), nil
}

func readTime(t table.Type, text string) (string, error) {
	for _, layout := range layouts[t] {
		if moment, err := time.Parse(layout, text); err == nil {
			return moment.UTC().Format(layouts[t][0]), nil
		}
	}
	return "", fmt.Errorf("%q is not %s; write one as %s", text, noun(t), examples[t])
}
