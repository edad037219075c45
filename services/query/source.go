package query

import (
	"slices"

	"almanac/services/formula"
	"almanac/services/table"
)

// Source is what a question is asked of: a model, or a dataset as a model of one table. Its Scope's User is the
// one whose policies apply.
type Source struct {
	formula.Scope
	// Product is the kind of database that holds every table, which must have a dialect, or "" if they are Parquet files.
	Product string
	// Storage says where the rows of each table are, by the table's name.
	Storage     map[string]Storage
	Joins       []Join
	Policies    []Policy
	Hierarchies []Hierarchy
}

// Storage is the rows of one table.
type Storage struct {
	// Parts are the paths of its Parquet files.
	Parts []string
	// Relation stands for it in the database's SQL, in place of Parts.
	Relation string
	// Key is the columns that tell its rows apart, if any do.
	Key []string
	// Open lets a policy that the table has no path to leave it whole.
	Open bool
}

// Join leads from many rows of one table to at most one row of another.
type Join struct {
	From, To End
	// Complete is true if every row of From is known to have its match. An inner join, which DuckDB does twice as fast
	// on dense keys, then loses none.
	Complete bool
}

// Same reports whether two joins match the same columns.
func (j Join) Same(other Join) bool {
	same := func(a, b End) bool { return a.Table == b.Table && slices.Equal(a.Columns, b.Columns) }
	return same(j.From, other.From) && same(j.To, other.To)
}

// Joinable reports whether a column of one type can lead to a column of another. A whole number meets text as its
// digits, and a moment meets a date as its day.
func Joinable(from, to table.Type) bool {
	among := func(types ...table.Type) bool { return slices.Contains(types, from) && slices.Contains(types, to) }
	return from == to || among(table.Integer, table.Decimal) || among(table.Integer, table.Text) || from.HasDate() && to == table.Date
}

// End is one side of a join.
type End struct {
	Table   string
	Columns []string
}

// Policy allows the members of some groups the rows that meet a condition.
type Policy struct {
	Groups []string `json:"groups"`
	Allow  Item     `json:"allow"`
}

// Hierarchy is fields that readers drill down through, the widest first.
type Hierarchy struct {
	Name   string   `json:"-"`
	Label  string   `json:"label,omitempty"`
	Levels []string `json:"levels"`
}

// OfDataset returns the source that is one dataset.
func OfDataset(name string, columns []table.Column, storage Storage) Source {
	return Source{
		Scope:   formula.Scope{Tables: []formula.Table{formula.TableOf(name, columns)}},
		Storage: map[string]Storage{name: storage},
	}
}
