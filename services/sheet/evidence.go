package sheet

import (
	"strconv"
	"strings"

	"almanac/services/table"
)

// example is a value to name in a message. The zero example is none.
type example struct {
	line int
	text string
}

func (e *example) keepFirst(line int, text string) {
	if e.line == 0 {
		*e = example{line, excerpt(text)}
	}
}

// tally is how a column's values fare under one way of reading them.
type tally struct {
	hits, misses int
	firstMiss    example
}

func (t *tally) miss(line int, text string) {
	t.misses++
	t.firstMiss.keepFirst(line, text)
}

func (t *tally) fits() bool { return t.misses == 0 && t.hits > 0 }

// nearlyFits is true when a few values spoil the column, and so deserve a mention.
func (t *tally) nearlyFits() bool {
	return t.misses > 0 && t.hits >= 2 && (t.misses == 1 || t.misses*2 <= t.hits)
}

// hopeless readings are no longer tried, which is what makes a column of text cheap.
func (t *tally) hopeless() bool { return t.misses > 200 && t.misses*2 > t.hits }

// numbers is a column read with one decimal mark.
type numbers struct {
	tally
	sum           float64
	least, most   float64
	dressed       bool // some value has an exponent or is spaced like a telephone number
	whole, scale  int
	fractional    example // the first that is not a whole number
	code          bool
	scientific    bool
	fullPrecision bool // some value has as many digits as a float holds
	pastFloat     bool // some value would not come back from a float the same
	unit          unit
	otherUnit     example // the first with another unit than the one before
	typedUnit     bool    // units were typed beside the numbers, not set as formats
	bare          example // the first of 1 or more that has no unit
}

func (s *numbers) add(n *number, line int, c cell) {
	value := n.float()
	if s.hits++; s.hits == 1 || value < s.least {
		s.least = value
	}
	if s.hits == 1 || value > s.most {
		s.most = value
	}
	s.sum += value
	s.dressed = s.dressed || n.scientific || (!n.plain && len(n.whole) > 6 && strings.Contains(c.text, " "))
	s.whole, s.scale = max(s.whole, len(n.whole)), max(s.scale, len(n.fraction))
	s.code, s.scientific = s.code || n.code, s.scientific || n.scientific
	if s.fractional.line == 0 && strings.Trim(n.fraction, "0") != "" {
		s.fractional.keepFirst(line, c.text)
	}
	if len(n.whole)+len(n.fraction) >= floatDigits && !s.pastFloat {
		s.weigh(n)
	}
	switch {
	case n.unit == noUnit && n.whole != "":
		s.bare.keepFirst(line, c.text)
	case n.unit == noUnit:
	case s.unit != noUnit && n.unit != s.unit:
		s.otherUnit.keepFirst(line, c.text)
	default:
		s.unit, s.typedUnit = n.unit, s.typedUnit || c.origin == typed
	}
}

// floatDigits is the most digits that always come back from a float.
const floatDigits = 15

func (s *numbers) weigh(n *number) {
	digits := strings.Trim(n.whole+n.fraction, "0")
	s.fullPrecision = s.fullPrecision || len(digits) >= floatDigits
	if len(digits) > floatDigits {
		value, _ := strconv.ParseFloat(n.whole+"."+n.fraction, 64)
		shortest, _, _ := strings.Cut(strconv.FormatFloat(value, 'e', -1, 64), "e")
		s.pastFloat = strings.Replace(shortest, ".", "", 1) != digits
	}
}

// evidence is all that is kept of a column's values.
type evidence struct {
	chosen    table.Type // the override, or ""
	dateOrder string     // the override, or ""
	values    int
	longest   int
	lastLine  int // of the latest value

	numbers     [2]numbers // by decimal mark
	eitherMark  example    // the first that is another number with each mark, such as 1.234
	eitherMarks int
	infinite    example

	moments     [2]tally // day first, month first
	eitherOrder example  // the first that is another day in each order
	unordered   bool
	dotted      bool
	years       shortYears
	// The first of each kind of moment.
	date, clock, timestamp, instant example

	booleans tally
}

