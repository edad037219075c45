package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// salesTable is the same sales as a CSV file, as a dataset on the server, and as a Parquet file for the floors.
type salesTable struct {
	span
	name, tree, csv, parquet string
}

// newTable writes the CSV file, alone in a tree.
func (b *bench) newTable(name string, sales span) (salesTable, error) {
	t := salesTable{span: sales, name: name, tree: b.path(name), parquet: b.path(name + ".parquet")}
	t.csv = filepath.Join(t.tree, "Bench", name+".csv")
	if b.loaded[name] {
		return t, nil
	}
	if err := os.MkdirAll(filepath.Dir(t.csv), 0o750); err != nil {
		return t, err
	}
	return t, sales.writeCSV(t.csv)
}

// table returns a table of that many rows, which it loads the first time.
func (b *bench) table(ctx context.Context, rows int) (salesTable, error) {
	t, err := b.newTable(fmt.Sprint("sales_", rows), span{1, rows})
	if err != nil || b.loaded[t.name] {
		return t, err
	}
	b.loaded[t.name] = true
	if err := b.apply(ctx, t.tree); err != nil {
		return t, err
	}
	return t, b.convert(ctx, t)
}

func (b *bench) apply(ctx context.Context, tree string) error {
	_, err := output(b.server.command(ctx, "apply", tree))
	return err
}

// convert makes the table's Parquet file with bare DuckDB.
func (b *bench) convert(ctx context.Context, t salesTable) error {
	return b.bare(ctx, "COPY (FROM read_csv(%s, types = {'price': 'DECIMAL(9,2)'})) TO %s", quoted(t.csv), quoted(t.parquet))
}

// bare runs SQL in this program's own DuckDB, and reads every row of its answer.
func (b *bench) bare(ctx context.Context, format string, args ...any) error {
	rows, err := b.duck.QueryContext(ctx, fmt.Sprintf(format, args...))
	if err != nil {
		return err
	}
	defer rows.Close()
	for more := true; more; {
		more = rows.Next()
	}
	return rows.Err()
}

func quoted(path string) string { return "'" + strings.ReplaceAll(path, "'", "''") + "'" }

// question is a saved report that has never run.
type question struct {
	span
	path string
	// filter is the same in a formula and in SQL.
	filter string
}

// plainList is a report's block with every column.
var plainList = "type: list, detail: true, dimensions: [" + strings.Join(columns, ", ") + "]"

// ask saves a report of one block on the table's first rows. Identical runs share their stored result, so each
// report leaves out one more row than the last.
func (b *bench) ask(ctx context.Context, t salesTable, rows int, block string) (question, error) {
	b.asked++
	q := question{span: span{t.first + b.asked, t.first + rows - 1}, path: fmt.Sprint("/Bench/report_", b.asked)}
	q.filter = fmt.Sprintf("order_id between %d and %d", q.first, q.last)
	tree := b.path(filepath.Base(q.path))
	if err := os.MkdirAll(filepath.Join(tree, "Bench"), 0o750); err != nil {
		return q, err
	}
	document := fmt.Sprintf("kind: report\nsource: %s\nfilters: [%s]\nblocks: [{%s}]\n", t.name, q.filter, block)
	if err := os.WriteFile(filepath.Join(tree, q.path+".yaml"), []byte(document), 0o600); err != nil {
		return q, err
	}
	return q, b.apply(ctx, tree)
}

// totals asks the server for the table's number of rows and total price.
func (b *bench) totals(ctx context.Context, t salesTable) (string, error) {
	var result struct{ Rows [][]any }
	query := map[string]any{"source": "/Bench/" + t.name, "measures": []string{"count()", "sum(price)"}}
	err := b.server.api(ctx, "/query", query, &result)
	return fmt.Sprint(result.Rows), err
}

// restart gives the next figure a server whose memory owes nothing to the last, and whose engine is running.
func (b *bench) restart(ctx context.Context, t salesTable) error {
	b.server.stop()
	if err := b.server.start(ctx); err != nil {
		return err
	}
	_, err := b.totals(ctx, t)
	return err
}
