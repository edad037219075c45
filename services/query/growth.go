package query

import "almanac/services/formula"

// growth is the power by which a measure grows with the number of its rows: 1 for a sum, 0 for an average or for one
// sum divided by another.
func growth(e *formula.Expr) (power int) {
	switch {
	case e.Level <= formula.PerRow:
		return 0
	case e.Op == "sum" || e.Op == "count" || e.Op == "count_distinct" || e.Op == "share":
		return 1
	case e.Op == "/":
		return growth(e.Args[0]) - growth(e.Args[1])
	}
	for _, arg := range e.Args {
		switch {
		case e.Op == "*":
			power += growth(arg)
		case arg.Type.IsNumber(): // and so not the test of an if
			power = max(power, growth(arg))
		}
	}
	return power
}
