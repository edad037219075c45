package main

import (
	"context"
	"fmt"
	"strings"
	"time"
)

const (
	pageRows = 50
	// pagesRead is how many later pages are timed, evenly spread from the last to the first.
	pagesRead = 41
	byPrice   = "ORDER BY price DESC, order_id"
)

var sortedList = plainList + ", sort: [price desc]"

func measurePages(ctx context.Context, b *bench) error {
	t, err := b.table(ctx, b.Rows)
	if err != nil {
		return err
	}
	if err := measureFirstPage(ctx, b, t); err != nil {
		return err
	}
	if err := measureLaterPages(ctx, b, t); err != nil || !b.Deep {
		return err
	}
	if t, err = b.table(ctx, 10*b.Rows); err != nil {
		return err
	}
	return measureLaterPages(ctx, b, t)
}

func measureFirstPage(ctx context.Context, b *bench, t salesTable) error {
	f := &figure{work: "First page of a sorted list of " + count(t.len()) + " rows", target: 80 * time.Millisecond}
	for range b.Runs {
		q, err := b.ask(ctx, t, t.len(), sortedList)
		if err == nil {
			err = b.restart(ctx, t)
		}
		if err != nil {
			return err
		}
		var page strings.Builder
		if err := b.measure(f, func() error { return b.server.do(ctx, "/library"+q.path, nil, &page) }); err != nil {
			return err
		}
		if err := checkFirstPage(page.String(), q); err != nil {
			return err
		}
		if _, err := b.server.finishRun(ctx, q.path); err != nil { // or it would share the cores with the floor
			return err
		}
		err = f.floor.time(func() error {
			return b.bare(ctx, "FROM %s WHERE %s %s LIMIT %d", quoted(t.parquet), q.filter, byPrice, pageRows)
		})
		if err != nil {
			return err
		}
	}
	b.print(f)
	return nil
}

// checkFirstPage looks in the portal's HTML for the customers of the dearest sales, in order.
func checkFirstPage(html string, q question) error {
	for i, id := range q.byPrice()[:pageRows] {
		var found bool
		if _, html, found = strings.Cut(html, saleOf(id).fields()[5]); !found {
			return fmt.Errorf("wrong answer: row %d of the first page is not order %d", i+1, id)
		}
	}
	return nil
}

func measureLaterPages(ctx context.Context, b *bench, t salesTable) error {
	f := &figure{work: "Any later page of " + count(t.len()) + " rows", target: 15 * time.Millisecond}
	q, err := b.ask(ctx, t, t.len(), sortedList)
	if err != nil {
		return err
	}
	run, err := b.server.finishRun(ctx, q.path)
	if err != nil {
		return err
	}
	sorted := quoted(b.path("sorted.parquet"))
	if err := b.bare(ctx, "COPY (FROM %s WHERE %s %s) TO %s (ROW_GROUP_SIZE 8192)", quoted(t.parquet), q.filter, byPrice, sorted); err != nil {
		return err
	}
	ids := q.byPrice()
	pages := (len(ids) + pageRows - 1) / pageRows
	for i := range pagesRead {
		number := pages - i*pages/pagesRead
		from := (number - 1) * pageRows
		var page struct{ Blocks []struct{ Rows [][]any } }
		if err := b.measure(f, func() error { return b.server.api(ctx, fmt.Sprint(run, "/pages/", number), nil, &page) }); err != nil {
			return err
		}
		var want [][]string
		for _, id := range ids[from:min(from+pageRows, len(ids))] {
			want = append(want, saleOf(id).fields())
		}
		if err := expect(fmt.Sprint("page ", number), fmt.Sprint(page.Blocks), fmt.Sprintf("[{%s}]", want)); err != nil {
			return err
		}
		err := f.floor.time(func() error {
			return b.bare(ctx, "FROM read_parquet(%s) WHERE file_row_number BETWEEN %d AND %d", sorted, from, from+pageRows-1)
		})
		if err != nil {
			return err
		}
	}
	b.print(f)
	return nil
}
