// Package chart shows a chart. It brings its own scripts and style sheet, so a page needs nothing else to hold one.
package chart

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/a-h/templ"

	"almanac/services/chart"
)

// Drill returns the attributes of the link that a click on a point follows: an href, with htmx's attributes if it
// is to swap. A nil Drill, or no attributes, makes no link.
type Drill func(point chart.Point) templ.Attributes

func (d Drill) of(point chart.Point) templ.Attributes {
	if d == nil {
		return nil
	}
	return d(point)
}

// modules are all that js/chart.js imports, named here so that they load side by side.
var modules = []string{
	"vendor/echarts/echarts.common.min.js", "js/chart/plot.js", "js/chart/options.js", "js/chart/axes.js", "js/chart/notes.js",
}

// description is the Chart of js/chart/types.d.ts.
func description(c chart.Chart) (string, error) {
	described := struct {
		chart.Chart
		Legend   []chart.Key `json:"legend,omitempty"`
		Measures []string    `json:"measures"`
		Light    []string    `json:"light"`
		Dark     []string    `json:"dark"`
	}{Chart: c, Legend: c.Legend()}
	for _, measure := range c.Measures {
		described.Measures = append(described.Measures, measure.Title())
	}
	for i := range chart.MaxSeries {
		described.Light = append(described.Light, fmt.Sprintf("#%06x", chart.Light.Colour(i)))
		described.Dark = append(described.Dark, fmt.Sprintf("#%06x", chart.Dark.Colour(i)))
	}
	text, err := json.Marshal(described)
	return string(text), err
}

// reading is a point in words.
func reading(c chart.Chart, point chart.Point) string {
	if point.Facts == nil {
		return c.Categories[point.At] + ": " + point.Text
	}
	var facts []string
	for i, fact := range point.Facts {
		facts = append(facts, c.Measures[i].Title()+" "+fact)
	}
	return c.Categories[point.At] + ": " + strings.Join(facts, ", ")
}
