// Package chart turns a result into a description of a chart: its order, ticks, colours and words. The browser, the
// PDF and the workbook all draw that one description.
package chart

import "almanac/services/table"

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
	// EndsBlank is true when the last step stands for the rows with no value. It would pass for one more period, so it is
	// always labelled.
	EndsBlank bool `json:"ends_blank,omitempty"`
	// Bare is true when every bar has its value written, so that the axis of values is left out.
	Bare bool `json:"bare,omitempty"`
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

// Key is an entry of a legend.
type Key struct {
	// Index is that of the series, or of a pie's category, and so of its Colour.
	Index int    `json:"index"`
	Name  string `json:"name"`
	// Text is a slice's value.
	Text string `json:"text,omitempty"`
}

// Legend returns what each colour stands for, or nothing if the colours need no names.
func (c Chart) Legend() (keys []Key) {
	switch {
	case c.IsEmpty() || c.is(Heatmap):
	case c.is(Pie):
		for _, point := range c.Series[0].Points {
			keys = append(keys, Key{point.At, c.Categories[point.At], point.Text})
		}
	case len(c.Series) > 1 || c.Series[0].Name != c.Measures[0].Title():
		for i, series := range c.Series {
			keys = append(keys, Key{Index: i, Name: series.Name})
		}
	}
	return keys
}

// Sized reports whether a scatter's points have a measure for their size.
func (c Chart) Sized() bool { return c.is(Scatter) && len(c.Measures) == 3 }
