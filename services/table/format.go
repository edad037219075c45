package table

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
}

// Formatter appends a value as people read it. It appends nothing for null.
type Formatter func(dst []byte, v Value) []byte

// Text returns the value as people read it.
func (f Formatter) Text(v Value) string { return string(f(nil, v)) }

// Formatter returns the formatter of the column's values.
func (c Column) Formatter() Formatter {
	return func(dst []byte, v Value) []byte { return append(dst, v.text...) }
}
