package sheet

import (
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"almanac/services/fault"
)

const chunkBytes = 256 << 10

// errUnfinished means that a row runs past the text read so far.
var errUnfinished = errors.New("unfinished row")

// splitter cuts text into rows and cells. encoding/csv will not do: it knows no lone CR, hides blank lines, and
// either refuses 12" pipe or lets one stray quote swallow the rows after it.
type splitter struct {
	input     io.Reader
	buffer    []byte
	separator byte
	stops     [256]bool // the bytes that end a cell
	text      string    // read, and not yet split
	ended     bool      // text is all that is left
	breaks    int       // line ends within the cells of this row
	line      int
	cells     []cell
}

func (r *reader) delimitedRows(separator byte) rows {
	return func(yield func(row, error) bool) {
		s := splitter{input: r.text(), separator: separator, line: 1}
		s.stops[separator], s.stops['\n'], s.stops['\r'] = true, true, true
		sound := true
		for s.text != "" || !s.ended {
			before := s.text
			err := s.splitRow()
			switch {
			case errors.Is(err, errUnfinished):
				if err = errors.Join(r.ctx.Err(), s.fill()); err == nil {
					sound = r.decodes(s.text)
					continue
				}
			case err == nil && !sound && !r.decodes(before[:len(before)-len(s.text)]):
				err = fault.InField("encoding", "line %d is not text in %s; set encoding, or save the file again as UTF-8", s.line, r.Encoding)
			}
			if !yield(row{line: s.line, lastLine: s.line + s.breaks, cells: s.cells}, err) || err != nil {
				return
			}
			s.line += s.breaks + 1
		}
	}
}

func (r *reader) decodes(text string) bool {
	if r.Encoding == utf8Name {
		return utf8.ValidString(text)
	}
	return !strings.Contains(text, "\ufffd")
}

func (s *splitter) fill() error {
	if len(s.text) >= MaxRowBytes {
		return fault.New(fault.TooLarge, "the row at line %d is longer than %d MB; look there for a quote that is never closed", s.line, MaxRowBytes>>20)
	}
	if size := max(chunkBytes, len(s.text)); len(s.buffer) < size {
		s.buffer = make([]byte, size)
	}
	n, err := io.ReadFull(s.input, s.buffer)
	s.text += string(s.buffer[:n])
	if s.ended = errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF); s.ended {
		return nil
	}
	return err
}

// splitRow moves one row from s.text into s.cells.
func (s *splitter) splitRow() error {
	s.cells, s.breaks = s.cells[:0], 0
	for text := s.text; ; text = text[1:] {
		value, rest, err := s.splitCell(text)
		if err != nil {
			return err
		}
		if value = clean(value); len(s.cells) < MaxColumns {
			s.cells = append(s.cells, cell{text: value})
		} else if value != "" {
			return errTooWide("line", s.line)
		}
		switch text = rest; {
		case len(text) < 2 && !s.ended:
			return errUnfinished
		case text == "":
			s.text = ""
		case text[0] == s.separator:
			continue
		case strings.HasPrefix(text, "\r\n"):
			s.text = text[2:]
		default:
			s.text = text[1:]
		}
		return nil
	}
}

func (s *splitter) splitCell(text string) (value, rest string, err error) {
	if start := s.skipSpaces(text); start != "" && start[0] == '"' {
		value, rest, err = s.splitQuoted(start)
	} else {
		end := s.nextStop(text)
		value, rest = text[:end], text[end:]
	}
	if end := len(value) - 1; end > 1 && value[0] == '=' && value[1] == '"' && strings.IndexByte(value[2:], '"') == end-2 {
		value = value[2:end] // ="00420" keeps Excel from dropping the zeros
	}
	return value, rest, err
}

func (s *splitter) splitQuoted(text string) (value, rest string, err error) {
	escape := `""`
	for at := 1; ; at++ {
		next := strings.IndexByte(text[at:], '"')
		if next < 0 && !s.ended {
			return "", "", errUnfinished
		}
		if next < 0 {
			return "", "", s.errUnclosed(text)
		}
		at += next
		value, rest = text[1:at], s.skipSpaces(text[at+1:])
		switch backslash := text[at-1] == '\\'; {
		case backslash && escape == `\"`:
		case strings.HasPrefix(text[at:], `""`):
			at++
		case rest == "" || s.stops[rest[0]]:
			s.breaks += strings.Count(value, "\n") + strings.Count(value, "\r") - strings.Count(value, "\r\n")
			return strings.ReplaceAll(value, escape, `"`), rest, nil
		case backslash:
			escape = `\"`
		case strings.ContainsAny(value, "\r\n"):
			return "", "", s.errUnclosed(text)
		default: // the quotes are part of the text, as in "Big" Joe
			end := at + s.nextStop(text[at:])
			if text[end-1] == '"' {
				return text[1 : end-1], text[end:], nil
			}
			if strings.IndexByte(value, s.separator) >= 0 && end < len(text) {
				return "", "", s.errUnclosed(text)
			}
			return text[:end], text[end:], nil
		}
	}
}

func (s *splitter) errUnclosed(text string) error {
	if end := strings.IndexAny(text, "\r\n"); end >= 0 {
		text = text[:end]
	}
	return fault.New(fault.Invalid, "line %d opens a quote that is not closed at the end of its cell: %s; close it or remove it", s.line+s.breaks, excerpt(text))
}

func (s *splitter) nextStop(text string) int {
	for i := range len(text) {
		if s.stops[text[i]] {
			return i
		}
	}
	return len(text)
}

func (s *splitter) skipSpaces(text string) string {
	for text != "" && text[0] == ' ' && s.separator != ' ' {
		text = text[1:]
	}
	return text
}
