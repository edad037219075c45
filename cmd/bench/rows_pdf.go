package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"time"

	"codeberg.org/go-pdf/fpdf"
	"golang.org/x/image/font/gofont/goregular"
)

const groupedList = "type: list, detail: true, groups: [region, category], dimensions: [order_id, order_date, product, customer], " +
	"measures: [sum(quantity), {formula: sum(price), format: {currency: USD}}]"

func measurePDF(ctx context.Context, b *bench) error {
	rows := b.Rows / 10
	return b.measureExport(ctx, &export{
		figure: figure{work: "Grouped PDF of " + count(rows) + " rows", target: 2300 * time.Millisecond, targetMB: 400},
		format: "pdf", rows: rows, block: groupedList, bare: bareFpdf,
		check: func(path string, q question) error { return checkPDF(ctx, path, q) },
	})
}

// checkPDF reads the text back with poppler's pdftotext.
func checkPDF(ctx context.Context, path string, q question) error {
	text, err := output(exec.CommandContext(ctx, "pdftotext", "-raw", path, "-"))
	if err != nil {
		return err
	}
	totals := regexp.MustCompile(`\nTotal [\d,]+ (\S+)`).FindStringSubmatch(text)
	if totals == nil {
		return fmt.Errorf("wrong answer: %s has no grand total", path)
	}
	cents, pages := q.cents(), strings.Count(text, "\f")
	return cmp.Or(
		expect("the number of rows", strings.Count(text, " Product ")-pages, q.len()), // less the column's headings
		expect("the grand total", totals[1], fmt.Sprintf("$%s.%02d", count(cents/100), cents%100)),
		expect("the last page's number", strings.Contains(text, fmt.Sprintf("%d of %[1]d\n", pages)), true))
}

func bareFpdf(_ salesTable, q question) func() error {
	var cells []string
	for id := q.first; id <= q.last; id++ {
		cells = append(cells, saleOf(id).fields()...)
	}
	return func() error {
		const width, height = 66, 13.6
		pdf := fpdf.New("P", "pt", "A4", "")
		pdf.AddUTF8FontFromBytes("Go", "", slices.Clone(goregular.TTF))
		pdf.SetFont("Go", "", 8)
		pdf.AddPage()
		for row := range slices.Chunk(cells, len(columns)) {
			for _, cell := range row {
				pdf.Cell(width, height, cell)
			}
			pdf.Ln(height)
		}
		return pdf.Output(io.Discard)
	}
}
