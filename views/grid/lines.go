package grid

import (
	"fmt"
	"slices"
	"strings"

	"almanac/services/render"
	"almanac/services/report"
	"almanac/services/table"
)

type line struct {
	kind  table.LineKind
	class string
	// label takes the room of span columns, before the cells. A line of a plain list has none.
	label                    cell
	span                     int
	continued, focus, elided bool
	cells                    []cell
	// place is the line's part of a report.Place, and column the one that its label drills down.
	place  string
	column int
}

type cell struct {
	text
	class, meaning string
	look           table.Look
	leads          bool
}

// text is shown as before, then match highlighted, then after.
type text struct{ before, match, after string }

const (
	deepestIndent = 4
	wrapsPast     = 40 // bytes of text
)

// liner turns rows into lines.
type liner struct {
	Grid
	finder  *report.Finder
	formats []table.Formatter
}

func (g Grid) lines() (lines []line) {
	outline, l := table.NewOutline(g.Shape), liner{g, report.NewFinder(g.Sought, g.Shape), table.Formatters(g.Columns)}
	var continued []table.Line
	if g.Before != nil {
		outline.Next(*g.Before)
		continued = slices.Clone(outline.Open())
	}
	for i, row := range g.Rows {
		own := outline.Next(row)
		if i == 0 {
			if own[0].Kind == table.Heading {
				continued = continued[:min(len(continued), own[0].Depth)]
			}
			for _, heading := range continued {
				heading.Values = g.Before.Values
				drawn := l.line(heading, 0)
				drawn.continued, drawn.label.text = true, text{before: heading.Label}
				lines = append(lines, drawn)
			}
		}
		for _, from := range own {
			drawn := l.line(from, row.Rolled)
			drawn.focus, drawn.elided = i+1 == g.Focus, i+1 == g.Elided && from.Kind == table.Detail
			lines = append(lines, drawn)
		}
	}
	return lines
}

func (l liner) line(from table.Line, rolled int) line {
	kind := [...]string{table.Detail: "detail", table.Heading: "heading", table.Subtotal: "total", table.GrandTotal: "total grand"}[from.Kind]
	drawn := line{kind: from.Kind, class: fmt.Sprintf("%s depth-%d", kind, min(from.Depth, deepestIndent)), column: from.Depth}
	first, kept := l.Dimensions, l.Dimensions-rolled
	switch {
	case from.Kind == table.Heading:
		first, kept = len(l.Columns), from.Depth+1
		drawn.label = cell{text: l.highlight(from.Label, l.finder.InText(from.Label)), leads: l.Leads.Down(from.Depth)}
	case from.Kind != table.Detail:
		drawn.label.before = from.Label
	case l.Crosstab && l.Dimensions > 0:
		drawn.label = l.cell(l.Groups, from.Values[l.Groups], false)
	default:
		first = l.Groups
	}
	drawn.span, drawn.cells = first-l.Groups, make([]cell, 0, len(l.Columns)-first)
	leads := drawn.label.leads
	for at := first; at < len(l.Columns); at++ {
		drawn.cells = append(drawn.cells, l.cell(at, from.Values[at], rolled > 0))
		leads = leads || drawn.cells[at-first].leads
	}
	if leads {
		drawn.place = report.WriteValues(report.DownMark, from.Values[:kept])
	}
	return drawn
}

func (l liner) cell(at int, value table.Value, total bool) cell {
	shown := l.formats[at].Text(value)
	_, totalColumn := report.Unpivot(l.Shape, at)
	c := cell{leads: l.Leads.Down(at)}
	if at >= l.Dimensions {
		c.leads = !value.IsNull() && l.Leads.Through(total || totalColumn)
	} else if value.IsNull() && (c.leads || render.NamesBlank(l.Shape, at)) {
		shown = table.Blank
	}
	c.text, c.leads = l.highlight(shown, l.Sought != "" && l.finder.InCell(at, value)), c.leads && shown != ""
	switch {
	case totalColumn:
		c.class = "total"
	case !l.Crosstab && l.AlignsRight(at): // a crosstab's cells all do, which keeps a wide one's page small
		c.class = "number"
	case len(shown) > wrapsPast:
		c.class = "long"
	}
	var rule *report.Rule
	if c.look, rule = l.Looks.Of(at, value, total); rule != nil {
		c.class, c.meaning = strings.TrimSpace(c.class+" tint-"+string(rule.Colour)), l.Looks.Meaning(rule)
	}
	return c
}

func (g Grid) highlight(shown string, found bool) text {
	if !found {
		return text{before: shown}
	}
	lower, needle := strings.ToLower(shown), strings.ToLower(strings.TrimSpace(g.Sought))
	if at := strings.Index(lower, needle); at >= 0 && len(lower) == len(shown) {
		return text{shown[:at], shown[at : at+len(needle)], shown[at+len(needle):]}
	}
	return text{match: shown}
}
