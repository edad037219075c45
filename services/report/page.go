package report

import (
	"context"

	"almanac/services/answers/stored"
	"almanac/services/fault"
	"almanac/services/table"
)

// The rows of a run's lists, totals included, follow each other in one flow, which is cut into pages. A
// position counts rows in that flow, from 0. Other blocks take no room, and sit where the flow has got to.

// Page is one page of a run.
type Page struct {
	Number int64
	// Sections has one for each part, whether or not it shows on this page.
	Sections []Section
}

// Section is what one page has of one part.
type Section struct {
	Part
	Shown bool
	Rows  []table.Row
	// Position is that of the first row.
	Position int64
	// Before is the row that ended the page before, if this list began there.
	Before *table.Row
}

func (o *Output) length(part int) int64 {
	if o.Parts[part].Type != List {
		return 0
	}
	return o.blocks[part].Len()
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
		if first, ok := block.(head); ok {
			if first.length, err = first.answer.Count(ctx); err != nil {
				return 0, err
			}
			o.blocks[i] = first
		}
	}
	return o.Pages(), nil
}

// PageOf returns the number of the page that holds a position.
func (l Layout) PageOf(position int64) int64 { return position/l.PageRows + 1 }

// RowCount returns the number of ordinary rows in the lists of a whole run.
func (o *Output) RowCount() (rows int64) {
	for i, part := range o.Parts {
		if result, ok := o.blocks[i].(*stored.Result); ok && part.Type == List {
			rows += result.Ordinary()
		}
	}
	return rows
}

// Page returns a page, counted from 1.
func (o *Output) Page(number int64) (Page, error) {
	pages := o.Pages()
	if number < 1 || number > pages {
		return Page{}, fault.New(fault.NotFound, "there is no page %d; the run has %d", number, pages)
	}
	page := Page{Number: number}
	from, start := (number-1)*o.PageRows, int64(0)
	for i, part := range o.Parts {
		section := Section{Part: part, Position: max(from, start), Shown: min(o.PageOf(start), pages) == number}
		var err error
		if length := o.length(i); length > 0 {
			err = section.read(o.blocks[i], section.Position-start, min(from+o.PageRows-start, length))
		} else if section.Shown && part.Type == Figure {
			err = section.read(o.blocks[i], 0, 1)
		}
		if err != nil {
			return Page{}, err
		}
		page.Sections, start = append(page.Sections, section), start+o.length(i)
	}
	return page, nil
}

func (s *Section) read(source rowSource, from, to int64) (err error) {
	if s.Shown = from < to; !s.Shown {
		return nil
	}
	if s.Rows, err = table.Collect(source.Rows(max(from-1, 0), to)); err == nil && from > 0 {
		s.Before, s.Rows = &s.Rows[0], s.Rows[1:]
	}
	return err
}

// Results returns the page as one result for each block that has a query.
func (p Page) Results() (results []table.Result) {
	for _, section := range p.Sections {
		if section.Key != "" {
			results = append(results, table.Result{Shape: section.Shape, Rows: table.RowsOf(section.Rows)})
		}
	}
	return results
}
