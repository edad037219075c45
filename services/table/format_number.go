package table

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/currency"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

const (
	// longestScale is the most decimals that a Decimal shows in full. Longer ones were floats before they were loaded.
	longestScale = 8
	// An inexact dimension is data, such as a latitude, and so shows more decimals than a computed measure does.
	measurePlaces, dimensionPlaces = 2, 6
	// smallDigits is how many significant digits a small number keeps.
	smallDigits = 2
	// Outside these powers of ten, a float's zeros would be too many to count.
	smallestPlain, largestPlain = -9, 21
)

// Scientific is what NumberStyle.Places returns for a number that is shown with an exponent, such as 1.5e-12.
const Scientific = -1

// NumberStyle is a number column's Format with the defaults filled in.
type NumberStyle struct {
	// Symbol comes before the digits: "$", or "CHF ".
	Symbol    string
	Percent   bool
	Thousands bool

	least, most int  // decimals; zeros past least are dropped
	fixed       bool // the decimals were asked for, so a small number gets no more
	float       bool
}

// NumberStyle returns the style of a number column.
func (c Column) NumberStyle() *NumberStyle {
	f := c.Format
	s := &NumberStyle{Percent: f.Percent, float: c.Type == Float}
	s.Thousands = c.Type != Integer || c.Measure || f.Currency != "" || f.Percent
	if f.Thousands != nil {
		s.Thousands = *f.Thousands
	}
	short := c.Type != Float && c.Scale <= longestScale
	switch {
	case f.Currency != "":
		s.Symbol, s.least = currencyStyle(f.Currency)
	case f.Percent && short:
		s.least = max(c.Scale-2, 0)
	case f.Percent:
		s.least = 1
	case short:
		s.least, s.most = c.Scale, longestScale
	case c.Measure:
		s.least = measurePlaces
	default:
		s.least, s.most = measurePlaces, dimensionPlaces
	}
	s.most = max(s.most, s.least)
	if f.Decimals != nil {
		s.least, s.most, s.fixed = *f.Decimals, *f.Decimals, true
	}
	return s
}

func currencyStyle(code string) (symbol string, decimals int) {
	symbol, decimals = code, 2
	if unit, err := currency.ParseISO(code); err == nil {
		symbol = message.NewPrinter(language.English).Sprint(currency.Symbol(unit))
		decimals, _ = currency.Standard.Rounding(unit)
	}
	if last, _ := utf8.DecodeLastRuneInString(symbol); unicode.IsLetter(last) {
		symbol += " "
	}
	return symbol, decimals
}

// Places returns how many decimals v is shown with, or Scientific.
func (s *NumberStyle) Places(v Value) int {
	if s.fixed {
		return s.least
	}
	var room [MaxDigits + 2]byte
	_, places := s.round(parseNumber(room[:0], v.text))
	return places
}

// Append is the style's Formatter. It works on the digits as they are written, and rounds half away from zero.
func (s *NumberStyle) Append(dst []byte, v Value) []byte {
	if v.text == "" {
		return dst
	}
	var room [MaxDigits + 2]byte
	n, places := s.round(parseNumber(room[:0], v.text))
	if n.negative && len(n.digits) > 0 {
		dst = append(dst, '-')
	}
	dst = append(dst, s.Symbol...)
	if places == Scientific {
		exponent := n.point - 1
		n.point = 1
		dst = append(n.appendPlain(dst, len(n.digits)-1, false), 'e')
		dst = strconv.AppendInt(dst, int64(exponent), 10)
	} else {
		dst = n.appendPlain(dst, places, s.Thousands)
	}
	if s.Percent {
		dst = append(dst, '%')
	}
	return dst
}

// round returns n as it is shown, and with how many decimals.
func (s *NumberStyle) round(n number) (number, int) {
	if len(n.digits) == 0 {
		return n, s.least
	}
	if s.Percent {
		n.point += 2
	}
	if s.float && n.point+s.most < FloatDigits { // or 17.564999999999998, which is 17.565, would be rounded down
		n = n.rounded(FloatDigits)
	}
	plain := s.Symbol == "" && !s.Percent
	places := s.most
	switch {
	case s.fixed:
	case n.point > largestPlain && s.float, n.point <= smallestPlain && plain:
		return n.rounded(smallDigits + 1), Scientific
	case !plain && (s.float || n.point <= smallestPlain): // computed amounts and shares keep their column's places
	case plain, n.point <= -places && n.digit(n.point+places) < '5':
		places = max(places, smallDigits-n.point)
	}
	n = n.rounded(n.point + places)
	return n, max(s.least, len(n.digits)-n.point)
}

// number is 0.digits times ten to the power of point. Its digits neither start nor end with 0, so zero has none.
type number struct {
	negative bool
	digits   []byte
	point    int
}

// parseNumber reads canonical text, and keeps the digits in room.
func parseNumber(room []byte, text string) number {
	n := number{digits: room}
	text, n.negative = strings.CutPrefix(text, "-")
	fraction := false
	for i := range len(text) {
		c := text[i]
		switch {
		case c == '.':
			fraction = true
			continue
		case c == 'e' || c == 'E':
			exponent, _ := strconv.Atoi(text[i+1:])
			n.point += exponent
			return n.trimmed()
		case c == '0' && len(n.digits) == 0:
			n.point--
		default:
			n.digits = append(n.digits, c)
		}
		if !fraction {
			n.point++
		}
	}
	return n.trimmed()
}

func (n number) trimmed() number {
	for len(n.digits) > 0 && n.digits[len(n.digits)-1] == '0' {
		n.digits = n.digits[:len(n.digits)-1]
	}
	if len(n.digits) == 0 {
		n.point = 0
	}
	return n
}

func (n number) digit(i int) byte {
	if i < 0 || i >= len(n.digits) {
		return '0'
	}
	return n.digits[i]
}

// rounded keeps that many leading digits.
func (n number) rounded(keep int) number {
	if n.digit(keep) < '5' {
		n.digits = n.digits[:max(0, min(keep, len(n.digits)))]
		return n.trimmed()
	}
	for keep > 0 && n.digits[keep-1] == '9' {
		keep--
	}
	if keep == 0 {
		n.digits[0], keep = '0', 1
		n.point++
	}
	n.digits = n.digits[:keep]
	n.digits[keep-1]++
	return n
}

func (n number) appendPlain(dst []byte, places int, thousands bool) []byte {
	if n.point <= 0 {
		dst = append(dst, '0')
	}
	for i := range n.point {
		if thousands && i > 0 && (n.point-i)%3 == 0 {
			dst = append(dst, ',')
		}
		dst = append(dst, n.digit(i))
	}
	if places > 0 {
		dst = append(dst, '.')
	}
	for i := range places {
		dst = append(dst, n.digit(n.point+i))
	}
	return dst
}
