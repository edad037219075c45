package report

import (
	"context"
	"io"
	"time"

	"almanac/services/fault"
	"almanac/services/render"
	"almanac/services/table"
)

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
	for i := range o.Parts {
		cells += o.length(i) * int64(len(o.blocks[i].shape.Columns))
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
	document, err := o.document(ctx)
	if err != nil {
		return err
	}
	return format.write(w, document, o.service.fonts)
}

func (o *Output) document(ctx context.Context) (_ render.Document, err error) {
	const valuesShown = 50
	document := render.Document{Title: o.Title, Made: time.UnixMilli(o.StartedAt), DataAsOf: o.DataAsOf, Page: o.Paper}
	for _, setting := range o.Settings {
		document.Prompts = append(document.Prompts, render.Prompt{Label: setting.Label, Value: setting.Summary(valuesShown)})
	}
	for _, step := range o.Trail {
		document.Prompts = append(document.Prompts, render.Prompt(step))
	}
	for i, part := range o.Parts {
		block, err := part.printed(ctx, o.blocks[i])
		if err != nil {
			return document, err
		}
		document.Blocks = append(document.Blocks, block)
	}
	if o.Logo != "" {
		document.Logo, err = o.service.pictures.Read(o.Logo)
	}
	return document, err
}

func (part Part) printed(ctx context.Context, rows held) (render.Block, error) {
	block := render.Block{Title: part.Title, Text: part.Text, Chart: part.Chart, ChartOnly: part.Type == Chart, PageBreak: part.PageBreak}
	if part.Type == Text {
		return block, nil
	}
	block.Result, block.RowCount = new(part.published(until(ctx, rows.result))), rows.result.Len()
	if part.Type == Crosstab {
		block.Wide, block.WideRowCount = &table.Result{Shape: rows.shape, Rows: until(ctx, rows.lines)}, rows.lines.Len()
	}
	p, err := part.present(rows.shape, rows.ends)
	block.Style = p.Looks.Styler()
	return block, err
}
