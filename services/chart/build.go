package chart

import (
	"cmp"
	"slices"
	"strings"

	"almanac/services/fault"
	"almanac/services/table"
)

const advice = "add a filter, or keep the largest with top(...)"

// mostBare is how many horizontal bars surely have room for their values.
const mostBare = 30

// Build describes the chart of a result's ordinary rows. When they cannot be drawn truly it returns an Invalid error,
// whose message belongs in place of the chart.
func Build(o Options, result table.Result) (Chart, error) {
	if err := o.Check(result.Shape); err != nil {
		return Chart{}, err
	}
	c := Chart{Options: o, Measures: result.Columns[result.Dimensions:], Scales: []Scale{}, Series: []Series{}}
	rows, err := c.read(result)
	if err != nil {
		return Chart{}, err
	}
	axis, split, err := c.arrange(result.Shape, rows)
	if err != nil {
		return Chart{}, err
	}
	c.Axis, c.Categories, c.Stepped = titles(axis.columns, separator), axis.labels(), axis.stepped
	c.EndsBlank = c.Stepped && c.Categories[len(c.Categories)-1] == table.Blank
	noun := nouns[o.Chart]
	c.Summary = strings.ToUpper(noun[:1]) + noun[1:] + " of " + titles(c.Measures, " and ") +
		" by " + titles(result.Columns[:result.Dimensions], " and ")
	c.addSeries(split)
	if err := c.addPoints(rows, axis, split); err != nil {
		return Chart{}, err
	}
	c.Bare = c.Horizontal && len(c.Series) == 1 && len(c.Categories) <= mostBare
	c.ShowValues = c.ShowValues || c.Bare
	return c, c.addScales()
}

func titles(columns []table.Column, between string) string {
	var all []string
	for _, column := range columns {
		all = append(all, column.Title())
	}
	return strings.Join(all, between)
}

// plotted returns the indexes in Measures of those that make points.
func (c *Chart) plotted() (from, to int) {
	if c.is(Scatter) {
		return 1, 2
	}
	return 0, len(c.Measures)
}

// read stops at the first row that is too many.
func (c *Chart) read(result table.Result) (rows [][]table.Value, err error) {
	from, to := c.plotted()
	for row, err := range result.Rows {
		switch {
		case err != nil:
			return nil, err
		case row.Rolled > 0:
		case (len(rows)+1)*(to-from) > MaxPoints:
			return nil, fault.New(fault.Invalid, "this chart would have more than %d points: %s", MaxPoints, advice)
		default:
			rows = append(rows, slices.Clone(row.Values))
		}
	}
	return rows, nil
}

// arrange shares the dimensions out between the axis and the series, and puts the members of both in order.
func (c *Chart) arrange(shape table.Shape, rows [][]table.Value) (axis, split *members, err error) {
	cut := 1
	switch {
	case c.is(Pie):
		cut = shape.Dimensions
	case shape.Across > 0 && shape.Down() > 0:
		cut = shape.Down()
	case c.runsOverFiscalQuarters(shape):
		cut = 2
	}
	axis, split = membersOf(shape.Columns[:cut], 0, rows), membersOf(shape.Columns[cut:shape.Dimensions], cut, rows)
	from, to := c.plotted()
	switch series := (to - from) * len(split.all); {
	case c.is(Pie) && len(axis.all) > MaxSeries:
		return nil, nil, tooMany(len(axis.all), MaxSeries, "slices")
	case c.is(Heatmap) && len(axis.all) > MaxHeatRows:
		return nil, nil, tooMany(len(axis.all), MaxHeatRows, "rows")
	case !c.is(Heatmap) && series > MaxSeries:
		return nil, nil, tooMany(series, MaxSeries, "series")
	}
	if err := c.checkAddsUp(axis, split); err != nil {
		return nil, nil, err
	}
	split.orderWithin(axis, rows)
	switch {
	case c.is(Pie, Scatter):
	case c.is(Heatmap): // its first dimension runs down, as a crosstab's does
		axis.step(false, MaxHeatRows)
		split.step(false, MaxPeriods)
		return split, axis, nil
	case !axis.step(c.hasLines(), MaxPeriods) && c.hasLines() && axis.isTime():
		return nil, nil, fault.New(fault.Invalid, "the axis of %q would have more than %d steps: add a filter, or group it with period(...)",
			axis.columns[0].Title(), MaxPeriods)
	}
	return axis, split, nil
}

// checkAddsUp refuses to show the averages of several groups as parts of a whole. Different measures of one group may
// well be such parts, so they can be stacked.
func (c *Chart) checkAddsUp(axis, split *members) error {
	piled := c.Measures
	if c.is(Combo) {
		piled = piled[:1]
	}
	switch at := slices.IndexFunc(piled, func(measure table.Column) bool { return measure.Rate }); {
	case at < 0:
	case c.is(Pie) && len(axis.all) > 1:
		return fault.New(fault.Invalid, "%q does not add up as a sum does, so it has no slices: use a bar chart", piled[at].Title())
	case c.Stacked && len(split.all) > 1:
		return fault.New(fault.Invalid, "%q does not add up as a sum does, so it cannot be stacked: turn stacking off", piled[at].Title())
	}
	return nil
}

func tooMany(count, most int, things string) error {
	return fault.New(fault.Invalid, "this chart would have %d %s, and the most is %d: %s", count, things, most, advice)
}

// addSeries makes one for each measure and each member of split.
func (c *Chart) addSeries(split *members) {
	from, to := c.plotted()
	labels := split.labels()
	for measure := from; measure < to; measure++ {
		for _, label := range labels {
			series := Series{Name: label, Mark: c.Chart, Points: []Point{}}
			switch {
			case len(split.columns) == 0:
				series.Name = c.Measures[measure-from].Title()
			case to-from > 1:
				series.Name += separator + c.Measures[measure].Title()
			}
			if c.is(Combo) {
				series.Scale = min(measure, 1)
				series.Mark = []string{Bar, Line}[series.Scale]
			}
			c.Series = append(c.Series, series)
		}
	}
}

func (c *Chart) addPoints(rows [][]table.Value, axis, split *members) error {
	from, to := c.plotted()
	formats, taken := table.Formatters(c.Measures), map[[2]int]bool{}
	for _, row := range rows {
		first, at, member := len(row)-len(c.Measures), axis.place(row), split.place(row)
		if taken[[2]int{at, member}] {
			return fault.New(fault.Invalid, "%q has more than one row, and a chart draws one value for each: turn off detail rows", c.Categories[at])
		}
		taken[[2]int{at, member}] = true
		for measure := from; measure < to; measure++ {
			value := row[first+measure]
			if value.IsNull() || c.is(Scatter) && row[first].IsNull() {
				continue
			}
			point := Point{At: at, Value: value.Float(), Text: formats[measure].Text(value), Values: row, Column: first + measure}
			if c.is(Scatter) {
				point.X = row[first].Float()
				for i, format := range formats {
					point.Facts = append(point.Facts, cmp.Or(format.Text(row[first+i]), table.Blank))
				}
			}
			series := &c.Series[(measure-from)*len(split.all)+member]
			series.Points = append(series.Points, point)
		}
	}
	for _, series := range c.Series {
		slices.SortFunc(series.Points, func(a, b Point) int { return a.At - b.At })
	}
	return nil
}
