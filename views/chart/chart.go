// Package chart shows a chart. It brings its own script and style sheet, so a page needs nothing else to hold one.
package chart

import (
	"encoding/json"
	"fmt"

	"github.com/a-h/templ"

	"almanac/services/chart"
)

// Drill returns the attributes of the link that a click on a point follows: an href, with htmx's attributes if it
// is to swap. A nil Drill, or no attributes, makes no link.
type Drill func(point chart.Point) templ.Attributes

func (d Drill) of(point *chart.Point) templ.Attributes {
	if d == nil {
		return nil
	}
	return d(*point)
}

// description is what static/js/chart.js draws.
func description(c chart.Chart) (string, error) {
	text, err := json.Marshal(struct {
		chart.Chart
		Sized bool `json:"sized,omitempty"`
	}{c, c.Sized()})
	return string(text), err
}

func colourClass(index int) string { return fmt.Sprint("series-", index%len(chart.Palette)+1) }
