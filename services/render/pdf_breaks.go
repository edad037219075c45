package render

import (
	"almanac/services/render/typeset"
	"almanac/services/table"
)

const (
	// A row of more than tallRow lines may be split between pages, with at least orphans lines on each.
	tallRow, orphans = 8, 2
	// mostContinued is how many "continued" headings a page repeats: those of the innermost groups.
	mostContinued = 8
)

// place draws the waiting rows, and starts new pages where they allow it.
func (w *listWriter) place() {
	for i := range w.waiting {
		row := &w.waiting[i]
		w.enter(row)
		for line := range row.lines {
			need := w.lineRoom(row, line)
			if i == 0 && line == 0 || row.splitsBefore(line) {
				need = w.roomToNextBreak(i, line)
			}
			switch {
			case !w.started:
				w.start(need)
			case !w.fits(need):
				w.turnPage()
			}
			if line == 0 && row.kind == table.Heading && w.first {
				w.bookmark(row)
			}
			w.drawLine(row, line)
		}
		w.leave(row)
	}
	w.waiting = w.waiting[:0]
}

func (r *listRow) splitsBefore(line int) bool {
	return r.lines > tallRow && line >= orphans && line <= r.lines-orphans
}

// roomToNextBreak is the height from a line of a waiting row to the next place where a page may end.
func (w *listWriter) roomToNextBreak(first, from int) (height float64) {
	for i := first; i < len(w.waiting); i, from = i+1, 0 {
		row := &w.waiting[i]
		for line := from; line < row.lines; line++ {
			if height > 0 && row.splitsBefore(line) {
				return height
			}
			height += w.lineRoom(row, line)
		}
	}
	return height
}

// padding is the space above and below a row's text.
func (w *listWriter) padding(row *listRow) float64 {
	if row.kind == table.Detail {
		return rowPadding * w.size
	}
	return 1.75 * rowPadding * w.size
}

func (w *listWriter) lineRoom(row *listRow, line int) float64 {
	height := row.style.lineHeight()
	if line == 0 {
		height += w.padding(row)
	}
	if line == row.lines-1 {
		height += w.padding(row)
	}
	return height
}

// enter closes the groups that end before row.
func (w *listWriter) enter(row *listRow) {
	inside := row.depth
	if row.kind == table.Subtotal {
		inside++
	}
	w.open = w.open[:min(inside, len(w.open))]
}

func (w *listWriter) leave(row *listRow) {
	if row.kind == table.Heading {
		w.open = append(w.open, row.label)
	}
}

func (w *listWriter) bookmark(row *listRow) {
	level := row.depth
	if w.block.Title != "" {
		level++
	}
	w.canvas.bookmark(row.label, level, w.y)
}

// start writes what goes above the first row, on a page that also has room for that row.
func (w *listWriter) start(need float64) {
	w.started = true
	need += float64(w.headings.lines+1) * w.headings.style.lineHeight()
	if w.caption != "" {
		need += w.captionStyle().lineHeight() + w.size
	}
	for _, banner := range w.bannerRows {
		need += float64(banner.lines)*banner.style.lineHeight() + 2*w.padding(&banner)
	}
	if w.needsTitle {
		w.err = w.blockTitle(w.block, need)
	}
	w.keep(need)
	w.drawHeadings()
}

func (w *listWriter) captionStyle() textStyle { return w.style(typeset.Regular, smallSize, accent) }

func (w *listWriter) drawHeadings() {
	w.paragraph(w.caption, w.captionStyle())
	w.drawBanners()
	for line := range w.headings.lines {
		w.drawText(&w.headings, line)
	}
	w.y += w.size / 4
	w.rule(ink, 0.7)
}

// turnPage repeats the column headings, and those of the groups that go on.
func (w *listWriter) turnPage() {
	const continued = " (continued)"
	w.newPage()
	w.drawHeadings()
	note := w.style(typeset.Regular, w.size, muted)
	for depth := max(len(w.open)-mostContinued, 0); depth < len(w.open); depth++ {
		row, in := listRow{kind: table.Heading, depth: depth, style: w.headingStyle(depth)}, w.indented(w.across, depth)
		label := row.style.clip(w.open[depth], in.width-note.width(continued), 1)[0]
		row.add(label, in, false)
		top := w.y + w.padding(&row)
		w.drawLine(&row, 0)
		w.write(continued, note, slot{x: in.x + row.style.width(label), width: in.width}, top)
	}
}

func (w *listWriter) drawLine(row *listRow, line int) {
	if row.kind == table.Heading && row.depth == 0 || row.kind == table.GrandTotal {
		w.canvas.fill(desk, w.side, w.y, w.width(), w.lineRoom(row, line))
	}
	w.shadeCells(row, line)
	if line == 0 && row.kind == table.Subtotal {
		w.rule(muted, 0.4)
	}
	if line == 0 && row.kind == table.GrandTotal {
		w.rule(ink, 0.7)
	}
	w.drawText(row, line)
	switch {
	case line < row.lines-1:
	case row.kind == table.GrandTotal: // the accountant's double rule
		w.rule(ink, 0.5)
		w.y += 1.6
		w.rule(ink, 0.5)
	default:
		w.rule(hairline, 0.4)
	}
}

func (w *listWriter) drawText(row *listRow, line int) {
	top := w.y
	if line == 0 {
		top += w.padding(row)
	}
	for _, cell := range row.cells {
		if cell.from+line < cell.to {
			style := row.style
			if cell.font != nil {
				style.font = cell.font
			}
			w.write(row.text[cell.from+line], style, cell.slot, top)
		}
	}
	w.y += w.lineRoom(row, line)
}

// rule draws a line across the page, just above what comes next.
func (w *listWriter) rule(colour colour, thickness float64) {
	w.canvas.fill(colour, w.side, w.y-thickness, w.width(), thickness)
}
