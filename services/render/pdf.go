package render

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"codeberg.org/go-pdf/fpdf"

	"almanac/services/fault"
	"almanac/services/render/typeset"
)

// MaxPages is the length of the longest PDF, which holds about 2.6 million rows. A PDF is built in memory, at
// some 40 KB a page.
const MaxPages = 50_000

// Fonts supplies the characters that the built-in font lacks. One serves every document.
type Fonts = typeset.Fonts

// NewFonts takes font files and folders of them, to be tried before the system's fonts.
func NewFonts(paths []string) *Fonts { return typeset.NewFonts(paths) }

var errTooLong = fault.New(fault.TooLarge, "this report would be a PDF of more than %d pages: narrow it, or choose XLSX or CSV", MaxPages)

// PDF writes the document on pages. It writes nothing until every page is made.
//
// The rows are read three times: to fit the columns, to count the pages and gather the glyphs, and to draw.
func PDF(w io.Writer, doc Document, fonts *Fonts) error {
	setter, err := typeset.NewSetter(fonts)
	if err != nil {
		return err
	}
	plan, err := planPDF(doc, setter)
	if err != nil {
		return err
	}
	rehearsal := &pager{pdfPlan: plan}
	if err := rehearsal.flow(); err != nil {
		return err
	}
	canvas, err := newCanvas(doc, plan.paper, setter.Subsets())
	if err != nil {
		return err
	}
	final := &pager{pdfPlan: plan, canvas: canvas, pages: rehearsal.page}
	if err := final.flow(); err != nil {
		return err
	}
	if final.page != final.pages {
		return errors.New("a result changed while its PDF was being made")
	}
	canvas.endPage()
	return canvas.pdf.Output(w)
}

// pdfPlan is what is settled before the first page.
type pdfPlan struct {
	doc    Document
	setter *typeset.Setter
	paper  fpdf.SizeType
	// The margins around the blocks, and the edge above the header.
	side, top, bottom, edge float64
	logo                    logo
	running                 []runningPart
	// By block.
	lists  map[int]*measuredList
	charts map[int]blockChart
}

func planPDF(doc Document, setter *typeset.Setter) (plan *pdfPlan, err error) {
	if err := doc.Page.Check(); err != nil {
		return nil, err
	}
	plan = &pdfPlan{doc: doc, setter: setter, lists: map[int]*measuredList{}, charts: map[int]blockChart{}}
	if plan.logo, err = readLogo(doc.Logo); err != nil {
		return nil, err
	}
	plan.setMargins()
	plan.runningStyle().width("0123456789") // for the number of pages, which is not known yet
	size, turned := doc.Page.paper(), doc.Page.Orientation == landscape
	for i, block := range doc.Blocks {
		if block.hasChart() {
			if plan.charts[i], err = block.buildChart(); err != nil {
				return nil, err
			}
		}
		result, rows := block.tabular()
		if result == nil || block.ChartOnly && block.hasChart() {
			continue
		}
		if float64(rows)*bodySize*(leading+2*rowPadding) > MaxPages*(size.long-plan.top-plan.bottom) {
			return nil, errTooLong
		}
		if plan.lists[i], err = plan.measure(*result); err != nil {
			return nil, err
		}
		turned = turned || doc.Page.Orientation == "" && plan.lists[i].comfortableWidth() > size.short-2*plan.side
	}
	if plan.paper = (fpdf.SizeType{Wd: size.short, Ht: size.long}); turned {
		plan.paper = fpdf.SizeType{Wd: size.long, Ht: size.short}
	}
	plan.planRunning()
	return plan, nil
}

// flow lays the whole document out.
func (p *pager) flow() error {
	p.newPage()
	p.titleBlock()
	var figures []figure // those of neighbouring blocks share a row
	for i, block := range p.doc.Blocks {
		if block.isFigure() {
			more, err := block.figures()
			if err != nil {
				return err
			}
			figures = append(figures, more...)
			continue
		}
		p.figures(figures)
		figures = nil
		if err := p.block(block, i); err != nil {
			return err
		}
		p.y += blockGap
	}
	p.figures(figures)
	p.missingNote()
	if p.page > MaxPages {
		return errTooLong
	}
	return nil
}

