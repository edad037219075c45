package plot

import (
	"slices"

	"almanac/services/chart"
)

func (p *painter) up(scale chart.Scale, value float64) float64 {
	return p.area.bottom - p.area.height()*scale.Fraction(value)
}

func (p *painter) across(scale chart.Scale, value float64) float64 {
	return p.area.left + p.area.width()*scale.Fraction(value)
}

// vertical draws bars, lines and areas over an axis of categories.
func (p *painter) vertical() {
	p.area.top += p.line()
	var axes []func()
	for i, scale := range p.chart.Scales {
		axes = append(axes, p.valuesUp(scale, p.chart.Chart == chart.Combo, i > 0))
	}
	for _, draw := range append(axes, p.categoriesAcross()) {
		draw()
	}
	scale := p.chart.Scales[0]
	p.bars(p.area.width(), 6*p.FontSize, func(point chart.Point, from, to float64) (box, XY) {
		base, end := p.up(scale, point.Base), p.up(scale, point.Base+point.Value)
		bar := box{p.area.left + from, min(base, end), p.area.left + to, max(base, end)}
		return bar, XY{bar.centre().X, bar.top - 0.6*p.line()}
	})
	for i, series := range p.chart.Series {
		if series.Mark != chart.Bar {
			p.lines(series, chart.Light.Colour(i))
		}
	}
}

func (p *painter) horizontal() {
	scale, names, values := p.chart.Scales[0], p.namesDown(p.chart.Categories), func() {}
	if p.chart.ShowValues && !p.chart.Stacked {
		p.area.right -= min(p.widestValue()+p.FontSize, p.Width/3)
	}
	if !p.chart.Bare {
		values = p.valuesAcross(scale, false)
	}
	names()
	values()
	p.stroke(p.Grid, gridWidth, XY{p.across(scale, 0), p.area.top}, XY{p.across(scale, 0), p.area.bottom})
	p.bars(p.area.height(), 2.2*p.FontSize, func(point chart.Point, from, to float64) (box, XY) {
		base, end := p.across(scale, point.Base), p.across(scale, point.Base+point.Value)
		bar := box{min(base, end), p.area.top + from, max(base, end), p.area.top + to}
		return bar, XY{bar.right + p.FontSize/2, bar.centre().Y}
	})
}

// bars shares the axis of categories out. place turns a stretch of it into a bar, and the place for the bar's value.
func (p *painter) bars(axis, thickest float64, place func(point chart.Point, from, to float64) (box, XY)) {
	const between = 0.08
	abreast, filled := 1.0, 0.65
	if count := p.countBars(); count > 1 && !p.chart.Stacked {
		abreast, filled = float64(count), 0.8
	}
	each, span := axis/float64(len(p.chart.Categories)), abreast+between*(abreast-1)
	thickness := min(each*filled/span, thickest)
	for i, series := range p.chart.Series[:p.countBars()] {
		offset := (each-thickness*span)/2 + min(float64(i), abreast-1)*thickness*(1+between)
		for _, point := range series.Points {
			from := each*float64(point.At) + offset
			bar, value := place(point, from, from+thickness)
			p.fill(bar, chart.Light.Colour(i))
			switch {
			case !p.chart.ShowValues:
			case p.chart.Stacked:
				p.writeInside(point.Text, bar, chart.White)
			case p.chart.Horizontal:
				p.writeValue(point.Text, value, starts, p.Ink)
			default:
				p.writeValue(point.Text, value, centred, p.Ink)
			}
		}
	}
}

// countBars counts the series of bars, which come first.
func (p *painter) countBars() (count int) {
	for count < len(p.chart.Series) && p.chart.Series[count].Mark == chart.Bar {
		count++
	}
	return count
}

// lines draws a series, broken at its gaps. A point with no neighbour is a dot.
func (p *painter) lines(series chart.Series, colour chart.Colour) {
	scale, each := p.chart.Scales[series.Scale], p.area.width()/float64(len(p.chart.Categories))
	var tops, bases []XY
	for i, point := range series.Points {
		top := XY{p.area.left + each*(float64(point.At)+0.5), p.up(scale, point.Base+point.Value)}
		tops, bases = append(tops, top), append(bases, XY{top.X, p.up(scale, point.Base)})
		if p.chart.ShowValues {
			p.writeValue(point.Text, XY{top.X, top.Y - 0.8*p.line()}, centred, p.Ink)
		}
		if i+1 < len(series.Points) && (p.chart.JoinGaps || series.Points[i+1].At == point.At+1) {
			continue
		}
		if series.Mark == chart.Area && len(tops) > 1 {
			area := Shape{Colour: colour, Clear: 0.9}
			if p.chart.Stacked {
				area.Clear = 0.55
			}
			slices.Reverse(bases)
			area.Points = slices.Concat(tops, bases)
			p.Shapes = append(p.Shapes, area)
		}
		width := p.FontSize / 6
		if len(tops) == 1 {
			width *= 3.5
		}
		p.stroke(colour, width, tops...)
		tops, bases = nil, nil
	}
}
