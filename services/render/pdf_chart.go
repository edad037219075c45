package render

import (
	"math"

	"almanac/services/render/plot"
	"almanac/services/render/typeset"
)

// chart writes a block's title, and its chart or the reason that it has none.
func (p *pager) chart(block Block, drawn blockChart) error {
	if drawn.refusal != "" {
		if err := p.blockTitle(block, textSize*leading); err != nil {
			return err
		}
		p.paragraph(drawn.refusal, p.style(typeset.Regular, textSize, muted))
		return nil
	}
	const roomForTitle = 3 * subtitleSize * leading
	style := p.style(typeset.Regular, smallSize, muted)
	picture := plot.Draw(drawn.Chart, plot.Frame{
		Width: p.width(), MostHeight: p.paper.Ht - p.top - p.bottom - roomForTitle,
		FontSize: style.size, Measure: style.width, Clip: style.clip, Ink: ink, Muted: muted, Grid: hairline,
	})
	if err := p.blockTitle(block, picture.Height); err != nil {
		return err
	}
	p.keep(picture.Height)
	p.canvas.shapesAt(picture.Shapes, p.side, p.y)
	for _, label := range picture.Labels {
		style.colour = label.Colour
		if x, y := p.side+label.X, p.y+label.Y; label.Angle == 0 {
			p.canvas.text(label.Text, style, x, y)
		} else {
			sin, cos := math.Sincos(label.Angle * math.Pi / 180)
			p.canvas.bentText(label.Text, style, x, y, [4]float64{cos, sin, -sin, cos})
		}
	}
	p.y += picture.Height
	return nil
}
