package render

import (
	"fmt"
	"slices"
	"strings"

	"almanac/services/render/typeset"
	"almanac/services/table"
)

// Widths, in points when the text is of bodySize. A list that is set smaller shrinks them all alike.
const (
	cellPadding   = 5.0   // on each side
	indentStep    = 9.0   // for each level of groups
	deepestIndent = 6     // levels
	longestWord   = 90.0  // a longer word may be broken
	easyWidth     = 190.0 // text that wraps at this width still reads well
	labelWidth    = 130.0 // what is kept for "France total", if it needs that much
	widestColumn  = 420.0
	widestReach   = 70.0 // of a tint or a data bar, into the space between columns
	smallestScale = 6.5 / bodySize
	headingLines  = 6
)

// Columns that are not in the result.
const (
	rowNumbers = -1 - iota
	labelsOnly
)

// listColumn is a column on paper.
type listColumn struct {
	source  int // its index in the result, rowNumbers or labelsOnly
	heading string
	measure bool
	wraps   bool
	// head is the index of a crosstab's head, and total is true under one that is a total.
	head  int
	total bool
	// least is the narrowest it can be, natural is wide enough to wrap nothing, and easy is between. All are padded.
	least, easy, natural float64
	slot
	// outer is the room that a tint or a data bar fills.
	outer slot
}

// measuredList is a result with the widths of what it shows.
type measuredList struct {
	table.Result
	formats []table.Formatter
	columns []listColumn
	banners [][]table.Span // above a crosstab's headings
	labels  float64        // the width of the widest total's label
	details int
	scratch []byte
}

// measure reads every row: the widest number may be in the last.
func (p *pdfPlan) measure(result table.Result) (*measuredList, error) {
	l := &measuredList{Result: result, formats: table.Formatters(result.Columns)}
	regular, bold := p.style(typeset.Regular, bodySize, ink), p.style(typeset.Bold, bodySize, ink)
	for i, column := range result.Columns[result.Groups:] {
		l.columns = append(l.columns, listColumn{
			source: result.Groups + i, heading: column.Title(), measure: result.Groups+i >= result.Dimensions,
			wraps: column.Type == table.Text, slot: slot{right: result.AlignsRight(result.Groups + i)},
		})
	}
	if result.Pivot != nil {
		l.nameHeads()
	}
	for line, err := range lines(result) {
		if err != nil {
			return nil, err
		}
		style := regular
		switch line.Kind {
		case table.Heading:
			continue
		case table.Detail:
			l.details++
		case table.Subtotal, table.GrandTotal:
			style, l.labels = bold, max(l.labels, bold.width(line.Label))
		}
		for i := range l.columns {
			if column := &l.columns[i]; column.total {
				column.include(l.shown(line, column.source), bold)
			} else {
				column.include(l.shown(line, column.source), style)
			}
		}
	}
	for i := range l.columns {
		l.columns[i].settle(bold, l.details)
	}
	l.fitBanners(bold)
	return l, nil
}

func (l *measuredList) shown(line table.Line, column int) string {
	if line.Kind == table.Detail && line.Values[column].IsNull() && NamesBlank(l.Shape, column) {
		return table.Blank
	}
	if l.Columns[column].Type == table.Text {
		return line.Values[column].String()
	}
	l.scratch = l.formats[column](l.scratch[:0], line.Values[column])
	return string(l.scratch)
}

// include widens the column for one more cell. Until settle, easy is the sum of the cells' widths.
func (c *listColumn) include(text string, style textStyle) {
	var width float64
	for line := range strings.Lines(text) {
		length := style.width(strings.TrimRight(line, "\r\n"))
		width, c.easy = max(width, length), c.easy+length
	}
	c.natural = max(c.natural, width)
	switch {
	case !c.wraps:
		c.least = c.natural
	case width > c.least && c.least < longestWord:
		c.least = max(c.least, widestWord(text, style))
	}
}

func widestWord(text string, style textStyle) (widest float64) {
	for word := range strings.FieldsSeq(text) {
		widest = max(widest, style.width(word))
	}
	return min(widest, longestWord)
}

// settle makes room for the heading and the padding.
func (c *listColumn) settle(headings textStyle, cells int) {
	named, usual := headings.width(c.heading), c.easy/float64(max(cells, 1))
	if c.wraps { // a paragraph must not become a ribbon one word wide
		c.least = max(c.least, min(usual/3, longestWord), min(usual/8, easyWidth))
	}
	c.least = min(max(c.least, widestWord(c.heading, headings), 2*named/headingLines, bodySize), widestColumn)
	c.easy = max(c.least, min(c.natural, max(2*usual, longestWord), easyWidth), min(named/2, easyWidth))
	c.natural = max(c.easy, c.natural, named)
	c.widen(2 * cellPadding)
}

func (c *listColumn) widen(by float64) {
	c.least, c.easy, c.natural = c.least+by, c.easy+by, c.natural+by
}

