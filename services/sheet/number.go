package sheet

import (
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// mark is a decimal mark.
type mark int

const (
	point mark = iota
	comma
)

const marks = ".,"

// number is a number with all of its digits.
type number struct {
	whole, fraction string // whole has no leading zeros
	negative        bool
	unit            unit
	code            bool // written as codes are: 00420, +4930123456
	scientific      bool
	plain           bool // already written as String would
}

func (c cell) number(decimal mark) (number, bool) {
	if c.origin != stored {
		return parseNumber(c.text, decimal)
	}
	n, ok := parseNumber(strings.ToLower(c.text), point)
	n.unit = c.unit
	return n, ok
}

func (n number) String() string {
	text := n.whole
	if text == "" {
		text = "0"
	}
	if n.fraction != "" {
		text += "." + n.fraction
	}
	if n.negative {
		return "-" + text
	}
	return text
}

// float is near enough to tell a total row.
func (n number) float() (value float64) {
	for i := range len(n.whole) {
		value = value*10 + float64(n.whole[i]-'0')
	}
	for i := range min(len(n.fraction), 15) {
		value += float64(n.fraction[i]-'0') * math.Pow10(-1-i)
	}
	if n.negative {
		return -value
	}
	return value
}

// shift multiplies by a power of ten.
func (n *number) shift(places int) {
	digits, at := n.whole+n.fraction, len(n.whole)+places
	digits = strings.Repeat("0", max(-at, 0)) + digits + strings.Repeat("0", max(at-len(digits), 0))
	at = max(at, 0)
	n.whole, n.fraction = strings.TrimLeft(digits[:at], "0"), digits[at:]
}

func isDigit(b byte) bool { return b-'0' <= 9 }

// cutDigits returns the digits that text starts with, and the rest.
func cutDigits(text string) (digits, rest string) {
	end := 0
	for end < len(text) && isDigit(text[end]) {
		end++
	}
	return text[:end], text[end:]
}

func allDigits(text string) bool {
	digits, rest := cutDigits(text)
	return digits != "" && rest == ""
}

func parseNumber(text string, decimal mark) (number, bool) {
	unsigned := strings.TrimPrefix(text, "-")
	whole, rest := cutDigits(unsigned)
	if whole == "" || (rest != "" && (rest[0] != marks[decimal] || !allDigits(rest[1:]))) {
		return parseDressedNumber(text, decimal)
	}
	n := number{whole: whole, negative: len(unsigned) < len(text), plain: decimal == point || rest == ""}
	if rest != "" {
		n.fraction = rest[1:]
	}
	if whole[0] == '0' {
		n.whole, n.code = strings.TrimLeft(whole, "0"), len(whole) > 1
	}
	return n, true
}

var numberSpellings = strings.NewReplacer("−", "-", "–", "-", "\u00a0", " ", "\u202f", " ", "\u2009", " ", "’", "'")

// parseDressedNumber reads a number with signs, a unit, thousands marks or an exponent.
func parseDressedNumber(text string, decimal mark) (n number, ok bool) {
	const longest = 100
	if len(text) > longest {
		return n, false
	}
	if utf8.RuneCountInString(text) < len(text) {
		text = numberSpellings.Replace(width.Fold.String(text))
	}
	isFigure := func(r rune) bool { return r >= '0' && r <= '9' }
	start, end := strings.IndexFunc(text, isFigure), strings.LastIndexFunc(text, isFigure)+1
	if start < 0 { // accountants write zero as $ -
		n.unit = currencyOf[strings.Trim(text, " -")]
		return n, n.unit != noUnit && strings.Count(text, "-") == 1
	}
	if start > 0 && text[start-1] == marks[decimal] && (start == 1 || !unicode.IsLetter(rune(text[start-2]))) {
		start--
	}
	before, figures, after := text[:start], text[start:end], text[end:]
	if rest, found := strings.CutPrefix(after, marks[decimal:decimal+1]+"-"); found && !strings.Contains(figures, marks[decimal:decimal+1]) {
		after = strings.TrimPrefix(rest, "-") // 12,- is a whole amount, not a negative one
	}
	if !n.readAffixes(before, after) || !n.readFigures(figures, decimal) {
		return n, false
	}
	const shortestPhone = 8
	if !strings.ContainsAny(figures, marks) {
		// CAD100 is a part number sooner than an amount.
		n.code = n.code || (before == "+" && n.fraction == "" && len(n.whole) >= shortestPhone) || (len(before) == 3 && isCapitals(before))
	}
	if n.unit == percent {
		n.shift(-2)
	}
	return n, true
}

func isCapitals(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r < 'A' || r > 'Z' })
}

