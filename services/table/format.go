package table

import (
	"slices"

	"golang.org/x/text/currency"

	"almanac/services/fault"
)

// Format says how a column's values are shown to people. The zero Format is the default for the column's type.
type Format struct {
	// Currency is an ISO 4217 code, such as USD.
	Currency string `json:"currency,omitempty"`
	// Percent shows 0.421 as 42.1%.
	Percent  bool `json:"percent,omitempty"`
	Decimals *int `json:"decimals,omitempty"`
	// Thousands turns the separator on or off. By default only integer dimensions, such as ids and years, lack it.
	Thousands *bool `json:"thousands,omitempty"`
	// Date is "iso", or how much of a date to show: "day", "month", "quarter" or "year".
	Date string `json:"date,omitempty"`
	// Part and Band say what a number stands for. A formula sets them; an author cannot.
	Part Part `json:"part,omitempty" hidden:"true"`
	Band Band `json:"band,omitzero" hidden:"true"`
}

// MaxDecimals is the most decimals that a Format can ask for, and the most that Excel shows.
const MaxDecimals = 30

// DateFormats lists the values of Format.Date.
var DateFormats = []string{"day", "month", "quarter", "year", "iso"}

// Check reports what is wrong with an author's using the format for values of type t.
func (f Format) Check(t Type) error {
	switch key := f.numberKey(); {
	case f.Names():
		return fault.New(fault.Invalid, "a format has no \"part\" or \"band\": write a formula, such as month(date) or bin(price, 10)")
	case key != "" && !t.IsNumber():
		return fault.New(fault.Invalid, "the format %q is for numbers, not for %s values", key, t)
	case f.Date != "" && !t.HasDate():
		return fault.New(fault.Invalid, "the format \"date\" is for dates, not for %s values", t)
	case f.Date != "" && !slices.Contains(DateFormats, f.Date):
		return fault.New(fault.Invalid, "%q is not a date format: use day, month, quarter, year or iso", f.Date)
	case f.Currency != "" && f.Percent:
		return fault.New(fault.Invalid, "a format cannot be both a currency and a percentage")
	case f.Decimals != nil && (*f.Decimals < 0 || *f.Decimals > MaxDecimals):
		return fault.New(fault.Invalid, "decimals must be from 0 to %d, not %d", MaxDecimals, *f.Decimals)
	case f.Currency != "" && !isCurrencyCode(f.Currency):
		return fault.New(fault.Invalid, "%q is not a currency: use an ISO 4217 code, such as USD or EUR", f.Currency)
	}
	return nil
}

// numberKey names a key that is set and applies only to numbers.
func (f Format) numberKey() string {
	switch {
	case f.Currency != "":
		return "currency"
	case f.Percent:
		return "percent"
	case f.Decimals != nil:
		return "decimals"
	case f.Thousands != nil:
		return "thousands"
	}
	return ""
}

// newCurrencies came after the tables of package currency were made. All have two decimals and no common symbol.
var newCurrencies = []string{"MRU", "SLE", "VED", "VES", "XCG", "ZWG"}

func isCurrencyCode(code string) bool {
	_, err := currency.ParseISO(code)
	return err == nil || slices.Contains(newCurrencies, code)
}

// Formatter appends a value as people read it. It appends nothing for null.
type Formatter func(dst []byte, v Value) []byte

// Text returns the value as people read it.
func (f Formatter) Text(v Value) string { return string(f(nil, v)) }

// Formatter returns the formatter of the column's values. It is safe for concurrent use, and allocates only for bands.
func (c Column) Formatter() Formatter {
	switch {
	case c.Format.Part != "":
		return c.Format.Part.appendName
	case c.Format.Band != Band{}:
		return c.bandFormatter()
	case c.Type.IsNumber():
		return c.NumberStyle().Append
	case c.Type.HasDate() && c.Format.Date != "iso":
		return func(dst []byte, v Value) []byte { return appendDate(dst, v.text, c.Format.Date) }
	case c.Type == Time:
		return func(dst []byte, v Value) []byte { return appendClock(dst, v.text) }
	case c.Type == Boolean:
		return appendBoolean
	}
	return func(dst []byte, v Value) []byte { return append(dst, v.text...) }
}

// Formatters returns the formatter of each column.
func Formatters(columns []Column) []Formatter {
	all := make([]Formatter, len(columns))
	for i, column := range columns {
		all[i] = column.Formatter()
	}
	return all
}

func appendBoolean(dst []byte, v Value) []byte {
	switch v.text {
	case "true":
		return append(dst, "Yes"...)
	case "false":
		return append(dst, "No"...)
	}
	return dst
}
