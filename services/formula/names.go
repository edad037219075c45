package formula

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"almanac/services/table"
)

// exactName reads text that is, letter for letter, a measure, a table.column, or a column of the only table.
func (c *checker) exactName(text string) (*syntax, bool) {
	name := &syntax{kind: nameSyntax, at: 1, text: text}
	for _, t := range c.Tables {
		has := func(name string) bool {
			return slices.ContainsFunc(t.Fields, func(f Field) bool { return f.Name == name })
		}
		if len(c.Tables) == 1 && has(text) {
			return name, true
		} else if rest, ok := strings.CutPrefix(text, t.Name+"."); ok && has(rest) {
			name.qualifier, name.text = t.Name, rest
			return name, true
		}
	}
	return name, slices.ContainsFunc(c.Measures, func(m Measure) bool { return m.Name == text })
}

// countedTable returns the table of count(table). A column of that name comes first only where there is no other table.
func (c *checker) countedTable(node *syntax) (Table, bool) {
	if node.kind != applySyntax || node.text != "count" || len(node.args) != 1 || node.args[0].kind != nameSyntax || node.args[0].qualifier != "" {
		return Table{}, false
	}
	counted, ok := c.Table(node.args[0].text)
	_, isColumn := counted.Field(node.args[0].text)
	return counted, ok && (!isColumn || len(c.Tables) > 1)
}

func (c *checker) countOf(counted Table) *Expr {
	e := &Expr{Op: "count", Column: count, Level: PerGroup}
	if len(c.Tables) > 1 { // else it is the same as count()
		e.Table, e.Heading = counted.Name, "Count of "+uncapitalize(cmp.Or(counted.Label, spaced(counted.Name)))
	}
	return e
}

func (c *checker) name(node *syntax) (*Expr, error) {
	name := node.text
	switch qualifier, isTable := c.Table(node.qualifier); {
	case isAttribute(node):
		return nil, fmt.Errorf(`user.%s is a list, so test it with "in"`, QuoteName(name))
	case strings.EqualFold(node.qualifier, "user"):
		return Literal(table.Text, c.User.Name)
	case node.qualifier != "" && isTable:
		if field, ok := qualifier.Field(name); ok {
			return c.field(qualifier, field)
		}
		return nil, c.unknown(node, []Table{qualifier})
	case node.qualifier != "":
		name = node.qualifier + "." + name // a column may be called Sepal.Length
	}
	holders := c.holdersOf(name)
	if measure, ok := c.Measure(name); ok && (!c.ofRows || len(holders) == 0) {
		return c.measure(measure)
	}
	switch len(holders) {
	case 0:
		return nil, c.unknown(node, c.Tables)
	case 1:
		field, _ := holders[0].Field(name)
		return c.field(holders[0], field)
	}
	return nil, fmt.Errorf("%q is in more than one table; write %s or %s", name, c.Written(holders[0].Name, name), c.Written(holders[1].Name, name))
}

func (c *checker) holdersOf(name string) (holders []Table) {
	for _, t := range c.Tables {
		if _, ok := t.Field(name); ok && t.Name == c.owner {
			return []Table{t}
		} else if ok {
			holders = append(holders, t)
		}
	}
	return holders
}

func (c *checker) field(owner Table, field Field) (*Expr, error) {
	e := &Expr{Op: FieldOp, Table: owner.Name, Column: field.Column, Level: PerRow}
	if field.Formula != "" {
		inner, err := c.definition(QuoteName(owner.Name)+"."+QuoteName(field.Name), field.Formula, context{true, owner.Name})
		if err != nil {
			return nil, err
		}
		if inner.Level > PerRow || inner.Uses("top") {
			return nil, fmt.Errorf("the field %s holds an aggregate, so it must be a measure", QuoteName(field.Name))
		}
		e.Args, e.Column = []*Expr{inner}, typeOf(inner)
		e.Name, e.Type, e.Format = field.Name, cmp.Or(e.Type, table.Text), cmp.Or(field.Format, inner.Format)
	}
	if e.Heading = cmp.Or(field.Label, c.toldApart(owner, field)); isExact(e.Type) && e.Digits == 0 {
		e.Digits = table.MaxDigits
	}
	return e, nil
}

