package plot

import (
	"math"
	"strings"

	"almanac/services/chart"
)

const gridWidth = 0.4

// An axis first takes its room from the area, and returns the function that draws it once the area is settled.

// valuesUp is an axis of values on the left, or with onRight one that adds no grid lines.
func (p *painter) valuesUp(scale chart.Scale, titled, onRight bool) (draw func()) {
	room := p.widest(scale.Ticks) + p.FontSize/2
	if titled {
		room += 1.5 * p.line()
	}
	if onRight {
		p.area.right -= room
	} else {
		p.area.left += room
	}
	return func() {
		ticks, before, title := p.area.left-p.FontSize/2, ends, p.area.left-room+p.line()/2
		if onRight {
			ticks, before, title = p.area.right+p.FontSize/2, starts, p.area.right+room-p.line()/2
		}
		intervals := float64(len(scale.Ticks) - 1)
		for i, tick := range scale.Ticks {
			y := p.area.bottom - p.area.height()*float64(i)/intervals
			if i%every(p.FontSize, p.area.height()/intervals) == 0 {
				p.write(tick, XY{ticks, y}, before, 0, p.Muted)
			}
			if !onRight {
				p.stroke(p.Grid, gridWidth, XY{p.area.left, y}, XY{p.area.right, y})
			}
		}
		if titled {
			p.write(p.clipped(scale.Title, p.area.height()), XY{title, p.area.centre().Y}, centred, 90, p.Muted)
		}
	}
}

func (p *painter) valuesAcross(scale chart.Scale, titled bool) (draw func()) {
	p.area.right = min(p.area.right, p.Width-p.widest(scale.Ticks)/2)
	p.area.bottom -= 1.5 * p.line()
	if titled {
		p.area.bottom -= 1.2 * p.line()
		p.write(p.clipped(scale.Title, p.area.width()), XY{p.area.centre().X, p.Height - p.line()/2}, centred, 0, p.Muted)
	}
	return func() {
		each := p.area.width() / float64(len(scale.Ticks)-1)
		for i, tick := range scale.Ticks {
			x := p.area.left + each*float64(i)
			p.stroke(p.Grid, gridWidth, XY{x, p.area.top}, XY{x, p.area.bottom})
			if i%every(p.widest(scale.Ticks)+p.FontSize/2, each) == 0 {
				p.write(tick, XY{x, p.area.bottom + p.line()}, centred, 0, p.Muted)
			}
		}
	}
}

// every returns how many places apart labels must be, when each needs that much room.
func every(room, place float64) int { return max(int(math.Ceil(room/place)), 1) }

func (p *painter) namesDown(names []string) (draw func()) {
	width := min(p.widest(names)+0.5, p.Width/3)
	p.area.left += width + p.FontSize/2
	return func() {
		each := p.area.height() / float64(len(names))
		for i := 0; i < len(names); i += every(1.1*p.FontSize, each) {
			p.write(p.clipped(names[i], width), XY{p.area.left - p.FontSize/2, p.area.top + each*(float64(i)+0.5)}, ends, 0, p.Muted)
		}
	}
}

// categoriesAcross may leave steps unlabelled. Names are wrapped or else slanted, and skipped only when even that
// leaves no room.
func (p *painter) categoriesAcross() (draw func()) {
	names := p.chart.Categories
	longest := p.widest(names)
	each := func() float64 { return p.area.width() / float64(len(names)) }
	under := func(i int, down float64) XY { return XY{p.area.left + each()*(float64(i)+0.5), p.area.bottom + down} }
	switch {
	case p.chart.Stepped:
		p.area.bottom -= 1.5 * p.line()
		return func() {
			apart, last := every(longest+p.FontSize/2, each()), len(names)-1
			if p.chart.EndsBlank {
				at := under(last, p.line())
				at.X = min(at.X, p.Width-p.Measure(names[last])/2-2)
				p.writeValue(names[last], at, centred, p.Muted)
				last -= apart
			}
			for i := 0; i <= last; i += apart {
				p.writeValue(names[i], under(i, p.line()), centred, p.Muted)
			}
		}
	case longest < 3*each() && p.widest(strings.Fields(strings.Join(names, " ")))+p.FontSize/2 <= each():
		wrapped, lines := make([][]string, len(names)), 1
		for i, name := range names {
			wrapped[i] = p.Clip(name, each()-p.FontSize/2, 4)
			lines = max(lines, len(wrapped[i]))
		}
		p.area.bottom -= (float64(lines) + 0.5) * p.line()
		return func() {
			for i, name := range wrapped {
				for n, line := range name {
					p.write(line, under(i, float64(n+1)*p.line()), centred, 0, p.Muted)
				}
			}
		}
	}
	width := min(longest+0.5, 12*p.FontSize)
	p.area.bottom -= width/math.Sqrt2 + p.line()
	p.area.left = max(p.area.left, width/math.Sqrt2+p.FontSize-each()/2)
	return func() {
		for i := 0; i < len(names); i += every(1.15*p.line(), each()) {
			p.write(p.clipped(names[i], width), under(i, p.line()/2), ends, 45, p.Muted)
		}
	}
}
