package plot

import (
	"math"

	"almanac/services/chart"
)

// key draws a dot and its name from at.
func (p *painter) key(index int, name string, at XY) {
	p.stroke(chart.Light.Colour(index), p.FontSize, XY{at.X + p.FontSize/2, at.Y})
	p.write(name, XY{at.X + p.keyIndent(), at.Y}, starts, 0, p.Muted)
}

func (p *painter) keyIndent() float64 { return 1.5 * p.FontSize }

// legend centres the keys above the chart, on as many lines as they take.
func (p *painter) legend() {
	keys, gap := p.chart.Legend(), 1.5*p.FontSize
	widths := make([]float64, len(keys))
	for i := range keys {
		keys[i].Name = p.clipped(keys[i].Name, p.Width/3-p.keyIndent()-gap)
		widths[i] = p.keyIndent() + p.Measure(keys[i].Name) + gap
	}
	for len(keys) > 0 {
		count, width := 1, widths[0]
		for ; count < len(keys) && width+widths[count] <= p.Width; count++ {
			width += widths[count]
		}
		x := (p.Width - width + gap) / 2
		for i, key := range keys[:count] {
			p.key(key.Index, key.Name, XY{x, p.area.top + p.line()/2})
			x += widths[i]
		}
		keys, widths = keys[count:], widths[count:]
		p.area.top += 1.2 * p.line()
	}
}

// pie is a ring, clockwise from the top, with each slice's name and value beside it.
func (p *painter) pie() {
	const hole, mostInColumn = 0.565, 15
	keys, gap, step := p.chart.Legend(), 2*p.FontSize, 1.25*p.line()
	columns := (len(keys) + mostInColumn - 1) / mostInColumn
	rows := (len(keys) + columns - 1) / columns
	size := min(20*p.FontSize, p.Width/3)
	p.Height = max(size, float64(rows)*step)

	values := p.widestValue()
	names := min(p.widest(p.chart.Categories), (p.Width-size)/float64(columns)-values-p.keyIndent()-gap-p.FontSize)
	column := gap + p.keyIndent() + names + p.FontSize + values
	left := max((p.Width-size-float64(columns)*column)/2, 0)
	for i, key := range keys {
		at := XY{left + size + gap + float64(i/rows)*column, p.Height/2 + (float64(i%rows)-float64(rows-1)/2)*step}
		p.key(key.Index, p.clipped(key.Name, names+0.5), at)
		p.write(key.Text, XY{at.X + column - gap, at.Y}, ends, 0, p.Ink)
	}

	on := func(turn, radius float64) XY {
		sin, cos := math.Sincos(2 * math.Pi * turn)
		return XY{left + size/2*(1+radius*sin), p.Height/2 - size/2*radius*cos}
	}
	slices, whole := p.chart.Series[0].Points, math.SmallestNonzeroFloat64
	for _, slice := range slices {
		whole += slice.Value
	}
	from := 0.0
	for _, slice := range slices {
		share := slice.Value / whole
		steps := int(180*share) + 1
		ring := make([]XY, 2*steps+2)
		for i := range steps + 1 {
			turn := from + share*float64(i)/float64(steps)
			ring[i], ring[len(ring)-1-i] = on(turn, 1), on(turn, hole)
		}
		p.Shapes = append(p.Shapes, Shape{Points: ring, Colour: chart.Light.Colour(slice.At)})
		if share < 1 {
			p.stroke(chart.White, 0.7, on(from, 1), on(from, hole))
		}
		from += share
	}
}
