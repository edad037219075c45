package typeset

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/bidi"
)

// RightToLeftMark is put before the later lines of a paragraph that is read from the right.
const RightToLeftMark = "\u200f"

// Wrap appends the lines of text, at least one, each no wider than width. Lines end where the text says, else where
// Unicode allows, else within a word.
func (s *Style) Wrap(lines []string, text string, width int) []string {
	for paragraph := range strings.SplitSeq(text, "\n") {
		paragraph = strings.TrimRightFunc(paragraph, unicode.IsSpace)
		if s.Width(paragraph) <= width {
			lines = append(lines, paragraph)
			continue
		}
		first := len(lines)
		lines = s.wrapParagraph(lines, paragraph, width)
		if IsRightToLeft(paragraph) { // a line that starts with a Latin word must not change direction
			for i := first + 1; i < len(lines); i++ {
				lines[i] = RightToLeftMark + lines[i]
			}
		}
	}
	return lines
}

func (s *Style) wrapParagraph(lines []string, paragraph string, width int) []string {
	var line strings.Builder
	used := 0
	add := func(piece string, inked int) {
		if line.Len() > 0 && used+inked > width {
			lines = append(lines, strings.TrimRightFunc(line.String(), unicode.IsSpace))
			line.Reset()
			used = 0
		}
		line.WriteString(piece)
		used += s.Width(piece)
	}
	for _, word := range s.words(paragraph) {
		if inked := s.Width(strings.TrimRightFunc(word, unicode.IsSpace)); inked <= width {
			add(word, inked)
			continue
		}
		s.setter.breaks.Init([]rune(word))
		for letters := s.setter.breaks.GraphemeIterator(); letters.Next(); {
			letter := string(letters.Grapheme().Text)
			add(letter, s.Width(strings.TrimSpace(letter)))
		}
	}
	return append(lines, line.String())
}

// words cuts text after each place where a line may end.
func (s *Style) words(text string) (words []string) {
	s.setter.breaks.Init([]rune(text))
	for pieces := s.setter.breaks.LineIterator(); pieces.Next(); {
		words = append(words, string(pieces.Line().Text))
	}
	return words
}

// Clip is Wrap for text that is repeated and has only so many lines. It ends with an ellipsis when it is cut.
func (s *Style) Clip(text string, width, most int) []string {
	const ellipsis = "…"
	text = strings.Join(strings.Fields(text), " ")
	lines := s.Wrap(nil, text, width)
	if len(lines) > most {
		lines[most-1] = s.Wrap(nil, lines[most-1], width-s.Width(ellipsis))[0] + ellipsis
	}
	return lines[:min(most, len(lines))]
}

// IsRightToLeft reports whether a paragraph is read from the right.
func IsRightToLeft(paragraph string) bool {
	for _, r := range paragraph {
		properties, _ := bidi.LookupRune(r)
		if class := properties.Class(); class == bidi.L || class == bidi.R || class == bidi.AL {
			return class != bidi.L
		}
	}
	return false
}