func (p *pager) block(block Block, index int) error {
	list := p.lists[index]
	switch {
	case block.hasChart():
		if err := p.chart(block, p.charts[index]); err != nil || list == nil {
			return err
		}
		p.y += blockGap / 2
	case list == nil:
		return p.blockTitle(block, 2*textSize*leading)
	}
	return p.list(block, list, !block.hasChart())
}

func (p *pager) titleBlock() {
	p.paragraph(p.doc.Title, p.style(typeset.Bold, titleSize, ink))
	p.y += textSize / 3
	for _, prompt := range p.doc.Prompts {
		p.paragraph(joinFacts(": ", prompt), p.style(typeset.Regular, textSize, ink))
	}
	p.paragraph(joinFacts(" ", p.doc.dates()...), p.style(typeset.Regular, bodySize, muted))
	p.y += blockGap
}

// joinFacts puts labels and values on one line.
func joinFacts(between string, facts ...Prompt) string {
	var all []string
	for _, fact := range facts {
		all = append(all, fact.Label+between+fact.Value)
	}
	return strings.Join(all, "  ·  ")
}

// blockTitle writes a block's title and text, and keeps them with that much of what follows.
func (p *pager) blockTitle(block Block, following float64) error {
	style := p.style(typeset.Bold, subtitleSize, ink)
	title := style.wrap(nil, block.Title, p.width())
	if block.Title == "" {
		title = nil
	}
	p.keep(float64(len(title))*style.lineHeight() + textSize/3 + following)
	if block.Title != "" {
		p.canvas.bookmark(block.Title, 0, p.y)
		p.paragraph(block.Title, style)
		p.y += textSize / 3
	}
	return p.markdown(block.Text)
}

// figures writes headline numbers on cards, side by side.
func (p *pager) figures(figures []figure) {
	const alwaysAcross, mostAcross, gap, padding, narrowest, labelLines = 4, 6, 8.0, 9.0, 70.0, 4
	if len(figures) == 0 {
		return
	}
	labels, values := p.style(typeset.Regular, bodySize, muted), p.style(typeset.Bold, figureSize, ink)
	widest := narrowest
	for _, card := range figures {
		widest = max(widest, values.width(card.shown()))
	}
	fit := min(max(int((p.width()+gap)/(widest+2*padding+gap)), alwaysAcross), mostAcross)
	rows := (len(figures) + fit - 1) / fit
	across := max((len(figures)+rows-1)/rows, 2) // so that the last row is not left with one
	width := (p.width()+gap)/float64(across) - gap
	for cards := range slices.Chunk(figures, across) {
		var captions [][]string
		tallest := 0.0
		for i, card := range cards {
			captions = append(captions, labels.clip(card.label, width-2*padding, labelLines))
			tallest = max(tallest, float64(len(captions[i]))*labels.lineHeight())
		}
		height := tallest + values.lineHeight() + 2*padding
		p.keep(height)
		for i, card := range cards {
			x := p.side + float64(i)*(width+gap)
			p.canvas.fill(cmp.Or(tints[card.tint], desk), x, p.y, width, height)
			inside := slot{x: x + padding, width: width - 2*padding}
			for n, line := range captions[i] {
				p.write(line, labels, inside, p.y+padding+float64(n)*labels.lineHeight())
			}
			p.write(card.shown(), values, inside, p.y+padding+tallest)
		}
		p.y += height + gap
	}
	p.y += blockGap - gap
}

// missingNote explains the character numbers in the text, if there are any.
func (p *pager) missingNote() {
	if missing := p.setter.Missing(); len(missing) > 0 {
		p.paragraph(fmt.Sprintf("Characters that no font on the server has are shown by their Unicode numbers, such as [%U]. "+
			"An administrator can install a font that has them.", missing[0]), p.style(typeset.Regular, smallSize, muted))
	}
}
