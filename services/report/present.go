package report

import (
	"cmp"
	"strings"

	"almanac/services/chart"
	"almanac/services/fault"
	"almanac/services/render"
	"almanac/services/table"
)

// Presented is a block as people see it. views/block draws one.
type Presented struct {
	Type, Title string
	// HTML is a text block's text, safe to put in a page.
	HTML string
	// Shape is that of the block's result, and Table that of Rows: the same, or a crosstab's wide form.
	Shape, Table table.Shape
	// Rows are some lines of a list or a crosstab, or the one row of key figures. More is true if others follow.
	Rows []table.Row
	More bool
	// Before is the line that came before Rows, if they are not the first.
	Before *table.Row
	// Empty is true when the result has no ordinary row.
	Empty bool
	Looks Looks
	// Chart is set if one is to be drawn. Refusal stands in its place when the rows cannot be drawn truly.
	Chart   *chart.Chart
	Refusal error
}

// Present turns the answer to a block's Question into what is shown, with at most so many lines of its table. It
// ranges over the rows up to four times, so give it stored or collected ones. A text block takes the zero Result.
func Present(block Block, result table.Result, lines int) (Presented, error) {
	part, err := block.part(result.Shape)
	if err != nil {
		return Presented{}, err
	}
	shown, ends := result, table.RowsOf(nil)
	if part.Type == Crosstab {
		wide, err := wideShape(result, !part.HidesTotals)
		if err != nil {
			return Presented{}, err
		}
		shown = widen(result, wide)
	}
	if hasBars(part.Rules) {
		ends = endsOf(result)
	}
	p, err := part.present(shown.Shape, ends)
	if err != nil || part.Type == Text {
		return p, err
	}
	if part.Type != Chart {
		if err := p.take(shown.Rows, max(lines, 1)); err != nil {
			return p, err
		}
	}
	err = p.begin(part, result)
	return p, err
}

// part checks what a block says about a result of that shape.
func (b Block) part(shape table.Shape) (part Part, err error) {
	part = Part{Type: b.Type, Title: b.Title, Text: b.Text, Shape: shape, Chart: b.Options, PageBreak: b.PageBreak}
	part.HidesTotals = b.hidesTotals()
	if b.Type == Chart && b.Chart == "" {
		part.Chart.Chart = cmp.Or(chart.Suggest(shape).Chart, chart.Bar)
	}
	part.Rules, err = b.Rules(shape)
	return part, err
}

// present returns what is the same on every page.
func (part Part) present(shown table.Shape, ends table.Rows) (p Presented, err error) {
	p = Presented{Type: part.Type, Title: part.Title, Shape: part.Shape, Table: shown, Looks: Looks{rules: part.Rules, result: part.Shape, shown: shown}}
	if part.Type == Text {
		p.HTML = render.MarkdownHTML(part.Text, part.Title != "")
	}
	p.Looks.ends, err = table.Collect(ends)
	return p, err
}

func (p *Presented) take(rows table.Rows, most int) error {
	for row, err := range rows {
		if p.More = len(p.Rows) == most; p.More || err != nil {
			return err
		}
		p.Rows = append(p.Rows, row.Clone())
	}
	return nil
}

// begin adds what comes before the first line.
func (p *Presented) begin(part Part, result table.Result) error {
	p.Empty = true
	for _, err := range withoutTotals(result).Rows {
		if err != nil {
			return err
		}
		p.Empty = false
		break
	}
	if p.Empty || part.Chart.Chart == "" && part.Type != Chart {
		return nil
	}
	drawn, err := chart.Build(part.Chart, result)
	if fault.Is(err, fault.Invalid) {
		p.Refusal = err
		return nil
	}
	p.Chart = &drawn
	return err
}

// Heading returns the block's title. A chart, or a crosstab of one measure, would not otherwise say what its numbers
// are, so without a title it gets one such as "Revenue by Country and Year", unless that stands above it already.
func (b Block) Heading(shape table.Shape, above string) string {
	var titles []string
	for _, column := range shape.Columns {
		titles = append(titles, column.Title())
	}
	dimensions, measures := titles[:shape.Dimensions], titles[shape.Dimensions:]
	unnamed := b.Type == Chart || b.Chart != "" || shape.Across > 0 && len(measures) == 1
	if b.Title != "" || !unnamed || len(dimensions) == 0 || len(measures) == 0 {
		return b.Title
	}
	if heading := strings.Join(measures, ", ") + " by " + strings.Join(dimensions, " and "); !strings.EqualFold(heading, above) {
		return heading
	}
	return ""
}
