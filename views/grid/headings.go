package grid

import (
	"slices"
	"strconv"

	"github.com/a-h/templ"

	"almanac/services/query"
	"almanac/services/report"
	"almanac/services/table"
)

// longBanner is the most columns under a banner whose middle is sure to be in view with them.
const longBanner = 4

// heading is a cell above the lines.
type heading struct {
	cell
	span int
	// direction is the value of aria-sort, or "" for a column that is not sorted by.
	direction string
	sort      templ.Attributes
	// column is counted in the result, and place is the heading's part of a report.Place.
	column int
	place  string
}

// headings returns the rows of the table's head. The last has one for each column.
func (g Grid) headings() (rows [][]heading) {
	var last []heading
	for at := g.Groups; at < len(g.Columns); at++ {
		last = append(last, g.columnHeading(at))
	}
	if g.Pivot == nil {
		return [][]heading{last}
	}
	corner, finder := g.Dimensions-g.Groups, report.NewFinder(g.Sought, table.Shape{})
	for depth, banner := range g.Pivot.Banners() {
		row := slices.Repeat([]heading{{cell: cell{text: text{before: g.Pivot.Dimensions[depth].Title()}, class: "corner"}, span: 1}}, corner)
		for _, span := range banner {
			h := heading{span: span.Columns, column: g.Dimensions + depth, place: g.placeOf(span.Head)}
			h.text, h.class = g.highlight(span.Label, !span.Total && finder.InText(span.Label)), "banner"
			if h.leads = !span.Total && span.Label != "" && g.Leads.Down(h.column); span.Total {
				h.class = "banner total"
			}
			row = append(row, h)
		}
		rows = append(rows, row)
	}
	if g.Pivot.Measures > 1 {
		return append(rows, last)
	}
	// The name of a lone measure would only repeat, so the last banner takes its place.
	for i, h := range rows[len(rows)-1][corner:] {
		own := &last[corner+i]
		own.text, own.leads = h.text, h.leads
		if h.before == "" && h.match == "" && g.Pivot.Heads[i].Rolled > 0 {
			above := rows[len(g.Pivot.Dimensions)-g.Pivot.Heads[i].Rolled]
			own.before, above[spanAt(above, corner+i)].before = "Total", ""
		}
	}
	return append(rows[:len(rows)-1], last)
}

func spanAt(row []heading, column int) (index int) {
	for ; column >= row[index].span; index++ {
		column -= row[index].span
	}
	return index
}

func (g Grid) placeOf(head int) string {
	if !g.Leads.Numbers && !g.Leads.Totals && len(g.Leads.Below) == 0 {
		return ""
	}
	row := g.Pivot.Heads[head]
	return report.WriteValues(report.AcrossMark, row.Values[:len(row.Values)-row.Rolled])
}

func (g Grid) columnHeading(at int) heading {
	h := heading{cell: cell{text: text{before: g.Columns[at].Title()}}, span: 1}
	var total bool
	h.column, total = report.Unpivot(g.Shape, at)
	if at >= g.Dimensions && g.Crosstab || !g.Crosstab && g.AlignsRight(at) {
		h.class = "number"
	} else if g.Crosstab {
		h.class = "corner"
	}
	if total {
		h.class += " total"
	}
	if g.Pivot != nil && at >= g.Dimensions {
		head := (at - g.Dimensions) / g.Pivot.Measures
		// A measure sorts the lines by their totals, so only its column of those offers it.
		if h.place = g.placeOf(head); g.Pivot.Heads[head].Rolled < len(g.Pivot.Dimensions) {
			return h
		}
	}
	if g.SortedBy != nil && g.SortedBy.Column == h.column {
		h.direction = map[bool]string{false: "ascending", true: "descending"}[g.SortedBy.Descending]
	}
	if g.Sort != nil && g.Dimensions > 0 { // a sorted column turns round, and a measure starts from its highest value
		h.sort = g.Sort(query.Order{Column: h.column, Descending: h.direction == "ascending" || h.direction == "" && g.Columns[at].Measure})
	}
	return h
}

// attributes leaves out all that a browser would assume.
func (h heading) attributes(g Grid) (all templ.OrderedAttributes) {
	add := func(wanted bool, key, value string) {
		if wanted {
			all = append(all, templ.KV[string, any](key, value))
		}
	}
	add(h.class != "", "class", h.class)
	add(h.span > 1, "colspan", strconv.Itoa(h.span))
	add(h.direction != "", "aria-sort", h.direction)
	add(h.place != "", "data-place", h.place)
	add(g.Leads.Numbers || g.Leads.Totals || len(g.Leads.Below) > 0, "data-column", strconv.Itoa(h.column))
	if h.leads && h.column >= g.Dimensions+len(g.Pivot.Dimensions) { // the last banner, in its measure's place
		add(true, "data-drills", strconv.Itoa(h.column-1))
	}
	return all
}
