package sheet

import (
	"slices"
	"strings"
)

// mostCheckpoints bounds how many groups a subtotal of subtotals can span.
const mostCheckpoints = 200

// checkpoint is each column's running sum, by decimal mark, where a group of rows starts.
type checkpoint [][2]runningSum

type runningSum struct {
	sum   float64
	count int
}

// takeSubtotal leaves r out if it totals the group above it, or several groups, which sums would else count twice.
func (s *survey) takeSubtotal(r row) bool {
	if s.Keyed || s.keptSubtotal || s.Rows == 0 || !s.standsApart(r) {
		return false
	}
	since := s.startOfGroup(r)
	switch {
	case since < 0 || r.line == s.options.LastRow:
		return false
	case s.options.LastRow > 0:
		s.keptSubtotal = true
		s.note("%s %d is a subtotal, but is kept as data, since last_row is set; sums will count its group twice", s.Place(), r.line)
		return false
	}
	s.closeGroup(r, since)
	return true
}

// startOfGroup returns the checkpoint that r is the subtotal from, or -1.
func (s *survey) startOfGroup(r row) int {
	label := r.totalLabelAt()
	vacant, described := s.descriptions(r, label)
	named := label >= 0 && subtotalLabel.MatchString(r.cells[label].text)
	// More is asked of a row with no label, as a row of data can equal a sum by chance.
	if (described > 0 && !named) || (label < 0 && (vacant < 2 || s.Rows < 2)) {
		return -1
	}
	// The latest checkpoint starts the innermost group, and the first, which is nil, the table.
	for at, start := range slices.Backward(s.checkpoints) {
		figures, exact, _ := s.compareSums(r, start)
		if exact > 0 && (exact == figures || named || label == r.first()) {
			return at
		}
	}
	if fitting, _ := s.layout.inTypedColumns(r); named && described == 0 && fitting > 0 { // it may be an average, or stale
		return len(s.checkpoints) - 1
	}
	return -1
}

// standsApart is true of a row that speaks of a total and lacks something which the row above has, or that has
// figures alone. It is asked of every row, so it parses nothing.
func (s *survey) standsApart(r row) bool {
	texts, textsLacked, lacks := 0, 0, false
	for i := range s.columns {
		text, above := r.at(i).text, s.columns[i].lastLine == s.LastRow
		lacks = lacks || (above && (text == "" || (s.layout.isTyped(i) && text[0] >= 'A')))
		switch {
		case s.holdsFigures(i):
		case text == "" && above:
			textsLacked++
		case text == "":
		case texts == 2:
			return false
		default:
			texts++
			lacks = lacks || (len(text) >= len("subtotal") && strings.EqualFold(text[:3], "sub"))
		}
	}
	return (texts == 0 && textsLacked > 1) || (lacks && slices.ContainsFunc(r.cells, hasTotalStem))
}

var totalStems = []string{"tota", "summ", "somme", "gesamt", "итого", "計", "计", "합계"}

// hasTotalStem spares most rows the patterns, which are slow.
func hasTotalStem(c cell) bool {
	if c.text == "" || (isDigit(c.text[0]) && isDigit(c.text[len(c.text)-1])) {
		return false
	}
	text := strings.ToLower(c.text)
	return slices.ContainsFunc(totalStems, func(stem string) bool { return strings.Contains(text, stem) })
}

// closeGroup leaves out a subtotal of the rows since a checkpoint, and starts the next group.
func (s *survey) closeGroup(r row, since int) {
	s.leaveOutRow(Subtotal, r)
	s.subtotals = append(s.subtotals, r.line)
	next := make(checkpoint, len(s.columns))
	for i := range s.columns {
		for m := range next[i] {
			next[i][m] = runningSum{s.columns[i].numbers[m].sum, s.columns[i].numbers[m].hits}
		}
	}
	if s.checkpoints = append(s.checkpoints[:since+1], next); len(s.checkpoints) > mostCheckpoints {
		s.checkpoints = slices.Delete(s.checkpoints, 1, 2)
	}
}
