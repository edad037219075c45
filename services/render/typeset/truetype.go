package typeset

import (
	"encoding/binary"
	"maps"
	"math/bits"
	"slices"

	"github.com/go-text/typesetting/font/opentype"
)

// Codes returns the codes of the subset's glyphs, in order.
func (s *Subset) Codes() []rune { return slices.Sorted(maps.Keys(s.glyphs)) }

// TrueType returns the subset as a font file. The tables' fields are in the order of the OpenType specification.
func (s *Subset) TrueType() []byte {
	const ascent, descent, version, magicHigh, magicLow, longOffsets = 800, -200, 1, 0x5F0F, 0x3CF5, 1
	codes := s.Codes()
	glyphs := []*Glyph{{ // every font starts with a box for unknown codes
		Width: Em / 2, points: []point{{50, 0, true}, {50, 700, true}, {450, 700, true}, {450, 0, true}}, ends: []int{3},
	}}
	for _, code := range codes {
		glyphs = append(glyphs, s.glyphs[code])
	}
	var glyf, hmtx []byte
	loca := words(nil, 0, 0)
	var all box
	var widest, mostPoints, mostContours int
	for _, glyph := range glyphs {
		bounds := glyph.bounds()
		glyf = glyph.appendOutline(glyf, bounds)
		loca = words(loca, len(glyf)>>16, len(glyf))
		hmtx = words(hmtx, glyph.Width, bounds.left)
		all = all.including(bounds.left, bounds.bottom).including(bounds.right, bounds.top)
		widest, mostPoints, mostContours = max(widest, glyph.Width), max(mostPoints, len(glyph.points)), max(mostContours, len(glyph.ends))
	}
	table := func(tag string, content []byte) opentype.Table {
		return opentype.Table{Tag: opentype.MustNewTag(tag), Content: padded(content)}
	}
	file := opentype.WriteTTF([]opentype.Table{
		table("cmap", characterMap(codes)),
		table("glyf", glyf),
		table("head", words(nil, version, 0, version, 0, 0, 0, magicHigh, magicLow, 3, Em, 0, 0, 0, 0, 0, 0, 0, 0,
			all.left, all.bottom, all.right, all.top, 0, 8, 2, longOffsets, 0)),
		table("hhea", words(nil, version, 0, ascent, descent, 0, widest, all.left, 0, all.right, 1, 0, 0, 0, 0, 0, 0, 0, len(glyphs))),
		table("hmtx", hmtx),
		table("loca", loca),
		table("maxp", words(nil, version, 0, len(glyphs), mostPoints, mostContours, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0)),
		table("name", words(nil, 0, 0, 6)),
		table("post", words(nil, 3, 0, 0, 0, -100, 50, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0)),
	})
	// WriteTTF leaves the alignment of tables to us, but strict readers want head's length without its padding.
	const headLengthAt, headLength = 12 + 2*16 + 12, 54
	binary.BigEndian.PutUint32(file[headLengthAt:], headLength)
	return file
}

// characterMap returns a cmap table of format 4 in which codes[i] is glyph i+1.
func characterMap(codes []rune) []byte {
	var ranges, deltas []byte
	for i, code := range codes {
		ranges, deltas = words(ranges, int(code)), words(deltas, i+1-int(code))
	}
	ranges, deltas = words(ranges, 0xFFFF), words(deltas, 1)
	size := len(ranges)
	steps := bits.Len(uint(size/2)) - 1
	header := words(nil, 0, 1, 3, 1, 0, 12, 4, 16+4*size, 0, size, 2<<steps, steps, size-2<<steps)
	return slices.Concat(header, ranges, words(nil, 0), ranges, deltas, make([]byte, size))
}

type box struct{ left, bottom, right, top int }

func (b box) including(x, y int) box {
	return box{min(b.left, x), min(b.bottom, y), max(b.right, x), max(b.top, y)}
}

func (g *Glyph) bounds() (b box) {
	for i, p := range g.points {
		if i == 0 {
			b = box{p.x, p.y, p.x, p.y}
		}
		b = b.including(p.x, p.y)
	}
	return b
}

func (g *Glyph) appendOutline(glyf []byte, bounds box) []byte {
	if len(g.points) == 0 {
		return glyf
	}
	glyf = words(glyf, len(g.ends), bounds.left, bounds.bottom, bounds.right, bounds.top)
	glyf = words(words(glyf, g.ends...), 0) // no hints
	var xs, ys []byte
	var last point
	for _, p := range g.points {
		var flags byte
		if p.onCurve {
			flags = 1
		}
		glyf, xs, ys, last = append(glyf, flags), words(xs, p.x-last.x), words(ys, p.y-last.y), p
	}
	return padded(append(append(glyf, xs...), ys...))
}

// words appends the low 16 bits of each value.
func words(dst []byte, values ...int) []byte {
	for _, v := range values {
		dst = append(dst, byte(v>>8), byte(v))
	}
	return dst
}

func padded(data []byte) []byte { return append(data, make([]byte, -len(data)&3)...) }
