package studio

import (
	"fmt"
	"slices"
	"strings"

	"almanac/services/chart"
	"almanac/services/fault"
	"almanac/services/report"
)

// Problem is why the block being edited has no answer.
type Problem struct {
	Err error
	// Pill is the one at fault. It has only a shelf if that lacks something, and is zero if no single part is to blame.
	Pill Pill
}

// Problem checks the block without running it.
func (d *Draft) Problem() Problem {
	switch b := d.Block(); {
	case d.IsEmpty() || b.Type == report.Text:
		return Problem{}
	case b.Type == report.Crosstab && len(b.Measures) == 0:
		return Problem{fault.New(fault.Invalid, "a crosstab needs a value for its cells"), Pill{Shelf: Values}}
	case b.Type == report.Crosstab && len(b.Rows)+len(b.Columns) == 0:
		return Problem{fault.New(fault.Invalid, "a crosstab needs a field in its rows or its columns"), Pill{Shelf: Rows}}
	}
	err := d.check()
	if err == nil {
		return Problem{}
	}
	pills := d.Pills(Groups, Rows, Columns, ReportFilters, Filters, Values, Sorting)
	if at := slices.IndexFunc(pills, func(p Pill) bool { return p.Problem != nil }); at >= 0 {
		return Problem{fault.New(fault.Invalid, "%w", pills[at].Problem), pills[at]}
	}
	// Without its values a block may have an answer too, but they are not what lacks a join.
	if apart := d.unjoined(pills); len(apart) > 0 && fault.Message(d.without(apart...).check()) != fault.Message(err) {
		return Problem{apart[0].beside(err), apart[0]}
	}
	// What is wrong only together with the rest is blamed on the last pill without which it would not be.
	const mostTries = 40
	for _, p := range slices.Backward(pills[max(len(pills)-mostTries, 0):]) {
		if p.Shelf == Sorting && p.Sorted {
			continue
		}
		if fault.Message(d.without(p).check()) != fault.Message(err) {
			return Problem{p.beside(err), p}
		}
	}
	return Problem{Err: err}
}

// beside drops the part of a message that only says which formula it is about.
func (p Pill) beside(err error) error {
	if _, cause, found := strings.Cut(err.Error(), fmt.Sprintf("“%.80s”: ", p.Formula)); found {
		return fault.New(fault.Invalid, "%s", cause)
	}
	return err
}

func (d *Draft) check() error {
	// A chart that does not suit says so in its own place, and the table is still shown.
	block := finished(*d.Block())
	if block.Options = (chart.Options{}); block.Type == report.Chart {
		block.Type = report.List
	}
	if err := d.alone(block).Check(d.source.Schema()); err != nil {
		return fault.New(fault.Invalid, "%w", err)
	}
	return nil
}

// without takes pills in the order of their shelves, with sort keys last.
func (d *Draft) without(pills ...Pill) *Draft {
	rest := *d
	rest.Blocks, rest.At = []report.Block{*d.Block()}, 0
	rest.Block().Styles = slices.Clone(d.Block().Styles)
	for _, p := range slices.Backward(pills) {
		for _, shelf := range []Shelf{p.Shelf, Sorting} {
			*rest.items(shelf) = slices.Clone(*rest.items(shelf))
		}
		rest.remove(p)
	}
	return &rest
}
