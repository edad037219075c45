package formula

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"almanac/services/table"
)

// Others is the value that top() gives to all that rank lower.
const Others = "All others"

// MaxTop is the most values that top() keeps.
const MaxTop = 10_000

// Shift is a step back in time. What is left out of it, the question's dimensions and filters decide.
type Shift struct {
	Step
	// Date is the field that it moves.
	Date *Expr
	// KeepsWeeks makes a year 52 weeks where the rows are weeks, so that each meets a whole week.
	KeepsWeeks bool
}

// Same reports whether two shifts, either of which may be nil, are equal.
func (s *Shift) Same(other *Shift) bool {
	if s == nil || other == nil {
		return s == other
	}
	return s.Step == other.Step && s.KeepsWeeks == other.KeepsWeeks && s.Date.Same(other.Date)
}

func checkSum(e *Expr) error {
	err := checkSameNumber(e)
	if isExact(e.Type) {
		e.Digits = table.MaxDigits
	}
	return err
}

func checkMiddle(e *Expr) error {
	err := e.want(table.Float)
	e.Column, e.Format = float, e.Args[0].Format.Unnamed()
	return err
}

func checkPercentile(e *Expr) error {
	if p := e.Args[1]; p.Op != LiteralOp || !isExact(p.Type) || p.Value.IsNull() || p.Value.Float() < 0 || p.Value.Float() > 1 {
		return errors.New("percentile takes a fraction from 0 to 1, such as percentile(x, 0.9)")
	}
	return checkMiddle(e)
}

func checkExtreme(e *Expr) error {
	e.Column = typeOf(e.Args[0])
	return nil
}

// checkWhere makes e its measure, with the condition on each aggregate in it.
func checkWhere(e *Expr) error {
	if err := e.want(table.Boolean, 1); err != nil {
		return err
	}
	measure, condition := e.Args[0], e.Args[1]
	if condition.Level > PerRow {
		return errors.New(`after "where" comes a condition on rows, which holds no aggregate; to compute with the result, put it in brackets`)
	}
	return e.become(measure, "", func(aggregate *Expr) error {
		if aggregate.Where == nil {
			aggregate.Where = condition
		} else {
			aggregate.Where = test("and", []*Expr{aggregate.Where, condition})
		}
		return nil
	})
}

// checkEarlier makes e its measure, with each aggregate in it shifted.
func checkEarlier(e *Expr) error {
	op, shift := e.Op, &Shift{}
	if op == "last_year" {
		shift.Step, shift.KeepsWeeks = Step{1, "year"}, true
	}
	for _, arg := range e.Args[1:] {
		switch unit := strings.ToLower(arg.Value.String()); {
		case arg.Op == FieldOp && arg.Type.HasDate() && shift.Date == nil:
			shift.Date = arg
		case slices.Contains(Periods, unit) && shift.Unit == "":
			shift.Step = Step{1, unit}
		case op == "last_year":
			return errors.New("after its measure, last_year takes only a column of dates")
		default:
			return fmt.Errorf("after its measure, previous takes one of '%s', and a column of dates", strings.Join(Periods, "', '"))
		}
	}
	return e.become(e.Args[0], shift.words(), func(aggregate *Expr) error {
		if aggregate.Shift != nil {
			return fmt.Errorf("%s cannot hold a measure that is already of an earlier period", op)
		}
		aggregate.Shift = shift
		return nil
	})
}

// become makes e a copy of a measure in which each aggregate is changed. A name that it had gets the suffix or,
// without one, is dropped.
func (e *Expr) become(measure *Expr, suffix string, change func(aggregate *Expr) error) error {
	switch measure.Level {
	case Constant:
		return fmt.Errorf("%s needs a measure, such as sum(amount)", e.title())
	case PerRow:
		return NeedsAggregate(measure)
	}
	*e = *measure
	if e.Named, e.Heading = "", cmp.Or(e.Heading, spaced(e.Named)); e.Heading == "" || suffix == "" {
		e.Heading = ""
	} else {
		e.Heading += suffix
	}
	if e.parts, e.Args = 0, slices.Clone(e.Args); e.IsAggregate() {
		return change(e)
	}
	for i, arg := range e.Args {
		if arg.Level > PerRow {
			e.Args[i] = &Expr{}
			if err := e.Args[i].become(arg, suffix, change); err != nil {
				return err
			}
		}
	}
	return nil
}

func checkTop(e *Expr) error {
	dimension, measure := e.Args[0], e.Args[2]
	kept, err := strconv.Atoi(e.Args[1].Value.String())
	switch {
	case dimension.Level != PerRow || dimension.Uses("top"):
		return errors.New("top takes a column first, or a formula of one row")
	case err != nil || e.Args[1].Type != table.Integer || kept < 1 || kept > MaxTop:
		return fmt.Errorf("top takes a whole number from 1 to %d, such as top(customer, 10, sum(amount))", MaxTop)
	case measure.Level == PerRow:
		return NeedsAggregate(measure)
	case measure.Level != PerGroup:
		return errors.New("top ranks by an aggregate, such as sum(amount)")
	}
	e.Args, e.By, e.Column, e.Level = e.Args[:2], []*Expr{measure}, text, PerRow
	return nil
}
