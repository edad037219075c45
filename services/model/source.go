package model

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"almanac/services/dataset"
	"almanac/services/fault"
	"almanac/services/formula"
	"almanac/services/query"
	"almanac/services/table"
)

// Source returns the model as the planner takes it, given each dataset's data by its reference. It checks the
// tables and joins; query.Source.Validate checks the formulas.
func (d Document) Source(data map[string]dataset.Data) (query.Source, error) {
	source := query.Source{
		Scope:   formula.Scope{Measures: d.Measures, Calendar: d.Calendar},
		Storage: map[string]query.Storage{}, Policies: d.Policies, Hierarchies: d.Hierarchies,
	}
	if err := cmp.Or(d.checkOutline(), d.checkOnePlace(data)); err != nil {
		return source, err
	}
	for _, t := range d.Tables {
		described, storage, err := t.describe(data[t.Dataset])
		if err != nil {
			return source, fault.InField("tables."+t.Name, "table %s: %w", t.Name, err)
		}
		source.Tables, source.Storage[t.Name] = append(source.Tables, described), storage
	}
	for i, written := range d.Joins {
		join, err := written.Resolve(source.Scope, source.Joins)
		if err != nil {
			return source, fault.InField(fmt.Sprint("joins.", i), "the join from %s to %s: %w", written.From, written.To, err)
		}
		source.Joins = append(source.Joins, join)
	}
	return source, nil
}

func (d Document) checkOutline() error {
	formulas := len(d.Measures) + len(d.Hierarchies) + len(d.Policies)
	for _, t := range d.Tables {
		formulas += len(slices.DeleteFunc(slices.Clone(t.Fields), func(f Field) bool { return f.Formula == "" }))
		if err := checkNames("field", t.Fields, fieldName); err != nil {
			return fault.Prefix(err, "table %s", t.Name)
		}
	}
	switch {
	case len(d.Tables) == 0:
		return fault.InField("tables", "a model needs at least one table")
	case len(d.Tables) > MaxTables || len(d.Joins) > MaxJoins || formulas > MaxFormulas:
		return fault.New(fault.Invalid, "a model may have at most %d tables, %d joins and %d formulas", MaxTables, MaxJoins, MaxFormulas)
	case slices.ContainsFunc(d.Tables, func(t Table) bool { return strings.EqualFold(t.Name, "user") }):
		return fault.InField("tables.user", `a table cannot be called "user", which in a formula is whoever asks; call it "users"`)
	}
	return cmp.Or(d.Validate(), checkNames("table", d.Tables, tableName), checkNames("measure", d.Measures, measureName),
		checkNames("hierarchy", d.Hierarchies, hierarchyName))
}

func checkNames[T any](noun string, items []T, nameOf func(*T) *string) error {
	seen := map[string]bool{}
	for i := range items {
		name := *nameOf(&items[i])
		switch {
		case name == "" || name != strings.TrimSpace(name) || strings.ContainsRune(name, 0):
			return fault.New(fault.Invalid, "a %s needs a name, with no space at either end", noun)
		case seen[strings.ToLower(name)]:
			return fault.New(fault.Invalid, "more than one %s is called %q, and names ignore case", noun, name)
		}
		seen[strings.ToLower(name)] = true
	}
	return nil
}

// describe passes over what is said of a column that has gone, so that a label alone never stops a reload.
func (t Table) describe(data dataset.Data) (formula.Table, query.Storage, error) {
	described, storage := formula.TableOf(t.Name, data.Columns), storageOf(data)
	storage.Open = t.Open
	described.About = t.About
	for _, field := range t.Fields {
		switch i := table.ColumnIndex(data.Columns, field.Name); {
		case field.Formula != "" && i >= 0:
			return described, storage, fmt.Errorf("the dataset has a column %q, so the calculated field needs another name", field.Name)
		case field.Formula != "":
			column := table.Column{Name: field.Name, Format: field.Format}
			described.Fields = append(described.Fields, formula.Field{Column: column, About: field.About, Formula: field.Formula})
		case i >= 0:
			described.Fields[i].About, described.Fields[i].Format = field.About, cmp.Or(field.Format, data.Columns[i].Format)
		}
	}
	for _, name := range t.Key {
		i := table.ColumnIndex(data.Columns, name)
		if i < 0 {
			return described, storage, fmt.Errorf("its key: %w", noColumn(name, data.Columns))
		}
		storage.Key = append(storage.Key, data.Columns[i].Name)
	}
	return described, storage, nil
}

func noColumn(name string, columns []table.Column) error {
	names := make([]string, len(columns))
	for i, column := range columns {
		names[i] = column.Name
	}
	return fmt.Errorf("the dataset has no column %q%s", name, formula.Suggest(name, names))
}

// Resolve returns the join's tables and columns, if it can be added to the others.
func (j Join) Resolve(scope formula.Scope, others []query.Join) (join query.Join, err error) {
	if len(j.From) == 0 || len(j.From) != len(j.To) {
		return join, errors.New("from and to need the same number of columns, and at least one")
	}
	for i := range j.From {
		from, fromErr := addColumn(&join.From, j.From[i], scope)
		to, toErr := addColumn(&join.To, j.To[i], scope)
		if err := cmp.Or(fromErr, toErr); err != nil {
			return join, err
		}
		if !query.Joinable(from, to) {
			return join, fmt.Errorf("%s is of type %s and %s of type %s, so they cannot be matched", j.From[i], from, j.To[i], to)
		}
	}
	if join.From.Table == join.To.Table {
		return join, errors.New("a table cannot be joined to itself; put its dataset in the model under a second name")
	} else if slices.ContainsFunc(others, join.Same) {
		return join, errors.New("the model has this join already")
	}
	return join, nil
}

func addColumn(end *query.End, written string, scope formula.Scope) (table.Type, error) {
	e, err := scope.Check(written)
	switch {
	case err != nil:
		return "", err
	case e.Op != formula.FieldOp || len(e.Args) > 0:
		return "", fmt.Errorf("%s must be a column of a dataset, written as table.column", written)
	case end.Table != "" && end.Table != e.Table:
		return "", errors.New("the columns of one side must all be in one table")
	}
	end.Table, end.Columns = e.Table, append(end.Columns, e.Name)
	return e.Type, nil
}
