package formula

import (
	"math"
	"slices"

	"almanac/services/table"
)

// rule is how one operator or function is checked. check sets the type, and may rewrite the expression.
type rule struct {
	usage, about string
	least, most  int
	level        Level
	check        func(e *Expr) error
}

const (
	many = math.MaxInt
	// ownLevel marks a rule whose check sets the level, because it takes both measures and values of a row.
	ownLevel Level = -1
	whereOp        = "where"
)

var (
	boolean = table.Column{Type: table.Boolean}
	float   = table.Column{Type: table.Float}
)

var operators = map[string]rule{
	"and":     {"a and b", "", 0, many, Constant, checkLogic},
	"or":      {"a or b", "", 0, many, Constant, checkLogic},
	"not":     {"not a", "", 1, 1, Constant, checkLogic},
	"=":       {"a = b", "", 2, 2, Constant, checkComparison},
	"<":       {"a < b", "", 2, 2, Constant, checkComparison},
	"<=":      {"a <= b", "", 2, 2, Constant, checkComparison},
	">":       {"a > b", "", 2, 2, Constant, checkComparison},
	">=":      {"a >= b", "", 2, 2, Constant, checkComparison},
	"between": {"a between b and c", "", 3, 3, Constant, checkBetween},
	"in":      {"a in (b, c)", "", 1, many, Constant, checkIn},
	"is null": {"a is null", "", 1, 1, Constant, func(e *Expr) error { e.Column = boolean; return nil }},
	"+":       {"a + b", "", 2, 2, Constant, checkArithmetic},
	"-":       {"a - b", "", 2, 2, Constant, checkArithmetic},
	"*":       {"a * b", "", 2, 2, Constant, checkArithmetic},
	"/":       {"a / b", "", 2, 2, Constant, checkArithmetic},
	"case":    {"case when test then a else b end", "", 3, many, Constant, checkCase},
	whereOp:   {"measure where test", "", 2, 2, ownLevel, checkWhere},
	"negate":  {"-a", "", 1, 1, Constant, checkSameNumber},
}

func checkLogic(e *Expr) error {
	e.Column = boolean
	return e.want(table.Boolean)
}

func checkComparison(e *Expr) (err error) {
	e.Column = boolean
	e.Args, err = alike(e.Args[0], e.Args[1])
	return err
}

// checkBetween keeps its subject once, unless the two ends compare it in different types.
func checkBetween(e *Expr) error {
	low, err := alike(e.Args[0], e.Args[1])
	if err != nil {
		return err
	}
	high, err := alike(e.Args[0], e.Args[2])
	if err != nil {
		return err
	}
	e.Column, e.Args = boolean, []*Expr{low[0], low[1], high[1]}
	if low[0].Type != high[0].Type {
		e.Op, e.Args = "and", []*Expr{test(">=", low), test("<=", high)}
	}
	return nil
}

// checkIn makes one list for each type in which the subject is compared, which is nearly always one.
func checkIn(e *Expr) error {
	var lists [][]*Expr
	for _, candidate := range e.Args[1:] {
		pair, err := alike(e.Args[0], candidate)
		if err != nil {
			return err
		}
		if i := slices.IndexFunc(lists, func(list []*Expr) bool { return list[0].Type == pair[0].Type }); i >= 0 {
			lists[i] = append(lists[i], pair[1])
		} else {
			lists = append(lists, pair)
		}
	}
	e.Column = boolean
	if len(lists) > 0 {
		e.Op, e.Args = "or", nil
	}
	for _, list := range lists {
		e.Args = append(e.Args, test("in", list))
	}
	return nil
}

func test(op string, args []*Expr) *Expr {
	e := &Expr{Op: op, Args: args, Column: boolean}
	for _, arg := range args {
		e.Level = max(e.Level, arg.Level)
	}
	return e
}

// typeOf is the type of what is computed from e.
func typeOf(e *Expr) table.Column {
	return table.Column{Type: e.Type, Digits: e.Digits, Scale: e.Scale, Format: e.Format.Unnamed()}
}
