// Package formula parses and type-checks Almanac's one expression language. It knows no SQL.
package formula

import (
	"errors"
	"fmt"
	"slices"

	"almanac/services/table"
)

// The operations that are not written as an operator or a function.
const (
	FieldOp   = "field"
	LiteralOp = "literal"
	ConvertOp = "convert" // to the Expr's own type
)

// Level says which rows an expression needs. An expression has the highest level of its parts.
type Level int

// The levels.
const (
	Constant   Level = iota
	PerRow           // one source row
	PerGroup         // the source rows of a group: it holds an aggregate
	OverResult       // other rows of the result: running_sum, share or rank
)

// Expr is a checked formula. Every conversion in it is explicit, but for those between exact numbers.
type Expr struct {
	// Op is one of the constants above, an operator ("!=" is "not" of "=") or a function's name.
	Op   string
	Args []*Expr
	// Column is the type of the value, and has a Name for a field. The literal null has no type.
	table.Column
	// Value is a literal's value.
	Value table.Value
	Level Level
}

// IsAggregate reports whether e itself is a call of an aggregate function.
func (e *Expr) IsAggregate() bool { return functions[e.Op].level == PerGroup }

// Same reports whether two expressions compute the same thing in the same way.
func (e *Expr) Same(other *Expr) bool {
	return e.Op == other.Op && e.Name == other.Name && e.Value == other.Value && e.Type == other.Type &&
		slices.EqualFunc(e.Args, other.Args, (*Expr).Same)
}

// Uses reports whether one of the operations is anywhere in e.
func (e *Expr) Uses(ops ...string) bool {
	return slices.Contains(ops, e.Op) || slices.ContainsFunc(e.Args, func(arg *Expr) bool { return arg.Uses(ops...) })
}

// Apply checks one operator or function over checked arguments.
func Apply(op string, args ...*Expr) (*Expr, error) {
	rule, ok := operators[op]
	if !ok {
		rule = functions[op]
	}
	if len(args) < rule.least || len(args) > rule.most {
		return nil, fmt.Errorf("write it as %s", rule.usage)
	}
	e := &Expr{Op: op, Args: slices.Clone(args)}
	if err := e.settleLevel(rule.level); err != nil {
		return nil, err
	}
	if err := rule.check(e); err != nil {
		return nil, err
	}
	if e.size() > maxSize {
		return nil, errors.New("this has too many parts; split it up")
	}
	return e, nil
}

// maxSize bounds a checked formula, in which lists are written out and some parts appear twice.
const maxSize = 50_000

func (e *Expr) size() int {
	size := 1
	for _, arg := range e.Args {
		size += arg.size()
	}
	if e.Op == "round" && e.Type == table.Float { // its argument is written out twice
		return 2 * size
	}
	return size
}

func (e *Expr) settleLevel(own Level) error {
	var field *Expr
	for _, arg := range e.Args {
		e.Level = max(e.Level, arg.Level)
		if arg.Level == PerRow {
			field = arg
		}
	}
	switch {
	case field != nil && (e.Level > PerRow || own == OverResult):
		return NeedsAggregate(field)
	case own != Constant && e.Level >= own:
		return fmt.Errorf("%s cannot hold another aggregate", e.Op)
	}
	e.Level = max(e.Level, own)
	return nil
}

// NeedsAggregate is the error for a per-row expression where a group's value is wanted.
func NeedsAggregate(e *Expr) error {
	for e.Op != FieldOp {
		e = e.Args[slices.IndexFunc(e.Args, func(arg *Expr) bool { return arg.Level == PerRow })]
	}
	example := "max"
	if e.Type.IsNumber() {
		example = "sum"
	}
	return fmt.Errorf("%[1]s has a value on every row, so here it needs an aggregate, such as %[2]s(%[1]s)", QuoteName(e.Name), example)
}
