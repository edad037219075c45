package formula

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"almanac/services/table"
)

// checker turns the syntax of one formula, and of the measures and fields that it names, into an Expr.
type checker struct {
	Scope
	context
	// named holds each definition that has been met; nil while it is being checked.
	named          map[string]*Expr
	depth, steps   int
	lacksAttribute bool
}

// context decides what a name alone means.
type context struct {
	// ofRows is true inside an aggregate, where a column comes before a measure of the same name.
	ofRows bool
	// owner is the table of the calculated field being checked, whose own fields come first.
	owner string
}

func (s Scope) checker() *checker { return &checker{Scope: s, named: map[string]*Expr{}} }

func (c *checker) formula(source string) (*Expr, error) {
	if name, ok := c.exactName(strings.TrimSpace(source)); ok {
		return c.check(name)
	}
	tree, err := parse(source)
	if err != nil {
		return nil, err
	}
	return c.check(tree)
}

func (c *checker) check(node *syntax) (*Expr, error) {
	c.depth++
	defer func(outer context) { c.context, c.depth = outer, c.depth-1 }(c.context)
	if c.steps++; c.steps > maxSize || c.depth > maxDepth {
		return nil, errorAt(node.at, "%w", errTooLarge)
	}
	if counted, ok := c.countedTable(node); ok {
		return c.countOf(counted), nil
	}
	var args []*Expr
	outer := c.ofRows
	for i, child := range node.args {
		c.ofRows = outer && node.text != "top" || takesRows(node.text, i)
		values, isList, err := c.values(child)
		if err == nil && (!isList || node.kind != memberSyntax || i == 0) {
			values, err = c.one(child)
		} else if err == nil && child.kind == nameSyntax {
			values = readableAs(args[0].Type, values)
		}
		if err != nil {
			return nil, err
		}
		args = append(args, values...)
	}
	e, err := c.build(node, args)
	if err != nil {
		return nil, errorAt(node.at, "%w", err)
	}
	return e, nil
}

// takesRows reports whether an argument is a value of each row, where other arguments may be measures.
func takesRows(op string, place int) bool {
	switch level := functions[op].level; {
	case op == "top":
		return place == 0
	case op == whereOp, op == "previous", op == "last_year", level == OverResult:
		return place > 0
	default:
		return level == PerGroup
	}
}

func (c *checker) one(node *syntax) ([]*Expr, error) {
	e, err := c.check(node)
	return []*Expr{e}, err
}

func (c *checker) build(node *syntax, args []*Expr) (*Expr, error) {
	switch {
	case node.kind == literalSyntax && node.literalType == "":
		return null(""), nil
	case node.kind == literalSyntax:
		return Literal(node.literalType, node.text)
	case node.kind == promptSyntax:
		return c.prompt(node.text)
	case node.kind == nameSyntax:
		return c.name(node)
	case node.text == "today" && len(args) == 0:
		return dateLiteral(c.Today), nil
	case node.text == "during" && len(args) == 2:
		return c.during(args[0], args[1])
	}
	e, err := Apply(node.text, args...)
	if err == nil && e.Format.Part == table.Weekday && c.FromSunday() {
		e.Format.Part = table.WeekdayFromSunday
	}
	return e, err
}

func (c *checker) during(date, name *Expr) (*Expr, error) {
	if name.Op != LiteralOp || name.Type != table.Text {
		return nil, errors.New("during takes the name of a period, such as during(date, 'last quarter')")
	}
	return c.During(date, name.Value.String())
}

// values returns the literals of a prompt or of a user's attribute, the two things that are lists.
func (c *checker) values(node *syntax) (list []*Expr, isList bool, err error) {
	var given Prompt
	if node.kind == promptSyntax {
		given, isList = c.Prompts[node.text]
	} else if isList = isAttribute(node); isList {
		given.Type = table.Text
		for name, values := range c.User.Attributes {
			if strings.EqualFold(name, node.text) {
				given.Values = values
			}
		}
		c.lacksAttribute = c.lacksAttribute || len(given.Values) == 0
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

func (c *checker) prompt(name string) (*Expr, error) {
	given, ok := c.Prompts[name]
	switch {
	case !ok:
		return nil, fmt.Errorf("there is no prompt %q%s", name, Suggest(name, slices.Sorted(maps.Keys(c.Prompts))))
	case len(given.Values) > 1:
		return nil, fmt.Errorf("prompt %s was given %d values, and here it takes one", name, len(given.Values))
	case len(given.Values) == 0:
		return null(given.Type), nil
	default:
		return Given(given.Type, given.Values[0])
	}
}

func isAttribute(node *syntax) bool {
	return node.kind == nameSyntax && strings.EqualFold(node.qualifier, "user") && !strings.EqualFold(node.text, "name")
}
