package sheet

import (
	"regexp"

	"almanac/services/table"
)

// A column's name settles what its values alone leave open.
var (
	dateName    = regexp.MustCompile(`(?i)(^|[^a-z])(date|datum|fecha|dob|day|time|timestamp|due|created|ordered|shipped)($|[^a-z])|[a-z](?-i:Date)$`)
	surelyDates = regexp.MustCompile(`(?i)((^|[^a-z])(date|timestamp)|[a-z](?-i:Date)|datum)$|^(date[ _]of[ _]|fecha)`)
	// amountAtDate is a name such as "Sales to date" or "Value at purchase date".
	amountAtDate = regexp.MustCompile(`(?i)[^a-z](to|at|by|on|per|since|until|before|after|for|from|as of)[^a-z].*date$|^to[ _-]date$|[a-z](?-i:(To|At|By)([A-Z]\w*)?Date)$`)
	birthName    = regexp.MustCompile(`(?i)birth|geburt|naissance|nacimiento|(^|[^a-z])(dob|born)($|[^a-z])`)
	codeName     = regexp.MustCompile(`(?i)(^|[^a-z])(id|code|sku|version|clause|wbs)$|^section$`)
	phoneName    = regexp.MustCompile(`(?i)(^|[^a-z])(phone|telephone|tel|fax)$`)
)

// The days of a spreadsheet from 1971 to 2064. Counts that all stay lower may as well be days since 1960 or 1970.
const firstSureSerial, lastSureSerial = 26000, 60000

// holdsSerialDates is true of dates that lost their format in a spreadsheet, such as 46027 under "Order date".
func (c *column) holdsSerialDates() bool {
	n := &c.numbers[point]
	return n.fits() && !n.code && n.unit == noUnit && n.least >= firstSerial && n.most >= firstSureSerial && n.most < lastSureSerial &&
		surelyDates.MatchString(c.Name) && !amountAtDate.MatchString(c.Name)
}

func (c *column) maybeSerialDates(n *numbers) bool {
	return n.least >= firstSerial && n.most < lastSureSerial && n.unit == noUnit && dateName.MatchString(c.Name) && !amountAtDate.MatchString(c.Name)
}

func (r *reader) settleSerialDates(c *column) {
	if c.Type = table.Date; c.numbers[point].fractional.line > 0 {
		c.Type = table.Timestamp
	}
	c.chosen = c.Type // so that its numbers are read as days
	r.note("column %q is read as a spreadsheet's count of days; if it holds other numbers, set its type", c.Name)
}

// holdsCodes is true of codes that would change as numbers: version 1.10 is not 1.1, and 1.23457E+17 is no id.
func (c *column) holdsCodes(n *numbers) bool {
	if phoneName.MatchString(c.Name) { // or what it costs
		return (n.scale > 2 || n.dressed) && n.unit == noUnit
	}
	return (n.fractional.line > 0 || n.dressed) && n.unit == noUnit && codeName.MatchString(c.Name)
}
