package typeset

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/go-text/typesetting/bidi"
	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
)

// clusterParts keeps a letter with hundreds of accents within the size of a TrueType glyph.
const clusterParts = 16

// shape joins, reorders and places the characters of a line as their scripts require.
func (s *Style) shape(line string) *shaped {
	text := s.drawable(line)
	input := shaping.Input{Text: text, Size: fixed.I(Em)}
	if strings.ContainsAny(line, "0123456789") { // figures of one width, so that columns of them line up
		input.FontFeatures = []shaping.FontFeature{{Tag: opentype.MustNewTag("tnum"), Value: 1}}
	}
	result := &shaped{}
	for _, run := range visualOrder(s.setter.direction.Segment(text, bidi.Neutral)) {
		input.RunStart, input.RunEnd, input.Direction = run.Start, run.End, di.DirectionLTR
		if !run.IsLeftToRight() {
			input.Direction = di.DirectionRTL
		}
		pieces := s.setter.splitter.Split(input, s)
		if !run.IsLeftToRight() {
			slices.Reverse(pieces)
		}
		for _, piece := range pieces {
			s.addClusters(result, text, s.setter.shaper.ShapeNoExtents(piece))
		}
	}
	return result
}

// drawable spells out the characters that would otherwise leave no trace on the page.
func (s *Style) drawable(line string) []rune {
	text := make([]rune, 0, len(line))
	for _, r := range line {
		switch {
		case unicode.IsSpace(r) && !unicode.Is(unicode.Zs, r):
			text = append(text, ' ')
		case !unicode.IsControl(r) && (harfbuzz.IsDefaultIgnorable(r) || unicode.IsSpace(r) || s.face(r) != nil):
			text = append(text, r)
		default:
			if !unicode.IsControl(r) {
				s.setter.missing[r] = true
			}
			text = append(text, []rune(fmt.Sprintf("[%U]", r))...)
		}
	}
	return text
}

// visualOrder puts runs from left to right, by rule L2 of the Unicode bidirectional algorithm.
func visualOrder(logical bidi.Runs) []bidi.Run {
	runs := make([]bidi.Run, logical.NumRuns())
	var deepest bidi.Level
	for i := range runs {
		runs[i] = logical.Run(i)
		deepest = max(deepest, runs[i].Level)
	}
	for level := deepest; level > 0; level-- {
		start := 0
		for end := range len(runs) + 1 {
			if end == len(runs) || runs[end].Level < level {
				slices.Reverse(runs[start:end])
				start = end + 1
			}
		}
	}
	return runs
}

// addClusters adds one glyph for each cluster, such as a letter with its accents, so that each stands for known text.
func (s *Style) addClusters(line *shaped, text []rune, run shaping.Output) {
	for rest := run.Glyphs; len(rest) > 0; {
		first := rest[0]
		size := min(max(first.GlyphsCount(), 1), len(rest))
		characters := text[first.TextIndex():][:first.RunesCount()]
		for parts := range slices.Chunk(rest[:size], clusterParts) {
			placed := s.place(run.Face, parts, characters)
			line.glyphs, line.width = append(line.glyphs, placed), line.width+placed.Advance
			characters = nil
		}
		rest = rest[size:]
	}
}

// glyphKey tells clusters apart. Parts has the id and the position of each of the face's glyphs.
type glyphKey struct {
	face        *font.Face
	text, parts string
}

func (s *Style) place(face *font.Face, parts []shaping.Glyph, characters []rune) Placed {
	layout, pen := make([]byte, 0, 32), 0
	origins := make([]opentype.SegmentPoint, len(parts))
	for i, part := range parts {
		x, y := pen+part.XOffset.Round(), part.YOffset.Round()
		origins[i] = opentype.SegmentPoint{X: float32(x), Y: float32(y)}
		for _, n := range []int{int(part.GlyphID), x, y} {
			layout = binary.AppendVarint(layout, int64(n))
		}
		pen += part.Advance.Round()
	}
	key := glyphKey{face, string(characters), string(layout)}
	glyph := s.glyphs[key]
	if glyph == nil {
		glyph = &Glyph{Width: max(pen, 0)}
		for i, part := range parts {
			outline, _ := face.GlyphDataOutline(part.GlyphID)
			glyph.trace(outline.Segments, Em/float32(face.Upem()), origins[i])
		}
		s.enrol(glyph, characters)
		s.glyphs[key] = glyph
	}
	return Placed{glyph, pen}
}
