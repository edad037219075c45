package typeset

import (
	"bytes"
	"encoding/binary"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"pgregory.net/rapid"
)

// setterWith has the built-in font and those at paths, and none of the system's.
func setterWith(t *testing.T, paths ...string) *Setter {
	t.Helper()
	setter, err := NewSetter(newFonts(paths, func() []string { return nil }))
	if err != nil {
		t.Fatal(err)
	}
	return setter
}

// triangles returns a font that draws each of the characters as a triangle of that width.
func triangles(characters string, width int) []byte {
	subset := &Subset{glyphs: map[rune]*Glyph{}}
	for _, r := range characters {
		subset.glyphs[r] = &Glyph{Width: width, points: []point{{0, 0, true}, {0, 700, true}, {width, 0, true}}, ends: []int{2}}
	}
	return subset.TrueType()
}

// collection joins fonts into a TTC file.
func collection(fonts ...[]byte) []byte {
	header := words([]byte("ttcf"), 1, 0, 0, len(fonts))
	offset := uint32(len(header) + 4*len(fonts))
	for _, file := range fonts {
		header = binary.BigEndian.AppendUint32(header, offset)
		for table := range int(binary.BigEndian.Uint16(file[4:])) {
			start := file[12+16*table+8:]
			binary.BigEndian.PutUint32(start, binary.BigEndian.Uint32(start)+offset)
		}
		offset += uint32(len(file))
	}
	return append(header, bytes.Join(fonts, nil)...)
}

func saved(t *testing.T, content []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "font")
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func leftToRight(style *Style, line string) (text string) {
	for _, glyph := range style.AppendGlyphs(nil, line) {
		text += glyph.Text
	}
	return text
}

func TestFallbackFontsAreTriedInOrder(t *testing.T) {
	folder := filepath.Dir(saved(t, collection(triangles("北", 100), triangles("京A", 200))))
	setter := setterWith(t, saved(t, []byte("not a font")), saved(t, triangles("北", 300)), folder)
	style := setter.Style(Regular)
	if got := []int{style.Width("北"), style.Width("京")}; !slices.Equal(got, []int{300, 200}) || style.Width("A") == 200 {
		t.Errorf("widths are %v", got)
	}
	if got := leftToRight(style, "北市\u200b"); got != "北[U+5E02]\u200b" || string(setter.Missing()) != "市" {
		t.Errorf("got %q, with %q missing", got, setter.Missing())
	}
}

func TestCheckNamesABadPath(t *testing.T) {
	if err := NewFonts([]string{saved(t, triangles("北", 100))}).Check(); err != nil {
		t.Error(err)
	}
	for _, path := range []string{saved(t, []byte("not a font")), filepath.Join(t.TempDir(), "absent"), t.TempDir()} {
		if err := NewFonts([]string{path}).Check(); err == nil || !strings.Contains(err.Error(), path) {
			t.Errorf("%s: got %v", path, err)
		}
	}
}

func TestRightToLeftText(t *testing.T) {
	style := setterWith(t, saved(t, triangles("אבגד", 500))).Style(Regular)
	for line, want := range map[string]string{
		"אב גד":        "דג בא",
		"אב 12 xy":     "xy 12 בא",
		"x אב 12 גד y": "x דג 12 בא y",
	} {
		if got := leftToRight(style, line); got != want {
			t.Errorf("%+q is set as %+q, want %+q", line, got, want)
		}
	}
	lines := style.Wrap(nil, "אבגדאבגד xy אב", style.Width("אבגדאבגד"))
	if got := strings.ReplaceAll(leftToRight(style, lines[1]), "\u200f", ""); got != "בא xy" {
		t.Errorf("the second line is set as %+q", got)
	}
}

func TestFiguresHaveOneWidth(t *testing.T) {
	if style := setterWith(t).Style(Bold); style.Width("111") != style.Width("408") {
		t.Error("111 and 408 differ in width")
	}
}

func TestWrapLosesNothingAndFits(t *testing.T) {
	style := setterWith(t).Style(Regular)
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`([a-zé]{1,30}|[ \n\t-]|北){0,30}`).Draw(t, "text")
		width := rapid.IntRange(6*Em, 30*Em).Draw(t, "width")
		lines := style.Wrap(nil, text, width)
		inked := func(text string) string { return strings.Join(strings.Fields(text), "") }
		if inked(strings.Join(lines, "")) != inked(text) {
			t.Fatalf("%q became %q", text, lines)
		}
		for _, line := range lines {
			if style.Width(line) > width {
				t.Fatalf("%q is too wide", line)
			}
		}
	})
	if got := style.Clip("one two\nthree four", style.Width("one two  …"), 1); !slices.Equal(got, []string{"one two…"}) {
		t.Errorf("clipped to %q", got)
	}
}

func TestSubsetsAreValidFonts(t *testing.T) {
	var many []rune
	for r := range rune(subsetSize + 10) {
		many = append(many, '一'+r)
	}
	setter := setterWith(t, saved(t, triangles(string(many), 900)))
	style := setter.Style(Regular)
	glyphs := style.AppendGlyphs(style.AppendGlyphs(nil, string(many)), "Agé&q\u0301")
	var parsed []*sfnt.Font
	for _, subset := range setter.Subsets() {
		file, err := sfnt.Parse(subset.TrueType())
		if err != nil {
			t.Fatal(err)
		}
		parsed = append(parsed, file)
	}
	for _, glyph := range glyphs {
		file := parsed[glyph.Subset.Index]
		index, _ := file.GlyphIndex(nil, glyph.Code)
		outline, err := file.LoadGlyph(nil, index, fixed.I(Em), nil)
		width, _ := file.GlyphAdvance(nil, index, fixed.I(Em), 0)
		if index == 0 || err != nil || len(outline) == 0 || width.Round() != glyph.Width {
			t.Fatalf("%q is glyph %d, of width %v: %v", glyph.Text, index, width, err)
		}
	}
}

func TestCubicCurvesBecomeQuadratic(t *testing.T) {
	var glyph Glyph
	glyph.trace([]opentype.Segment{
		{Op: opentype.SegmentOpMoveTo},
		{Op: opentype.SegmentOpCubeTo, Args: [3]opentype.SegmentPoint{{Y: 400}, {X: 400, Y: 400}, {X: 400}}},
	}, 0.5, opentype.SegmentPoint{X: 10})
	want := []point{{10, 0, true}, {10, 150, false}, {210, 150, false}, {210, 0, true}}
	if !slices.Equal(glyph.points, want) || !slices.Equal(glyph.ends, []int{3}) {
		t.Errorf("got %v ending at %v", glyph.points, glyph.ends)
	}
}
