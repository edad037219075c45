package sheet

import (
	"math"
	"regexp"
	"slices"
	"strings"
)

const (
	noteWords = `sources?|notes?|n\.?b\.?|footnotes?|quelle|hinweis|anmerkung|stand|fuente|nota|fonte|bron|remarque|copyright|confidential|` +
		`generated|exported|printed|created|updated|last updated|prepared|downloaded|extracted|filters?|legend|key|注|来源|出典|资料来源`
	totalWords = `(grand |overall |sub-? ?)?totals?|sum|summe|gesamt(summe|ergebnis)?|insgesamt|zusammen|totaal|eindtotaal|totale|totalt|` +
		`total g[eé]n[eé]ral|total geral|somme|summa|suma|razem|celkem|toplam|итого|всего|合计|总计|合計|総計|總計|計|합계`
)

var (
	noteStart = regexp.MustCompile("(?i)^((" + noteWords + `)\s*[:：]|(generated|exported|printed|prepared|downloaded) (on|by|at|from) |` +
		"[*†‡©]|# |```|" + `[(\[]\w[)\]] |\(?\d+ (rows?|records?)\b|end of (report|file|data))`)
	noteName     = regexp.MustCompile(`(?i)^(` + noteWords + `)( (on|by|at|from))?$|:$`)
	totalLabel   = regexp.MustCompile(`(?i)^(` + totalWords + `)\s*[:：]?$`)
	totalPhrase  = regexp.MustCompile(`(?i)(^|[\s(])(` + totalWords + `)($|[\s:,)])|^(all|overall)\b`)
	summaryLabel = regexp.MustCompile(`(?i)^(average|avg|mean|median|count|min(imum)?|max(imum)?|tax|vat)\b`)
	averageLabel = regexp.MustCompile(`(?i)^(average|avg|mean|median)\b`)
)

func (r row) matches(pattern *regexp.Regexp) bool {
	return slices.ContainsFunc(r.texts(), pattern.MatchString)
}

// startOfNotes returns the index of the first row of the notes that end the file. A short row is not enough: it
// takes a gap, a total, a note's wording or words where figures belong.
func (s *survey) startOfNotes(tail []row) int {
	start := len(tail)
	for start > 0 && s.couldBeNote(tail[start-1]) {
		start--
	}
	if start == 0 && s.Rows == 0 { // there is no table for them to be below
		return len(tail)
	}
	gaps := s.sawBlank || slices.ContainsFunc(tail[min(start, 1):start], func(r row) bool { return r.afterBlank })
	for i := start; i < len(tail); i++ {
		r := tail[i]
		_, misplaced := s.layout.inTypedColumns(r)
		first := r.cells[r.first()].text
		switch {
		case r.matches(totalLabel):
		case s.tableEnd > 0 && r.line > s.tableEnd,
			i > 0 && tail[i-1].matches(totalLabel) && !slices.ContainsFunc(tail[:i-1], func(r row) bool { return r.matches(totalLabel) }),
			noteStart.MatchString(first),
			r.afterBlank && (misplaced == r.filled() || noteName.MatchString(first) || (!gaps && strings.Contains(first, " ") && s.standsOut(r, tail[:start], 1))),
			s.layout.isTyped(r.first()) && misplaced > 0 && strings.Contains(first, " "),
			strings.Count(first, " ") >= 4 && s.standsOut(r, tail[:start], 2):
			return i
		}
	}
	return len(tail)
}

// standsOut reports whether a row's first value is longer, by a factor, than any of the data in its column.
func (s *survey) standsOut(r row, data []row, factor int) bool {
	index, longest := r.first(), 0
	if index < len(s.columns) {
		longest = s.columns[index].longest
	}
	for _, above := range data {
		longest = max(longest, len(above.at(index).text))
	}
	return len(r.cells[index].text) > longest*factor
}

func (s *survey) couldBeNote(r row) bool {
	first, filled := r.cells[r.first()].text, r.filled()
	fitting, misplaced := s.layout.inTypedColumns(r)
	switch {
	case s.layout.header.filled() == 1 && s.layout.width == 1:
		return (r.afterBlank && noteStart.MatchString(first)) || strings.HasPrefix(first, "```")
	case noteStart.MatchString(first) && fitting == 0 && filled > 1: // its commas may have cut it into cells
		return r.afterBlank || misplaced > 0 || len(r.cells) != len(s.layout.header.cells) || strings.HasSuffix(first, ":")
	case filled == 2 && noteName.MatchString(first):
		return r.afterBlank || (strings.HasSuffix(first, ":") && s.layout.width > 2 && !r.matches(totalLabel))
	}
	return fitting == 0 && (filled == 1 || filled*2 <= s.layout.width)
}

