package render

import (
	"slices"
	"strconv"

	"almanac/services/render/typeset"
	"almanac/services/table"
)

// listRow is a heading, a row or a total, wrapped into lines.
type listRow struct {
	kind  table.LineKind
	depth int
	label string
	style textStyle
	cells []listCell
	looks []cellLook
	text  []string // the lines of all its cells
	lines int
}

// listCell has the lines text[from:to] of its row.
type listCell struct {
	slot
	from, to int
	// font is nil for the row's own.
	font *typeset.Style
}

// cellLook is a cell that stands out.
type cellLook struct {
	slot
	table.Look
}

func (r *listRow) add(text string, in slot, wraps bool) {
	from := len(r.text)
	if wraps {
		r.text = r.style.wrap(r.text, text, in.width)
	} else {
		r.text = append(r.text, text)
	}
	r.cells, r.lines = append(r.cells, listCell{slot: in, from: from, to: len(r.text)}), max(r.lines, len(r.text)-from)
}

// listWriter writes one band of a list.
type listWriter struct {
	*pager
	*measuredList
	band
	block      Block
	size       float64
	across     slot // the whole row
	headings   listRow
	bannerRows []listRow
	// started is true once the block's title and the first column headings are written.
	started, first bool
	needsTitle     bool
	err            error // from writing the title
	number         int
	open           []string // the labels of the groups that a new page would continue
	// waiting is what must stay on one page: headings, the row below them, and the totals below that.
	waiting []listRow
}

func (p *pager) list(block Block, list *measuredList, needsTitle bool) error {
	for i, band := range list.bands(p.side, p.width(), p.style(typeset.Bold, bodySize, ink)) {
		if i > 0 {
			p.y += blockGap
		}
		w := &listWriter{pager: p, measuredList: list, band: band, block: block, size: bodySize * band.scale, first: i == 0, needsTitle: needsTitle && i == 0}
		w.across = slot{x: p.side + cellPadding*band.scale, width: p.width() - 2*cellPadding*band.scale}
		w.setHeadings()
		w.setBanners()
		if err := w.writeRows(); err != nil {
			return err
		}
	}
	return nil
}

func (w *listWriter) writeRows() error {
	measures := slices.IndexFunc(w.band.columns, func(c listColumn) bool { return c.measure })
	if w.details == 0 {
		w.queue(table.Line{}, w.style(typeset.Regular, w.size, muted)).add(noRows, w.across, true)
	}
	for line, err := range lines(w.Result) {
		if err != nil {
			return err
		}
		if w.page > MaxPages {
			return errTooLong
		}
		if n := len(w.waiting); line.Kind <= table.Heading && n > 0 && w.waiting[n-1].kind != table.Heading {
			w.place()
		}
		switch {
		case line.Kind == table.Heading:
			if w.block.PageBreak && line.Depth == 0 && w.started {
				w.open = w.open[:0]
				w.turnPage()
			}
			w.queue(line, w.headingStyle(line.Depth)).add(line.Label, w.indented(w.across, line.Depth), true)
		case line.Kind == table.Detail:
			w.number++
			w.addCells(w.queue(line, w.style(typeset.Regular, w.size, ink)), line, 0)
		case measures > 0:
			row, label := w.queue(line, w.style(typeset.Bold, w.size, ink)), w.across
			label.width = w.band.columns[measures].x - 2*cellPadding*w.scale - label.x
			row.add(line.Label, w.indented(label, line.Depth), true)
			w.addCells(row, line, measures)
		}
	}
	w.place()
	return w.err
}

// queue adds an empty row to those waiting, in the memory of one that has been drawn.
func (w *listWriter) queue(line table.Line, style textStyle) *listRow {
	w.waiting = slices.Grow(w.waiting, 1)[:len(w.waiting)+1]
	row := &w.waiting[len(w.waiting)-1]
	*row = listRow{kind: line.Kind, depth: line.Depth, label: line.Label, style: style, cells: row.cells[:0], looks: row.looks[:0], text: row.text[:0], lines: 1}
	return row
}

func (w *listWriter) addCells(row *listRow, line table.Line, from int) {
	for i := from; i < len(w.band.columns); i++ {
		column := &w.band.columns[i]
		in := column.slot
		if i == 0 {
			in = w.indented(in, line.Depth)
		}
		switch column.source {
		case labelsOnly:
		case rowNumbers:
			row.add(strconv.Itoa(w.number), in, false)
		default:
			row.add(w.shown(line, column.source), in, column.wraps)
			if column.total {
				row.cells[len(row.cells)-1].font = w.setter.Style(typeset.Bold)
			}
			if look := w.block.Style.Look(column.source, line.Values[column.source], line.Kind != table.Detail); look != (table.Look{}) {
				row.looks = append(row.looks, cellLook{column.outer, look})
			}
		}
	}
}

func (w *listWriter) indented(in slot, depth int) slot {
	by := indent(depth) * w.scale
	in.x, in.width = in.x+by, in.width-by
	return in
}

func (w *listWriter) headingStyle(depth int) textStyle {
	if depth == 0 {
		return w.style(typeset.Bold, w.size, ink)
	}
	return w.style(typeset.Bold, w.size, accent)
}

// setHeadings wraps the column headings, and stands them on a common last line.
func (w *listWriter) setHeadings() {
	row := &w.headings
	row.style = w.style(typeset.Bold, w.size, muted)
	var wrapped [][]string
	for i, column := range w.band.columns {
		wrapped = append(wrapped, row.style.clip(column.heading, column.width, headingLines))
		row.lines = max(row.lines, len(wrapped[i]))
	}
	for i, lines := range wrapped {
		from := len(row.text)
		row.text = slices.Concat(row.text, make([]string, row.lines-len(lines)), lines)
		row.cells = append(row.cells, listCell{slot: w.band.columns[i].slot, from: from, to: len(row.text)})
	}
}
