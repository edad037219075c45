package sheet

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var (
	rule      = regexp.MustCompile(`^[-=_:+ ]{3,}$`)
	bracketed = regexp.MustCompile(`^[(\[].*[)\]]$`)
)

// nameColumns takes the names from the header, helped by a row of group names above it or of parts below it.
func (l *layout) nameColumns(at int, chosen bool) {
	l.start = l.header.lastLine + 1
	for _, c := range l.header.cells {
		l.names = append(l.names, c.text)
	}
	if at > 0 && !l.header.afterBlank && (l.head[at-1].filled() > 1 || l.head[at-1].first() > 0) {
		l.names = joinHeadings(l.head[at-1], l.header, l.names)
	}
	if at+2 >= len(l.head) {
		return
	}
	below := l.head[at+1]
	if isRule(below) {
		l.start = below.lastLine + 1
	} else if !below.afterBlank && ((l.isUnits(below) && (!chosen || below.first() > 0)) || l.completesHeader(below)) {
		l.start = below.lastLine + 1
		l.names = joinHeadings(l.header, below, l.names)
	}
}

// isRule is true of a line drawn below the header, and of units that are all dashes.
func isRule(r row) bool {
	texts := r.texts()
	return !slices.ContainsFunc(texts, func(text string) bool { return !rule.MatchString(text) && (text != "-" || len(texts) == 1) })
}

// completesHeader is true of the lower row of merged headings: it repeats a name, and fills a gap.
func (l *layout) completesHeader(r row) bool {
	repeats, fills := false, false
	for i, c := range r.cells {
		above := l.header.at(i).text
		repeats, fills = repeats || (c.text != "" && c.text == above), fills || (c.text != "" && above == "")
	}
	fitting, _ := l.inTypedColumns(r)
	return repeats && fills && fitting == 0
}

// isUnits is true of a row such as "kg, -, EUR": labels over figures, and nothing of its own where text belongs.
func (l *layout) isUnits(r row) bool {
	units := 0
	for i, c := range r.cells {
		switch {
		case c.text == "" || c.text == "-" || c.text == l.header.at(i).text:
		case l.isTyped(i) && classify(c) == label:
			units++
		case l.isTyped(i) || !bracketed.MatchString(c.text):
			return false
		}
	}
	return l.width > 1 && slices.Contains(l.classes, figure) && (units > 1 || r.first() > 0 || (units > 0 && r.at(0).text == "-"))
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
