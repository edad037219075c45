package studio

import (
	"cmp"
	"slices"

	"almanac/services/formula"
	"almanac/services/table"
)

// Field is something that can be put on a shelf.
type Field struct {
	Formula, Label, Description string
	Type                        table.Type
	Measure                     bool
}

// Section is the fields of one table or hierarchy, or the measures.
type Section struct {
	Label, Description string
	Hierarchy          bool
	Fields             []Field
}

// Fields lists the fields that the source offers its authors, by table and then by hierarchy.
func (d *Draft) Fields() (sections []Section) {
	for _, t := range d.scope.Tables {
		section := Section{Label: tableLabel(t), Description: t.Description}
		for _, field := range t.Fields {
			if !t.Hidden && !field.Hidden {
				section.Fields = append(section.Fields, d.field(d.scope.Written(t.Name, field.Name), field.About, field.Name))
			}
		}
		sections = append(sections, section)
	}
	for _, hierarchy := range d.source.Schema().Hierarchies {
		section := Section{Label: cmp.Or(hierarchy.Label, formula.Readable(hierarchy.Name)), Hierarchy: true}
		for _, level := range hierarchy.Levels {
			section.Fields = append(section.Fields, d.field(level, formula.About{}, ""))
		}
		sections = append(sections, section)
	}
	return slices.DeleteFunc(sections, func(s Section) bool { return len(s.Fields) == 0 })
}

func tableLabel(t formula.Table) string { return cmp.Or(t.Label, formula.Readable(t.Name)) }

// Measures lists the source's measures. A count of each table's rows comes too if it is asked for, or if there is no
// other measure.
func (d *Draft) Measures(counts bool) Section {
	return Section{Label: "Measures", Fields: d.measures(counts)}
}

func (d *Draft) measures(counts bool) (fields []Field) {
	for _, measure := range d.scope.Measures {
		if !measure.Hidden {
			fields = append(fields, d.field(formula.QuoteName(measure.Name), measure.About, measure.Name))
		}
	}
	switch {
	case len(fields) > 0 && !counts:
		return fields
	case len(d.scope.Tables) == 1:
		return append(fields, d.field("count()", formula.About{}, "Count of rows"))
	}
	for _, t := range d.scope.Tables {
		if !t.Hidden {
			fields = append(fields, d.field("count("+formula.QuoteName(t.Name)+")", formula.About{}, ""))
		}
	}
	return fields
}

func (d *Draft) field(text string, about formula.About, name string) Field {
	field := Field{Formula: text, Label: cmp.Or(about.Label, formula.Readable(name)), Description: about.Description}
	if e, err := d.scope.Check(text); err == nil {
		field.Formula, field.Type, field.Measure = d.canonical(text, e), e.Type, e.Level > formula.PerRow
		field.Label = cmp.Or(field.Label, formula.Heading(e), text)
	}
	return field
}

// canonical writes a field or a named measure in one way, however it was typed, so that it can be recognised.
func (d *Draft) canonical(text string, e *formula.Expr) string {
	switch {
	case e.Named != "":
		return formula.QuoteName(e.Named)
	case e.Op == formula.FieldOp:
		return d.scope.Written(e.Table, e.Name)
	}
	return text
}

// Used returns the formulas of the fields that the block shows or is filtered by, in any form.
func (d *Draft) Used() (used []string) {
	for _, pill := range d.Pills(Groups, Rows, Columns, Values, Filters, ReportFilters) {
		used = append(used, pill.Subject, pill.Formula)
	}
	return used
}
