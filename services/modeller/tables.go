package modeller

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"almanac/services/fault"
	"almanac/services/formula"
	"almanac/services/model"
	"almanac/services/table"
)

func tableNamed(name string) func(model.Table) bool {
	return func(t model.Table) bool { return strings.EqualFold(t.Name, name) }
}

func fieldNamed(name string) func(model.Field) bool {
	return func(f model.Field) bool { return strings.EqualFold(f.Name, name) }
}

func tableIndex(tables model.Tables, name string) int {
	return slices.IndexFunc(tables, tableNamed(name))
}

// Written returns a table's field as formulas and joins name it.
func Written(tableName, field string) string {
	return formula.QuoteName(tableName) + "." + formula.QuoteName(field)
}

// Table returns the draft's table of that name.
func (e *Editor) Table(name string) (model.Table, error) {
	return find(e.Document.Tables, tableNamed(name))
}

// AddTables adds datasets, each under a free name that needs no quotes.
func (e *Editor) AddTables(ctx context.Context, datasetIDs []string) error {
	if len(datasetIDs) == 0 {
		return fault.New(fault.Invalid, "choose at least one dataset")
	} else if len(e.Document.Tables)+len(datasetIDs) > model.MaxTables {
		return fault.New(fault.Invalid, "a model may have at most %d tables", model.MaxTables)
	}
	for _, id := range datasetIDs {
		if err := e.fetch(ctx, id); err != nil {
			return err
		}
		base := tableNameFor(e.Datasets[id].Name)
		name := base
		for n := 2; tableIndex(e.Document.Tables, name) >= 0; n++ {
			name = fmt.Sprint(base, "_", n)
		}
		e.Document.Tables = append(e.Document.Tables, model.Table{Name: name, Dataset: id})
	}
	return e.examine(ctx)
}

// SetTable changes all of a table but its fields. A new name is written into every formula and join.
func (e *Editor) SetTable(ctx context.Context, was string, t model.Table) error {
	at := tableIndex(e.Document.Tables, was)
	if at < 0 {
		return errGone
	} else if err := e.fetch(ctx, t.Dataset); err != nil {
		return err
	}
	e.rename(formula.Renaming{Table: e.Document.Tables[at].Name, To: t.Name})
	t.Fields = e.Document.Tables[at].Fields
	e.Document.Tables[at] = t
	return e.accept(ctx, Part(Tables, t.Name), "key")
}

// RemoveTable removes a table and its joins. Formulas that name it stay, as problems.
func (e *Editor) RemoveTable(ctx context.Context, name string) error {
	e.Document.Joins = slices.DeleteFunc(e.Document.Joins, func(join model.Join) bool {
		// Only what names the table is changed by renaming it.
		return slices.ContainsFunc(slices.Concat(join.From, join.To), func(column string) bool {
			checked, err := e.Scope.Check(column)
			return err == nil && checked.Table == name || e.Scope.Rewrite(column, "", formula.Renaming{Table: name, To: name + "_"}) != column
		})
	})
	return remove(ctx, e, &e.Document.Tables, tableNamed(name))
}

// Fields returns what the model says of each of a table's columns, then its other fields.
func (e *Editor) Fields(t model.Table) (fields []model.Field) {
	others := slices.Clone(t.Fields)
	for _, column := range e.Data(t).Columns {
		field := model.Field{Name: column.Name}
		if at := slices.IndexFunc(others, fieldNamed(column.Name)); at >= 0 {
			field = others[at]
			others = slices.Delete(others, at, at+1)
		}
		fields = append(fields, field)
	}
	return append(fields, others...)
}

// Field returns one of a table's Fields.
func (e *Editor) Field(tableName, name string) (model.Field, error) {
	t, err := e.Table(tableName)
	if err != nil {
		return model.Field{}, err
	}
	return find(e.Fields(t), fieldNamed(name))
}

// SetField describes a column, or writes a calculated field, which is a new one if was is "".
func (e *Editor) SetField(ctx context.Context, tableName, was string, field model.Field) error {
	at := tableIndex(e.Document.Tables, tableName)
	if at < 0 {
		return errGone
	}
	t := &e.Document.Tables[at]
	isColumn := was != "" && table.ColumnIndex(e.Data(*t).Columns, was) >= 0
	switch isDescribed := slices.ContainsFunc(t.Fields, fieldNamed(was)); {
	case !isColumn && field.Formula == "":
		return fault.InField("formula", "a calculated field needs a formula")
	case isColumn && field == (model.Field{Name: field.Name}):
		t.Fields = slices.DeleteFunc(t.Fields, fieldNamed(was))
		return e.examine(ctx)
	case isColumn && !isDescribed:
		was = ""
	}
	if _, err := put(&t.Fields, was, fieldNamed(was), field); err != nil {
		return err
	}
	if was != "" && !isColumn {
		e.rename(formula.Renaming{Table: t.Name, Name: was, To: field.Name})
	}
	return e.acceptFormula(ctx, FieldPart(t.Name, field.Name), Written(t.Name, field.Name), field.Format)
}

// RemoveField removes a calculated field, or what is said of a column.
func (e *Editor) RemoveField(ctx context.Context, tableName, name string) error {
	at := tableIndex(e.Document.Tables, tableName)
	if at < 0 {
		return errGone
	}
	return remove(ctx, e, &e.Document.Tables[at].Fields, fieldNamed(name))
}
