package main

import (
	"context"
	"fmt"
	"time"
)

func measureUpload(ctx context.Context, b *bench) error {
	f := &figure{work: "Upload " + count(b.Rows) + " rows of CSV, and query them", target: 2500 * time.Millisecond}
	for run := range b.Runs {
		// Uploads are stored by their content, so no two files are the same.
		t, err := b.newTable(fmt.Sprint("upload_", run), span{run + 2, run + 1 + b.Rows})
		if err != nil {
			return err
		}
		var totals string
		err = b.measure(f, func() (err error) {
			if err = b.apply(ctx, t.tree); err == nil {
				totals, err = b.totals(ctx, t)
			}
			return err
		})
		if err != nil {
			return err
		}
		if err := expect("the count and total", totals, fmt.Sprintf("[[%d %s]]", t.len(), price(t.cents()))); err != nil {
			return err
		}
		if err := f.floor.time(func() error { return b.convert(ctx, t) }); err != nil {
			return err
		}
	}
	b.print(f)
	return nil
}
