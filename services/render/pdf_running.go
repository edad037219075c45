package render

import (
	"cmp"
	"strconv"
	"strings"

	"almanac/services/render/typeset"
)

// The room for a logo, in points.
const logoWidth, logoHeight = 120.0, 26.0

// runningPart is the left, the centre or the right of a header or a footer.
type runningPart struct {
	template string
	// text is the same on every page, unless the part is numbered.
	text     string
	numbered bool
	slot
	top float64
	// skipsFirst is true for what the first page says already.
	skipsFirst bool
}

// planRunning settles the header and the footer.
func (p *pdfPlan) planRunning() {
	const footerDrop = 12
	header, footer := p.doc.Page.runningLines()
	whole := slot{x: p.side, width: p.width()}
	beside := whole
	if width, _ := p.logo.fit(logoWidth, logoHeight); width > 0 {
		beside.width -= width + blockGap
	}
	if p.doc.Page.Header == "" {
		title := p.doc.Title
		if len(p.doc.Prompts) > 0 {
			title += "  ·  " + joinFacts(": ", p.doc.Prompts...)
		}
		p.addRunning(runningPart{text: title, slot: beside, top: p.edge, skipsFirst: true})
	}
	p.addRunningLine(header, beside, p.edge)
	footerTop := p.paper.Ht - p.bottom + footerDrop
	p.addRunningLine(footer, whole, footerTop)
	if p.doc.Page.Footer == "" {
		whole.width *= 0.75
		p.addRunning(runningPart{text: joinFacts(" ", p.doc.dates()...), slot: whole, top: footerTop, skipsFirst: true})
	}
}

// addRunningLine gives the right what it needs, up to half the line, unless there is a centre: then each has a third.
func (p *pdfPlan) addRunningLine(parts [3]string, in slot, top float64) {
	const longNumber = "00000"
	needs := p.runningStyle().width(p.doc.expand(parts[2], longNumber, longNumber)) + 1
	widths := [3]float64{in.width - min(needs, in.width/2) - blockGap, 0, min(needs, in.width/2)}
	switch third := (in.width - 2*blockGap) / 3; {
	case parts[0] == "" && parts[2] == "":
		widths[1] = in.width
	case parts[1] != "":
		widths = [3]float64{third, third, third}
	case parts[0] == "":
		widths[2] = in.width
	}
	for i, template := range parts {
		place := slot{x: in.x + (in.width-widths[i])*float64(i)/2, width: widths[i], centre: i == 1, right: i == 2}
		if template != "" {
			p.addRunning(runningPart{template: template, text: p.doc.expand(template, "", ""), numbered: isNumbered(template), slot: place, top: top})
		}
	}
}

func (p *pdfPlan) addRunning(part runningPart) {
	part.text = p.runningStyle().clip(part.text, part.width, 1)[0]
	p.running = append(p.running, part)
}

func (p *pdfPlan) runningStyle() textStyle { return p.style(typeset.Regular, smallSize, muted) }

func (p *pager) drawRunning() {
	for _, part := range p.running {
		if part.numbered {
			part.text = p.doc.expand(part.template, strconv.Itoa(p.page), strconv.Itoa(p.pages))
		}
		if p.page > 1 || !part.skipsFirst {
			p.write(part.text, p.runningStyle(), part.slot, part.top)
		}
	}
	if width, height := p.logo.fit(logoWidth, logoHeight); width > 0 {
		p.canvas.logo(p.logo, p.paper.Wd-p.side-width, p.edge, width, height)
	}
}

func isNumbered(template string) bool {
	return strings.Contains(template, "{page}") || strings.Contains(template, "{pages}")
}

// setMargins keeps the header and the footer within a margin that has room for them.
func (p *pdfPlan) setMargins() {
	const pointsPerMillimetre, leastEdge = 72 / 25.4, 12
	p.side = cmp.Or(p.doc.Page.Margin*pointsPerMillimetre, sideMargin)
	p.edge = max(p.side-10, leastEdge)
	_, logo := p.logo.fit(logoWidth, logoHeight)
	p.top, p.bottom = p.edge+max(22, logo+8), p.edge+20
}
