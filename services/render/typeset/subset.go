package typeset

import (
	"math"

	"github.com/go-text/typesetting/font/opentype"
)

const (
	// subsetSize keeps a subset's character map within its table, and within the private codes.
	subsetSize = 4096
	// firstPrivate starts the codes that Unicode leaves free, and lastCode is the last that fits 16 bits.
	firstPrivate, lastCode = 0xE000, 0xFFFD
)

// Glyph is a shape in a Subset.
type Glyph struct {
	Subset *Subset
	// Code selects the glyph in its subset. It is the glyph's character, unless Private.
	Code rune
	// Private is true for a glyph that stands for Text: several characters, or one that does not fit 16 bits.
	Private bool
	Text    string
	Width   int

	points []point
	ends   []int // the index of each contour's last point
}

// point is on a TrueType outline, or is the control point of a curve.
type point struct {
	x, y    int
	onCurve bool
}

// Subset is a font made of glyphs from any number of others. The PDF library takes only plain TrueType files, and
// only 16-bit codes, each of which it gives readers as the text of its glyph. So a letter's second shape (Arabic
// has four) goes into a second subset under the same code, and the text can still be searched and copied.
type Subset struct {
	// Index is the subset's place in Setter.Subsets.
	Index  int
	glyphs map[rune]*Glyph
}

// enrol gives the glyph a code in the first subset that has room for it.
func (s *Style) enrol(glyph *Glyph, characters []rune) {
	glyph.Private, glyph.Text = len(characters) != 1 || characters[0] > lastCode, string(characters)
	for i := 0; ; i++ {
		if i == len(s.subsets) {
			subset := &Subset{Index: len(s.setter.subsets), glyphs: map[rune]*Glyph{}}
			s.subsets, s.setter.subsets = append(s.subsets, subset), append(s.setter.subsets, subset)
		}
		subset := s.subsets[i]
		code := firstPrivate + rune(len(subset.glyphs))
		if !glyph.Private {
			code = characters[0]
		}
		if len(subset.glyphs) < subsetSize && subset.glyphs[code] == nil {
			glyph.Subset, glyph.Code, subset.glyphs[code] = subset, code, glyph
			return
		}
	}
}

// trace adds an outline to the glyph, scaled and then moved to origin.
func (g *Glyph) trace(outline []opentype.Segment, scale float32, origin opentype.SegmentPoint) {
	add := func(p opentype.SegmentPoint, onCurve bool) {
		round := func(v float32) int { return int(math.Round(float64(v))) }
		g.points = append(g.points, point{round(p.X*scale + origin.X), round(p.Y*scale + origin.Y), onCurve})
	}
	var pen opentype.SegmentPoint
	for i, segment := range outline {
		args := segment.ArgsSlice()
		switch segment.Op {
		case opentype.SegmentOpMoveTo, opentype.SegmentOpLineTo:
		case opentype.SegmentOpQuadTo:
			add(args[0], false)
		case opentype.SegmentOpCubeTo: // TrueType has none: two quadratic curves that meet at its middle stand in
			add(threeQuartersTo(pen, args[0]), false)
			add(threeQuartersTo(args[2], args[1]), false)
		}
		pen = args[len(args)-1]
		add(pen, true)
		if i+1 == len(outline) || outline[i+1].Op == opentype.SegmentOpMoveTo {
			g.ends = append(g.ends, len(g.points)-1)
		}
	}
}

func threeQuartersTo(from, to opentype.SegmentPoint) opentype.SegmentPoint {
	return opentype.SegmentPoint{X: (from.X + 3*to.X) / 4, Y: (from.Y + 3*to.Y) / 4}
}
