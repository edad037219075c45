package sheet

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// origin is what the file itself says of a cell.
type origin byte

const (
	typed      origin = iota // text as somebody wrote it
	stored                   // a number of a workbook or of JSON, whose decimal mark is always a point
	uncomputed               // a formula that was saved without its result
)

type cell struct {
	text   string // cleaned; "" is no value
	unit   unit   // from the format of a stored number
	origin origin
}

type row struct {
	line, lastLine int
	cells          []cell
	afterBlank     bool
}

// rows yields a file's rows from the start, each time that it is ranged over. A row's cells are reused for the next.
type rows = iter.Seq2[row, error]

func (r row) at(index int) cell {
	if index < len(r.cells) {
		return r.cells[index]
	}
	return cell{}
}

// first returns the index of the first value, or -1.
func (r row) first() int {
	for i := range r.cells {
		if r.cells[i].text != "" {
			return i
		}
	}
	return -1
}

func (r row) blank() bool { return r.first() < 0 }

func (r row) texts() []string {
	var texts []string
	for _, c := range r.cells {
		if c.text != "" {
			texts = append(texts, c.text)
		}
	}
	return texts
}

func (r row) filled() int {
	count := 0
	for _, c := range r.cells {
		if c.text != "" {
			count++
		}
	}
	return count
}

var controls = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\x00", "")

// clean trims text, and gives one spelling to line ends and accents, so that equal values group together.
func clean(text string) string {
	for i := range len(text) {
		if text[i] < ' ' || text[i] >= utf8.RuneSelf {
			return norm.NFC.String(strings.TrimFunc(controls.Replace(text), isBlank))
		}
	}
	return strings.TrimSpace(text)
}

func isBlank(r rune) bool { return unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff' || r == '\x1a' }

// excerpt shortens text for a message.
func excerpt(text string) string {
	const most = 80
	count := 0
	for i := range text {
		if count++; count > most {
			return text[:i] + "…"
		}
	}
	return strings.Clone(text)
}
