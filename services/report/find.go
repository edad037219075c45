package report

import (
	"bytes"
	"context"
	"strings"
	"unicode/utf8"

	"almanac/services/table"
)

// lines calls visit with each row of a whole run's lists, as the lines that it is shown as.
func (o *Output) lines(ctx context.Context, visit func(part int, position int64, lines []table.Line)) error {
	var position int64
	for i, part := range o.Parts {
		if part.Type != List {
			continue
		}
		outline := table.NewOutline(part.Shape)
		for row, err := range o.all(ctx, i) {
			if err != nil {
				return err
			}
			visit(i, position, outline.Next(row))
			position++
		}
	}
	return nil
}

// Finder tells whether text is in what a reader sees, ignoring case. A number or a date is also found by its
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
	f := &Finder{needle: []byte(strings.ToLower(strings.TrimSpace(text))), groups: shape.Groups}
	// Formatting is most of the cost of a search, and no number without a currency has a letter in it but e.
	wordy := bytes.ContainsFunc(f.needle, func(r rune) bool { return r >= 'a' && r <= 'z' && r != 'e' })
	for _, column := range shape.Columns {
		format := column.Formatter()
		if wordy && column.Type.IsNumber() && column.Format.Currency == "" {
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
	shown := append(f.buffer[:0], value.String()...)
	if !f.texts[column] {
		shown = f.formats[column](append(shown, 0), value)
	}
	return f.holds(shown)
}

func (f *Finder) holds(text []byte) bool {
	f.buffer = text
	for i, char := range text {
		if char >= utf8.RuneSelf {
			text = bytes.ToLower(text)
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

// Match is one row that holds the text sought.
type Match struct {
	Position int64
	// Number counts from 1 up to Count, which is 0 when there is no match.
	Number, Count int64
}

// Find returns the first match at or after a position, or the last one at or before it, going round the ends.
func (o *Output) Find(ctx context.Context, text string, from int64, backward bool) (Match, error) {
	finders := make([]*Finder, len(o.Parts))
	for i, part := range o.Parts {
		finders[i] = NewFinder(text, part.Shape)
	}
	var first, last, found Match
	err := o.lines(ctx, func(part int, position int64, lines []table.Line) {
		if !finders[part].inLines(lines) {
			return
		}
		if last = (Match{Position: position, Number: last.Number + 1}); last.Number == 1 {
			first = last
		}
		if backward && position <= from || !backward && position >= from && found.Number == 0 {
			found = last
		}
	})
	if found.Number == 0 && backward {
		found = last
	} else if found.Number == 0 {
		found = first
	}
	found.Count = last.Number
	return found, err
}
