// Package plot lays a chart out as plain shapes and labels, which a PDF or a bitmap has only to paint.
package plot

import (
	"math"
	"slices"
	"strings"

	"almanac/services/chart"
)

// XY is a place, from the picture's top left.
type XY struct{ X, Y float64 }

// Shape is a filled polygon or, with a Stroke, a line that wide with round ends. A line of one point is a dot.
type Shape struct {
	Points []XY
	Colour chart.Colour
	Stroke float64
	// Clear is from 0, for opaque, to 1.
	Clear float64
}

// Label is a line of text, whose baseline starts at XY. It lies over the shapes.
type Label struct {
	XY
	Text   string
	Colour chart.Colour
	// Angle is in degrees, anticlockwise.
	Angle float64
}

// Picture is a chart that is ready to paint, in order.
type Picture struct {
	Height float64
	Shapes []Shape
	Labels []Label
}

// Frame is the room for a chart, and the type and colours that go with it.
type Frame struct {
	Width, MostHeight float64
	FontSize          float64
	// Measure returns the width of a line, and Clip wraps text into at most that many, with an ellipsis if it must.
	Measure func(line string) float64
	Clip    func(text string, width float64, lines int) []string

	Ink, Muted, Grid chart.Colour
}

// box is a rectangle by its edges.
type box struct{ left, top, right, bottom float64 }

func (b box) width() float64  { return b.right - b.left }
func (b box) height() float64 { return b.bottom - b.top }
func (b box) centre() XY      { return XY{(b.left + b.right) / 2, (b.top + b.bottom) / 2} }

func (b box) overlaps(o box) bool {
	return b.left < o.right && o.left < b.right && b.top < o.bottom && o.top < b.bottom
}

// painter lays one chart out.
type painter struct {
	Frame
	Picture
	chart chart.Chart
	area  box // what the legend and the axes have left for the marks
	// written is where values have been written so far.
	written []box
}

// Draw lays out a chart that is not empty.
func Draw(c chart.Chart, frame Frame) Picture {
	p := &painter{Frame: frame, chart: c}
	p.area.right = frame.Width
	if c.Chart == chart.Pie {
		p.pie()
		return p.Picture
	}
	p.legend()
	p.Height = min(p.area.top+p.plotHeight(), frame.MostHeight)
	p.area.bottom = p.Height
	switch {
	case c.Chart == chart.Heatmap:
		p.heatmap()
	case c.Chart == chart.Scatter:
		p.scatter()
	case c.Horizontal:
		p.horizontal()
	default:
		p.vertical()
	}
	return p.Picture
}

func (p *painter) line() float64 { return 1.3 * p.FontSize }

// plotHeight is more than usual for a chart with many rows.
func (p *painter) plotHeight() float64 {
	usual, rows := 26*p.FontSize, float64(len(p.chart.Categories))
	switch {
	case p.chart.Chart == chart.Heatmap:
		return max(0.7*usual, (1.5*float64(len(p.chart.Series))+5)*p.line())
	case p.chart.Horizontal && p.chart.Stacked:
		return max(usual/2, (1.7*rows+2)*p.line())
	case p.chart.Horizontal:
		return max(usual/2, (0.8*float64(len(p.chart.Series)+1)*rows+2)*p.line())
	}
	return usual
}

func (p *painter) widest(texts []string) (width float64) {
	for _, text := range texts {
		width = max(width, p.Measure(text))
	}
	return width
}

func (p *painter) widestValue() (width float64) {
	for _, series := range p.chart.Series {
		for _, point := range series.Points {
			width = max(width, p.Measure(point.Text))
		}
	}
	return width
}

func (p *painter) fill(b box, colour chart.Colour) {
	p.Shapes = append(p.Shapes, Shape{Points: []XY{{b.left, b.top}, {b.right, b.top}, {b.right, b.bottom}, {b.left, b.bottom}}, Colour: colour})
}

func (p *painter) stroke(colour chart.Colour, width float64, points ...XY) {
	p.Shapes = append(p.Shapes, Shape{Points: points, Colour: colour, Stroke: width})
}

// How much of a label lies before its place.
const (
	starts  = 0.0
	centred = 0.5
	ends    = 1.0
)

// write sets text so that the middle of its height passes through at.
func (p *painter) write(text string, at XY, before, angle float64, colour chart.Colour) {
	sin, cos := math.Sincos(angle * math.Pi / 180)
	back, drop := before*p.Measure(text), 0.36*p.FontSize
	p.Labels = append(p.Labels, Label{XY{at.X - back*cos + drop*sin, at.Y + back*sin + drop*cos}, text, colour, angle})
}

// writeValue leaves out a value that would lie on another, or outside the picture.
func (p *painter) writeValue(text string, at XY, before float64, colour chart.Colour) {
	width := p.Measure(text)
	room := box{at.X - before*width - 1, at.Y - p.FontSize/2, at.X + (1-before)*width + 1, at.Y + p.FontSize/2}
	if room.left >= 0 && room.right <= p.Width && !slices.ContainsFunc(p.written, room.overlaps) {
		p.written = append(p.written, room)
		p.write(text, at, before, 0, colour)
	}
}

// writeInside leaves out a value that its box cannot hold.
func (p *painter) writeInside(text string, in box, colour chart.Colour) {
	if p.Measure(text)+2 <= in.width() && p.FontSize <= in.height() {
		p.write(text, in.centre(), centred, 0, colour)
	}
}

// clipped fits a name on one line by leaving out its middle, because names that start alike differ at the end.
func (p *painter) clipped(name string, width float64) string {
	text := strings.Join(strings.Fields(name), " ")
	letters := []rune(text)
	for kept := min(len(letters)-1, int(4*width/p.FontSize)); kept > 2 && p.Measure(text) > width; kept-- {
		head, tail := letters[:kept-kept/3], letters[len(letters)-kept/3:]
		text = strings.TrimSpace(string(head)) + "…" + strings.TrimSpace(string(tail))
	}
	return text
}
