// Package chart turns a result into a description of a chart: its order, ticks, colours and words. The browser, the
// PDF and the workbook all draw that one description.
package chart

import (
	"almanac/services/table"
)

// The most that one chart draws. Past these, Build refuses.
const (
	MaxPoints = 5000
	// MaxSeries is also the most slices in a pie.
	MaxSeries = 30
	// MaxHeatRows is the most rows in a heat map.
	MaxHeatRows = 100
	// MaxPeriods is the longest axis of time, with its gaps.
	MaxPeriods = 10_000
)

// Palette has the colour of each series, as 0xRRGGBB, on white. After the last it starts again.
var Palette = [...]uint32{
	0x1f5f8b, 0xe08a2e, 0x3c9d8b, 0x8a63b0, 0xc9524a, 0x7b8794,
	0x6fb1dc, 0xd9b93c, 0x5b8a3a, 0xd887b3, 0x8c5f3c, 0x39425a,
}

// Chart is all that is needed to draw one.
type Chart struct {
	Options
	// Summary says what it shows: "Bar chart of Revenue by Region".
	Summary string `json:"summary"`
	// Axis says what the categories are.
	Axis string `json:"axis"`
	// Categories are the places along the axis, a pie's slices, the names of a scatter's points or a heat map's columns.
	Categories []string `json:"categories"`
	// Stepped is true when the categories are even steps, such as months, and so need not all be labelled.
	Stepped bool `json:"stepped,omitempty"`
	// Scales has the axis of values, then a combination's second axis or a scatter's x axis. A heat map's is for its
	// colours, and a pie has none.
	Scales []Scale `json:"scales"`
	// Series are a heat map's rows.
	Series []Series `json:"series"`
	// Measures are the columns that are drawn.
	Measures []table.Column `json:"-"`
}

// Series is the points that share a colour.
type Series struct {
	Name string `json:"name"`
	// Mark is the kind of chart, but Bar or Line in a combination.
	Mark string `json:"mark"`
	// Scale is an index into Chart.Scales.
	Scale int `json:"scale"`
	// Points are in the order of their categories. A null has none.
	Points []Point `json:"points"`
}

// Point is one value of the result.
type Point struct {
	// At is an index into Chart.Categories.
	At    int     `json:"at"`
	Value float64 `json:"value"`
	// Text is the value as a table shows it.
	Text string `json:"text"`
	// Base is where a stacked point starts.
	Base float64 `json:"base,omitempty"`
	// X is a scatter point's place across, and Facts are all its measures as a table shows them.
	X     float64  `json:"x,omitempty"`
	Facts []string `json:"facts,omitempty"`
	// Weight is a scatter point's area from 0 to 1, or a heat map cell's shade from -1 to 1.
	Weight float64 `json:"weight,omitempty"`

	// Values is the result's row, and Column the index in it of this point's measure.
	Values []table.Value `json:"-"`
	Column int           `json:"-"`
}

// IsEmpty reports whether there is nothing to draw.
func (c Chart) IsEmpty() bool {
	for _, series := range c.Series {
		if len(series.Points) > 0 {
			return false
		}
	}
	return true
}

// Legend returns the name that goes with each colour of the Palette in turn, or nothing if colours need no names.
func (c Chart) Legend() []string {
	if c.is(Pie) {
		return c.Categories
	}
	if c.is(Heatmap) || len(c.Series) == 1 && c.Series[0].Name == c.Measures[0].Title() {
		return nil
	}
	var names []string
	for _, series := range c.Series {
		names = append(names, series.Name)
	}
	return names
}

// Sized reports whether a scatter's points have a measure for their size.
func (c Chart) Sized() bool { return c.is(Scatter) && len(c.Measures) == 3 }

// Grid returns the points by category and then by series, with nil where there is none.
func (c Chart) Grid() [][]*Point {
	grid := make([][]*Point, len(c.Categories))
	for at := range grid {
		grid[at] = make([]*Point, len(c.Series))
	}
	for s, series := range c.Series {
		for i, point := range series.Points {
			grid[point.At][s] = &series.Points[i]
		}
	}
	return grid
}
