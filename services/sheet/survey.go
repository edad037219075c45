package sheet

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"almanac/services/fault"
)

// survey is the first pass over the rows: it sorts data from the rest, and gathers the evidence on each column.
type survey struct {
	*reader
	layout  *layout
	names   []string
	columns []evidence
	// tail holds the latest rows back, in a ring, until it is known that they are not totals or notes.
	tail     []row
	held     int
	sawBlank bool // among the rows of data
	sawShort bool

	subtotals    []int // their lines
	checkpoints  []checkpoint
	keptSubtotal bool
	notedTotal   bool
}

func (r *reader) survey(l *layout) (*survey, error) {
	s := &survey{reader: r, layout: l, tail: make([]row, headRows), checkpoints: []checkpoint{nil}}
	s.widen(len(l.names))
	previous, end := 0, 0
	for row, err := range ahead(r.rows) {
		past := r.options.LastRow > 0 && row.line > r.options.LastRow
		if err != nil && past && fault.KindOf(err) != fault.Internal {
			r.leaveOut(PastLastRow, row.line, row.line, nil)
			break
		}
		if err != nil {
			return nil, err
		}
		if end = row.lastLine; row.blank() {
			continue
		}
		if row.afterBlank = row.line > previous+1; row.afterBlank && !past {
			r.leaveOut(Blank, previous+1, row.line-1, nil)
		}
		previous = row.lastLine
		if err := s.sort(row, past); err != nil {
			return nil, err
		}
	}
	if end > previous {
		r.leaveOut(Blank, previous+1, end, nil)
	}
	if err := s.finish(); err != nil {
		return nil, err
	}
	slices.SortFunc(r.LeftOut, func(a, b LeftOut) int { return cmp.Compare(a.From, b.From) })
	return s, nil
}

func (s *survey) sort(r row, past bool) error {
	switch {
	case past:
		s.leaveOutRow(PastLastRow, r)
	case r.line == s.HeaderRow:
	case r.line < s.layout.start && r.line > s.HeaderRow && s.HeaderRow > 0:
		s.leaveOutRow(Heading, r)
	case r.line < s.layout.start:
		s.leaveOutRow(Title, r)
	case s.layout.repeatsHeader(r):
		s.leaveOutRow(Heading, r)
	default:
		slot := &s.tail[s.held%len(s.tail)]
		if s.held++; s.held > len(s.tail) {
			if err := s.addData(*slot); err != nil {
				return err
			}
		}
		r.cells = append(slot.cells[:0], r.cells...)
		*slot = r
	}
	return nil
}

// finish deals with the rows that were held back.
func (s *survey) finish() error {
	tail := s.tail[:min(s.held, len(s.tail))]
	if s.held > len(s.tail) {
		oldest := s.held % len(s.tail)
		tail = slices.Concat(s.tail[oldest:], s.tail[:oldest])
	}
	guess := !s.Keyed && s.options.LastRow == 0
	notes := len(tail)
	if guess {
		notes = s.startOfNotes(tail)
	}
	for _, note := range tail[notes:] {
		s.leaveOutRow(Note, note)
	}
	for i, r := range tail[:notes] {
		if guess && s.closesTable(tail[:i], tail[i:notes]) {
			s.noteOddTotal(r)
			for _, total := range tail[i:notes] {
				s.leaveOutRow(Total, total)
			}
			break
		}
		if err := s.addData(r); err != nil {
			return err
		}
	}
	if guess && !s.notedTotal {
		s.noteTotalsKept(tail)
	}
	return nil
}

func (s *survey) addData(r row) error {
	if len(r.cells) > len(s.layout.header.cells) {
		if err := s.admitExtra(r); err != nil {
			return err
		}
	}
	if s.takeSubtotal(r) {
		return nil
	}
	s.noteSumKept(r)
	if r.afterBlank && s.Rows > 0 {
		s.sawBlank = true
		if s.startsAnotherTable(r) {
			return fault.InField("last_row", "another table seems to start on %s %d (%s); set last_row to %d to read the first, or header_row to %[2]d to read the second",
				s.Place(), r.line, excerpt(strings.Join(r.texts(), ", ")), s.LastRow)
		}
	}
	for i, c := range r.cells {
		if c.origin == uncomputed {
			return fault.New(fault.Invalid, "row %d of column %q has a formula that was saved without its result; open the workbook in a spreadsheet program and save it again", r.line, s.names[i])
		}
		if c.text != "" {
			s.columns[i].add(r.line, c)
		}
	}
	if s.Format == Delimited && !s.sawShort && s.named(len(r.cells)) {
		s.sawShort = true
		s.note("line %d ends before column %q, so the rest of it is empty; check that no value or separator is missing", r.line, s.names[len(r.cells)])
	}
	s.Rows++
	s.LastRow = r.line
	return nil
}

// admitExtra makes columns for values beyond the header where each value has its own place. In delimited text, they
// mean that a separator has pushed values out of their columns.
func (s *survey) admitExtra(r row) error {
	if header := s.layout.header; s.Format == Delimited && s.HeaderRow > 0 {
		named := len(header.cells)
		for named > 0 && !s.named(named-1) {
			named--
		}
		if extra := (row{cells: r.cells[named:]}).texts(); len(extra) > 0 {
			return fault.New(fault.Invalid, "line %d has more values than the header on line %d has names (%q is extra); put quotes around a value that contains %q, or set separator or header_row",
				r.line, header.line, excerpt(extra[0]), s.Separator)
		}
	}
	s.widen(len(r.cells))
	return nil
}

func (s *survey) widen(count int) {
	if count <= len(s.columns) {
		return
	}
	written := make([]string, count)
	copy(written, s.layout.names)
	s.names = UniqueNames(written)
	for _, name := range s.names[len(s.columns):] {
		s.columns = append(s.columns, evidence{chosen: s.options.TypeOf(name), dateOrder: s.options.DateOrder})
	}
}

func (s *survey) named(index int) bool {
	return index < len(s.layout.names) && s.layout.names[index] != ""
}

// isNullObject is true of a JSON key that is null in some records, and has columns of its own from others.
func (s *survey) isNullObject(index int) bool {
	return index < len(s.keys) && slices.ContainsFunc(s.keys, func(key string) bool { return strings.HasPrefix(key, s.keys[index]+".") })
}

func (s *survey) startsAnotherTable(r row) bool {
	if s.Keyed || s.options.LastRow > 0 {
		return false
	}
	fitting, labels := s.layout.inTypedColumns(r)
	return fitting == 0 && labels > 1 && distinct(r) == r.filled()
}

// note adds to the Reading's notes.
func (r *reader) note(format string, args ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}
