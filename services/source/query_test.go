package source_test

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"almanac/services/fault"
	"almanac/services/source"
	"almanac/services/source/sourcetest"
	"almanac/services/table"
)

func TestArgumentsStayText(t *testing.T) {
	sourcetest.Each(t, func(t *testing.T, db sourcetest.DB) {
		sql := "SELECT coalesce(?, 'none')"
		if db.Product == source.Postgres {
			sql = "SELECT coalesce($1, 'none')"
		}
		for _, text := range []string{"", `it's \' "? $1 é😀; --`, "a\nb\\"} {
			equal(t, must(ask(t, db.Database, sql, table.ValueOf(text)))(t), text)
		}
		equal(t, must(ask(t, db.Database, sql, table.Null))(t), "none")
	}, source.SQLite)
}

func TestNothingCanBeWritten(t *testing.T) {
	sourcetest.Each(t, func(t *testing.T, db sourcetest.DB) {
		db.Exec(t, "CREATE TABLE t (n int)", "INSERT INTO t VALUES (1)")
		attempts := []string{
			"DELETE FROM t", "DROP TABLE t", "SELECT 1; DELETE FROM t", "SELECT 1 AS n) AS a; DELETE FROM t; SELECT * FROM (SELECT 1",
			"WITH d AS (DELETE FROM t RETURNING n) SELECT n FROM d", "WITH d AS (SELECT 1) DELETE FROM t", "ATTACH ':memory:' AS other",
		}
		switch db.Product {
		case source.Postgres:
			db.Exec(t, "CREATE FUNCTION wipe() RETURNS int LANGUAGE sql AS 'DELETE FROM t RETURNING n'")
			attempts = append(attempts, "SELECT wipe()", "SELECT concat(set_config('transaction_read_only', 'off', true), wipe())")
		case source.MariaDB:
			db.Exec(t, "CREATE FUNCTION wipe() RETURNS int BEGIN DELETE FROM t; RETURN 1; END")
			attempts = append(attempts, "SELECT wipe()", "SET SESSION TRANSACTION READ WRITE")
		}
		for _, sql := range attempts {
			_, asked := ask(t, db.Database, sql)
			_, extracted := read(t, db.Database, source.From{SQL: sql})
			if !fault.Is(asked, fault.Invalid) || !fault.Is(extracted, fault.Invalid) {
				t.Errorf("%s: got %v and %v", sql, asked, extracted)
			}
		}
		equal(t, must(ask(t, db.Database, "SELECT count(*) FROM t"))(t), "1")
	}, source.SQLite)
}

func TestASettingDoesNotOutliveItsQuery(t *testing.T) {
	db := sourcetest.New(t, source.Postgres)
	got := must(read(t, db.Database, source.From{SQL: "SELECT set_config('TimeZone', 'Asia/Kolkata', false) AS z, CAST(t AS timestamptz) AS at FROM (VALUES ('2026-01-01 00:00Z')) v (t)"}))(t)
	equal(t, got, "text|instant: Asia/Kolkata|2026-01-01T00:00:00Z")
	equal(t, must(ask(t, db.Database, "SELECT current_setting('TimeZone')"))(t), "UTC")
}

func TestRefusalsNameTheirCause(t *testing.T) {
	sourcetest.Each(t, func(t *testing.T, db sourcetest.DB) {
		for from, words := range map[source.From]string{
			{Table: "absent"}:               "absent",
			{Table: "a..b"}:                 "not the name of a table",
			{SQL: "SELECT nothing"}:         "nothing",
			{SQL: "SELECT 1 AS a, 2 AS A"}:  "a",
			{SQL: "SELECT 'open"}:           "not closed",
			{SQL: "SELECT $1 AS a, ? AS b"}: "parameters",
			{}:                              "single SELECT",
		} {
			_, err := db.Describe(t.Context(), from)
			refused(t, err, fault.Invalid, words)
			equal(t, fault.FieldOf(err) == "table", from.Table != "")
		}
		equal(t, must(read(t, db.Database, source.From{SQL: "/* ; ) */ SELECT ';)?''' AS a; \n"}))(t), "text: ;)?'")
	})
}

// Each product's queries: one that gives nothing for a long time, one that gives rows without end, and one that
// counts those running.
var endless = map[source.Product][3]string{
	source.Postgres: {"SELECT pg_sleep(500) AS endless", "SELECT generate_series(1, 1e12) AS endless",
		"SELECT count(*) FROM pg_stat_activity WHERE state = 'active' AND query LIKE '%AS ' || 'endless%'"},
	source.MariaDB: {"SELECT sum(seq * seq) AS endless FROM seq_1_to_1000000000000", "SELECT seq AS endless FROM seq_1_to_1000000000000",
		"SELECT count(*) FROM information_schema.processlist WHERE info LIKE concat('%AS ', 'endless%')"},
	source.Trino: {"SELECT sum(a * b + c) AS endless" + trinoRows, "SELECT a + b + c AS endless" + trinoRows,
		"SELECT count(*) FROM system.runtime.queries WHERE state NOT IN ('FINISHED', 'FAILED') AND query LIKE '%AS ' || 'endless%'"},
	source.SQLite: {sqliteRows + "SELECT max(n) FROM c", sqliteRows + "SELECT n FROM c"},
}

