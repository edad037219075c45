package query

import (
	"fmt"

	"almanac/services/formula"
	"almanac/services/table"
)

// The units in this file are ones that package formula has checked, never a user's text.

// calendar writes the functions of dates that depend on the model's settings or on a unit.
func (w writer) calendar(e *formula.Expr) string {
	date, unit := w.value(e.Args[0]), e.Args[len(e.Args)-1].Value.String()
	switch e.Op {
	case "period":
		return w.period(date, unit)
	case "fiscal_year":
		return "year(" + w.fiscal(date) + ")"
	case "fiscal_quarter":
		return "quarter(" + w.fiscal(date) + ")"
	case "date_add":
		return added(date, w.narrowed(e.Args[1]), unit, e.Column)
	case "date_diff":
		return fmt.Sprintf("date_sub('%s', %s, %s)", unit, date, w.value(e.Args[1]))
	}
	if w.FromSunday() {
		return "(dayofweek(" + date + ") + 1)"
	}
	return "isodow(" + date + ")"
}

func (c *compiler) period(date, unit string) string {
	if unit == "week" && c.FromSunday() {
		return fmt.Sprintf("(CAST(date_trunc('week', CAST(%s AS DATE) + 1) AS DATE) - 1)", date)
	}
	return fmt.Sprintf("CAST(date_trunc('%s', %s) AS DATE)", unit, date)
}

// fiscal moves a date so that its calendar year and quarter are the fiscal ones.
func (c *compiler) fiscal(date string) string {
	return fmt.Sprintf("(%s + to_months(%d))", date, c.FiscalLead())
}

func added(date, count, unit string, result table.Column) string {
	return cast(fmt.Sprintf("%s + to_%ss(%s)", date, unit, count), result)
}

// onWallClock turns an instant into the time that it is in the model's zone.
func (c *compiler) onWallClock(sql string, t table.Type) string {
	if t != table.Instant || c.Zone == "" {
		return sql
	}
	return c.acrossZone(sql)
}

// acrossZone turns an instant into a timestamp, or a timestamp into an instant.
func (c *compiler) acrossZone(sql string) string {
	return fmt.Sprintf("timezone(%s, %s)", c.literal(table.ValueOf(c.Zone), table.Column{Type: table.Text}), sql)
}

// moved writes a date one step later, which puts its row in the period after its own.
func (c *compiler) moved(date string, l *lag) string {
	count := fmt.Sprint(l.Count)
	if l.date.Type == table.Instant && c.Zone != "" {
		return c.acrossZone(added(c.acrossZone(date), count, l.Unit, table.Column{Type: table.Timestamp}))
	}
	return added(date, count, l.Unit, l.date.Column)
}
