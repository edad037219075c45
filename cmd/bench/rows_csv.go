package main

import (
	"bufio"
	"cmp"
	"context"
	"os"
	"time"
)

func measureCSV(ctx context.Context, b *bench) error {
	return b.measureExport(ctx, &export{
		figure: figure{work: "Export " + count(b.Rows) + " rows as CSV", target: 2 * time.Second, targetMB: 300},
		format: "csv", rows: b.Rows, block: plainList, check: checkCSV,
		bare: func(t salesTable, q question) func() error {
			return func() error {
				return b.bare(ctx, "COPY (FROM %s WHERE %s ORDER BY order_id) TO %s", quoted(t.parquet), q.filter, quoted(b.path("floor.csv")))
			}
		},
	})
}

func checkCSV(path string, q question) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	lines, rows := bufio.NewScanner(file), 0
	for lines.Scan(); lines.Scan(); rows++ {
		if err := expect("a line", lines.Text(), csvLine(saleOf(q.first+rows).fields())); err != nil {
			return err
		}
	}
	return cmp.Or(lines.Err(), expect("the number of rows", rows, q.len()))
}
