package sheet

import (
	"regexp"
	"slices"
	"strings"
)

const (
	noteWords = `sources?|notes?|n\.?b\.?|footnotes?|quelle|hinweis|anmerkung|stand|fuente|nota|fonte|bron|remarque|copyright|confidential|` +
		`generated|exported|printed|created|updated|last updated|prepared|downloaded|extracted|filters?|legend|key|注|来源|出典|资料来源`
)

var (
	noteStart = regexp.MustCompile("(?i)^((" + noteWords + `)\s*[:：]|(generated|exported|printed|prepared|downloaded) (on|by|at|from) |` +
		"[*†‡©]|# |```|" + `[(\[]\w[)\]] |\(?\d+ (rows?|records?)\b|end of (report|file|data))`)
	statement = regexp.MustCompile(`\.$| (is|are|was|were|has|have|may|includes?|excludes?) [^?]*$`)
	noteName  = regexp.MustCompile(`(?i)^(` + noteWords + `)( (on|by|at|from))?$|:$`)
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
			i > 0 && s.looksLikeTotal(tail[i-1]) && !slices.ContainsFunc(tail[:i-1], func(r row) bool { return r.matches(totalLabel) }),
			noteStart.MatchString(first),
			r.afterBlank && (misplaced == r.filled() || noteName.MatchString(first) || (!gaps && s.isProse(r, tail[:start]))),
			s.layout.isTyped(r.first()) && misplaced > 0 && strings.Contains(first, " "),
			s.isSentence(r) && s.standsOut(r, tail[:start], 2):
			return i
		}
	}
	return len(tail)
}

// isSentence tells a note that nothing sets apart from a long name whose other cells are empty.
func (s *survey) isSentence(r row) bool {
	text := r.cells[r.first()].text
	unpadded := s.Format == Delimited && len(r.cells) < len(s.layout.header.cells)
	return strings.Count(text, " ") >= 4 && (unpadded || statement.MatchString(text)) && !legalForm.MatchString(text)
}

// isProse tells a row's first value from one more of its column, such as a long name.
func (s *survey) isProse(r row, data []row) bool {
	spaces := strings.Count(r.cells[r.first()].text, " ")
	return (spaces > 1 && s.standsOut(r, data, 1)) || (spaces == 1 && s.standsOut(r, data, 2))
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
