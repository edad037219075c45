package chart

import (
	"slices"
	"strconv"

	"almanac/services/table"
)

// A fiscal quarter takes two dimensions, its year and its number, which a chart treats as one.

const quartersPerYear = 4

func startsWithFiscalQuarter(columns []table.Column) bool {
	return len(columns) >= 2 && columns[0].Format.Part == table.FiscalYear && columns[1].Format.Part == table.FiscalQuarter
}

// runsOverFiscalQuarters reports whether the first two dimensions share the axis. A stack that has nothing else to pile
// up is one of each year's quarters.
func (c *Chart) runsOverFiscalQuarters(shape table.Shape) bool {
	pilesQuarters := c.Stacked && shape.Dimensions == 2 && len(c.Measures) == 1
	return startsWithFiscalQuarter(shape.Columns[:shape.Dimensions]) && c.is(Bar, Line, Area, Combo) && !pilesQuarters
}

// isFiscalQuarters is false if a member has only one of the two, as when they are of different dates.
func (m *members) isFiscalQuarters() bool {
	isHalf := func(member []table.Value) bool { return member != nil && member[0].IsNull() != member[1].IsNull() }
	return len(m.columns) == 2 && startsWithFiscalQuarter(m.columns) && !slices.ContainsFunc(m.all, isHalf)
}

func fiscalQuarterRuler(members [][]table.Value) ruler {
	whole := func(n int64) table.Value { return table.ValueOf(strconv.FormatInt(n, 10)) }
	r := ruler{stride: 1, member: func(mark int64) []table.Value {
		return []table.Value{whole(mark / quartersPerYear), whole(mark%quartersPerYear + 1)}
	}}
	for _, member := range members {
		r.marks = append(r.marks, int64(member[0].Float()*quartersPerYear+member[1].Float()-1))
	}
	return r
}
