package dataset_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"almanac/services/actor"
	"almanac/services/content"
	"almanac/services/dataset"
	"almanac/services/dataset/datasettest"
	"almanac/services/engine"
	"almanac/services/engine/duck"
	"almanac/services/model"
	"almanac/services/report"
	"almanac/services/runs"
	"almanac/services/sheet"
	"almanac/services/source"
	"almanac/services/store"
	"almanac/services/store/storetest"
	"almanac/services/table"
)

func TestMain(m *testing.M) {
	duck.ServeIfChild()
	os.Exit(m.Run())
}

var (
	analyst = actor.Actor{ID: "1", Name: "analyst", Groups: []string{actor.Everyone}}
	reader  = actor.Actor{ID: "2", Name: "reader", Groups: []string{actor.Everyone}}
)

type fixture struct {
	datasettest.Loads
	t       *testing.T
	library *content.Library
	files   *store.Files
	loader  *engine.Engine
	home    string // the analyst's folder
}

func newFixture(t *testing.T, s storetest.Stores) fixture {
	t.Helper()
	f := fixture{t: t, library: content.New(s.DB, s.Files), files: s.Files}
	f.loader = engine.New(engine.Config{Dirs: []string{s.Files.Root()}, SpillDir: filepath.Join(t.TempDir(), "spill")})
	t.Cleanup(f.loader.Close)
	runner := must(runs.New(t.Context(), s.DB, "test", 4))(t)
	t.Cleanup(runner.Close)
	f.Loads = datasettest.New(t, s, f.library, f.loader, runner)
	f.library.Register(dataset.Kind, f.Service)
	f.library.Register(source.Kind, f.Sources)
	f.library.Register(model.Kind, model.New(f.library, s.Files, f.loader, f.Sources))
	f.library.Register(report.Kind, report.New(f.library, nil, nil, nil, nil))
	f.home = must(f.library.Personal(t.Context(), analyst))(t).ID
	return f
}

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func (f fixture) stage(datasetID, text string) string {
	f.t.Helper()
	return must(f.Stage(f.t.Context(), analyst, dataset.Target{DatasetID: datasetID}, "sales.csv", strings.NewReader(text)))(f.t).ID
}

func (f fixture) create(text string, options sheet.Options) (content.Object, error) {
	return f.Save(f.t.Context(), analyst, f.stage("", text), options, dataset.Placement{FolderID: f.home, Name: store.NewID()})
}

// stored is a dataset as "name:type|name:type", then each row, joined by " / ".
func (f fixture) stored(object content.Object) string {
	f.t.Helper()
	data := must(dataset.DataOf(object))(f.t)
	var cells []string
	for _, column := range data.Columns {
		cells = append(cells, column.Name+":"+string(column.Type))
	}
	lines := []string{strings.Join(cells, "|")}
	var rows []table.Row
	for _, part := range data.Parts {
		rows = append(rows, must(table.Collect(dataset.RowsIn(f.t.Context(), f.loader, f.files.Path(part), data.Columns, 1000).Rows))(f.t)...)
	}
	if len(rows) != int(data.Rows) {
		f.t.Errorf("counted %d rows, and stored %d", data.Rows, len(rows))
	}
	for _, row := range rows {
		for i, value := range row.Values {
			if cells[i] = value.String(); value.IsNull() {
				cells[i] = "∅"
			}
		}
		lines = append(lines, strings.Join(cells, "|"))
	}
	return strings.Join(lines, " / ")
}

func (f fixture) count(area string) int { return len(must(os.ReadDir(f.files.Path(area)))(f.t)) }
