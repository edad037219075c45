package render

import (
	"cmp"
	"slices"

	"almanac/services/render/typeset"
	"almanac/services/table"
)

// bannerLines is how many lines a banner may wrap to.
const bannerLines = 3

// nameHeads gives a crosstab's columns their headings, and keeps the banners that go above those.
func (l *measuredList) nameHeads() {
	l.banners = l.Pivot.Banners()
	cells := l.columns[l.Dimensions-l.Groups:]
	for i := range cells {
		cells[i].head, cells[i].total = i/l.Pivot.Measures, l.Pivot.Heads[i/l.Pivot.Measures].Rolled > 0
	}
	if last := len(l.banners) - 1; last >= 0 && l.Pivot.Measures == 1 {
		for i := range cells {
			cells[i].heading = spanOver(l.banners[last], i).Label
		}
		l.banners = l.banners[:last]
	}
}

// spanOver returns the banner above a head.
func spanOver(banner []table.Span, head int) table.Span {
	i, found := slices.BinarySearchFunc(banner, head, func(span table.Span, head int) int { return cmp.Compare(span.Head, head) })
	if !found {
		i--
	}
	return banner[i]
}

// fitBanners widens columns that are too narrow for the words above them.
func (l *measuredList) fitBanners(style textStyle) {
	for _, banner := range l.banners {
		cells := l.columns[l.Dimensions-l.Groups:]
		for _, span := range banner {
			under := cells[:span.Columns]
			needs := max(widestWord(span.Label, style), min(style.width(span.Label)/2, easyWidth)) + 2*cellPadding
			short := max(needs-leastWidth(under), 0) / float64(len(under))
			for i := range under {
				under[i].widen(short)
			}
			cells = cells[span.Columns:]
		}
	}
}

// wholeHeads moves the end of a band back to where a head ends, if it starts before that.
func (l *measuredList) wholeHeads(from, to int) int {
	if l.Pivot == nil {
		return to
	}
	if whole := to - (to+l.Groups-l.Dimensions)%l.Pivot.Measures; whole > from {
		return whole
	}
	return to
}

// setBanners cuts each line of banners to the columns of this band.
func (w *listWriter) setBanners() {
	cells := slices.DeleteFunc(slices.Clone(w.band.columns), func(c listColumn) bool { return !c.measure })
	for _, banner := range w.banners {
		row := listRow{style: w.style(typeset.Bold, w.size, ink), lines: 1}
		for rest := cells; len(rest) > 0; {
			span, count := spanOver(banner, rest[0].head), 1
			for count < len(rest) && spanOver(banner, rest[count].head).Head == span.Head {
				count++
			}
			first, last := rest[0], rest[count-1]
			in := slot{x: first.x, width: last.x + last.width - first.x, centre: count > 1, right: count == 1}
			if span.Label != "" {
				from := len(row.text)
				row.text = append(row.text, row.style.clip(span.Label, in.width, bannerLines)...)
				row.cells, row.lines = append(row.cells, listCell{slot: in, from: from, to: len(row.text)}), max(row.lines, len(row.text)-from)
			}
			rest = rest[count:]
		}
		w.bannerRows = append(w.bannerRows, row)
	}
}

// drawBanners rules each banner off over its columns.
func (w *listWriter) drawBanners() {
	for i := range w.bannerRows {
		row := &w.bannerRows[i]
		for line := range row.lines {
			w.drawText(row, line)
		}
		for _, cell := range row.cells {
			if cell.centre {
				w.canvas.fill(muted, cell.x, w.y-0.4, cell.width, 0.4)
			}
		}
	}
}

// shadeCells sets total columns off, and draws the tints and data bars of one line of a row.
func (w *listWriter) shadeCells(row *listRow, line int) {
	height := w.lineRoom(row, line)
	if w.Pivot != nil && row.kind != table.Heading {
		for i := range w.band.columns {
			if column := &w.band.columns[i]; column.total {
				w.canvas.fill(desk, column.outer.x, w.y, column.outer.width, height)
			}
		}
	}
	for _, cell := range row.looks {
		if tint, known := tints[cell.Colour]; known {
			w.canvas.fill(tint, cell.x, w.y, cell.width, height)
		}
		if cell.BarTo > cell.BarFrom && line == 0 {
			const inset = 1.5
			shade, room := positiveBar, cell.width-2*inset
			if cell.Negative {
				shade = negativeBar
			}
			w.canvas.fill(shade, cell.x+inset+cell.BarFrom*room, w.y+w.padding(row), (cell.BarTo-cell.BarFrom)*room, row.style.lineHeight())
		}
	}
}
