package sheet

import (
	"fmt"
	"strings"
)

// Reason is why rows are not data.
type Reason string

// The reasons.
const (
	Title       Reason = "title"
	Heading     Reason = "extra heading"
	Blank       Reason = "blank"
	Total       Reason = "total"
	Subtotal    Reason = "subtotal"
	Note        Reason = "note"
	PastLastRow Reason = "after the last row"
)

// mostListed is how many places are listed for each reason. The last entry counts the rest.
const mostListed = 20

// LeftOut is a run of rows that are not data.
type LeftOut struct {
	Reason Reason `json:"reason"`
	From   int    `json:"from"`
	To     int    `json:"to"`
	// Text is the start of the first row.
	Text string `json:"text,omitempty"`
	// More counts later rows, left out for the same reason, that are not listed.
	More int `json:"more,omitempty"`
}

// Where returns "line 3" or "lines 3–5", given the Reading's Place.
func (l LeftOut) Where(place string) string {
	where := fmt.Sprintf("%s %d", place, l.From)
	if l.To > l.From {
		where = fmt.Sprintf("%ss %d–%d", place, l.From, l.To)
	}
	if l.More > 0 {
		where += fmt.Sprintf(" and %d more", l.More)
	}
	return where
}

func (r *reader) leaveOutRow(reason Reason, left row) {
	r.leaveOut(reason, left.line, left.lastLine, left.cells)
}

func (r *reader) leaveOut(reason Reason, from, to int, cells []cell) {
	var last *LeftOut
	listed := 0
	for i := range r.LeftOut {
		if r.LeftOut[i].Reason == reason {
			last, listed = &r.LeftOut[i], listed+1
		}
	}
	switch {
	case last != nil && reason == PastLastRow:
		last.To = to
	case listed == mostListed:
		last.More += to - from + 1
	default:
		r.LeftOut = append(r.LeftOut, LeftOut{Reason: reason, From: from, To: to, Text: excerpt(strings.Join(row{cells: cells}.texts(), " · "))})
	}
}
