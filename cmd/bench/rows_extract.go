package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/jackc/pgx/v5/pgconn"
)

func measureExtract(ctx context.Context, b *bench) (err error) {
	if b.Postgres == "" {
		return nil
	}
	rows := b.Rows
	if b.Deep {
		rows *= 10
	}
	t, err := b.newTable("almanac_bench_extract", span{1, rows})
	if err != nil {
		return err
	}
	conn, err := pgconn.Connect(ctx, b.Postgres)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close(ctx) }()
	err = conn.Exec(ctx, "CREATE TABLE "+t.name+` (order_id bigint, order_date date, region text, category text, product text,
		customer text, quantity integer, price numeric(9, 2))`).Close()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, conn.Exec(context.WithoutCancel(ctx), "DROP TABLE "+t.name).Close()) }()
	if err := b.connectEmpty(ctx, t); err != nil {
		return err
	}
	if err := fill(ctx, conn, t); err != nil {
		return err
	}
	f := &figure{work: "Extract " + count(rows) + " rows from PostgreSQL", targetRatio: 3, targetMB: 500}
	for range b.Runs {
		if err := b.restart(ctx, t); err != nil {
			return err
		}
		err := f.floor.time(func() error {
			_, err := conn.CopyTo(ctx, io.Discard, "COPY "+t.name+" TO STDOUT")
			return err
		})
		if err != nil {
			return err
		}
		if err := b.measure(f, func() error { _, err := b.server.finishRun(ctx, "/Bench/"+t.name); return err }); err != nil {
			return err
		}
	}
	totals, err := b.totals(ctx, t)
	if err := errors.Join(err, expect("the count and total", totals, fmt.Sprintf("[[%d %s]]", t.len(), price(t.cents())))); err != nil {
		return err
	}
	b.print(f)
	return nil
}

// connectEmpty makes a dataset of the table before it has rows, so that every load of them is a refresh.
func (b *bench) connectEmpty(ctx context.Context, t salesTable) error {
	tree := b.path("extract")
	folder := filepath.Join(tree, "Bench")
	err := errors.Join(os.MkdirAll(folder, 0o750),
		os.WriteFile(filepath.Join(folder, "database.yaml"), fmt.Appendf(nil, "kind: connection\nurl: %q\n", b.Postgres), 0o600),
		os.WriteFile(filepath.Join(folder, t.name+".yaml"), []byte("kind: dataset\nconnection: database\ntable: "+t.name), 0o600))
	if err != nil {
		return err
	}
	return b.apply(ctx, tree)
}

func fill(ctx context.Context, conn *pgconn.PgConn, t salesTable) error {
	file, err := os.Open(t.csv)
	if err != nil {
		return err
	}
	defer os.Remove(t.csv)
	defer file.Close()
	if _, err := conn.CopyFrom(ctx, file, "COPY "+t.name+" FROM STDIN (FORMAT csv, HEADER)"); err != nil {
		return err
	}
	return conn.Exec(ctx, "VACUUM ANALYZE "+t.name).Close() // or else the first reader would pay for it
}
