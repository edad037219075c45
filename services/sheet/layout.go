package sheet

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"almanac/services/fault"
)

// headRows is how many rows at each end of a file are looked at to tell the table from what surrounds it.
const headRows = 200

// class is what one cell looks like.
type class int

const (
	empty  class = iota
	absent       // NA and the like
	figure
	dated
	label // has a letter, as a heading would
	other
)

func classify(c cell) class {
	if c.text == "" {
		return empty
	}
	_, withPoint := c.number(point)
	_, withComma := c.number(comma)
	_, isBoolean := parseBoolean(c.text, false)
	_, isMoment := parseMoment(c.text)
	switch {
	case withPoint || withComma || isBoolean || c.origin == uncomputed:
		return figure
	case isMoment:
		return dated
	case isMissing(c.text):
		return absent
	case strings.ContainsFunc(c.text, func(r rune) bool { return unicode.IsLetter(r) || unicode.Is(unicode.Sc, r) || r == '%' }):
		return label
	}
	return other
}

// layout is where the table stands in the file.
type layout struct {
	head    []row   // the first rows that have a value
	width   int     // how many values a row of the table commonly has
	classes []class // of each column: figure or dated if its values mostly are, and else label
	header  row     // has no cells if there is no header
	names   []string
	start   int // the first line that may be data
}

func (r *reader) findLayout() (*layout, error) {
	l := &layout{}
	if err := r.readHead(l); err != nil {
		return nil, err
	}
	l.measure()
	if r.Keyed {
		l.names = r.keys
		return l, nil
	}
	at, err := r.findHeader(l)
	if err != nil {
		return nil, err
	}
	if at < 0 {
		return l, nil
	}
	l.header, r.HeaderRow = l.head[at], l.head[at].line
	l.nameColumns(at, r.options.HeaderRow != nil)
	return l, nil
}

func (r *reader) readHead(l *layout) error {
	const topRows, topColumns = 15, 12
	previous := 0
	for row, err := range r.rows {
		if err != nil {
			if len(l.head) > 0 && r.options.LastRow > 0 && row.line > r.options.LastRow {
				break
			}
			return err
		}
		if row.blank() {
			continue
		}
		if len(r.Top) < topRows {
			line := Line{Number: row.line}
			for _, c := range row.cells[:min(len(row.cells), topColumns)] {
				line.Cells = append(line.Cells, excerpt(c.text))
			}
			r.Top = append(r.Top, line)
		}
		if len(l.head) == headRows || (r.options.LastRow > 0 && row.line > r.options.LastRow) {
			break
		}
		if r.Keyed || r.options.HeaderRow == nil || row.line >= *r.options.HeaderRow {
			row.cells, row.afterBlank = slices.Clone(row.cells), row.line > previous+1
			l.head = append(l.head, row)
		}
		previous = row.lastLine
	}
	switch {
	case len(r.Top) == 0 && len(r.Sheets) > 1:
		return fault.InField("sheet", "sheet %q is empty; set sheet to another of %q", r.Sheet, r.Sheets)
	case len(r.Top) == 0:
		return errEmpty()
	case len(l.head) == 0 && r.options.HeaderRow == nil:
		return fault.InField("last_row", "there is nothing up to last_row %d", r.options.LastRow)
	}
	return nil
}

// measure finds the table's width and the classes of its columns.
func (l *layout) measure() {
	cells := map[int]int{}
	for _, row := range l.head {
		filled := row.filled()
		// A title says less about the width than a row of the table does.
		cells[filled] += 2*filled - 1
		if cmp.Or(cells[filled]-cells[l.width], l.width-filled) > 0 {
			l.width = filled
		}
	}
	var counts [][other + 1]int
	for _, row := range l.head {
		for len(counts) < len(row.cells) {
			counts = append(counts, [other + 1]int{})
		}
		if l.isWide(row) {
			for i, c := range row.cells {
				counts[i][classify(c)]++
			}
		}
	}
	for _, count := range counts {
		switch words := max(count[label]+count[other]-2, 0); { // headings are no evidence
		case count[figure] > words && count[figure] >= count[dated]:
			l.classes = append(l.classes, figure)
		case count[dated] > words:
			l.classes = append(l.classes, dated)
		default:
			l.classes = append(l.classes, label)
		}
	}
}

// isWide reports whether a row has enough values to be part of the table. A header may lack its first name.
func (l *layout) isWide(r row) bool {
	filled := r.filled()
	return filled >= l.width || (filled > 2 && filled*2 > l.width) || (filled == l.width-1 && r.first() > 0)
}

func (l *layout) isTyped(index int) bool { return index < len(l.classes) && l.classes[index] != label }

// inTypedColumns counts a row's cells in the columns of figures and dates: those that belong there, and labels.
func (l *layout) inTypedColumns(r row) (fitting, labels int) {
	for i, c := range r.cells {
		if !l.isTyped(i) {
			continue
		}
		switch classify(c) {
		case l.classes[i], absent:
			fitting++
		case label:
			labels++
		}
	}
	return fitting, labels
}

// repeatsHeader is true of the header where it comes again, as in files that were joined or printed by page.
func (l *layout) repeatsHeader(r row) bool {
	if len(l.header.cells) < 2 || r.cells[0].text != l.header.cells[0].text {
		return false
	}
	for i := range max(len(r.cells), len(l.header.cells)) {
		if r.at(i).text != l.header.at(i).text {
			return false
		}
	}
	// Without a label above figures or dates, an equal row may well be data.
	_, labels := l.inTypedColumns(r)
	return labels > 0 || l.header.filled() > 2
}
