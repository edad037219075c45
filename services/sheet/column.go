package sheet

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"almanac/services/fault"
	"almanac/services/table"
)

// column is a column with its way of reading settled.
type column struct {
	table.Column
	*evidence
	index   int // in the file's rows
	decimal mark
	order   string
	births  bool
}

// settleColumns gives each column its type. It goes on past an error, so that a preview can show every column.
func (r *reader) settleColumns(s *survey) ([]column, error) {
	var columns []column
	for i, name := range s.names {
		if e := &s.columns[i]; e.values > 0 || (s.named(i) && !s.isNullObject(i)) {
			columns = append(columns, column{Column: table.Column{Name: name, Type: table.Text}, evidence: e, index: i})
		}
	}
	usual := r.usualMark(columns)
	r.Decimal = marks[usual.mark : usual.mark+1]
	var first error
	for i := range columns {
		first = cmp.Or(first, r.settle(&columns[i], usual))
		r.Columns = append(r.Columns, columns[i].Column)
		if columns[i].values == 0 {
			r.Empty = append(r.Empty, columns[i].Name)
		}
	}
	return columns, cmp.Or(r.options.CheckTypes(r.Columns), first, r.checkOneOrder(columns))
}

// checkOneOrder refuses to read some dates as date_order says when others in the file prove it wrong.
func (r *reader) checkOneOrder(columns []column) error {
	trusting := slices.IndexFunc(columns, func(c column) bool {
		return c.Type.HasDate() && c.eitherOrder.line > 0 && c.moments[0].fits() && c.moments[1].fits()
	})
	for _, c := range columns {
		if trusting >= 0 && c.Type.HasDate() && c.moments[0].fits() != c.moments[1].fits() && c.order != columns[trusting].order {
			proof := c.moments[map[string]int{DayFirst: 1, MonthFirst: 0}[c.order]].firstMiss
			return fault.InField("date_order", "in column %q, %s on %s %d is not in the date order chosen for column %q; set date_order to %s",
				c.Name, proof.text, r.Place(), proof.line, columns[trusting].Name, c.order)
		}
	}
	return nil
}

func (r *reader) settle(c *column, usual convention) error {
	c.decimal, c.order = usual.mark, DayFirst
	if other := 1 - usual.mark; c.numbers[other].misses < c.numbers[usual.mark].misses {
		if !usual.binding {
			c.decimal = other
		} else if c.chosen == "" && c.numbers[other].fits() {
			return r.misfit(c, c.numbers[usual.mark].firstMiss, fmt.Sprintf("is not a number with the file's decimal mark %q", r.Decimal))
		}
	}
	numbers, moments := &c.numbers[c.decimal], &c.moments[0]
	if dayMisses, monthMisses := moments.misses, c.moments[1].misses; monthMisses < dayMisses {
		moments, c.order = &c.moments[1], MonthFirst
	} else if monthMisses == dayMisses && c.dateOrder == MonthFirst {
		c.order = MonthFirst
	}
	switch guess := c.chosen == ""; {
	case guess && c.holdsSerialDates():
		r.settleSerialDates(c)
	case guess && numbers.fits() && c.holdsCodes(numbers): // it stays text
	case c.chosen.IsNumber() || (guess && numbers.fits() && !numbers.code):
		return r.settleNumbers(c, numbers, usual)
	case c.chosen.HasDate() || c.chosen == table.Time || (guess && moments.fits()):
		return r.settleMoments(c, moments)
	case c.chosen == table.Boolean || (guess && c.booleans.fits()):
		c.Type = table.Boolean
		return r.misfit(c, c.booleans.firstMiss, "is neither true nor false")
	case guess && numbers.nearlyFits() && !numbers.code:
		return r.misfit(c, numbers.firstMiss, "is not a number")
	case guess && (moments.nearlyFits() || (c.unordered && moments.hits >= moments.misses)):
		return r.misfit(c, moments.firstMiss, "is not a date or time like the others")
	}
	return nil
}

// misfit tells of a value, if there is one, that keeps a column from its type: with an error if that type was
// chosen, and else with a note, as the column is then text and nothing is lost.
func (r *reader) misfit(c *column, value example, why string) error {
	if value.line == 0 {
		return nil
	}
	c.Column = table.Column{Name: c.Name, Type: table.Text}
	cause := fmt.Sprintf("%q on %s %d %s", value.text, r.Place(), value.line, why)
	if c.chosen != "" {
		return fault.InField("types", "column %q cannot be of type %s: %s; correct the value or choose another type", c.Name, c.chosen, cause)
	}
	r.note("column %q is text, because %s", c.Name, cause)
	return nil
}

