package render

import (
	"bytes"
	"fmt"

	"codeberg.org/go-pdf/fpdf"

	"almanac/services/render/plot"
)

// What a canvas draws beside the rectangles and the level text of a list.

// shapesAt draws shapes whose origin is at x and y.
func (c *canvas) shapesAt(shapes []plot.Shape, x, y float64) {
	if c == nil {
		return
	}
	c.shapes = append(c.shapes, "q 1 J 1 j\n"...)
	transparency := 0.0
	for _, shape := range shapes {
		if shape.Clear != transparency {
			transparency = shape.Clear
			c.flushShapes()
			c.pdf.SetAlpha(1-transparency, "Normal")
		}
		points, operator := shape.Points, "m"
		if len(points) == 1 {
			points = []plot.XY{points[0], {X: points[0].X + 0.01, Y: points[0].Y}} // not every reader paints a line of no length
		}
		paint := appendColour(nil, shape.Colour)
		c.shapes = fmt.Appendf(c.shapes, "%s%s%.2f w ", paint, bytes.ToUpper(paint), shape.Stroke)
		for _, point := range points {
			c.shapes, operator = fmt.Appendf(c.shapes, "%.2f %.2f %s ", x+point.X, c.height-y-point.Y, operator), "l"
		}
		if operator = "f\n"; shape.Stroke > 0 {
			operator = "S\n"
		}
		c.shapes = append(c.shapes, operator...)
	}
	c.flushShapes()
	c.pdf.SetAlpha(1, "Normal")
	c.pdf.RawWriteStr("Q")
}

// flushShapes lets what fpdf itself writes next come after the shapes so far.
func (c *canvas) flushShapes() {
	c.pdf.RawWriteStr(string(c.shapes))
	c.shapes = c.shapes[:0]
}

// bentText draws a line that is turned or slanted, by the first four numbers of a text matrix.
func (c *canvas) bentText(line string, style textStyle, x, y float64, matrix [4]float64) {
	if c == nil {
		return
	}
	c.x, c.y = tenths(x), tenths(c.height-y)
	c.words = fmt.Appendf(c.words, "%.3f %.3f %.3f %.3f %.1f %.1f Tm ", matrix[0], matrix[1], matrix[2], matrix[3], x, c.height-y)
	c.text(line, style, x, y)
	c.words, c.x, c.y = append(c.words, "1 0 0 1 0 0 Tm "...), 0, 0
}

func (c *canvas) link(address string, x, y, width, height float64) {
	if c != nil {
		c.pdf.LinkString(x, y, width, height, address)
	}
}

// logo draws the document's one picture, which the file holds once however often it is drawn.
func (c *canvas) logo(l logo, x, y, width, height float64) {
	if c != nil {
		options := fpdf.ImageOptions{ImageType: "png"}
		c.pdf.RegisterImageOptionsReader("logo", options, bytes.NewReader(l.png))
		c.pdf.ImageOptions("logo", x, y, width, height, false, options, 0, "")
	}
}