const (
	trinoRows  = " FROM UNNEST(sequence(1, 10000)) x (a), UNNEST(sequence(1, 10000)) y (b), UNNEST(sequence(1, 10000)) z (c)"
	sqliteRows = "WITH RECURSIVE c (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c) "
)

func TestStoppingAQueryStopsItInTheDatabase(t *testing.T) {
	sourcetest.Each(t, func(t *testing.T, db sourcetest.DB) {
		queries := endless[db.Product]
		running := func(want int) {
			t.Helper()
			eventually(t, fmt.Sprint(want, " running"), func() bool {
				var count int
				return queries[2] == "" || db.Owner.QueryRowContext(t.Context(), queries[2]).Scan(&count) == nil && count == want
			})
		}
		ctx, cancel := context.WithCancel(t.Context())
		ended := make(chan error)
		go func() {
			_, err := show(db.Query(ctx, queries[0], nil, oneText))
			ended <- err
		}()
		running(1)
		cancel()
		equal(t, errors.Is(<-ended, context.Canceled), true)
		running(0)

		for _, err := range db.Query(t.Context(), queries[1], nil, oneText) {
			equal(t, err, nil)
			break
		}
		running(0)

		hurried := db.With(t, source.Document{TimeLimitSeconds: 1})
		for _, sql := range queries[:2] {
			var last error
			for _, last = range hurried.Query(t.Context(), sql, nil, oneText) {
				continue
			}
			refused(t, last, fault.TooLarge, "time limit of 1s")
			running(0)
		}
		equal(t, must(ask(t, db.Database, "SELECT 'still here'"))(t), "still here")
	}, source.SQLite)
}

func TestAnExtractHasNoTimeLimit(t *testing.T) {
	db := sourcetest.New(t, source.Postgres).With(t, source.Document{TimeLimitSeconds: 1})
	equal(t, must(read(t, db.ForLoad(), source.From{SQL: "SELECT 1 AS n FROM pg_sleep(2.2)"}))(t), "integer(10,0): 1")
}

func TestExtractSinceAMark(t *testing.T) {
	sourcetest.Each(t, func(t *testing.T, db sourcetest.DB) {
		wall, instant, timestamp, date := "timestamp(6)", "timestamp(6) with time zone", "TIMESTAMP ", "DATE "
		switch db.Product {
		case source.MariaDB:
			wall, instant = "datetime(6)", "timestamp(6)"
		case source.SQLite:
			instant, timestamp, date = wall, "", ""
		}
		db.Exec(t, fmt.Sprintf("CREATE TABLE t (id bigint, price decimal(9,2), d date, wall %s, at %s, name varchar(9))", wall, instant))
		for i := 1; i <= 3; i++ {
			db.Exec(t, fmt.Sprintf("INSERT INTO t VALUES (900719925474099%d, 0.1%[1]d, %[3]s'2026-01-0%[1]d', %[2]s'2026-01-01 10:00:00.%[1]d', %[2]s'2026-01-01 10:00:00.%[1]d', 'x')", i+1, timestamp, date))
		}
		relation := must(db.Describe(t.Context(), source.From{Table: "t"}))(t)
		middle := must(table.Collect(db.Query(t.Context(), "SELECT * FROM "+relation.SQL+" r ORDER BY id", nil, relation.Columns)))(t)[1]
		for i, column := range relation.Columns {
			rows, err := table.Collect(db.Extract(t.Context(), relation, source.Since{Column: column.Name, Value: middle.Values[i]}))
			if column.Type == table.Text {
				refused(t, err, fault.Invalid, `"name" is not one`)
			} else if err != nil || len(rows) != 2 {
				t.Errorf("%s: got %v, %v", column.Name, rows, err)
			}
		}
		equal(t, len(must(table.Collect(db.Preview(t.Context(), relation, 1).Rows))(t)), 1)
	}, source.SQLite)
}

func TestCatalog(t *testing.T) {
	sourcetest.Each(t, func(t *testing.T, db sourcetest.DB) {
		want := "head false [b a] []; line false [id] [[x y] head [b a] [parent] line [id]]; seen true [] []; "
		if db.Product == source.Trino {
			db.Exec(t, "CREATE TABLE head (a int, b int)")
			want = "head false [] []; seen true [] []; "
		} else {
			db.Exec(t, "CREATE TABLE head (a int, b int, PRIMARY KEY (b, a))", `CREATE TABLE line (id int PRIMARY KEY, x int, y int, parent int,
				CONSTRAINT k2 FOREIGN KEY (parent) REFERENCES line (id), CONSTRAINT k1 FOREIGN KEY (x, y) REFERENCES head (b, a))`)
		}
		db.Exec(t, "CREATE VIEW seen AS SELECT a FROM head")
		got := ""
		for _, found := range must(db.Tables(t.Context(), must(db.Schemas(t.Context()))(t)[0]))(t) {
			var keys []any
			for _, key := range found.References {
				keys = append(keys, key.Columns, key.ToTable, key.ToColumns)
				equal(t, key.ToSchema, found.Schema)
			}
			got += fmt.Sprintf("%s %v %v %v; ", found.Name, found.IsView, found.Key, keys)
			must(db.Describe(t.Context(), source.From{Table: found.FullName()}))(t)
		}
		equal(t, got, want)
	}, source.SQLite)
}
