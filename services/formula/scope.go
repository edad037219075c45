package formula

import (
	"slices"
	"strings"
	"time"

	"almanac/services/actor"
	"almanac/services/table"
)

// Scope is what the names in a formula can mean.
type Scope struct {
	Tables   []Table
	Measures []Measure
	Calendar
	Prompts map[string]Prompt
	User    actor.Actor
	Today   time.Time
}

// About is what people are told of a table, a field or a measure.
type About struct {
	Label       string `json:"label,omitempty"`
	Description string `json:"description,omitempty"`
	// Hidden keeps it out of the lists that authors choose from. Formulas can still name it.
	Hidden bool `json:"hidden,omitempty"`
}

// Table is a dataset, or one table of a model.
type Table struct {
	Name string
	// Alias is another name that it answers to.
	Alias string
	About
	Fields []Field
}

// Field is a column or, with a Formula, a value worked out for each row of its table. The type of such a one is
// known only by checking it.
type Field struct {
	table.Column
	About
	Formula string
}

// Measure is a formula of aggregates that has a name.
type Measure struct {
	Name    string `json:"-"`
	Formula string `json:"formula"`
	About
	Format table.Format `json:"format,omitzero"`
}

// Prompt is the values given for one of a report's prompts, as they were typed.
type Prompt struct {
	Type   table.Type
	Values []string
}

// TableOf returns a table that has only these columns.
func TableOf(name string, columns []table.Column) Table {
	fields := make([]Field, len(columns))
	for i, column := range columns {
		fields[i].Column = column
	}
	return Table{Name: name, Fields: fields}
}

// Table returns the table with that name, in any case.
func (s Scope) Table(name string) (Table, bool) {
	return find(s.Tables, func(t Table) bool {
		return strings.EqualFold(t.Name, name) || t.Alias != "" && strings.EqualFold(t.Alias, name)
	})
}

// Field returns the field with that name, in any case.
func (t Table) Field(name string) (Field, bool) {
	return find(t.Fields, func(f Field) bool { return strings.EqualFold(f.Name, name) })
}

// Measure returns the measure with that name, in any case.
func (s Scope) Measure(name string) (Measure, bool) {
	return find(s.Measures, func(m Measure) bool { return strings.EqualFold(m.Name, name) })
}

// Written returns a field as a formula writes it: with its table, wherever the name alone could mean something else.
func (s Scope) Written(tableName, field string) string {
	if len(s.Tables) == 1 && len(s.Measures) == 0 {
		return QuoteName(field)
	}
	return QuoteName(tableName) + "." + QuoteName(field)
}

// Check parses and checks a formula. Text that is exactly a column's name is that column, whatever it holds.
func (s Scope) Check(source string) (*Expr, error) { return s.checker().formula(source) }

// CheckPolicy is Check, and also reports whether the user has every attribute that the formula names.
func (s Scope) CheckPolicy(source string) (e *Expr, hasAttributes bool, err error) {
	c := s.checker()
	e, err = c.formula(source)
	return e, !c.lacksAttribute, err
}

func find[T any](all []T, match func(T) bool) (found T, ok bool) {
	if i := slices.IndexFunc(all, match); i >= 0 {
		return all[i], true
	}
	return found, false
}
