package main

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"io"
	"io/fs"
	"strconv"
	"time"

	"github.com/xuri/excelize/v2"
)

func measureXLSX(ctx context.Context, b *bench) error {
	return b.measureExport(ctx, &export{
		figure: figure{work: "Export " + count(b.Rows) + " rows as XLSX", target: 8500 * time.Millisecond, targetMB: 400},
		format: "xlsx", rows: b.Rows, block: plainList, check: checkXLSX, bare: bareExcelize,
	})
}

// checkXLSX counts and adds up the prices, which are each row's last number. Parsing the XML would take longer
// than all the rest of the benchmark.
func checkXLSX(path string, q question) error {
	book, err := zip.OpenReader(path)
	if err != nil {
		return err
	}
	defer book.Close()
	sheets, _ := fs.Glob(book, "xl/worksheets/*.xml") // the pattern is valid
	rows, cents := 0, 0
	for _, name := range sheets {
		sheet, err := fs.ReadFile(book, name)
		if err != nil {
			return err
		}
		for row := range bytes.SplitSeq(sheet, []byte("</row>")) {
			if last := bytes.LastIndex(row, []byte("<v>")); last >= 0 {
				number, _, _ := bytes.Cut(row[last+len("<v>"):], []byte("<"))
				amount, _ := strconv.ParseFloat(string(number), 64) // a bad number spoils the total
				rows, cents = rows+1, cents+int(amount*100+0.5)
			}
		}
	}
	return cmp.Or(expect("the number of rows", rows, q.len()), expect("the total price", cents, q.cents()))
}

func bareExcelize(_ salesTable, q question) func() error {
	rows := make([][]any, min(q.len(), excelize.TotalRows))
	for i := range rows {
		s := saleOf(q.first + i)
		text := s.fields()
		rows[i] = []any{s.id, s.date, s.region, text[3], text[4], text[5], s.count, float64(s.cents) / 100}
	}
	return func() error {
		book := excelize.NewFile()
		defer book.Close()
		sheet, err := book.NewStreamWriter("Sheet1")
		for i := 0; i < len(rows) && err == nil; i++ {
			err = sheet.SetRow("A"+strconv.Itoa(i+1), rows[i])
		}
		if err != nil {
			return err
		}
		return cmp.Or(sheet.Flush(), book.Write(io.Discard))
	}
}