// closesTable reports whether rest, the last rows, are a total of the data and what goes with one, such as an average.
// A name alone is not enough: Total is also a company, and one of the values of a column such as "sex".
func (s *survey) closesTable(above, rest []row) bool {
	const longestSummary = 5
	if len(rest) > longestSummary || s.Rows == 0 {
		return false
	}
	for _, r := range rest[1:] {
		if !r.matches(summaryLabel) && !r.matches(totalLabel) {
			return false
		}
	}
	r := rest[0]
	if len(rest) > 1 && r.matches(averageLabel) && !r.matches(totalLabel) {
		return s.closesTable(above, rest[1:])
	}
	label := slices.IndexFunc(r.cells, func(c cell) bool { return totalPhrase.MatchString(c.text) })
	if label >= 0 && slices.ContainsFunc(above, func(a row) bool { return strings.EqualFold(a.at(label).text, r.cells[label].text) }) {
		return false
	}
	figures, exact, near := s.compareSums(r)
	vacant, described := s.descriptions(r, label)
	switch {
	case s.tableEnd > 0 && r.line == s.tableEnd+1 && label >= 0:
		return true
	case label < 0:
		return s.Rows > 1 && vacant > 0 && described == 0 && exact > 0 && exact*2 > figures
	case totalLabel.MatchString(r.cells[label].text):
		return (exact > 0 && (described == 0 || exact > 1 || s.Rows > 3)) || (described == 0 && (near > 0 || vacant > 0 || (figures == 0 && r.afterBlank) || slices.ContainsFunc(r.cells, func(c cell) bool { return c.origin == uncomputed })))
	}
	return s.Rows > 1 && described == 0 && exact > 0 && (vacant > 0 || (exact*2 > figures && s.Rows > 2))
}

// compareSums counts a row's figures, those that are their column's sum but for rounding, and those that are near it
// or near its half, as when the data holds subtotals.
func (s *survey) compareSums(r row) (figures, exact, near int) {
	for i, c := range r.cells[:min(len(r.cells), len(s.columns))] {
		if classify(c) != figure {
			continue
		}
		figures++
		isExact, isNear := false, false
		for m := range s.columns[i].numbers {
			column := &s.columns[i].numbers[m]
			n, ok := c.number(mark(m))
			if !ok || column.hits <= column.misses || column.sum == 0 {
				continue
			}
			value, size := n.float(), math.Abs(column.sum)
			rounding := float64(column.hits+1) / 2 * math.Pow10(-min(column.scale, len(n.fraction)))
			isExact = isExact || math.Abs(value-column.sum) <= max(min(rounding, size/500), size*1e-9)
			isNear = isNear || (column.hits > 2 && math.Abs(value-column.sum) <= size/20) || (column.hits > 3 && math.Abs(2*value-column.sum) <= size*1e-9)
		}
		if isExact {
			exact++
		}
		if isNear {
			near++
		}
	}
	return figures, exact, near
}

// descriptions counts the columns of text or dates, apart from the label's: those that r alone leaves empty, and
// those that it fills.
func (s *survey) descriptions(r row, label int) (vacant, described int) {
	for i := range s.columns {
		isFigures := i < len(s.layout.classes) && s.layout.classes[i] == figure && !s.columns[i].numbers[point].code
		switch kind := classify(r.at(i)); {
		case i == label && s.layout.isTyped(i):
			vacant++
		case i == label || isFigures || totalPhrase.MatchString(r.at(i).text):
		case kind != empty && kind != absent:
			described++
		case int64(s.columns[i].values) == s.Rows:
			vacant++
		}
	}
	return vacant, described
}

// noteTotalsKept points to a row of the data that is named like a total, since sums would count it.
func (s *survey) noteTotalsKept(tail []row) {
	for _, r := range slices.Concat(s.layout.head, tail) {
		if r.line < s.layout.start || r.line > s.LastRow || s.layout.repeatsHeader(r) {
			continue
		}
		for _, text := range r.texts() {
			if totalLabel.MatchString(text) || strings.HasSuffix(text, " Total") {
				s.note("%s %d says %q, but is kept as data, since it is not a closing total of the rows above; if it is a total, remove it or set last_row",
					s.Place(), r.line, excerpt(text))
				return
			}
		}
	}
}
