package report

import (
	"context"

	"almanac/services/actor"
	"almanac/services/answers/stored"
	"almanac/services/fault"
	"almanac/services/runs"
	"almanac/services/table"
)

// Output is the rows of a run. Close it after use.
type Output struct {
	Run
	// Whole is false while only the first page is ready.
	Whole   bool
	blocks  []held // by part
	opened  []*stored.Result
	service *Service
}

// held is the rows of one part. A text block has none.
type held struct {
	result rowSource
	// lines is the table that is shown, of that shape: the result, or its wide form.
	lines  rowSource
	shape  table.Shape
	starts rowSource
	ends   table.Rows
}

// rowSource is a stored result, or the first rows of one that is on its way.
type rowSource interface {
	Len() int64
	Rows(from, to int64) table.Rows
}

// A browser's time goes with the cells that it lays out, so a very wide crosstab gets fewer lines to a page.
const (
	cellsOnAPage  = 6000
	leastPageRows = 10
)

// AllPages stands in for a page's number when the whole run is wanted.
const AllPages = 0

// HasPage reports whether that page of the run can be read now.
func (r Run) HasPage(page int64) bool {
	return r.State == runs.Succeeded || page == 1 && r.Early != nil
}

// Await opens one of the actor's runs as soon as that page is ready.
func (s *Service) Await(ctx context.Context, who actor.Actor, id string, page int64) (*Output, error) {
	run, err := s.Get(ctx, who, id)
	if err == nil {
		run, err = s.Wait(ctx, who, run, page, runs.Keep)
	}
	if err != nil {
		return nil, err
	}
	return s.Open(run, page)
}

// Open opens the rows of a run that Get or Start returned, if that page is ready.
func (s *Service) Open(run Run, page int64) (*Output, error) {
	switch {
	case run.revoked:
		return nil, fault.New(fault.Gone, "the rows that you may see have changed since this run; run the report again")
	case run.State == runs.Failed:
		return nil, fault.New(fault.Conflict, "the run failed: %s", run.Error)
	case run.State == runs.Cancelled:
		return nil, fault.New(fault.Conflict, "the run was cancelled")
	case !run.HasPage(page):
		return nil, fault.New(fault.Conflict, "the run has not finished yet")
	}
	heads, _ := run.Early.(early)
	output := &Output{Run: run, Whole: heads == nil, blocks: make([]held, len(run.Parts)), service: s}
	for i, part := range run.Parts {
		block := &output.blocks[i]
		block.shape, block.ends = part.Shape, table.RowsOf(nil)
		if rows, ok := heads[i]; ok {
			block.result, block.lines = rows, rows
		} else if err := output.hold(part, block); err != nil {
			output.Close()
			return nil, err
		}
		if run.FitsPages && block.shape.Pivot != nil {
			output.PageRows = min(output.PageRows, max(cellsOnAPage/int64(len(block.shape.Columns)+1), leastPageRows))
		}
	}
	return output, nil
}

func (o *Output) hold(part Part, block *held) error {
	if part.Type == Text {
		return nil
	}
	result, err := o.open(part.Key)
	if err != nil {
		return err
	}
	block.result, block.lines = result, result
	for _, f := range part.forms() {
		rows, err := o.open(part.keyOf(f))
		if err != nil {
			return err
		}
		switch f {
		case wideForm:
			block.lines = rows
		case startsForm:
			block.starts = rows
		case endsForm:
			block.ends = rows.Rows(0, rows.Len())
		}
	}
	block.shape, err = part.tableShape(result)
	return err
}

func (o *Output) open(key string) (*stored.Result, error) {
	result, err := o.service.answers.Stored(key)
	if err == nil {
		o.opened = append(o.opened, result)
	}
	return result, err
}

// Close releases the stored results.
func (o *Output) Close() {
	for _, result := range o.opened {
		result.Close()
	}
}