// toldApart heads a field whose name other tables have too: genre.name is "Genre name".
func (c *checker) toldApart(owner Table, field Field) string {
	shared := slices.ContainsFunc(c.Tables, func(t Table) bool { _, has := t.Field(field.Name); return has && t.Name != owner.Name })
	if !shared || strings.HasPrefix(strings.ToLower(field.Name), strings.ToLower(strings.TrimSuffix(owner.Name, "s"))) {
		return ""
	}
	return spaced(owner.Name) + " " + uncapitalize(spaced(field.Name))
}

func (c *checker) measure(measure Measure) (*Expr, error) {
	inner, err := c.definition(QuoteName(measure.Name), measure.Formula, context{})
	if err != nil {
		return nil, err
	}
	if inner.Level == PerRow {
		return nil, NeedsAggregate(inner)
	}
	e := *inner
	e.Named, e.Heading, e.Format = measure.Name, measure.Label, cmp.Or(measure.Format, inner.Format)
	return &e, nil
}

// definition checks the formula behind a name, once however often the name is used.
func (c *checker) definition(name, source string, inside context) (*Expr, error) {
	if e, met := c.named[name]; met && e == nil {
		return nil, fmt.Errorf("%s is defined in terms of itself", name)
	} else if met {
		return e, nil
	}
	c.named[name], c.context = nil, inside
	e, err := c.formula(source)
	if errors.Is(err, errTooLarge) {
		return nil, errTooLarge
	} else if err != nil {
		return nil, definitionError{name, err}
	}
	c.named[name] = e
	return e, nil
}

// unknown is the error for a name that none of the tables has.
func (c *checker) unknown(node *syntax, tables []Table) error {
	name := node.text
	if _, isTable := c.Table(node.qualifier); node.qualifier != "" && !isTable {
		if len(c.Tables) > 1 {
			return fmt.Errorf("there is no table %q%s", node.qualifier, Suggest(node.qualifier, mapped(c.Tables, func(t Table) string { return t.Name })))
		}
		name = node.qualifier + "." + name
	}
	hint := offer(name, c.candidates(tables))
	if hint == "" && len(tables) < len(c.Tables) {
		hint = offer(name, c.candidates(c.Tables))
	}
	if _, isTable := c.Table(name); isTable && len(c.Tables) > 1 {
		hint = fmt.Sprintf("; that is a table, so name one of its columns, or write count(%s)", QuoteName(name))
	} else if hint == "" && node.quoted {
		hint = "; if it is a value, text goes in single quotes, as " + QuoteText(name)
	}
	switch {
	case len(tables) < len(c.Tables):
		return fmt.Errorf("%s has no column %q%s", QuoteName(tables[0].Name), name, hint)
	case len(c.Measures) > 0:
		return fmt.Errorf("there is no column or measure %q%s", name, hint)
	}
	return fmt.Errorf("there is no column %q%s", name, hint)
}

// candidates lists what a wrong name may have been meant for. People also type the labels that they see.
func (c *checker) candidates(tables []Table) (all []candidate) {
	for _, measure := range c.Measures {
		all = append(all, candidate{measure.Name, QuoteName(measure.Name)}, candidate{measure.Label, QuoteName(measure.Name)})
	}
	for _, t := range tables {
		for _, field := range t.Fields {
			written := c.Written(t.Name, field.Name)
			all = append(all, candidate{field.Name, written}, candidate{field.Label, written})
		}
	}
	return all
}

func mapped[A, B any](all []A, f func(A) B) []B {
	result := make([]B, len(all))
	for i, a := range all {
		result[i] = f(a)
	}
	return result
}
