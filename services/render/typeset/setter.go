package typeset

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/go-text/typesetting/bidi"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/segmenter"
	"github.com/go-text/typesetting/shaping"
)

// Em is the font size in the units of advances and widths.
const Em = 1000

// rememberedBytes bounds the text whose shapes are kept, which take some twenty times as much.
const rememberedBytes = 3 << 20

// Placed is a glyph in a line of text.
type Placed struct {
	*Glyph
	// Advance is how far on the next glyph starts. Kerning makes it differ from the glyph's Width.
	Advance int
}

// Setter sets the text of one document, and gathers the glyphs that it uses. It is not safe for concurrent use.
type Setter struct {
	fonts   *Fonts
	styles  [2]*Style
	faces   map[*font.Font]*font.Face
	subsets []*Subset
	missing map[rune]bool

	shaper    shaping.HarfbuzzShaper
	splitter  shaping.Segmenter
	direction bidi.Paragraph
	breaks    segmenter.Segmenter
}

// Style sets text at one weight.
type Style struct {
	setter     *Setter
	weight     Weight
	faces      map[rune]*font.Face // nil for a character that no font has
	glyphs     map[glyphKey]*Glyph
	subsets    []*Subset
	latin      [unicode.MaxLatin1 + 1]*shaped // a quicker way to the commonest of letters
	letters    map[rune]*shaped               // nil for a character whose shape depends on its neighbours
	lines      map[string]*shaped
	remembered int // bytes of text in lines
}

// shaped is text as glyphs, from left to right.
type shaped struct {
	glyphs []Placed
	width  int
}

// NewSetter starts a document.
func NewSetter(fonts *Fonts) (*Setter, error) {
	s := &Setter{fonts: fonts, faces: map[*font.Font]*font.Face{}, missing: map[rune]bool{}}
	s.shaper.SetFontCacheSize(32)
	for _, weight := range []Weight{Regular, Bold} {
		if _, err := fonts.builtIn[weight](); err != nil {
			return nil, err
		}
		s.styles[weight] = &Style{
			setter: s, weight: weight, faces: map[rune]*font.Face{}, glyphs: map[glyphKey]*Glyph{},
			letters: map[rune]*shaped{}, lines: map[string]*shaped{},
		}
	}
	return s, nil
}

// Style returns the style of that weight.
func (s *Setter) Style(weight Weight) *Style { return s.styles[weight] }

// Subsets returns fonts that hold every glyph measured or set so far.
func (s *Setter) Subsets() []*Subset { return s.subsets }

// Missing returns the characters so far that no font has. Each was set as its number, such as [U+4E2D].
func (s *Setter) Missing() []rune { return slices.Sorted(maps.Keys(s.missing)) }

// Width returns the width of a line of text.
func (s *Style) Width(line string) (width int) {
	for _, r := range line {
		letter := s.letter(r)
		if letter == nil {
			return s.line(line).width
		}
		width += letter.width
	}
	return width
}

// AppendGlyphs appends the glyphs of a line of text, from left to right.
func (s *Style) AppendGlyphs(dst []Placed, line string) []Placed {
	start := len(dst)
	for _, r := range line {
		letter := s.letter(r)
		if letter == nil {
			return append(dst[:start], s.line(line).glyphs...)
		}
		dst = append(dst, letter.glyphs...)
	}
	return dst
}

// letter returns a character that looks the same wherever it is, or nil. Text made of those needs no shaping,
// which would take longer than all the rest of a long report.
func (s *Style) letter(r rune) *shaped {
	if r <= unicode.MaxLatin1 && s.latin[r] != nil {
		return s.latin[r]
	}
	letter, known := s.letters[r]
	if !known {
		if standsAlone(r) {
			letter = s.shape(string(r))
		}
		s.letters[r] = letter
		if r <= unicode.MaxLatin1 {
			s.latin[r] = letter
		}
	}
	return letter
}

func standsAlone(r rune) bool {
	const firstHangulSyllable, lastHangulSyllable = '가', '힣'
	if r >= firstHangulSyllable && r <= lastHangulSyllable {
		return true
	}
	return r <= lastCode && unicode.In(r, unicode.L, unicode.N, unicode.P, unicode.S, unicode.Zs) &&
		unicode.In(r, unicode.Common, unicode.Latin, unicode.Greek, unicode.Cyrillic, unicode.Han, unicode.Hiragana, unicode.Katakana)
}

func (s *Style) line(text string) *shaped {
	line := s.lines[text]
	if line == nil {
		if s.remembered += len(text); s.remembered > rememberedBytes {
			clear(s.lines)
			s.remembered = len(text)
		}
		line = s.shape(text)
		s.lines[strings.Clone(text)] = line // a copy, so as not to hold on to the rows that text is part of
	}
	return line
}

// face returns the face that draws r, or nil.
func (s *Style) face(r rune) *font.Face {
	face, known := s.faces[r]
	if known {
		return face
	}
	for found := range s.setter.fonts.listing(r, s.weight) {
		if s.setter.faces[found] == nil {
			s.setter.faces[found] = font.NewFace(found)
		}
		if draws(s.setter.faces[found], r) {
			face = s.setter.faces[found]
			break
		}
	}
	s.faces[r] = face
	return face
}

// draws reports whether face has a shape for r. Colour emoji fonts list characters of which they have only pictures.
func draws(face *font.Face, r rune) bool {
	id, listed := face.NominalGlyph(r)
	if !listed || id == 0 {
		return false
	}
	outline, _ := face.GlyphDataOutline(id)
	return len(outline.Segments) > 0 || unicode.IsSpace(r)
}

// ResolveFace makes a Style a shaping.Fontmap.
func (s *Style) ResolveFace(r rune) *font.Face {
	if face := s.face(r); face != nil {
		return face
	}
	return s.face(' ')
}
