package query

import (
	"cmp"
	"fmt"

	"almanac/services/formula"
	"almanac/services/table"
)

// The units in this file are ones that package formula has checked, never a user's text.

var (
	dateColumn      = table.Column{Type: table.Date}
	timestampColumn = table.Column{Type: table.Timestamp}
	monthsIn        = map[string]int{"month": 1, "quarter": 3, "year": 12}
)

// calendar writes the functions of dates that depend on the model's settings or on a unit.
func (w writer) calendar(e *formula.Expr) string {
	date, unit := w.value(e.Args[0]), e.Args[len(e.Args)-1].Value.String()
	switch e.Op {
	case "period":
		return w.period(date, unit)
	case "fiscal_year":
		return w.form("year", w.fiscal(date))
	case "fiscal_quarter":
		return w.form("quarter", w.fiscal(date))
	case "date_add":
		return w.added(date, w.narrowed(e.Args[1]), unit, e.Column)
	case "date_diff":
		return w.cast(w.between(date, w.value(e.Args[1]), unit, e.Args[0].Type), e.Column)
	}
	if w.FromSunday() {
		return "(" + w.form("weekday", date) + " % 7 + 1)"
	}
	return w.form("weekday", date)
}

func (c *compiler) period(date, unit string) string {
	if unit == "week" && c.FromSunday() {
		return c.added(c.form("start of week", unit, c.added(date, "1", "day", dateColumn)), "-1", "day", dateColumn)
	}
	return c.form("start of "+unit, unit, date)
}

// fiscal moves a date so that its calendar year and quarter are the fiscal ones.
func (c *compiler) fiscal(date string) string {
	return c.added(date, fmt.Sprint(c.FiscalLead()), "month", dateColumn)
}

func (c *compiler) added(date, count, unit string, result table.Column) string {
	if unit == "quarter" {
		count, unit = "3 * "+count, "month"
	}
	return c.cast(c.form("add", unit, c.cast(date, result), count), result)
}

// between counts whole units. From 31 January to the end of February is a month.
func (c *compiler) between(start, end, unit string, t table.Type) string {
	if t != table.Instant {
		start, end = c.cast(start, timestampColumn), c.cast(end, timestampColumn)
	}
	if monthsIn[unit] == 0 {
		return c.form("elapsed", unit, start, end)
	}
	forwards := func(start, end string) string {
		months := fmt.Sprintf("((%s - %s) * 12 + %s - %s)", c.form("year", end), c.form("year", start), c.form("month", end), c.form("month", start))
		reached := c.added(start, c.form("small", months), "month", timestampColumn)
		return fmt.Sprintf("floor((%s - CASE WHEN %s > %s THEN 1 ELSE 0 END) / %de0)", months, reached, end, monthsIn[unit])
	}
	return c.form("either way", start, end, forwards(start, end), forwards(end, start))
}

// onWallClock turns an instant into the time that it is in the model's zone.
func (c *compiler) onWallClock(sql string, t table.Type) string {
	if t != table.Instant {
		return sql
	}
	return c.acrossZone("to wall clock", sql)
}

func (c *compiler) acrossZone(direction, sql string) string {
	zone := cmp.Or(c.Zone, "UTC")
	if c.dialect.Offset != nil {
		return c.form(direction, sql, c.dialect.Offset(zone, sql, direction == "to instant"))
	}
	return c.form(direction, sql, c.literal(table.ValueOf(zone), textColumn))
}

// moved writes a date one step later, which puts its row in the period after its own.
func (c *compiler) moved(date string, l *lag) string {
	count := fmt.Sprint(l.Count)
	if l.date.Type == table.Instant {
		return c.acrossZone("to instant", c.added(c.onWallClock(date, l.date.Type), count, l.Unit, timestampColumn))
	}
	return c.added(date, count, l.Unit, l.date.Column)
}
