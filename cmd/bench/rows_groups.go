package main

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
)

// summary is a question to the API, and the SQL that a person would write for it.
type summary struct {
	name                 string
	dimensions, measures []string
	// filter and sql each have a %d for a number that makes the question a new one.
	filter, sql string
}

const revenue = "sum(quantity * price)"

var groupings = []summary{
	{
		"region and month", []string{"region", "period(order_date, 'month')"}, []string{revenue, "count()"}, "order_id > %d",
		"SELECT region, date_trunc('month', order_date)::DATE, " + revenue + ", count(*) FROM sales WHERE order_id > %d GROUP BY ALL ORDER BY ALL",
	},
	{
		"product", []string{"product"}, []string{revenue, "max(price)"}, "order_id > %d",
		"SELECT product, " + revenue + ", max(price) FROM sales WHERE order_id > %d GROUP BY ALL ORDER BY ALL",
	},
	{
		"category, with distinct customers", []string{"category"}, []string{"count_distinct(customer)"}, "order_id > %d",
		"SELECT category, count(DISTINCT customer) FROM sales WHERE order_id > %d GROUP BY ALL ORDER BY ALL",
	},
}

// largest is the size of the table for the figures that are meant for a long one.
func (b *bench) largest() int {
	if b.Deep {
		return 10 * b.Rows
	}
	return b.Rows
}

func measureGroups(ctx context.Context, b *bench) error {
	t, err := b.table(ctx, b.largest())
	if err == nil {
		err = b.bare(ctx, "CREATE OR REPLACE VIEW sales AS FROM %s", quoted(t.parquet))
	}
	for _, s := range groupings {
		if err == nil {
			err = b.compare(ctx, &figure{work: "Group " + count(t.len()) + " rows by " + s.name, targetRatio: 1.1}, b.server, "/Bench/"+t.name, s)
		}
	}
	return err
}

// compare times a summary and its SQL by turns, after one of each to warm up. They must agree.
func (b *bench) compare(ctx context.Context, f *figure, asker *server, source string, s summary) error {
	for run := range 3*b.Runs + 1 {
		b.asked++
		var got struct{ Rows json.RawMessage }
		query := map[string]any{"source": source, "dimensions": s.dimensions, "measures": s.measures, "filters": []string{fmt.Sprintf(s.filter, b.asked)}}
		if err := b.measure(f, func() error { return asker.api(ctx, "/query", query, &got) }); err != nil {
			return err
		}
		if err := f.floor.time(func() error { return b.bare(ctx, s.sql, b.asked) }); err != nil {
			return err
		}
		if run == 0 {
			f.took, f.floor = nil, nil
			if err := b.agree(ctx, string(got.Rows), fmt.Sprintf(s.sql, b.asked)); err != nil {
				return fmt.Errorf("%s: %w", f.work, err)
			}
		}
	}
	b.print(f)
	return nil
}

// agree compares the API's rows with those of some SQL, digit for digit.
func (b *bench) agree(ctx context.Context, rows, sql string) error {
	var want string
	if err := b.duck.QueryRowContext(ctx, "SELECT to_json(list([*COLUMNS(*)]))::VARCHAR FROM (SELECT COLUMNS(*)::VARCHAR FROM ("+sql+"))").Scan(&want); err != nil {
		return err
	}
	bare := strings.NewReplacer(`"`, "", "\n", "", " ", "")
	if got := bare.Replace(rows); got != bare.Replace(want) {
		return fmt.Errorf("wrong answer: %.200s, not %.200s", got, want)
	}
	return nil
}
