package report

import (
	"context"
	"io"
	"time"

	"almanac/services/actor"
	"almanac/services/answers/stored"
	"almanac/services/fault"
	"almanac/services/render"
	"almanac/services/runs"
	"almanac/services/table"
)

// Output is the rows of a run. Close it after use.
type Output struct {
	Run
	// Whole is false while only the first page is ready.
	Whole   bool
	blocks  []rowSource // by part; nil for text
	opened  []*stored.Result
	service *Service
}

// rowSource is a stored result, or the first rows of one that is on its way.
type rowSource interface {
	Len() int64
	Rows(from, to int64) table.Rows
}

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
	output := &Output{Run: run, Whole: heads == nil, blocks: make([]rowSource, len(run.Parts)), service: s}
	for i, part := range run.Parts {
		if rows, ok := heads[i]; ok {
			output.blocks[i] = rows
		} else if part.Key != "" {
			result, err := s.answers.Stored(part.Key)
			if err != nil {
				output.Close()
				return nil, err
			}
			output.blocks[i], output.opened = result, append(output.opened, result)
		}
	}
	return output, nil
}

// Close releases the stored results.
func (o *Output) Close() {
	for _, result := range o.opened {
		result.Close()
	}
}

// Format is a kind of file that a run can be written as.
type Format struct {
	Extension string
	MediaType string
	write     func(io.Writer, render.Document, *render.Fonts) error
}

func withoutFonts(write func(io.Writer, render.Document) error) func(io.Writer, render.Document, *render.Fonts) error {
	return func(w io.Writer, document render.Document, _ *render.Fonts) error { return write(w, document) }
}

// Formats lists every format.
var Formats = []Format{
	{"pdf", "application/pdf", render.PDF},
	{"xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", withoutFonts(render.XLSX)},
	{"csv", "text/csv; charset=utf-8", withoutFonts(render.CSV)},
	{"json", "application/json", withoutFonts(render.JSON)},
}

// FormatOf returns the format with that extension.
func FormatOf(extension string) (Format, error) {
	for _, format := range Formats {
		if format.Extension == extension {
			return format, nil
		}
	}
	return Format{}, fault.New(fault.Invalid, "there is no format %q; use pdf, xlsx, csv or json", extension)
}

// A PDF is built in memory, so long ones take turns: together they have at most pdfCellsAtOnce, or one has it all.
const (
	shortPDFCells  = 100_000
	pdfCellsAtOnce = 8_000_000
)

func (o *Output) cells() (cells int64) {
	for i, part := range o.Parts {
		cells += o.length(i) * int64(len(part.Shape.Columns))
	}
	return cells
}

// Write writes the whole run in a format.
func (o *Output) Write(ctx context.Context, w io.Writer, format Format) error {
	if cells := min(o.cells(), pdfCellsAtOnce); format.Extension == "pdf" && cells > shortPDFCells {
		if err := o.service.pdfCells.Acquire(ctx, cells); err != nil {
			return err
		}
		defer o.service.pdfCells.Release(cells)
	}
	return format.write(w, o.document(ctx), o.service.fonts)
}

// all yields a part's rows until ctx is done.
func (o *Output) all(ctx context.Context, part int) table.Rows {
	return func(yield func(table.Row, error) bool) {
		for row, err := range o.blocks[part].Rows(0, o.blocks[part].Len()) {
			if err == nil {
				err = ctx.Err()
			}
			if !yield(row, err) || err != nil {
				return
			}
		}
	}
}

func (o *Output) document(ctx context.Context) render.Document {
	const valuesShown = 50
	document := render.Document{Title: o.Title, Made: time.UnixMilli(o.StartedAt), DataAsOf: o.DataAsOf}
	for _, setting := range o.Settings {
		document.Prompts = append(document.Prompts, render.Prompt{Label: setting.Label, Value: setting.Summary(valuesShown)})
	}
	for i, part := range o.Parts {
		block := render.Block{Title: part.Title, Text: part.Text}
		if rows := o.blocks[i]; rows != nil {
			block.Result, block.RowCount = &table.Result{Shape: part.Shape, Rows: o.all(ctx, i)}, rows.Len()
		}
		document.Blocks = append(document.Blocks, block)
	}
	return document
}
