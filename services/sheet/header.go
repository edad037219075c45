package sheet

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"almanac/services/fault"
)

// findHeader returns the header's index in l.head, or -1 and the start of the data in a file that has none.
func (r *reader) findHeader(l *layout) (int, error) {
	onLine := func(line int) int { return slices.IndexFunc(l.head, func(r row) bool { return r.line == line }) }
	if chosen := r.options.HeaderRow; chosen != nil {
		if *chosen > 0 && onLine(*chosen) < 0 {
			return 0, fault.InField("header_row", "header_row is %d, but no row with values starts on %s %[1]d", *chosen, r.Place())
		}
		return onLine(*chosen), nil
	}
	if at := onLine(r.tableStart); at >= 0 {
		return at, nil
	}
	header, data := l.guessHeader()
	if header < 0 {
		l.start = l.head[data].line
		r.note("%s %d looks like data, so the columns are numbered; if it holds their names, set header_row to %[2]d", r.Place(), l.start)
	}
	return header, nil
}

// remark is how a line about the file starts: a comment, a code fence, or the name of a detail such as "Period:".
var remark = regexp.MustCompile("^(# |#$|##|//|```|(?i:sep=))|:$")

// guessHeader returns the best header among the rows before the first row of data, and the index of that row.
func (l *layout) guessHeader() (header, data int) {
	header = -1
	for i, row := range l.head {
		if !l.isWide(row) || (i < len(l.head)-1 && l.isRemark(row)) {
			continue
		}
		if fitting, labels := l.inTypedColumns(row); fitting > labels && (header >= 0 || !l.isHeadingRun(i)) {
			data = i
			break
		}
		if header < 0 || l.outranks(i, header) {
			header = i
		}
	}
	// A header that is too narrow for its rows is still the header, and the rows have extra values.
	if above := data - 1; header < 0 && above >= 0 && !l.head[data].afterBlank && !l.isRemark(l.head[above]) {
		if _, labels := l.inTypedColumns(l.head[above]); labels > 0 || l.head[above].filled() > 1 || l.width == 2 {
			return above, data
		}
	}
	return header, data
}

func (l *layout) isRemark(r row) bool {
	first := r.cells[r.first()].text
	if first == "#" || strings.HasSuffix(first, ":") { // both can also head a column
		_, labels := l.inTypedColumns(r)
		return r.filled() < l.width || (labels == 0 && l.width == 2 && first != "#" && slices.Contains(l.classes, figure))
	}
	_, labels := l.inTypedColumns(r)
	return remark.MatchString(first) && (labels < 2 || r.filled() != l.width)
}

// outranks reports whether a later row is a better header than an earlier one.
func (l *layout) outranks(later, earlier int) bool {
	row, rival := l.head[later], l.head[earlier]
	fitting, labels := l.inTypedColumns(row)
	fuller := cmp.Or(row.filled()-rival.filled(), distinct(row)-distinct(rival))
	if labels == 0 || fitting > 0 { // nothing tells it from data but its place
		return row.afterBlank && row.filled() > rival.filled() && rival.first() == 0 && later == earlier+1
	}
	_, rivalLabels := l.inTypedColumns(rival)
	return fuller > 0 || (fuller == 0 && (row.afterBlank || labels > rivalLabels))
}

func distinct(r row) int { return len(slices.Compact(slices.Sorted(slices.Values(r.texts())))) }

// isHeadingRun tells headings such as 2021, 2022, 2023 from data: they run in order, and the next row's do not.
func (l *layout) isHeadingRun(at int) bool {
	return isRun(l.head[at]) && (at+1 == len(l.head) || !isRun(l.head[at+1]))
}

func isRun(r row) bool {
	var run []float64
	periods := true
	for _, c := range r.cells {
		switch classify(c) {
		case figure:
			if !allDigits(c.text) {
				return false
			}
			value := float64(atoi(c.text))
			run, periods = append(run, value), periods && value >= 1800 && value <= 2200
		case dated:
			m, _ := parseMoment(c.text)
			run = append(run, float64(m.time(DayFirst).Unix()))
		}
	}
	if periods {
		return len(run) > 0
	}
	return len(run) > 2 && slices.IsSorted(run) && run[0] < run[1] && run[1]-run[0] == run[2]-run[1]
}

var (
	rule      = regexp.MustCompile(`^[-=_:+ ]{3,}$`)
	bracketed = regexp.MustCompile(`^[(\[].*[)\]]$`)
)

// nameColumns takes the names from the header, helped by a row of group names above it or of parts below it.
func (l *layout) nameColumns(at int, chosen bool) {
	l.start = l.header.lastLine + 1
	for _, c := range l.header.cells {
		l.names = append(l.names, strings.TrimSuffix(c.text, "T00:00:00"))
	}
	if at > 0 && !l.header.afterBlank && (l.head[at-1].filled() > 1 || l.head[at-1].first() > 0) {
		l.names = joinHeadings(l.head[at-1], l.header, l.names)
	}
	if at+2 >= len(l.head) {
		return
	}
	below := l.head[at+1]
	if !slices.ContainsFunc(below.texts(), func(text string) bool { return !rule.MatchString(text) }) {
		l.start = below.lastLine + 1
	} else if !below.afterBlank && l.isUnits(below) && (!chosen || below.first() > 0) {
		l.start = below.lastLine + 1
		l.names = joinHeadings(l.header, below, l.names)
	}
}

// isUnits is true of a row such as "kg, EUR": labels over figures, and nothing of its own where text belongs.
func (l *layout) isUnits(r row) bool {
	for i, c := range r.cells {
		if kind := classify(c); kind != empty && !bracketed.MatchString(c.text) && c.text != l.header.at(i).text && (kind != label || !l.isTyped(i)) {
			return false
		}
	}
	fitting, labels := l.inTypedColumns(r)
	return fitting == 0 && labels > 0 && l.width > 1 && (labels > 1 || r.first() > 0)
}

// joinHeadings mends the names that are missing or repeated from two rows of headings, where an upper one spans the
// columns up to the next.
func joinHeadings(upper, lower row, names []string) []string {
	count := map[string]int{}
	for _, name := range names {
		count[name]++
	}
	joined, group := make([]string, max(len(upper.cells), len(lower.cells))), ""
	copy(joined, names)
	for i, name := range joined {
		own, part := upper.at(i).text, lower.at(i).text
		spans := own != "" && name == own && upper.at(i+1).text == "" && lower.at(i+1).text != ""
		switch group = cmp.Or(own, group); {
		case name != "" && count[name] == 1 && !spans:
		case part == "" || part == own:
			joined[i] = own
		default:
			joined[i] = strings.TrimSpace(group + " " + part)
		}
	}
	return joined
}

// UniqueNames returns column names that are on one line, never empty, and distinct when case is ignored.
func UniqueNames(names []string) []string {
	unique := make([]string, len(names))
	written, taken := map[string]bool{}, map[string]bool{}
	for i, name := range names {
		unique[i] = strings.Join(strings.Fields(clean(name)), " ")
		written[strings.ToLower(unique[i])] = true
	}
	for i, own := range unique {
		base := cmp.Or(own, fmt.Sprintf("column_%d", i+1))
		name := base
		for n := 2; taken[strings.ToLower(name)] || (name != own && written[strings.ToLower(name)]); n++ {
			name = fmt.Sprintf("%s_%d", base, n)
		}
		unique[i], taken[strings.ToLower(name)] = name, true
	}
	return unique
}