func indent(depth int) float64 { return indentStep * float64(min(depth, deepestIndent)) }

// withLabels returns columns with room before the first measure for the indent and for the totals' labels.
func (l *measuredList) withLabels(columns []listColumn) []listColumn {
	columns = slices.Clone(columns)
	labelled := l.labels > 0 && slices.ContainsFunc(columns, func(c listColumn) bool { return c.measure })
	if len(columns) == 0 || labelled && columns[0].measure {
		columns = slices.Insert(columns, 0, listColumn{source: labelsOnly, least: 2 * cellPadding})
	}
	columns[0].widen(indent(l.Groups))
	if labelled {
		lead := columns[:slices.IndexFunc(columns, func(c listColumn) bool { return c.measure })]
		last := &lead[len(lead)-1]
		short := min(l.labels, labelWidth) + indent(l.Groups) + 2*cellPadding - leastWidth(lead)
		last.least += max(short, 0)
		last.easy, last.natural = max(last.easy, last.least), max(last.natural, last.least)
	}
	return columns
}

func leastWidth(columns []listColumn) (width float64) {
	for _, column := range columns {
		width += column.least
	}
	return width
}

// comfortableWidth is the narrowest page on which the list reads well.
func (l *measuredList) comfortableWidth() float64 { return easyWidthOf(l.withLabels(l.columns)) }

func easyWidthOf(columns []listColumn) (width float64) {
	for _, column := range columns {
		width += column.easy
	}
	return width
}

// band is as many of a list's columns as fit across the page. Nearly every list is a single band.
type band struct {
	columns []listColumn
	scale   float64
	caption string // "Columns 13 to 24 of 100"
}

// bands fits the columns to the page: by wrapping text, then in smaller type, and at last in several bands. Each
// of those numbers a list's rows and repeats the first column, so that a row can be followed from one to the next.
func (l *measuredList) bands(left, width float64, digits textStyle) []band {
	whole := l.withLabels(l.columns)
	if scale := min(width/leastWidth(whole), 1); scale >= smallestScale {
		return []band{{columns: spread(whole, left, width/scale, scale), scale: scale}}
	}
	const scale = 7 / bodySize
	width /= scale
	numbers := listColumn{source: rowNumbers, heading: "Row", slot: slot{right: true}}
	numbers.include(fmt.Sprint(l.details), digits)
	numbers.settle(digits, 1)
	repeated, first := []listColumn{numbers}, 0
	switch key := l.columns[0]; {
	case l.Pivot != nil && key.measure:
		repeated = nil
	case l.Pivot != nil:
		key.least, key.easy = min(key.least, width/3), min(key.easy, width/3)
		repeated, first = []listColumn{key}, 1
	case !key.measure && key.least < width/4:
		repeated, first = append(repeated, key), 1
	}
	var bands []band
	for from := first; from < len(l.columns); {
		with := func(to int) []listColumn { return l.withLabels(slices.Concat(repeated, l.columns[from:to])) }
		to := from + 1
		for to < len(l.columns) && easyWidthOf(with(to+1)) <= width {
			to++
		}
		to = l.wholeHeads(from, to)
		caption := fmt.Sprintf("Columns %d to %d of %d", from+1, to, len(l.columns))
		if from == first {
			caption = fmt.Sprintf("Columns 1 to %d of %d", to, len(l.columns))
		}
		bands, from = append(bands, band{spread(with(to), left, width, scale), scale, caption}), to
	}
	return bands
}

// spread shares width out: up to each column's easy width, then up to its natural one, the narrowest columns
// first. What none needs goes between them.
func spread(columns []listColumn, left, width, scale float64) []listColumn {
	roomy := easyWidthOf(columns) <= width
	upTo := func(limit float64) (total float64) {
		for i, column := range columns {
			columns[i].width = max(column.least, min(column.easy, limit))
			if roomy {
				columns[i].width = max(column.easy, min(column.natural, limit))
			}
			total += columns[i].width
		}
		return total
	}
	low, high := 0.0, width
	for high-low > 0.01 {
		if middle := (low + high) / 2; upTo(middle) <= width {
			low = middle
		} else {
			high = middle
		}
	}
	gaps := len(columns)
	if columns[gaps-1].right && gaps > 1 {
		gaps--
	}
	gap, x := max(width-upTo(low), 0)/float64(gaps), 0.0
	for i := range columns {
		column := &columns[i]
		outer := column.width
		column.x, column.width = left+(x+cellPadding)*scale, (outer-2*cellPadding)*scale
		column.outer = slot{x: left + x*scale, width: outer * scale}
		if reach := min(gap, widestReach) * scale; column.right && i > 0 { // the space before a number is its own
			column.outer.x, column.outer.width = column.outer.x-reach, column.outer.width+reach
		}
		x += outer + gap
	}
	return columns
}