func (e *evidence) add(line int, c cell) {
	e.values++
	e.lastLine = line
	e.longest = max(e.longest, len(c.text))
	if e.chosen == table.Text || e.isText() {
		return
	}
	// A value that is one thing is not tried as another, unless the column is known to be that.
	asNumber := (e.chosen == "" || e.chosen.IsNumber()) && e.addNumber(line, c)
	asMoment := !asNumber && e.addMoment(line, c)
	if asNumber || asMoment {
		e.booleans.miss(line, c.text)
	} else if _, ok := parseBoolean(c.text, e.chosen == table.Boolean); ok {
		e.booleans.hits++
	} else if e.chosen != table.Boolean || !isMissing(c.text) {
		e.booleans.miss(line, c.text)
	}
	if !asNumber && !asMoment && isMissing(c.text) {
		if isInfinite(c.text) {
			e.infinite.keepFirst(line, c.text)
		}
		return
	}
	for i := range 2 {
		if !asNumber {
			e.numbers[i].miss(line, c.text)
		}
		if !asMoment {
			e.moments[i].miss(line, c.text)
		}
	}
}

// addNumber reports whether c is a number with either mark. If not, it counts nothing.
func (e *evidence) addNumber(line int, c cell) bool {
	var read [2]number
	var ok [2]bool
	if !e.numbers[point].hopeless() {
		read[point], ok[point] = c.number(point)
	}
	if ok[point] && read[point].plain && read[point].fraction == "" {
		read[comma], ok[comma] = read[point], true
	} else if !e.numbers[comma].hopeless() {
		read[comma], ok[comma] = c.number(comma)
	}
	if !ok[point] && !ok[comma] {
		return false
	}
	for i := range read {
		if ok[i] {
			e.numbers[i].add(&read[i], line, c)
		} else {
			e.numbers[i].miss(line, c.text)
		}
	}
	if ok[point] && ok[comma] && len(read[point].fraction) != len(read[comma].fraction) {
		e.eitherMark.keepFirst(line, c.text)
		e.eitherMarks++
	}
	return true
}

// addMoment reports whether c is written as a date or a time. If not, it counts nothing.
func (e *evidence) addMoment(line int, c cell) bool {
	if e.moments[0].hopeless() && e.moments[1].hopeless() {
		return false
	}
	m, ok := e.readMoment(c)
	if !ok {
		return false
	}
	exists := 0
	for i, order := range [2]string{DayFirst, MonthFirst} {
		if _, _, _, ok := m.date(order); ok {
			e.moments[i].hits++
			exists++
		} else {
			e.moments[i].miss(line, c.text)
		}
	}
	e.unordered, e.dotted = e.unordered || m.unordered, e.dotted || m.dotted
	if m.unordered && exists == 2 && m.parts[0] != m.parts[1] {
		e.eitherOrder.keepFirst(line, c.text)
	}
	if m.unordered {
		e.years.add(m, line, c.text)
	}
	switch m.kind() {
	case table.Date:
		e.date.keepFirst(line, c.text)
	case table.Time:
		e.clock.keepFirst(line, c.text)
	case table.Timestamp:
		e.timestamp.keepFirst(line, c.text)
	default:
		e.instant.keepFirst(line, c.text)
	}
	return true
}

func (e *evidence) readMoment(c cell) (m moment, ok bool) {
	if m, ok = parseMoment(c.text); !ok && e.chosen.HasDate() {
		m, ok = numberAsMoment(c)
	}
	if m.shortYear && e.dateOrder == YearFirst {
		m.unordered = false
	}
	return m, ok && (!m.hasDate || m.parts != [3]int{}) // 0000-00-00 is a database's null
}

func (e *evidence) isText() bool {
	return e.numbers[point].hopeless() && e.numbers[comma].hopeless() &&
		e.moments[0].hopeless() && e.moments[1].hopeless() && e.booleans.hopeless()
}

// shortYears tells whether dates such as 26-01-15 may have the year first.
type shortYears struct {
	first       example
	ruledOut    bool
	least, most [2]int // of the first part and the last
}

func (y *shortYears) add(m moment, line int, text string) {
	const latest = 29 // 30/06/25 and 31/12/25 end a month
	ends := [2]int{m.parts[0], m.parts[2]}
	if y.first.line == 0 {
		y.first.keepFirst(line, text)
		y.least, y.most = ends, ends
	}
	for i, part := range ends {
		y.least[i], y.most[i] = min(y.least[i], part), max(y.most[i], part)
	}
	m.unordered = false
	_, _, _, exists := m.date("")
	y.ruledOut = y.ruledOut || !m.shortYear || !exists || m.parts[0] > latest
}

// mayComeFirst is true if the dates lie closer together with the year first.
func (y *shortYears) mayComeFirst() bool {
	return !y.ruledOut && y.most[0]-y.least[0]+1 < y.most[1]-y.least[1]
}