// readAffixes reads what stands around the figures: one sign or a pair of brackets, and one unit.
func (n *number) readAffixes(before, after string) bool {
	if before == "" && after == "" {
		return true
	}
	const signs = "-+() "
	around := before + after
	leading, trailing := strings.Trim(before, signs), strings.Trim(after, signs)
	minuses, opens := strings.Count(around, "-"), strings.Count(before, "(")
	pluses := strings.Count(before, "+")
	if minuses+opens+pluses > 1 || opens != strings.Count(after, ")") || strings.Contains(before, ")") || strings.ContainsAny(after, "(+") {
		return false
	}
	n.negative = minuses+opens == 1
	switch {
	case leading != "" && trailing != "": // $12 CAD
		n.unit = currencyOf[trailing]
		return n.unit != noUnit && isCapitals(trailing) && (leading == "$" || currencyOf[leading] == n.unit)
	case leading+trailing == "%":
		n.unit = percent
	case leading+trailing != "":
		n.unit = currencyOf[leading+trailing]
		// CAD-100 is a part number.
		return n.unit != noUnit && (len(leading) != 3 || before != leading+"-" || leading[0] >= utf8.RuneSelf)
	}
	return true
}

func (n *number) readFigures(figures string, decimal mark) bool {
	exponent := 0
	if at := strings.IndexAny(figures, "eE"); at > 0 {
		const largest = 308
		var err error
		exponent, err = strconv.Atoi(figures[at+1:])
		// No program writes a number as 12E3, but many a part is named so.
		isName := allDigits(figures[:at]) && allDigits(figures[at+1:]) && (figures[at] == 'E' || at > 1)
		if err != nil || isName || exponent < -largest || exponent+at > largest {
			return false
		}
		figures, n.scientific = figures[:at], true
	}
	whole, fraction, hasMark := strings.Cut(figures, marks[decimal:decimal+1])
	if hasMark && !allDigits(fraction) {
		return false
	}
	if whole != "" && !allDigits(whole) {
		if whole = ungroup(whole); whole == "" {
			return false
		}
	}
	n.whole, n.fraction, n.code = strings.TrimLeft(whole, "0"), fraction, len(whole) > 1 && whole[0] == '0'
	if n.scientific {
		n.fraction = strings.TrimRight(fraction, "0")
		n.shift(exponent)
	}
	return true
}

// ungroup returns the digits of 1,234,567, 1 234 567 or the Indian 12,34,567, and "" for anything else.
func ungroup(grouped string) string {
	first, rest := cutDigits(grouped)
	if first == "" || len(first) > 3 || first[0] == '0' || !strings.ContainsAny(rest[:1], ",. '") {
		return ""
	}
	groups := strings.Split(rest[1:], rest[:1])
	size := len(groups[0])
	if indian := size == 2 && rest[0] == ',' && len(first) < 3; size != 3 && !indian {
		return ""
	}
	for i, group := range groups {
		if i == len(groups)-1 {
			size = 3
		}
		if len(group) != size || !allDigits(group) {
			return ""
		}
	}
	return first + strings.Join(groups, "")
}
