package chart

import (
	"slices"
	"strings"

	"almanac/services/fault"
	"almanac/services/table"
)

// The kinds of chart.
const (
	Bar     = "bar"
	Line    = "line"
	Area    = "area"
	Combo   = "combo"
	Pie     = "pie"
	Scatter = "scatter"
	Heatmap = "heatmap"
)

// Kinds lists every kind of chart.
var Kinds = []string{Bar, Line, Area, Combo, Pie, Scatter, Heatmap}

var nouns = map[string]string{
	Bar: "bar chart", Line: "line chart", Area: "area chart", Combo: "combination chart",
	Pie: "pie chart", Scatter: "scatter chart", Heatmap: "heat map",
}

// Options is what an author says about a chart. The zero Options is no chart.
type Options struct {
	// Chart is one of Kinds.
	Chart      string `json:"chart,omitempty"`
	Stacked    bool   `json:"stacked,omitempty"`
	Horizontal bool   `json:"horizontal,omitempty"`
	// ShowValues writes each value beside its bar or point, where there is room.
	ShowValues bool `json:"show_values,omitempty"`
	// JoinGaps draws a line on over missing values, such as the weekends of a share price.
	JoinGaps bool `json:"join_gaps,omitempty"`
}

func (o Options) is(kinds ...string) bool { return slices.Contains(kinds, o.Chart) }

func (o Options) hasLines() bool { return o.is(Line, Area, Combo) }

// Check reports why a result of that shape cannot be drawn so.
func (o Options) Check(shape table.Shape) error {
	switch {
	case !o.is(Kinds...):
		return fault.InField("chart", "%q is not a kind of chart: use %s", o.Chart, strings.Join(Kinds, ", "))
	case o.Stacked && !o.is(Bar, Area, Combo):
		return fault.InField("stacked", "only bar, area and combination charts can be stacked")
	case o.Horizontal && !o.is(Bar):
		return fault.InField("horizontal", "only a bar chart can be horizontal")
	case o.JoinGaps && !o.hasLines():
		return fault.InField("join_gaps", "only line, area and combination charts have gaps to join")
	}
	measures := shape.Columns[shape.Dimensions:]
	if need := o.unmetNeed(shape.Dimensions, len(measures)); need != "" {
		return fault.InField("chart", "this %s needs %s", nouns[o.Chart], need)
	}
	for _, measure := range measures {
		if !measure.Type.IsNumber() {
			return fault.InField("chart", "a chart draws numbers, and %q has %s values", measure.Title(), measure.Type)
		}
	}
	return nil
}

func (o Options) unmetNeed(dimensions, measures int) string {
	switch {
	case o.is(Heatmap) && (dimensions < 2 || measures != 1):
		return "two dimensions, one for each axis, and exactly one measure for the colour"
	case o.is(Scatter) && (dimensions < 1 || measures < 2 || measures > 3):
		return "a dimension to name the points, and two measures for x and y, or three with one for size"
	case o.is(Pie) && (dimensions < 1 || measures != 1):
		return "a dimension for the slices, and exactly one measure"
	case o.is(Combo) && (dimensions < 1 || measures < 2):
		return "a dimension for the axis, and two measures or more: the first for bars, the others for lines"
	case dimensions < 1 || measures < 1:
		return "a dimension for the axis, and a measure"
	}
	return ""
}

// Suggest returns the chart that suits a result of that shape, or the zero Options if none does.
func Suggest(shape table.Shape) Options {
	if (Options{Chart: Bar}).Check(shape) != nil {
		return Options{}
	}
	first, measures := shape.Columns[0], shape.Columns[shape.Dimensions:]
	switch {
	case len(measures) > 1 && shape.Dimensions == 1 && unitOf(measures[0]) != unitOf(measures[1]):
		return Options{Chart: Combo}
	case shape.Down() <= 1 || shape.Across == 0:
		if first.Type.HasDate() || first.Format.Part == table.FiscalYear || first.Type == table.Integer && strings.HasPrefix(strings.ToLower(first.Name), "year") {
			return Options{Chart: Line}
		}
	}
	return Options{Chart: Bar}
}
