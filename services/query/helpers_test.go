package query_test

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"almanac/services/actor"
	"almanac/services/engine"
	"almanac/services/engine/duck"
	"almanac/services/query"
	"almanac/services/query/dialect"
	"almanac/services/source"
	"almanac/services/source/sourcetest"
	"almanac/services/table"
)

func TestMain(m *testing.M) {
	duck.ServeIfChild()
	os.Exit(m.Run())
}

// bench is a real database: Almanac's engine with a folder for Parquet files, or one that is asked live.
type bench struct {
	*testing.T
	engine *engine.Engine
	dir    string
	live   sourcetest.DB
	// product is "" for the engine.
	product source.Product
	tables  int
}

func newBench(t *testing.T) *bench {
	b := &bench{T: t, dir: t.TempDir()}
	b.engine = engine.New(engine.Config{Dirs: []string{b.dir}, SpillDir: filepath.Join(b.dir, "spill")})
	t.Cleanup(b.engine.Close)
	return b
}

// onEachDatabase runs a test on the engine, and on each database that can be asked live.
func onEachDatabase(t *testing.T, test func(b *bench)) {
	t.Parallel()
	t.Run("duckdb", func(t *testing.T) { test(newBench(t)) })
	sourcetest.Each(t, func(t *testing.T, db sourcetest.DB) { test(&bench{T: t, live: db, product: db.Product}) })
}

// store writes rows, given as cells between bars with nothing for null.
func (b *bench) store(columns []table.Column, rows ...string) query.Storage {
	if b.tables++; b.product != "" {
		return b.storeLive(columns, rows)
	}
	path := filepath.Join(b.dir, fmt.Sprintf("%d.parquet", b.tables))
	var selects []string
	for i, row := range append([]string{strings.Repeat("|", len(columns)-1)}, rows...) {
		cells := strings.Split(row, "|")
		for j, cell := range cells {
			cells[j] = fmt.Sprintf("CAST(nullif(%s, '') AS %s) AS %s", engine.QuoteText(cell), engine.TypeOf(columns[j]), engine.QuoteName(columns[j].Name))
		}
		selects = append(selects, fmt.Sprintf("SELECT %s WHERE %t", strings.Join(cells, ", "), i > 0))
	}
	if err := b.engine.Exec(b.Context(), "COPY ("+strings.Join(selects, " UNION ALL ")+") TO "+engine.QuoteText(path)); err != nil {
		b.Fatal(err)
	}
	return query.Storage{Parts: []string{path}}
}

func (b *bench) storeLive(columns []table.Column, rows []string) query.Storage {
	d, name := dialect.For(string(b.product)), fmt.Sprint("table_", b.tables)
	var declared, tuples []string
	for _, column := range columns {
		declared = append(declared, d.Quote(column.Name)+" "+b.awkwardType(column))
	}
	for _, row := range rows {
		cells := strings.Split(row, "|")
		for i, cell := range cells {
			if cells[i] = cmp.Or(cell, "NULL"); cell != "" && columns[i].Type != table.Boolean {
				cells[i] = "CAST(" + engine.QuoteText(d.Bound(table.ValueOf(cell), columns[i].Type).String()) + " AS " + d.TypeOf(columns[i]) + ")"
			}
		}
		tuples = append(tuples, "("+strings.Join(cells, ", ")+")")
	}
	if b.live.Exec(b, "CREATE TABLE "+name+" ("+strings.Join(declared, ", ")+")"); len(rows) > 0 {
		b.live.Exec(b, "INSERT INTO "+name+" VALUES "+strings.Join(tuples, ", "))
	}
	return query.Storage{Relation: name}
}

// awkwardType is as narrow as a column can be, and for text has a collation that ignores case or sorts as people do.
func (b *bench) awkwardType(column table.Column) string {
	switch isMaria := b.product == source.MariaDB; {
	case column.Type == table.Integer && column.Digits <= 4:
		return "SMALLINT"
	case column.Type == table.Integer && column.Digits <= engine.BigintDigits:
		return "BIGINT"
	case column.Type == table.Text && isMaria:
		return "VARCHAR(50) CHARACTER SET latin1 COLLATE latin1_swedish_ci"
	case column.Type == table.Text && b.product == source.Postgres:
		return `TEXT COLLATE "und-x-icu"`
	case isMaria && (column.Type == table.Boolean || column.Type == table.Decimal):
		return engine.TypeOf(column)
	}
	return dialect.For(string(b.product)).TypeOf(column)
}

// source stores rows as the dataset "sale".
func (b *bench) source(columns []table.Column, rows ...string) query.Source {
	user := actor.Actor{Name: "analyst", Attributes: map[string][]string{"regions": {"North", "West"}, "sizes": {"3", "many"}}}
	source := query.OfDataset("sale", columns, b.store(columns, rows...))
	source.Product, source.User, source.Today = string(b.product), user, time.Date(2026, 2, 1, 9, 0, 0, 0, time.UTC)
	return source
}

func (b *bench) rows(s query.Statement, plan query.Plan) ([]table.Row, error) {
	var raw table.Rows
	if b.product == "" {
		raw = b.engine.Query(b.Context(), s.SQL, s.Args...)
	} else {
		raw = b.live.Query(b.Context(), s.SQL, s.Args, s.Columns)
	}
	rows, err := table.Collect(plan.Unpack(raw))
	if err != nil {
		return nil, fmt.Errorf("%w\n%s", err, s.SQL)
	}
	return rows, nil
}

func (b *bench) answer(source query.Source, question query.Question) ([]table.Row, error) {
	plan, err := query.Compile(question, source)
	if err != nil {
		return nil, err
	}
	return b.rows(plan.Statement, plan)
}

// ask returns the answer as cells between bars and rows between semicolons, or the error's text.
func (b *bench) ask(source query.Source, question query.Question) string {
	rows, err := b.answer(source, question)
	if err != nil {
		return err.Error()
	}
	lines := make([]string, len(rows))
	for i, row := range rows {
		cells := make([]string, len(row.Values))
		for j, value := range row.Values {
			cells[j] = value.String()
		}
		lines[i] = strings.Repeat("*", row.Rolled) + strings.Join(cells, "|")
	}
	return strings.Join(lines, "; ")
}
