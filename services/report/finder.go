package report

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"almanac/services/table"
)

// Finder tells whether text is in what a reader sees, ignoring case and accents. A number or a date is also found by its
// plain form, so that 1450.65 finds $1,450.65.
type Finder struct {
	needle  []byte
	formats []table.Formatter // nil for a column that cannot hold the text
	texts   []bool
	groups  int
	buffer  []byte
}

// NewFinder returns a finder of text in the rows of a shape.
func NewFinder(text string, shape table.Shape) *Finder {
	f := &Finder{needle: []byte(table.Fold(strings.TrimSpace(text))), groups: shape.Groups}
	// Formatting is most of the cost of a search, and no number without a currency has a letter in it but e.
	wordy := bytes.ContainsFunc(f.needle, func(r rune) bool { return r >= 'a' && r <= 'z' && r != 'e' })
	for _, column := range shape.Columns {
		format := column.Formatter()
		if wordy && column.ShowsNumbers() && column.Format.Currency == "" {
			format = nil
		}
		f.formats, f.texts = append(f.formats, format), append(f.texts, column.Type == table.Text)
	}
	return f
}

// InText reports whether the text is in a heading.
func (f *Finder) InText(label string) bool { return f.holds(append(f.buffer[:0], label...)) }

// InCell reports whether the text is in a column's value.
func (f *Finder) InCell(column int, value table.Value) bool {
	if value.IsNull() || f.formats[column] == nil {
		return false
	}
	f.buffer = append(f.buffer[:0], value.String()...)
	if !f.texts[column] {
		f.buffer = f.formats[column](append(f.buffer, ' ', ' '), value)
	}
	return f.holds(f.buffer)
}

func (f *Finder) holds(text []byte) bool {
	f.buffer = text
	for i, char := range text {
		if char >= utf8.RuneSelf || char == '\n' || char == '\t' {
			text = []byte(table.Fold(string(text)))
			break
		} else if 'A' <= char && char <= 'Z' {
			text[i] += 'a' - 'A'
		}
	}
	return len(f.needle) > 0 && bytes.Contains(text, f.needle)
}

func (f *Finder) inLines(lines []table.Line) bool {
	for _, line := range lines {
		if line.Kind == table.Heading {
			if f.InText(line.Label) {
				return true
			}
			continue
		}
		for column := f.groups; column < len(line.Values); column++ {
			if f.InCell(column, line.Values[column]) {
				return true
			}
		}
	}
	return false
}

func (f *Finder) inBanners(pivot *table.Pivot) bool {
	return pivot != nil && slices.ContainsFunc(slices.Concat(pivot.Banners()...), func(span table.Span) bool { return !span.Total && f.InText(span.Label) })
}
