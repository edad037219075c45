package render

import (
	"slices"
	"strings"

	"almanac/services/render/typeset"
	"almanac/services/table"
)

const (
	listIndent  = 14.0
	passageGap  = textSize / 2
	italicSlant = 0.2
)

// headingSizes are those of "#" and "##". Lesser headings are only bold.
var headingSizes = map[int]float64{1: 12.5, 2: 10.5}

// markdown writes a block's text.
func (p *pager) markdown(text string) error {
	for i, passage := range passagesOf(text) {
		switch {
		case passage.cells != nil:
			if err := p.markdownTable(passage); err != nil {
				return err
			}
			p.y += passageGap
		case passage.rule:
			p.keep(textSize)
			p.canvas.fill(hairline, p.side, p.y+textSize/2, p.width(), 0.7)
			p.y += textSize
		default:
			if passage.heading > 0 && i > 0 {
				p.y += passageGap
			}
			p.passage(passage)
		}
		if !passage.tight {
			p.y += passageGap
		}
	}
	return nil
}

func (p *pager) markdownTable(passage passage) error {
	result := table.Result{Shape: table.Shape{Dimensions: len(passage.right)}}
	for _, heading := range passage.cells[0] {
		result.Columns = append(result.Columns, table.Column{Name: heading, Type: table.Text})
	}
	rows := make([]table.Row, len(passage.cells)-1)
	for i := range rows {
		for _, cell := range passage.cells[i+1] {
			rows[i].Values = append(rows[i].Values, table.ValueOf(cell))
		}
	}
	result.Rows = table.RowsOf(rows)
	list, err := p.measure(result)
	if err != nil {
		return err
	}
	for i, right := range passage.right {
		list.columns[i].right = right
	}
	return p.list(Block{}, list, false)
}

// passage wraps its text as if all were as wide as its widest style, then cuts each line into its spans.
func (p *pager) passage(passage passage) {
	base := p.style(typeset.Regular, max(headingSizes[passage.heading], textSize), ink)
	if passage.quoted {
		base.colour = muted
	}
	indent := listIndent * float64(min(passage.depth, deepestIndent))
	in := slot{x: p.side + indent, width: min(p.width(), longestLine*textSize) - indent}
	text, widest := passage.text(), base
	if slices.ContainsFunc(passage.spans, func(s span) bool { return s.bold }) {
		widest.font = p.setter.Style(typeset.Bold)
	}
	height, done, backwards := base.lineHeight()+base.size/10, 0, typeset.IsRightToLeft(text)
	if passage.heading > 0 {
		p.keep(3 * height)
	}
	for i, line := range widest.wrap(nil, text, in.width) {
		p.keep(height)
		if i == 0 {
			p.write(passage.marker, base, slot{x: in.x - listIndent, width: listIndent - 3, right: true}, p.y)
		}
		if passage.quoted {
			p.canvas.fill(hairline, p.side, p.y, 2, height)
		}
		words := strings.TrimPrefix(line, typeset.RightToLeftMark)
		from := done + max(strings.Index(text[done:], words), 0)
		done = min(from+len(words), len(text))
		spans := cutSpans(passage.spans, from, done)
		if len(spans) == 1 {
			spans[0].text = line
		}
		if backwards {
			slices.Reverse(spans)
		}
		x := in.x
		for _, span := range spans {
			x += p.span(span, base, x)
		}
		p.y += height
	}
}

// cutSpans returns the spans between two offsets in their text.
func cutSpans(spans []span, from, to int) (cut []span) {
	for _, span := range spans {
		if start, end := max(from, 0), min(to, len(span.text)); start < end {
			cut = append(cut, span.of(span.text[start:end]))
		}
		from, to = from-len(span.text), to-len(span.text)
	}
	return cut
}

// span draws one on the current line, and returns its width.
func (p *pager) span(span span, style textStyle, x float64) float64 {
	if span.bold {
		style.font = p.setter.Style(typeset.Bold)
	}
	width, y := style.width(span.text), p.y+style.size*baseline
	if span.code {
		p.canvas.fill(desk, x-1, p.y, width+2, style.lineHeight())
	}
	if span.leavesDocument() {
		style.colour = accent
		p.canvas.fill(accent, x, y+1.2, width, 0.4)
		p.canvas.link(span.address, x, p.y, width, style.lineHeight())
	}
	if span.italic {
		p.canvas.bentText(span.text, style, x, y, [4]float64{1, 0, italicSlant, 1})
	} else {
		p.canvas.text(span.text, style, x, y)
	}
	return width
}
