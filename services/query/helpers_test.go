package query_test

import (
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
	"almanac/services/table"
)

func TestMain(m *testing.M) {
	duck.ServeIfChild()
	os.Exit(m.Run())
}

// bench is a real engine with a folder for Parquet files.
type bench struct {
	*testing.T
	engine *engine.Engine
	dir    string
	files  int
}

func newBench(t *testing.T) *bench {
	b := &bench{T: t, dir: t.TempDir()}
	b.engine = engine.New(engine.Config{Dirs: []string{b.dir}, SpillDir: filepath.Join(b.dir, "spill")})
	t.Cleanup(b.engine.Close)
	return b
}

// store writes rows, given as cells between bars with nothing for null, and returns their files.
func (b *bench) store(columns []table.Column, rows ...string) []string {
	b.files++
	path := filepath.Join(b.dir, fmt.Sprintf("%d.parquet", b.files))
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
	return []string{path}
}

// source stores rows as the dataset "sale".
func (b *bench) source(columns []table.Column, rows ...string) query.Source {
	user := actor.Actor{Name: "analyst", Attributes: map[string][]string{"regions": {"North", "West"}, "sizes": {"3", "many"}}}
	source := query.OfDataset("sale", columns, b.store(columns, rows...))
	source.User, source.Today = user, time.Date(2026, 2, 1, 9, 0, 0, 0, time.UTC)
	return source
}

func (b *bench) rows(s query.Statement, plan query.Plan) ([]table.Row, error) {
	rows, err := table.Collect(b.engine.Query(b.Context(), s.SQL, s.Args...))
	if err != nil {
		return nil, fmt.Errorf("%w\n%s", err, s.SQL)
	}
	for i, row := range rows {
		width := len(plan.Shape.Columns)
		rows[i] = table.Row{Values: row.Values[:width], Rolled: int(row.Values[width].Float())}
	}
	return rows, nil
}

// ask returns the answer as cells between bars and rows between semicolons, or the error's text.
func (b *bench) ask(source query.Source, question query.Question) string {
	plan, err := query.Compile(question, source)
	if err != nil {
		return err.Error()
	}
	rows, err := b.rows(plan.Statement, plan)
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
