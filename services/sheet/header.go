package sheet

import (
	"cmp"
	"math"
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

// remark is how a line about the file starts: a comment, a code fence, or Excel's hint of the separator.
var remark = regexp.MustCompile("^(#|//|```|(?i:sep=))")

// guessHeader returns the best header among the rows before the first row of data, and the index of that row.
func (l *layout) guessHeader() (header, data int) {
	header = -1
	for i := l.endOfDetails(); i < len(l.head); i++ {
		row := l.head[i]
		if (!l.isWide(row) && !l.isHeaderWithGaps(i)) || l.isRemark(i) {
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
	if header >= 0 || data == 0 || l.head[data].afterBlank {
		return header, data
	}
	// A header that is too narrow for its rows is still the header, and the rows have extra values.
	for above := data - 1; above >= 0 && !l.isRemark(above); above-- {
		fitting, labels := l.inTypedColumns(l.head[above])
		if fitting == l.head[above].filled() && above == data-1 { // a sparse row of the data
			data = above
		} else if labels > 0 || above == 0 || l.head[above].afterBlank {
			return above, data
		}
		if l.head[above].afterBlank {
			break
		}
	}
	return -1, data
}

// endOfDetails passes over a block such as "Period, 2026" and "Rows, 3", which can be as wide as the table.
func (l *layout) endOfDetails() int {
	figures := 0
	for i, row := range l.head {
		fitting, _ := l.inTypedColumns(row)
		if i > 0 && row.afterBlank && l.isWide(row) && l.labelsTypedColumns(i) && figures*2 <= i && i+1 < len(l.head) {
			return i
		}
		if figures += min(fitting, 1); row.filled() > 2 || figures > 2 {
			break
		}
	}
	return 0
}

func (l *layout) labelsTypedColumns(at int) bool {
	fitting, labels := l.inTypedColumns(l.head[at])
	return labels > 0 && fitting == 0
}

// isHeaderWithGaps is true of a row that names most of the columns of the row just below it.
func (l *layout) isHeaderWithGaps(at int) bool {
	filled := l.head[at].filled()
	return filled > 1 && filled*2 > l.width && at+1 < len(l.head) && !l.head[at+1].afterBlank &&
		(l.labelsTypedColumns(at) || (!slices.Contains(l.classes, figure) && !slices.Contains(l.classes, dated)))
}

// isRemark is true of comments and of details such as "Period:, 2026". A header can start with # as well.
func (l *layout) isRemark(at int) bool {
	if at+1 == len(l.head) {
		return false
	}
	texts := l.head[at].texts()
	if len(texts) == 2 && strings.HasSuffix(texts[0], ":") && !strings.HasSuffix(texts[1], ":") {
		return true
	}
	if last := l.head[len(l.head)-1]; len(texts) == l.width && l.isWide(last) && remark.MatchString(last.cells[0].text) {
		return false // the data itself starts so, as tickets and colours do
	}
	return remark.MatchString(texts[0]) && (len(texts) != l.width || l.labelsTypedColumns(at+1) || remark.MatchString(l.head[at+1].cells[0].text))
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
	run := runIn(l.head[at])
	return run != noRun && (at+1 == len(l.head) || runIn(l.head[at+1]) != run)
}

type runKind int

const (
	noRun runKind = iota
	runOfPeriods
	runOfYears // one after the other
	runOfSteps
)

func runIn(r row) runKind {
	var run []float64
	periods := true
	for _, c := range r.cells {
		switch classify(c) {
		case figure:
			if !allDigits(c.text) {
				return noRun
			}
			value := float64(atoi(c.text))
			run, periods = append(run, value), periods && value >= 1800 && value <= 2200
		case dated:
			m, _ := parseMoment(c.text)
			run = append(run, float64(m.time(DayFirst).Unix()))
		}
	}
	switch {
	case periods && len(run) > 1 && math.Abs(run[1]-run[0]) == 1:
		return runOfYears
	case periods && len(run) > 0:
		return runOfPeriods
	case len(run) > 2 && slices.IsSorted(run) && run[0] < run[1] && run[1]-run[0] == run[2]-run[1]:
		return runOfSteps
	}
	return noRun
}
