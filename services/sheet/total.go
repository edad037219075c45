package sheet

import (
	"math"
	"regexp"
	"slices"
	"strings"
)

const totalWords = `(grand |overall |sub-? ?)?totals?|sum|summe|gesamt(summe|ergebnis)?|insgesamt|zusammen|totaal|eindtotaal|totale|totalt|` +
	`total g[eé]n[eé]ral|total geral|somme|summa|suma|razem|celkem|toplam|итого|всего|合计|总计|合計|総計|總計|計|합계`

var (
	totalLabel    = regexp.MustCompile(`(?i)^(` + totalWords + `)\s*[:：]?$`)
	totalPhrase   = regexp.MustCompile(`(?i)(^|[\s(])(` + totalWords + `)($|[\s:,)])|^(all|overall)\b`)
	summaryLabel  = regexp.MustCompile(`(?i)^(average|avg|mean|median|count|min(imum)?|max(imum)?|tax|vat)\b`)
	averageLabel  = regexp.MustCompile(`(?i)^(average|avg|mean|median)\b`)
	subtotalLabel = regexp.MustCompile(`(?i)\b(sub-? ?total|zwischensumme|sous-total|subtotaal|subtotale)\b|小計|小计`)
	balanceLabel  = regexp.MustCompile(`(?i)^((closing|ending|final) balance|balance|kontostand|(end)?saldo|solde)\b`)
	// nameLike are the words for a total that are also people's names.
	nameLike  = regexp.MustCompile(`(?i)^(sum|summ?a|somme)$`)
	legalForm = regexp.MustCompile(` (S\.?[AE]\.?|AG|GmbH|[BN]\.?V\.?|LLC|(?i:inc|ltd|plc|corp)\.?)$`)
)

// totalLabelAt returns the index of the cell that calls a row a total, or -1.
func (r row) totalLabelAt() int {
	return slices.IndexFunc(r.cells, func(c cell) bool {
		return (totalPhrase.MatchString(c.text) || subtotalLabel.MatchString(c.text)) && !legalForm.MatchString(c.text)
	})
}

// looksLikeTotal is true of a row that holds the word for a total and figures, and nothing else.
func (s *survey) looksLikeTotal(r row) bool {
	_, described := s.descriptions(r, r.totalLabelAt())
	return described == 0 && r.matches(totalLabel)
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
	if first := r.first(); s.layout.isTyped(first) && s.layout.classes[first] == dated && balanceLabel.MatchString(r.cells[first].text) {
		return true
	}
	label := r.totalLabelAt()
	if label >= 0 && slices.ContainsFunc(above, func(a row) bool { return strings.EqualFold(a.at(label).text, r.cells[label].text) }) {
		return false
	}
	figures, exact, near := s.compareSums(r, nil)
	vacant, described := s.descriptions(r, label)
	switch {
	case s.tableEnd > 0 && r.line == s.tableEnd+1 && label >= 0:
		return true
	case label < 0:
		return s.Rows > 1 && vacant > 0 && described == 0 && exact > 0 && exact*2 > figures
	case totalLabel.MatchString(r.cells[label].text) && (exact > 0 || !nameLike.MatchString(r.cells[label].text)):
		if described > 0 {
			return exact > 1 || (exact > 0 && s.Rows > 3)
		}
		return exact+near+vacant > 0 || (figures == 0 && r.afterBlank) || slices.ContainsFunc(r.cells, isFailedFormula)
	}
	// A figure before the label may be the row's number, and 3 is the sum of 1 and 2.
	mostly := exact*2 > figures
	return s.Rows > 1 && described == 0 && exact > 0 && ((vacant > 0 && (mostly || label == r.first())) || (mostly && s.Rows > 2))
}

func isFailedFormula(c cell) bool { return c.origin == uncomputed || errorValue.MatchString(c.text) }

// compareSums counts a row's figures, those that are their column's sum but for rounding, and those that are near it
// or near its half, as when the data holds subtotals. The sums run from start, or from the top if that is nil.
func (s *survey) compareSums(r row, start checkpoint) (figures, exact, near int) {
	for i, c := range r.cells[:min(len(r.cells), len(s.columns))] {
		if classify(c) != figure {
			continue
		}
		figures++
		isExact, isNear := false, false
		for m := range s.columns[i].numbers {
			column := &s.columns[i].numbers[m]
			sum, count := column.sum, column.hits
			if i < len(start) {
				sum, count = sum-start[i][m].sum, count-start[i][m].count
			}
			n, ok := c.number(mark(m))
			if !ok || column.hits <= column.misses || sum == 0 {
				continue
			}
			value, size := n.float(), math.Abs(sum)
			rounding := float64(count+1) / 2 * math.Pow10(-min(column.scale, len(n.fraction)))
			isExact = isExact || math.Abs(value-sum) <= max(min(rounding, size/500), size*1e-9, math.Abs(column.sum)*1e-13)
			isNear = isNear || (count > 2 && math.Abs(value-sum) <= size/20) || (count > 3 && math.Abs(2*value-sum) <= size*1e-9)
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

func (s *survey) holdsFigures(index int) bool {
	return index < len(s.layout.classes) && s.layout.classes[index] == figure && !s.columns[index].numbers[point].code
}

// descriptions counts the columns of text or dates, apart from the label's: those that r alone leaves empty, and
// those that it fills.
func (s *survey) descriptions(r row, label int) (vacant, described int) {
	for i := range s.columns {
		isFigures := s.holdsFigures(i)
		switch kind := classify(r.at(i)); {
		case i == label && s.layout.isTyped(i):
			vacant++
		case i == label || isFigures || (label >= 0 && totalPhrase.MatchString(r.at(i).text)):
		case kind != empty && kind != absent:
			described++
		case int64(s.columns[i].values) == s.Rows:
			vacant++
		}
	}
	return vacant, described
}
