// Package dialect says how each database spells the few operations that the planner builds everything from.
package dialect

import (
	"strings"

	"almanac/services/table"
)

// Dialect is one database's SQL.
type Dialect struct {
	// Title is the database's name, for messages.
	Title string
	// Numbered is true where a bound value is $1, and false where it is ?.
	Numbered bool
	// GroupingSets and NullsLast are true where it has that syntax.
	GroupingSets, NullsLast bool
	// ExactEquality is true where text is only ever equal to the same characters, whatever its collation.
	ExactEquality bool
	// MaxScale is the most decimal places that its numbers can have.
	MaxScale int

	quote string
	// forms replace those of standard. An empty one is something that the database cannot do exactly.
	forms map[string]string
	// TypeOf returns what a value is cast to.
	TypeOf func(table.Column) string
	// moment turns the canonical text of a timestamp or an instant into what the database reads.
	moment func(text string, t table.Type) string
	// Offset, where the database may not know time zones, writes the seconds by which a zone is ahead of UTC at a
	// moment, which is given in UTC or on the zone's wall clock.
	Offset func(zone, moment string, onWallClock bool) string
}

// For returns the dialect of a product as package source names it, or nil. Almanac's own engine is "".
func For(product string) *Dialect {
	return map[string]*Dialect{"": duckDB, "postgres": postgres, "mysql": mySQL, "mariadb": mariaDB, "trino": trino}[product]
}

// Quote returns a name as an identifier.
func (d *Dialect) Quote(name string) string {
	return d.quote + strings.ReplaceAll(name, d.quote, d.quote+d.quote) + d.quote
}

// Bound returns a value as it is to be bound.
func (d *Dialect) Bound(value table.Value, t table.Type) table.Value {
	if d.moment == nil || t != table.Timestamp && t != table.Instant {
		return value
	}
	return table.ValueOf(d.moment(value.String(), t))
}

// Write puts the SQL of arguments in the places {0} to {9} of an operation's form. It returns false if the database
// has none.
func (d *Dialect) Write(operation string, args ...string) (string, bool) {
	form, own := d.forms[operation]
	if !own {
		form = standard[operation]
	}
	var sql strings.Builder
	for rest := form; rest != ""; {
		before, after, found := strings.Cut(rest, "{")
		if sql.WriteString(before); !found {
			break
		}
		sql.WriteString(args[after[0]-'0'])
		rest = after[len("0}"):]
	}
	return sql.String(), form != ""
}

// Has reports whether the database has a form for an operation that the planner can otherwise put together.
func (d *Dialect) Has(operation string) bool {
	form, own := d.forms[operation]
	return form != "" || !own && standard[operation] != ""
}