func (r *reader) settleNumbers(c *column, n *numbers, usual convention) error {
	if n.misses > 0 {
		return r.misfit(c, n.firstMiss, "is not a number")
	}
	if c.chosen == "" && n.typedUnit && n.otherUnit.line > 0 {
		return r.misfit(c, n.otherUnit, "has another unit than the values before it")
	}
	if c.chosen == "" && n.typedUnit && n.unit == percent && n.bare.line > 0 {
		return r.misfit(c, n.bare, "has no percent sign, while others have")
	}
	if c.chosen == table.Integer && n.fractional.line > 0 {
		return r.misfit(c, n.fractional, "is not a whole number")
	}
	if c.Type = cmp.Or(c.chosen, n.naturalType()); c.Type == table.Text {
		return nil
	}
	if c.Type == table.Decimal {
		c.Scale = n.scale
	}
	if c.Type != table.Float {
		c.Digits = max(n.whole, 1) + c.Scale
	}
	if n.otherUnit.line == 0 && (n.unit != percent || n.bare.line == 0) {
		c.Format = n.unit.format()
	}
	r.noteDoubts(c, n)
	if c.Digits > table.MaxDigits {
		return fault.InField("types", "column %q needs more than %d digits; make it float or text", c.Name, table.MaxDigits)
	}
	return r.checkMark(c, usual)
}

// noteDoubts tells of what a column of numbers does not show.
func (r *reader) noteDoubts(c *column, n *numbers) {
	if c.chosen == "" && c.maybeSerialDates(n) {
		r.note("column %q holds numbers that may be a spreadsheet's dates; if so, set its type to date", c.Name)
	}
	if value := c.infinite; value.line > 0 {
		r.note("column %q has infinity, first on %s %d, which is left empty", c.Name, r.Place(), value.line)
	}
	if value := n.otherUnit; value.line > 0 && c.chosen == "" {
		r.note("column %q mixes currencies or units, first on %s %d; its sums will mix them too", c.Name, r.Place(), value.line)
	}
}

// naturalType is exact wherever it can be. Only values that came from floats, and go back unchanged, become floats.
func (s *numbers) naturalType() table.Type {
	const longestTypedScale = 9
	tooLong := max(s.whole, 1)+s.scale > table.MaxDigits
	switch {
	case tooLong && (s.scientific || (s.scale > 0 && !s.pastFloat)):
		return table.Float
	case tooLong:
		return table.Text
	case s.scale <= 1 && s.fractional.line == 0: // programs write whole numbers as 12.0
		return table.Integer
	case s.scale > longestTypedScale && s.fullPrecision && !s.pastFloat:
		return table.Float
	}
	return table.Decimal
}

func (r *reader) settleMoments(c *column, moments *tally) error {
	switch c.Type = c.chosen; {
	case moments.misses > 0:
		return r.misfit(c, moments.firstMiss, "is not a date or time like the others")
	case c.chosen != "":
	case c.instant.line > 0:
		c.Type = table.Instant
	case c.timestamp.line > 0:
		c.Type = table.Timestamp
	case c.date.line > 0:
		c.Type = table.Date
	default:
		c.Type = table.Time
	}
	switch dated := cmp.Or(c.instant, c.timestamp, c.date); {
	case c.Type == table.Time:
		return r.misfit(c, dated, "has a date")
	case c.clock.line > 0:
		return r.misfit(c, c.clock, "has no date")
	case c.chosen == "" && c.Type == table.Instant && cmp.Or(c.timestamp, c.date).line > 0:
		return r.misfit(c, cmp.Or(c.timestamp, c.date), "has no time zone, while others have")
	}
	if value := c.eitherOrder; value.line > 0 && c.dateOrder != c.order && c.moments[0].fits() && c.moments[1].fits() {
		return fault.InField("date_order", "in column %q, %s on %s %d could have the day or the month first; set date_order to dmy or mdy",
			c.Name, value.text, r.Place(), value.line)
	}
	if value := c.years.first; c.dateOrder == "" && c.years.mayComeFirst() {
		return fault.InField("date_order", "in column %q, %s on %s %d could have the year first or last; set date_order to ymd, dmy or mdy",
			c.Name, value.text, r.Place(), value.line)
	}
	c.births = birthName.MatchString(c.Name)
	if c.unordered {
		r.DateOrder = cmp.Or(r.DateOrder, c.order)
	}
	return nil
}

// convert returns a cell's value. The evidence has shown that one which does not parse stands for null.
func (c *column) convert(from cell) string {
	if c.Type == table.Text || from.text == "" {
		return from.text
	}
	switch c.Type {
	case table.Integer, table.Decimal, table.Float:
		return c.convertNumber(from)
	case table.Boolean:
		if value, ok := parseBoolean(from.text, true); ok {
			return strconv.FormatBool(value)
		}
		return ""
	}
	return c.convertMoment(from)
}

func (c *column) convertNumber(from cell) string {
	n, ok := from.number(c.decimal)
	switch {
	case !ok:
		return ""
	case c.Type == table.Integer && n.fraction != "":
		n.fraction = ""
	case n.plain && !n.code:
		return from.text
	}
	return n.String()
}

func (c *column) convertMoment(from cell) string {
	m, ok := c.readMoment(from)
	if !ok {
		return ""
	}
	m.birth = c.births
	switch c.Type {
	case table.Instant:
		return m.time(c.order).Format(table.InstantLayout)
	case table.Time:
		return m.time(c.order).Format(table.TimeLayout)
	case table.Date:
		if len(from.text) == len(table.DateLayout) && from.text[4] == '-' && from.text[7] == '-' && !m.shortYear {
			return from.text
		}
		m.offset = 0
		return m.time(c.order).Format(table.DateLayout)
	}
	m.offset = 0
	return m.time(c.order).Format(table.TimestampLayout)
}
