package table

import (
	"math/big"
	"strconv"
	"strings"
	"time"
)

// Part is the part of a date that a whole number stands for.
type Part string

// The parts that have names.
const (
	Weekday           Part = "weekday" // 1 is Monday
	WeekdayFromSunday Part = "weekday_from_sunday"
	Month             Part = "month"
	Quarter           Part = "quarter"
	FiscalQuarter     Part = "fiscal_quarter"
	FiscalYear        Part = "fiscal_year"
)

// FiscalYearMark comes before the number of a fiscal year.
const FiscalYearMark = "FY"

// Band is the range of numbers that starts at a value.
type Band struct {
	// Width is the canonical text of an exact number.
	Width string `json:"width"`
	// Whole is true if it holds only whole numbers, and so has a last one.
	Whole bool `json:"whole,omitempty"`
}

// Names reports whether the format shows a number as what it stands for: a part of a date, or a band.
func (f Format) Names() bool { return f.Part != "" || f.Band != Band{} }

// Unnamed returns the format of what is computed from such a number, which stands for nothing.
func (f Format) Unnamed() Format {
	f.Part, f.Band = "", Band{}
	return f
}

// ShowsNumbers reports whether people read the column's values as numbers.
func (c Column) ShowsNumbers() bool { return c.Type.IsNumber() && !c.Format.Names() }

// appendName leaves alone a number that has no name, such as a month 13 that was typed into a prompt.
func (p Part) appendName(dst []byte, v Value) []byte {
	switch n, err := strconv.Atoi(v.text); {
	case err != nil || n < 1:
	case p == FiscalYear:
		dst = append(dst, FiscalYearMark...)
	case (p == Quarter || p == FiscalQuarter) && n <= 4:
		dst = append(dst, 'Q')
	case p == Month && n <= 12:
		return append(dst, time.Month(n).String()...)
	case p == Weekday && n <= 7:
		return append(dst, time.Weekday(n%7).String()...)
	case p == WeekdayFromSunday && n <= 7:
		return append(dst, time.Weekday(n-1).String()...)
	}
	return append(dst, v.text...)
}

// bandFormatter shows both ends of a band in the column's style. A number that starts no band is left alone.
func (c Column) bandFormatter() Formatter {
	style, band := c.NumberStyle(), c.Format.Band
	width, ok := new(big.Rat).SetString(band.Width)
	if !ok || width.Sign() <= 0 {
		return style.Append
	}
	_, fraction, _ := strings.Cut(band.Width, ".")
	length, between := width, " to under "
	if band.Whole {
		length, between = new(big.Rat).Sub(width, big.NewRat(1, 1)), " to "
	}
	return func(dst []byte, v Value) []byte {
		start, ok := new(big.Rat).SetString(v.text)
		if ok && c.Type == Float { // whose band may start at 0.30000000000000004
			start.SetString(start.FloatString(len(fraction)))
		}
		if !ok || !new(big.Rat).Quo(start, width).IsInt() {
			return append(dst, v.text...)
		}
		if dst = style.Append(dst, v); length.Sign() == 0 {
			return dst
		}
		return style.Append(append(dst, between...), ValueOf(start.Add(start, length).FloatString(len(fraction))))
	}
}
