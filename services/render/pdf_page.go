package render

import (
	"strings"

	"almanac/services/render/typeset"
)

// Lengths, in points.
const (
	sideMargin = 36.0 // unless the document says
	blockGap   = 14.0

	titleSize, figureSize, subtitleSize = 17.0, 15.0, 11.0
	textSize, bodySize, smallSize       = 9.0, 8.0, 7.5
)

// Lengths, as multiples of the font size.
const (
	leading     = 1.3
	baseline    = 1.01 // from the top of a line
	rowPadding  = 0.2
	longestLine = 62 // longer ones are hard to read
)

// textStyle is a font at a size, in a colour.
type textStyle struct {
	font   *typeset.Style
	size   float64
	colour colour
}

func (p *pdfPlan) style(weight typeset.Weight, size float64, colour colour) textStyle {
	return textStyle{p.setter.Style(weight), size, colour}
}

func (s textStyle) lineHeight() float64 { return s.size * leading }

func (s textStyle) width(line string) float64 {
	return float64(s.font.Width(line)) * s.size / typeset.Em
}

func (s textStyle) units(points float64) int { return int(points/s.size*typeset.Em + 0.5) }

func (s textStyle) wrap(lines []string, text string, width float64) []string {
	return s.font.Wrap(lines, text, s.units(width))
}

func (s textStyle) clip(text string, width float64, lines int) []string {
	return s.font.Clip(text, s.units(width), lines)
}

// slot is the room across the page for a line of text.
type slot struct {
	x, width      float64
	right, centre bool
}

// pager fills pages from the top down. Without a canvas it only counts them, and meets every glyph on the way.
type pager struct {
	*pdfPlan
	canvas      *canvas
	page, pages int
	y           float64 // how far down the page is filled
}

func (p *pdfPlan) width() float64 { return p.paper.Wd - 2*p.side }

// fits reports whether the page has that much room left.
func (p *pager) fits(height float64) bool { return p.y+height <= p.paper.Ht-p.bottom }

// keep starts a new page unless this one has that much room, or is empty.
func (p *pager) keep(height float64) {
	if !p.fits(height) && p.y > p.top {
		p.newPage()
	}
}

func (p *pager) newPage() {
	p.canvas.startPage()
	p.page, p.y = p.page+1, p.top
	p.drawRunning()
}

// write draws a line of text whose top is at y. One that is too wide, such as a huge number, is made smaller.
func (p *pager) write(line string, style textStyle, in slot, y float64) {
	if line == "" {
		return
	}
	y += style.size * baseline
	width := style.width(line)
	if width > in.width+0.05 {
		style.size, width = max(style.size*in.width/width, 0.01), in.width
	}
	if in.right {
		in.x += in.width - width
	} else if in.centre {
		in.x += (in.width - width) / 2
	}
	p.canvas.text(line, style, in.x, y)
}

// paragraph writes text across the page, and over as many pages as it takes.
func (p *pager) paragraph(text string, style textStyle) {
	if text = strings.TrimSpace(text); text == "" {
		return
	}
	width := min(p.width(), longestLine*style.size)
	for _, line := range style.wrap(nil, text, width) {
		p.keep(style.lineHeight())
		p.write(line, style, slot{x: p.side, width: width}, p.y)
		p.y += style.lineHeight() + style.size/10
	}
}
