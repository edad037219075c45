package sheet

import (
	"math"
	"slices"
	"strings"
)

// noteOddTotal tells of a closing total that the rows do not add up to. If it is half of their sum, they hold
// subtotals, as in a pivot table's compact form, where nothing marks the rows of the groups.
func (s *survey) noteOddTotal(total row) {
	for i := total.totalLabelAt() + 1; i < len(s.columns); i++ {
		for m, column := range s.columns[i].numbers {
			if n, ok := total.at(i).number(mark(m)); ok && column.hits > 3 && column.sum != 0 && math.Abs(2*n.float()/column.sum-1) < 1e-9 {
				s.note("column %q adds up to twice the total on %s %d, so some rows are subtotals; remove them, or sums will count each group twice",
					s.names[i], s.Place(), total.line)
				return
			}
		}
	}
	if _, exact, near := s.compareSums(total, nil); exact == 0 && near > 0 {
		s.note("the total on %s %d is not the sum of the rows above it; reports will show the sum", s.Place(), total.line)
	}
}

const countedTwice = "filter such rows out of a report, or its sums will count them twice"

// noteSumKept points to a line such as "Total revenue" in a statement, which is a sum and also a row of the table.
func (s *survey) noteSumKept(r row) {
	const longestStatement = 1000
	if s.notedTotal || s.keptSubtotal || s.Keyed || s.options.LastRow > 0 || s.Rows < 2 || s.Rows > longestStatement || !slices.ContainsFunc(r.cells, hasTotalStem) {
		return
	}
	label := r.totalLabelAt()
	_, exact, _ := s.compareSums(r, s.checkpoints[len(s.checkpoints)-1])
	if _, described := s.descriptions(r, label); label >= 0 && described == 0 && exact > 0 {
		s.notedTotal = true
		s.note("%s %d, %q, is the sum of the rows above it, and is kept as data; %s", s.Place(), r.line, excerpt(r.cells[label].text), countedTwice)
	}
}

// noteTotalsKept points to a row of the data that is named like a total, since sums would count it.
func (s *survey) noteTotalsKept(tail []row) {
	for _, r := range slices.Concat(s.layout.head, tail) {
		if _, left := slices.BinarySearch(s.subtotals, r.line); left || r.line < s.layout.start || r.line > s.LastRow || s.layout.repeatsHeader(r) {
			continue
		}
		for _, text := range r.texts() {
			if totalLabel.MatchString(text) || strings.HasSuffix(text, " Total") {
				s.note("%s %d says %q, and is kept as data; if it is a total, %s", s.Place(), r.line, excerpt(text), countedTwice)
				return
			}
		}
	}
}
