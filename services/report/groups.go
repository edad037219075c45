package report

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"almanac/services/table"
)

// maxGroups is the longest list of groups that is offered to jump to.
const maxGroups = 300

// Group is a heading that a reader can jump to.
type Group struct {
	Label string
	// Within names the groups around it, outermost first.
	Within   []string
	Position int64
}

// Groups returns the groups whose headings hold the text, in order, and whether there are more. When there
// are too many, inner groups give way to outer ones.
func (o *Output) Groups(ctx context.Context, text string) (groups []Group, more bool, err error) {
	finder, all := NewFinder(text, table.Shape{}), strings.TrimSpace(text) == ""
	var byDepth [][]Group
	var open []string
	err = o.lines(ctx, func(_ int, position int64, lines []table.Line) {
		for _, heading := range lines[:len(lines)-1] {
			if open = append(open[:heading.Depth], heading.Label); heading.Depth == len(byDepth) {
				byDepth = append(byDepth, nil)
			}
			if len(byDepth[heading.Depth]) <= maxGroups && (all || finder.InText(heading.Label)) {
				byDepth[heading.Depth] = append(byDepth[heading.Depth], Group{heading.Label, slices.Clone(open[:heading.Depth]), position})
			}
		}
	})
	for _, level := range byDepth {
		if more = len(groups)+len(level) > maxGroups; more {
			if len(groups) == 0 {
				groups = level[:maxGroups]
			}
			break
		}
		groups = append(groups, level...)
	}
	slices.SortStableFunc(groups, func(a, b Group) int { return cmp.Compare(a.Position, b.Position) })
	return groups, more, err
}
