package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
)

const tpchSchema = "almanac_bench_tpch"

// measureTPCH puts TPC-H into PostgreSQL, and asks a model of it live and extracted.
func measureTPCH(ctx context.Context, b *bench) (err error) {
	if b.Postgres == "" {
		return nil
	}
	scale := map[bool]string{true: "1", false: "0.01"}[b.Rows >= 1_000_000] // two that have published answers
	conn, err := pgconn.Connect(ctx, b.Postgres)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close(ctx) }()
	if err := conn.Exec(ctx, "CREATE SCHEMA "+tpchSchema+"; SET search_path = "+tpchSchema).Close(); err != nil {
		return err
	}
	defer func() {
		err = errors.Join(err, conn.Exec(context.WithoutCancel(ctx), "DROP SCHEMA "+tpchSchema+" CASCADE").Close())
	}()
	if err := b.loadTPCH(ctx, conn, scale); err != nil {
		return err
	}
	floors := map[string]func(sql string) error{
		"direct":  func(sql string) error { return conn.Exec(ctx, sql).Close() },
		"extract": func(sql string) error { return b.bare(ctx, "USE tpch; %s", sql) },
	}
	for _, mode := range []string{"extract", "direct"} {
		if err := b.askTPCH(ctx, scale, mode, floors[mode]); err != nil {
			return fmt.Errorf("%s: %w", mode, err)
		}
	}
	return errors.Join(measureLiveOverhead(ctx, b, conn), b.bare(ctx, "USE main"))
}

func (b *bench) loadTPCH(ctx context.Context, conn *pgconn.PgConn, scale string) error {
	if err := b.bare(ctx, "CREATE SCHEMA tpch; CALL dbgen(sf = %s, schema = 'tpch')", scale); err != nil {
		return err
	}
	files := map[string]string{
		"TPCH/database.yaml": fmt.Sprintf("kind: connection\nurl: %q\n", b.Postgres), "TPCH/direct/Model.yaml": tpchModel, "TPCH/extract/Model.yaml": tpchModel,
	}
	for name, key := range tpchKeys {
		if err := b.copyTPCH(ctx, conn, name, key); err != nil {
			return err
		}
		for _, mode := range []string{"direct", "extract"} {
			files["TPCH/"+mode+"/"+name+".yaml"] = fmt.Sprintf("kind: dataset\nconnection: /TPCH/database\ntable: %s.%s\nmode: %s\n", tpchSchema, name, mode)
		}
	}
	for name, text := range files {
		path := filepath.Join(b.path("tpch"), name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o750), os.WriteFile(path, []byte(text), 0o600)); err != nil {
			return err
		}
	}
	return b.apply(ctx, b.path("tpch"))
}

func (b *bench) copyTPCH(ctx context.Context, conn *pgconn.PgConn, name, key string) error {
	var columns string
	path := b.path("tpch.csv")
	err := b.duck.QueryRowContext(ctx, "SELECT string_agg(column_name || ' ' || column_type, ', ') FROM (DESCRIBE tpch."+name+")").Scan(&columns)
	if err = errors.Join(err, b.bare(ctx, "COPY tpch.%s TO %s (HEADER false)", name, quoted(path))); err != nil {
		return err
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	if err := conn.Exec(ctx, "CREATE UNLOGGED TABLE "+name+" ("+columns+")").Close(); err != nil {
		return err
	}
	_, err = conn.CopyFrom(ctx, file, "COPY "+name+" FROM STDIN (FORMAT csv)")
	return errors.Join(err, conn.Exec(ctx, "ALTER TABLE "+name+" ADD PRIMARY KEY ("+key+")").Close(), conn.Exec(ctx, "VACUUM ANALYZE "+name).Close())
}

// askTPCH asks each query once. The floor is the benchmark's own SQL, in PostgreSQL or on DuckDB's tables in memory.
func (b *bench) askTPCH(ctx context.Context, scale, mode string, floor func(sql string) error) error {
	var took, bare samples
	for _, q := range tpchQueries {
		var got struct{ Rows [][]any }
		var sql, published string
		err := errors.Join(
			b.duck.QueryRowContext(ctx, "SELECT query, answer FROM tpch_queries() JOIN tpch_answers() USING (query_nr) WHERE query_nr = ? AND scale_factor = ?",
				q.number, scale).Scan(&sql, &published),
			took.time(func() error { return b.server.api(ctx, "/query", q.body("/TPCH/"+mode+"/Model"), &got) }),
			bare.time(func() error { return floor(sql) }),
			q.check(got.Rows, published))
		if err != nil {
			return fmt.Errorf("query %d: %w", q.number, err)
		}
	}
	how := map[string]string{"direct": "live", "extract": "extracted"}[mode]
	b.print(&figure{work: fmt.Sprintf("%d TPC-H queries at scale %s, %s", len(tpchQueries), scale, how), took: took.total(), floor: bare.total()})
	return nil
}

func (s samples) total() samples {
	var sum time.Duration
	for _, one := range s {
		sum += one
	}
	return samples{sum}
}

// check compares rows with a published answer, which has a header and then cells between bars.
func (q tpchQuery) check(rows [][]any, published string) error {
	lines := strings.Split(strings.TrimSpace(published), "\n")[1:]
	if err := expect("the number of rows", len(rows), len(lines)); err != nil {
		return err
	}
	for i, row := range rows {
		if last := len(row) - 1; q.trailing > 0 {
			row = slices.Insert(row[:last], last-q.trailing, row[last])
		}
		if !slices.EqualFunc(row, strings.Split(lines[i], "|"), sameCell) {
			return fmt.Errorf("wrong answer: row %d is %v, not %s", i+1, row, lines[i])
		}
	}
	return nil
}

// sameCell allows for trailing zeros, and for the last digits of a float.
func sameCell(value any, published string) bool {
	text := strings.TrimSpace(fmt.Sprint(value))
	got, _ := strconv.ParseFloat(text, 64)
	want, err := strconv.ParseFloat(published, 64)
	return text == strings.TrimSpace(published) || err == nil && math.Abs(got-want) <= 1e-14*math.Abs(want)
}

func measureLiveOverhead(ctx context.Context, b *bench, conn *pgconn.PgConn) error {
	f := &figure{work: "A live query of a model, beyond PostgreSQL's own time", target: 5 * time.Millisecond}
	for region := range pagesRead {
		var got struct{ Rows [][]any }
		var both samples
		q := tpchQuery{dimensions: "r_name", measures: "count(buying)", filters: fmt.Sprint("r_regionkey = ", region%5)}
		sql := "SELECT r_name, count(*) FROM nation JOIN region ON n_regionkey = r_regionkey WHERE " + q.filters + " GROUP BY 1 ORDER BY 1"
		err := errors.Join(
			both.time(func() error { return b.server.api(ctx, "/query", q.body("/TPCH/direct/Model"), &got) }),
			both.time(func() error { return conn.Exec(ctx, sql).Close() }))
		if err != nil {
			return err
		}
		if err := expect("the number of nations in a region", fmt.Sprint(got.Rows[0][1]), "5"); err != nil {
			return err
		}
		f.took = append(f.took, both[0]-both[1])
	}
	b.print(f)
	return nil
}
