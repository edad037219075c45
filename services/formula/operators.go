package formula

import (
	"math"
	"slices"

	"almanac/services/table"
)

// rule is how one operator or function is checked. check sets the type, and may rewrite the expression.
type rule struct {
	usage       string
	least, most int
	level       Level
	check       func(e *Expr) error
}

const many = math.MaxInt

var (
	boolean = table.Column{Type: table.Boolean}
	float   = table.Column{Type: table.Float}
)

var operators = map[string]rule{
	"and":     {"a and b", 0, many, Constant, checkLogic},
	"or":      {"a or b", 0, many, Constant, checkLogic},
	"not":     {"not a", 1, 1, Constant, checkLogic},
	"=":       {"a = b", 2, 2, Constant, checkComparison},
	"<":       {"a < b", 2, 2, Constant, checkComparison},
	"<=":      {"a <= b", 2, 2, Constant, checkComparison},
	">":       {"a > b", 2, 2, Constant, checkComparison},
	">=":      {"a >= b", 2, 2, Constant, checkComparison},
	"between": {"a between b and c", 3, 3, Constant, checkBetween},
	"in":      {"a in (b, c)", 1, many, Constant, checkIn},
	"is null": {"a is null", 1, 1, Constant, func(e *Expr) error { e.Column = boolean; return nil }},
	"+":       {"a + b", 2, 2, Constant, checkArithmetic},
	"-":       {"a - b", 2, 2, Constant, checkArithmetic},
	"*":       {"a * b", 2, 2, Constant, checkArithmetic},
	"/":       {"a / b", 2, 2, Constant, checkArithmetic},
	"negate":  {"-a", 1, 1, Constant, checkSameNumber},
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

func checkArithmetic(e *Expr) error {
	if err := e.want(table.Integer); err != nil {
		return err
	}
	a, b := e.Args[0], e.Args[1]
	switch {
	case e.Op == "/" && isExact(a.Type) && isExact(b.Type):
		e.Column = float
	case a.Type == table.Float || b.Type == table.Float || e.Op == "*" && a.Scale+b.Scale >= table.MaxDigits:
		e.Column, e.Args = float, []*Expr{convert(a, float), convert(b, float)}
	case e.Op == "*":
		e.Column = exact(a.whole()+b.whole(), a.Scale+b.Scale)
	default:
		e.Column = exact(max(a.whole(), b.whole())+1, max(a.Scale, b.Scale))
	}
	e.Format = arithmeticFormat(e.Op, a.Format, b.Format)
	return nil
}

// arithmeticFormat keeps a unit where the result still has it: a price times a quantity is money.
func arithmeticFormat(op string, a, b table.Format) table.Format {
	additive := op == "+" || op == "-"
	switch {
	case additive && a.Currency == b.Currency && a.Percent == b.Percent:
		return table.Format{Currency: a.Currency, Percent: a.Percent}
	case b.Currency == "":
		return table.Format{Currency: a.Currency}
	case a.Currency == "" && op != "/":
		return table.Format{Currency: b.Currency}
	default:
		return table.Format{}
	}
}

func checkSameNumber(e *Expr) error {
	err := e.want(table.Integer)
	e.Column = typeOf(e.Args[0])
	return err
}

func typeOf(e *Expr) table.Column {
	return table.Column{Type: e.Type, Digits: e.Digits, Scale: e.Scale, Format: e.Format}
}
