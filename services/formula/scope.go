package formula

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"almanac/services/actor"
	"almanac/services/table"
)

// Scope is what the names in a formula can mean.
type Scope struct {
	// Tables are the names that the one table answers to, in table.column and count(table).
	Tables  []string
	Columns []table.Column
	Prompts map[string]Prompt
	User    actor.Actor
	Today   time.Time
}

// Prompt is the values given for one of a report's prompts, as they were typed.
type Prompt struct {
	Type   table.Type
	Values []string
}

// Check parses and checks a formula. Text that is exactly a column's name is that column, whatever it holds.
func (s Scope) Check(source string) (*Expr, error) {
	if field, ok := s.field(strings.TrimSpace(source), exactly); ok {
		return field, nil
	}
	tree, err := parse(source)
	if err != nil {
		return nil, err
	}
	return s.check(tree)
}

func (s Scope) check(node *syntax) (*Expr, error) {
	var args []*Expr
	for i, child := range node.args {
		if node.text == "count" && len(node.args) == 1 && s.isTable(child) {
			break
		}
		values, isList, err := s.values(child)
		if err == nil && (!isList || node.kind != memberSyntax || i == 0) {
			values, err = s.one(child)
		} else if err == nil && child.kind == nameSyntax {
			values = readableAs(args[0].Type, values)
		}
		if err != nil {
			return nil, err
		}
		args = append(args, values...)
	}
	e, err := s.build(node, args)
	if err != nil {
		return nil, errorAt(node.at, "%w", err)
	}
	return e, nil
}

func (s Scope) one(node *syntax) ([]*Expr, error) {
	e, err := s.check(node)
	return []*Expr{e}, err
}

func (s Scope) build(node *syntax, args []*Expr) (*Expr, error) {
	switch {
	case node.kind == literalSyntax && node.literalType == "":
		return null(""), nil
	case node.kind == literalSyntax:
		return Literal(node.literalType, node.text)
	case node.kind == promptSyntax:
		return s.prompt(node.text)
	case node.kind == nameSyntax:
		return s.name(node)
	case node.text == "today" && len(args) == 0:
		return Literal(table.Date, s.Today.Format(table.DateLayout))
	default:
		return Apply(node.text, args...)
	}
}

// values returns the literals of a prompt or of a user's attribute, the two things that are lists.
func (s Scope) values(node *syntax) (list []*Expr, isList bool, err error) {
	var given Prompt
	if node.kind == promptSyntax {
		given, isList = s.Prompts[node.text]
	} else if isList = s.isAttribute(node); isList {
		given.Type = table.Text
		for name, values := range s.User.Attributes {
			if strings.EqualFold(name, node.text) {
				given.Values = values
			}
		}
	}
	for _, text := range given.Values {
		value, err := Given(given.Type, text)
		if err != nil {
			return nil, true, errorAt(node.at, "prompt %s: %w", node.text, err)
		}
		list = append(list, value)
	}
	return list, isList, nil
}

// readableAs converts an attribute's values, which are text. One that cannot be converted matches nothing.
func readableAs(t table.Type, texts []*Expr) (list []*Expr) {
	for _, text := range texts {
		if value, err := Given(t, text.Value.String()); err == nil {
			list = append(list, value)
		}
	}
	return list
}

func (s Scope) prompt(name string) (*Expr, error) {
	given, ok := s.Prompts[name]
	switch {
	case !ok:
		return nil, fmt.Errorf("there is no prompt %q%s", name, suggest(name, slices.Sorted(maps.Keys(s.Prompts))))
	case len(given.Values) > 1:
		return nil, fmt.Errorf("prompt %s was given %d values, and here it takes one", name, len(given.Values))
	case len(given.Values) == 0:
		return null(given.Type), nil
	default:
		return Given(given.Type, given.Values[0])
	}
}

func (s Scope) name(node *syntax) (*Expr, error) {
	name := node.text
	switch {
	case s.isAttribute(node):
		return nil, fmt.Errorf(`user.%s is a list, so test it with "in"`, QuoteName(name))
	case strings.EqualFold(node.qualifier, "user"):
		return Literal(table.Text, s.User.Name)
	case node.qualifier != "" && !s.hasTable(node.qualifier):
		name = node.qualifier + "." + name // a column may be called Sepal.Length
	}
	if field, ok := s.field(name, strings.EqualFold); ok {
		return field, nil
	}
	names := make([]string, len(s.Columns))
	for i, column := range s.Columns {
		names[i] = column.Name
	}
	hint := suggest(name, names)
	if hint == "" && node.quoted {
		hint = "; text goes in single quotes, as " + QuoteText(name)
	}
	return nil, fmt.Errorf("there is no column %q%s", name, hint)
}

func (s Scope) isAttribute(node *syntax) bool {
	return node.kind == nameSyntax && strings.EqualFold(node.qualifier, "user") && !strings.EqualFold(node.text, "name")
}

func (s Scope) isTable(node *syntax) bool {
	_, isColumn := s.field(node.text, strings.EqualFold)
	return node.kind == nameSyntax && node.qualifier == "" && !isColumn && s.hasTable(node.text)
}

func (s Scope) hasTable(name string) bool {
	return slices.ContainsFunc(s.Tables, func(known string) bool { return strings.EqualFold(known, name) })
}

func exactly(a, b string) bool { return a == b }

func (s Scope) field(name string, equal func(a, b string) bool) (*Expr, bool) {
	for _, column := range s.Columns {
		if equal(column.Name, name) {
			if isExact(column.Type) && column.Digits == 0 {
				column.Digits = table.MaxDigits
			}
			return &Expr{Op: FieldOp, Column: column, Level: PerRow}, true
		}
	}
	return nil, false
}
