package report

import (
	"context"

	"almanac/services/answers/stored"
	"almanac/services/fault"
	"almanac/services/table"
)

// The lines of a run's lists and crosstabs, totals included, follow each other in one flow, which is cut into pages. A
// position counts lines in that flow, from 0. Other blocks take no room, and sit where the flow has got to.

// Page is one page of a run.
type Page struct {
	Number int64
	// Sections has one for each part, whether or not it shows on this page.
	Sections []Section
}

// Section is what one page has of one part.
type Section struct {
	Presented
	Shown bool
	// Position is that of the first row.
	Position int64
}

// IsTable reports whether the part's lines flow over pages.
func (part Part) IsTable() bool { return part.Type == List || part.Type == Crosstab }

func (o *Output) length(part int) int64 {
	if !o.Parts[part].IsTable() {
		return 0
	}
	return o.blocks[part].lines.Len()
}

// Pages returns the number of pages of a whole run.
func (o *Output) Pages() int64 {
	var rows int64
	for i := range o.Parts {
		rows += o.length(i)
	}
	return o.PageOf(max(rows-1, 0))
}

// CountPages is Pages for a run that may have only its first page: it counts the rows still to come.
func (o *Output) CountPages(ctx context.Context) (_ int64, err error) {
	for i, block := range o.blocks {
		if first, ok := block.lines.(head); ok {
			if first.length, err = first.answer.Count(ctx); err != nil {
				return 0, err
			}
			o.blocks[i].lines = first
		}
	}
	return o.Pages(), nil
}

// PageOf returns the number of the page that holds a position.
func (l Layout) PageOf(position int64) int64 { return position/l.PageRows + 1 }

// RowCount returns the number of ordinary lines in the tables of a whole run.
func (o *Output) RowCount() (rows int64) {
	for i, part := range o.Parts {
		if result, ok := o.blocks[i].lines.(*stored.Result); ok && part.IsTable() {
			rows += result.Ordinary()
		}
	}
	return rows
}

// share is the lines of one part that fall on a page, counted from the part's start in the flow.
type share struct {
	shown           bool
	start, from, to int64
}

func (o *Output) shares(number int64) (shares []share, err error) {
	pages := o.Pages()
	if number < 1 || number > pages {
		return nil, fault.New(fault.NotFound, "there is no page %d; the run has %d", number, pages)
	}
	top, start := (number-1)*o.PageRows, int64(0)
	for i := range o.Parts {
		s := share{shown: min(o.PageOf(start), pages) == number, start: start}
		if length := o.length(i); length > 0 {
			s.from, s.to = max(top-start, 0), min(top+o.PageRows-start, length)
			s.shown = s.from < s.to
		}
		shares, start = append(shares, s), start+o.length(i)
	}
	return shares, nil
}

// Page returns a page, counted from 1.
func (o *Output) Page(number int64) (Page, error) {
	shares, err := o.shares(number)
	page := Page{Number: number, Sections: make([]Section, len(shares))}
	for i, s := range shares {
		if section := &page.Sections[i]; s.shown && err == nil {
			section.Shown, section.Position = true, s.start+s.from
			section.Presented, err = o.present(i, s)
		}
	}
	return page, err
}

func (o *Output) present(index int, s share) (Presented, error) {
	part, block := o.Parts[index], o.blocks[index]
	p, err := part.present(block.shape, block.ends)
	if err != nil || part.Type == Text {
		return p, err
	}
	if part.Type == Figure {
		s.to = block.lines.Len()
	}
	if p.Rows, err = table.Collect(block.lines.Rows(max(s.from-1, 0), s.to)); err != nil {
		return p, err
	}
	if p.More = s.to < o.length(index); s.from > 0 {
		p.Before, p.Rows = &p.Rows[0], p.Rows[1:]
		return p, nil
	}
	err = p.begin(part, table.Result{Shape: part.Shape, Rows: block.result.Rows(0, block.result.Len())})
	return p, err
}

// Results returns a page as one result for each block that has a query. A crosstab's is its lines in long form.
func (o *Output) Results(number int64) (results []table.Result, err error) {
	shares, err := o.shares(number)
	for i, s := range shares {
		part, block := o.Parts[i], o.blocks[i]
		switch {
		case part.Type == Text:
			continue
		case !s.shown:
			s = share{}
		case part.Type == Crosstab:
			if s.from, s.to, err = block.rowsOfLines(s.from, s.to); err != nil {
				return nil, err
			}
		case part.Type != List:
			s.to = block.result.Len()
		}
		results = append(results, part.published(block.result.Rows(s.from, s.to)))
	}
	return results, err
}

// rowsOfLines returns where some lines of a crosstab begin and end in its result.
func (h held) rowsOfLines(from, to int64) (first, end int64, err error) {
	starts, err := table.Collect(h.starts.Rows(from, to+1))
	if err != nil || len(starts) == 0 {
		return 0, 0, err
	}
	if end = h.result.Len(); to < h.starts.Len() {
		end = int64(starts[to-from].Values[0].Float())
	}
	return int64(starts[0].Values[0].Float()), end, nil
}

// published returns rows of the part's result as programs get them.
func (part Part) published(rows table.Rows) table.Result {
	result := table.Result{Shape: part.Shape, Rows: rows}
	if part.HidesTotals {
		return withoutTotals(result)
	}
	return result
}
