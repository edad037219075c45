package render

import (
	"bytes"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"unicode/utf16"

	"codeberg.org/go-pdf/fpdf"

	"almanac/services/render/typeset"
)

// canvas draws pages, in points from the top left. A nil canvas draws nothing.
//
// It hands fpdf each page's content whole. Drawing cell by cell through fpdf takes three times the memory, all of
// it held until the last page.
type canvas struct {
	pdf    *fpdf.Fpdf
	height float64
	fonts  [][]byte // the name in the file of each subset

	shapes, words []byte // the open page; words go on top
	shade, colour colour // the last of each
	subset        *typeset.Subset
	size          float64
	x, y          int // where the last text started, in tenths of a point
	glyphs        []typeset.Placed
}

var fontName = regexp.MustCompile(`/F\w+`)

func newCanvas(doc Document, paper fpdf.SizeType, subsets []*typeset.Subset) (*canvas, error) {
	pdf := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: paper})
	pdf.SetTitle(pdfText(doc.Title), false)
	pdf.SetCreator("Almanac", false)
	pdf.SetCreationDate(doc.madeAt().UTC())
	pdf.SetModificationDate(pdf.GetCreationDate())
	pdf.SetCatalogSort(true)
	c := &canvas{pdf: pdf, height: paper.Ht}
	for _, subset := range subsets {
		family := fmt.Sprint("subset", subset.Index)
		pdf.AddUTF8FontFromBytes(family, "", subset.TrueType())
		// fpdf embeds only the glyphs that it has drawn, so it draws them all on a template that is never used.
		sample := pdf.CreateTemplate(func(t *fpdf.Tpl) {
			t.SetFont(family, "", 1)
			t.Text(0, 0, string(subset.Codes()))
		})
		name := fontName.Find(sample.Bytes())
		if name == nil {
			return nil, fmt.Errorf("fpdf did not take font %d", subset.Index)
		}
		c.fonts = append(c.fonts, bytes.Clone(name))
	}
	return c, pdf.Error()
}

// pdfText encodes a title or a bookmark. The encoder in fpdf garbles characters that do not fit 16 bits.
func pdfText(text string) string {
	encoded := []byte{0xFE, 0xFF}
	for _, unit := range utf16.Encode([]rune(text)) {
		encoded = append(encoded, byte(unit>>8), byte(unit))
	}
	return string(encoded)
}

func (c *canvas) startPage() {
	if c == nil {
		return
	}
	c.endPage()
	c.pdf.AddPage()
	c.shapes, c.words = c.shapes[:0], append(c.words[:0], "BT "...)
	c.colour, c.subset, c.x, c.y = 0, nil, 0, 0
}

func (c *canvas) endPage() {
	if c.pdf.PageNo() > 0 {
		c.pdf.RawWriteStr(string(c.shapes) + string(c.words) + "ET")
	}
}

func (c *canvas) bookmark(label string, level int, y float64) {
	if c != nil {
		const longest = 200
		label, _ = cutUTF16(label, longest)
		c.pdf.Bookmark(pdfText(label), level, y)
	}
}

func (c *canvas) fill(colour colour, x, y, width, height float64) {
	if c == nil {
		return
	}
	if colour != c.shade || len(c.shapes) == 0 {
		c.shapes, c.shade = appendColour(c.shapes, colour), colour
	}
	for _, length := range [...]float64{x, c.height - y - height, width, height} {
		c.shapes = appendTenths(c.shapes, tenths(length))
	}
	c.shapes = append(c.shapes, "re f\n"...)
}

// text draws one line, whose baseline starts at x and y.
func (c *canvas) text(line string, style textStyle, x, y float64) {
	if c == nil {
		return
	}
	if style.colour != c.colour {
		c.words, c.colour = appendColour(c.words, style.colour), style.colour
	}
	left, up := tenths(x), tenths(c.height-y)
	c.words = append(appendTenths(appendTenths(c.words, left-c.x), up-c.y), "Td"...)
	c.x, c.y = left, up
	c.glyphs = style.font.AppendGlyphs(c.glyphs[:0], line)
	for rest := c.glyphs; len(rest) > 0; {
		rest = rest[c.run(rest, style.size):]
	}
	c.words = append(c.words, '\n')
}

// run draws as many of the glyphs as one operator can, and returns how many.
func (c *canvas) run(glyphs []typeset.Placed, size float64) (drawn int) {
	first := glyphs[0]
	if first.Subset != c.subset || size != c.size {
		c.subset, c.size = first.Subset, size
		c.words = fmt.Appendf(c.words, "%s %.2f Tf", c.fonts[first.Subset.Index], size)
	}
	if first.Private {
		c.words = fmt.Appendf(c.words, "/Span<</ActualText<%X>>>BDC", pdfText(first.Text))
	}
	c.words = append(c.words, "[("...)
	for _, glyph := range glyphs {
		if drawn > 0 && (glyph.Subset != first.Subset || glyph.Private || first.Private) {
			break
		}
		c.words = appendStringByte(appendStringByte(c.words, byte(glyph.Code>>8)), byte(glyph.Code))
		if glyph.Advance != glyph.Width {
			c.words = fmt.Appendf(c.words, ")%d(", glyph.Width-glyph.Advance)
		}
		drawn++
	}
	c.words = append(c.words, ")]TJ"...)
	if first.Private {
		c.words = append(c.words, " EMC"...)
	}
	return drawn
}

func appendStringByte(dst []byte, b byte) []byte {
	switch b {
	case '(', ')', '\\':
		return append(dst, '\\', b)
	case '\r':
		return append(dst, '\\', 'r')
	}
	return append(dst, b)
}

func appendColour(dst []byte, c colour) []byte {
	return fmt.Appendf(dst, "%.3f %.3f %.3f rg ", float64(c>>16)/255, float64(c>>8&0xFF)/255, float64(c&0xFF)/255)
}

func tenths(points float64) int { return int(math.Round(points * 10)) }

func appendTenths(dst []byte, n int) []byte {
	if n < 0 {
		dst, n = append(dst, '-'), -n
	}
	dst = strconv.AppendInt(dst, int64(n/10), 10)
	if n%10 != 0 {
		dst = append(dst, '.', byte('0'+n%10))
	}
	return append(dst, ' ')
}
