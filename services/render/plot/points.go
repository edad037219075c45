package plot

import (
	"math"

	"almanac/services/chart"
)

func (p *painter) scatter() {
	p.area.top += 1.5 * p.line()
	p.area.right -= 1.5 * p.FontSize
	y, x := p.chart.Scales[0], p.chart.Scales[1]
	for _, draw := range []func(){p.valuesUp(y, true, false), p.valuesAcross(x, true)} {
		draw()
	}
	for i, series := range p.chart.Series {
		for _, point := range series.Points {
			at, size := XY{p.across(x, point.X), p.up(y, point.Value)}, 0.75*p.FontSize
			if p.chart.Sized() {
				size = max(3*math.Sqrt(point.Weight), 1.0/3) * p.FontSize
			}
			p.Shapes = append(p.Shapes, Shape{Points: []XY{at}, Colour: chart.Light.Colour(i), Stroke: size, Clear: 0.25})
			if p.chart.ShowValues {
				p.writeValue(p.clipped(p.chart.Categories[point.At], p.Width/4), XY{at.X, at.Y - (size+p.line())/2}, centred, p.Ink)
			}
		}
	}
}

// shade is the colour of a heat map's cell: the first series' for a positive weight, and the second's for a negative one.
func shade(weight float64) chart.Colour {
	colour := chart.Light.Colour(0)
	if weight < 0 {
		colour = chart.Light.Colour(1)
	}
	return colour.Over(chart.White, 0.08+0.92*math.Abs(weight))
}

func (p *painter) heatmap() {
	p.shades()
	var rows []string
	for _, series := range p.chart.Series {
		rows = append(rows, series.Name)
	}
	for _, draw := range []func(){p.namesDown(rows), p.categoriesAcross()} {
		draw()
	}
	width, height := p.area.width()/float64(len(p.chart.Categories)), p.area.height()/float64(len(rows))
	seam, valued := min(width, height, 8)/8, p.widestValue()+4 <= width
	for row, series := range p.chart.Series {
		for _, point := range series.Points {
			left, top := p.area.left+width*float64(point.At), p.area.top+height*float64(row)
			cell, words := box{left, top, left + width - seam, top + height - seam}, p.Ink
			p.fill(cell, shade(point.Weight))
			if math.Abs(point.Weight) > 0.6 {
				words = chart.White
			}
			if valued {
				p.writeInside(point.Text, cell, words)
			}
		}
	}
}

// shades is a heat map's legend.
func (p *painter) shades() {
	scale, step, y := p.chart.Scales[0], 1.5*p.FontSize, p.line()/2
	last := len(scale.Ticks) - 1
	left := (p.Width - step*float64(last+1)) / 2
	p.write(p.clipped(scale.Title, p.Width/4)+"   "+scale.Ticks[0], XY{left - p.FontSize/2, y}, ends, 0, p.Muted)
	for i := range scale.Ticks {
		value := scale.Min + (scale.Max-scale.Min)*float64(i)/float64(last)
		p.fill(box{left, y - p.FontSize/2, left + step, y + p.FontSize/2}, shade(scale.Shade(value)))
		left += step
	}
	p.write(scale.Ticks[last], XY{left + p.FontSize/2, y}, starts, 0, p.Muted)
	p.area.top += 1.6 * p.line()
}
