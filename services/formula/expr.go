// Package formula parses and type-checks Almanac's one expression language. It knows no SQL.
package formula

import (
	"errors"
	"fmt"
	"iter"
	"slices"

	"almanac/services/table"
)

// The operations that are not written as an operator or a function.
const (
	FieldOp   = "field" // a calculated one has its formula as its argument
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
	// Column is the type of the value. The literal null has no type. A field has a Name, and a field or a named
	// measure has its label as its Heading.
	table.Column
	// Table is that of a field, or the one whose rows are counted.
	Table string
	// Named is the name of the model's measure that this is.
	Named string
	// Value is a literal's value, or the name of the period of "during".
	Value table.Value
	Level Level
	// Where is a condition on the rows of an aggregate.
	Where *Expr
	// Shift makes an aggregate one of an earlier period. For "during" it is the step to the period before.
	Shift *Shift
	// By is the measure that "top" ranks by, or the dimensions within which a function over the result works.
	By []*Expr

	parts, height int // worked out on first need
}

// IsAggregate reports whether e itself is a call of an aggregate function.
func (e *Expr) IsAggregate() bool {
	return e.Level == PerGroup && !slices.ContainsFunc(e.Args, func(arg *Expr) bool { return arg.Level > PerRow })
}

// Same reports whether two expressions compute the same thing in the same way.
func (e *Expr) Same(other *Expr) bool {
	if e == other || e == nil || other == nil {
		return e == other
	}
	return e.Op == other.Op && e.Table == other.Table && e.Name == other.Name && e.Value == other.Value && e.Type == other.Type &&
		slices.EqualFunc(e.Args, other.Args, (*Expr).Same) && slices.EqualFunc(e.By, other.By, (*Expr).Same) &&
		e.Where.Same(other.Where) && e.Shift.Same(other.Shift)
}

// Parts yields e and its arguments at every depth. It does not look inside a calculated field.
func (e *Expr) Parts() iter.Seq[*Expr] {
	return func(yield func(*Expr) bool) { e.walk(yield) }
}

func (e *Expr) walk(yield func(*Expr) bool) bool {
	return e == nil || yield(e) && (e.Op == FieldOp || !slices.ContainsFunc(e.Args, func(arg *Expr) bool { return !arg.walk(yield) }))
}

// Uses reports whether one of the operations is among e's Parts.
func (e *Expr) Uses(ops ...string) bool {
	return !e.walk(func(part *Expr) bool { return !slices.Contains(ops, part.Op) })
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
	if rule.level == OverResult {
		e.Args, e.By = e.Args[:1], e.Args[1:]
	}
	if rule.level != ownLevel {
		if err := e.settleLevel(rule.level); err != nil {
			return nil, err
		}
	}
	if err := rule.check(e); err != nil {
		return nil, err
	}
	if e.measure(); e.parts > maxSize || e.height > maxDepth {
		return nil, errTooLarge
	}
	return e, nil
}

// The bounds of a checked formula, in which lists, measures and calculated fields are written out.
const (
	maxSize  = 50_000
	maxDepth = 2 * MaxNesting
)

var errTooLarge = errors.New("this has too many parts; split it up")

// repeating are the operations whose SQL may hold an argument more than once.
var repeating = []string{"mod", "bin", "top", "sqrt", "power", "fiscal_year", "nullif"}

func (e *Expr) measure() {
	if e.parts > 0 {
		return
	}
	for _, inner := range slices.Concat(e.Args, e.By, []*Expr{e.Where}) {
		if inner != nil {
			inner.measure()
			e.parts, e.height = e.parts+inner.parts, max(e.height, inner.height+1)
		}
	}
	if e.parts++; e.Op == "round" && e.Type == table.Float {
		e.parts *= 2
	} else if slices.Contains(repeating, e.Op) {
		e.parts *= 3
	}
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
