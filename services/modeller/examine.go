package modeller

import (
	"context"
	"slices"

	"almanac/services/fault"
	"almanac/services/formula"
	"almanac/services/model"
	"almanac/services/query"
	"almanac/services/table"
)

// examine sets aside each part that is at fault, until the rest is a model. What cannot be set aside, such as two
// measures of one name, is its error.
func (e *Editor) examine(ctx context.Context) error {
	e.Problems, e.sound, e.Scope, e.Schema = Problems{}, e.Document, formula.Scope{}, query.Source{}
	e.sound.Tables, e.sound.Joins, e.sound.Policies = nil, nil, nil
	e.sound.Measures, e.sound.Hierarchies = slices.Clone(e.sound.Measures), slices.Clone(e.sound.Hierarchies)
	for _, t := range e.Document.Tables {
		if err := e.examineTable(ctx, t); err != nil {
			return err
		}
	}
	if len(e.sound.Tables) == 0 {
		return nil
	}
	whole, err := e.sound.Source(e.data)
	if err != nil {
		return err
	}
	e.Scope = whole.Scope
	e.Scope.Measures = e.Document.Measures
	e.sound.Tables = slices.DeleteFunc(e.sound.Tables, func(t model.Table) bool { return e.Data(t).Columns == nil })
	if len(e.sound.Tables) == 0 {
		return nil
	}
	if e.Schema, err = e.sound.Source(e.data); err != nil {
		return err
	}
	if err := e.examineJoins(ctx, e.Schema.Scope); err != nil {
		return err
	}
	return e.examineFormulas()
}

func (e *Editor) examineTable(ctx context.Context, t model.Table) error {
	part := Part(Tables, t.Name)
	if err := e.fetch(ctx, t.Dataset); fault.Is(err, fault.NotFound) {
		e.Problems[part] = fault.New(fault.Invalid, "its dataset has been deleted, or you may not see it")
		t.Key, t.Fields = nil, nil
	} else if err != nil {
		return err
	}
	if len(t.Key) > 0 {
		if err := e.Problems.note(part, e.checkUnique(ctx, t, nil)); err != nil {
			return err
		} else if e.Problems[part] != nil {
			t.Key = nil
		}
	}
	t.Fields = slices.DeleteFunc(slices.Clone(t.Fields), func(f model.Field) bool {
		switch isColumn := table.ColumnIndex(e.Data(t).Columns, f.Name) >= 0; {
		case isColumn && f.Formula != "":
			e.Problems[FieldPart(t.Name, f.Name)] = fault.InField("name", "the dataset has a column of this name")
		case !isColumn && f.Formula == "":
			e.Problems[FieldPart(t.Name, f.Name)] = fault.New(fault.Invalid, "the dataset no longer has this column")
		default:
			return false
		}
		return true
	})
	e.sound.Tables = append(e.sound.Tables, t)
	return nil
}

func (e *Editor) examineJoins(ctx context.Context, scope formula.Scope) error {
	var joins []query.Join
	for i, written := range e.Document.Joins {
		join, err := written.Resolve(scope, joins)
		if err != nil {
			e.Problems[Part(Joins, i)] = fault.New(fault.Invalid, "%w", err)
		} else if err = e.checkUnique(ctx, e.soundTable(join.To.Table), join.To.Columns); err == nil {
			joins, e.sound.Joins = append(joins, join), append(e.sound.Joins, written)
		} else if err := e.Problems.note(Part(Joins, i), err); err != nil {
			return err
		}
	}
	return nil
}

func (e *Editor) soundTable(name string) model.Table {
	return e.sound.Tables[tableIndex(e.sound.Tables, name)]
}

// examineFormulas goes round again after setting any aside, since a name that has gone may change what another means.
func (e *Editor) examineFormulas() (err error) {
	for {
		if e.Schema, err = e.sound.Source(e.data); err != nil {
			return err
		}
		whole := e.Schema
		whole.Policies = e.Document.Policies
		faults := map[string]error{}
		for _, refusal := range whole.Faults() {
			faults[fault.FieldOf(refusal)] = refusal
			_ = e.Problems.note(fault.FieldOf(refusal), refusal) // it is Invalid
		}
		if !e.setAside(faults) {
			return nil
		}
	}
}

func (e *Editor) setAside(faults map[string]error) (found bool) {
	is := func(key string) bool { found = found || faults[key] != nil; return faults[key] != nil }
	d := &e.sound
	d.Measures = slices.DeleteFunc(d.Measures, func(m formula.Measure) bool { return is(Part(Measures, m.Name)) })
	d.Hierarchies = slices.DeleteFunc(d.Hierarchies, func(h query.Hierarchy) bool { return is(Part(Hierarchies, h.Name)) })
	for i, t := range d.Tables {
		d.Tables[i].Fields = slices.DeleteFunc(t.Fields, func(f model.Field) bool { return is(FieldPart(t.Name, f.Name)) })
	}
	return found
}
