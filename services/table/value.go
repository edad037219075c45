// Package table holds the typed results that every part of Almanac passes around, and how they are shown.
package table

import (
	"math"
	"strconv"
)

// Type is the type of a column or a formula.
type Type string

// The types, each with an example of its canonical text.
const (
	Text      Type = "text"
	Integer   Type = "integer"   // -1200
	Decimal   Type = "decimal"   // 190.10, with the column's scale
	Float     Type = "float"     // 0.5 or 1e+21, always finite
	Boolean   Type = "boolean"   // true
	Date      Type = "date"      // 2026-01-31
	Time      Type = "time"      // 18:00:00 or 18:00:00.25
	Timestamp Type = "timestamp" // 2026-01-31T18:00:00, on the wall clock
	Instant   Type = "instant"   // 2026-01-31T18:00:00Z, always in UTC
)

// Types lists every type.
var Types = []Type{Text, Integer, Decimal, Float, Boolean, Date, Time, Timestamp, Instant}

// The layouts of canonical text, for package time.
const (
	DateLayout      = "2006-01-02"
	TimeLayout      = "15:04:05.999999"
	TimestampLayout = DateLayout + "T" + TimeLayout
	InstantLayout   = TimestampLayout + "Z"
)

// IsNumber reports whether t is Integer, Decimal or Float.
func (t Type) IsNumber() bool { return t == Integer || t == Decimal || t == Float }

// HasDate reports whether t is Date, Timestamp or Instant.
func (t Type) HasDate() bool { return t == Date || t == Timestamp || t == Instant }

// Value is one cell: null, or the canonical text of a value of its column's type. As text, no digit is lost
// between the engine and an output, and most outputs only copy it. Values of one column compare with ==.
type Value struct {
	text string
	set  bool
}

// Null is the missing value, and the zero Value.
var Null Value

// ValueOf returns the value with that canonical text.
func ValueOf(text string) Value { return Value{text, true} }

// IsNull reports whether the value is missing.
func (v Value) IsNull() bool { return !v.set }

// String returns the canonical text, or "" for null.
func (v Value) String() string { return v.text }

// Float returns the nearest float to a number, and 0 for null.
func (v Value) Float() float64 {
	f, _ := strconv.ParseFloat(v.text, 64)
	return f
}

// AppendFloat appends the canonical text of a finite float.
func AppendFloat(dst []byte, f float64) []byte {
	switch size := math.Abs(f); {
	case size == 0:
		return append(dst, '0') // never -0
	case size < 1e-6 || size >= 1e21:
		return strconv.AppendFloat(dst, f, 'e', -1, 64)
	default:
		return strconv.AppendFloat(dst, f, 'f', -1, 64)
	}
}
