package sheet

import (
	"regexp"
	"slices"
	"strings"
)

// separatorLine tells Excel the separator.
var separatorLine = regexp.MustCompile(`(?i)^"?sep=([[:punct:]\t])"?[\r\n]`)

func (r *reader) openDelimited(start []byte) error {
	r.Separator = r.options.separator()
	declared := separatorLine.FindSubmatch(start)
	switch {
	case r.Separator != "":
	case declared != nil:
		r.Separator = string(declared[1])
	default:
		r.Separator = string(r.findSeparator())
	}
	r.rows = r.delimitedRows(r.Separator[0])
	return nil
}

// trial is how the first rows come apart at one separator.
type trial struct {
	rows, split int  // rows tried, and those with more than one cell
	agreeing    int  // rows with the commonest count of cells
	leads       bool // it splits a row that has no comma, and nearly all rows from there on
}

func (t trial) score() int { return t.split + t.agreeing }

// findSeparator prefers the rarer characters on a tie, since commas also stand in numbers and in text.
func (r *reader) findSeparator() byte {
	best, bestTrial := byte(','), trial{}
	for _, separator := range []byte("\t;|") {
		if t := r.try(separator); (t.leads || t.split*3 > t.rows) && t.score() > bestTrial.score() {
			best, bestTrial = separator, t
		}
	}
	if !bestTrial.leads && r.try(',').score() > bestTrial.score() {
		best = ','
	}
	if best == ',' && r.isColumnOfNumbers() {
		return ';'
	}
	return best
}

func (r *reader) try(separator byte) (t trial) {
	counts := map[int]int{}
	since := 0
	for row, err := range r.delimitedRows(separator) {
		if err != nil || t.rows == headRows {
			break
		}
		if row.blank() || strings.HasPrefix(row.cells[0].text, "# ") {
			continue
		}
		if t.rows++; len(row.cells) > 1 {
			if t.split++; t.split == 1 {
				since = t.rows
				t.leads = !slices.ContainsFunc(row.cells, func(c cell) bool { return strings.Contains(c.text, ",") })
			}
			counts[len(row.cells)]++
			t.agreeing = max(t.agreeing, counts[len(row.cells)])
		}
	}
	t.leads = t.leads && t.split*5 >= (t.rows-since+1)*4 && (t.split > 1 || t.rows == 1)
	return t
}

// isColumnOfNumbers tells one heading above values such as 12,5 or 1,200.50 from two columns.
func (r *reader) isColumnOfNumbers() bool {
	seen, commas := 0, false
	for row, err := range r.delimitedRows(';') {
		if err != nil || seen == headRows {
			break
		}
		if row.blank() {
			continue
		}
		text := row.cells[0].text
		_, isNumber := parseNumber(text, comma)
		if !isNumber {
			_, isNumber = parseNumber(text, point)
		}
		hasComma := strings.Contains(text, ",")
		if seen++; (seen == 1 && hasComma) || (seen > 1 && !isNumber && !isMissing(text)) {
			return false
		}
		commas = commas || hasComma
	}
	return commas
}
