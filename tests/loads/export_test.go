package loads_test

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"almanac/services/source"
	"almanac/services/source/sourcetest"
	"almanac/tests/app"
)

func cli(t *testing.T, node *app.Node, args ...string) string {
	t.Helper()
	output, err := node.CLI(app.Admin, args...)
	if err != nil {
		t.Fatal(err)
	}
	return output
}

func export(t *testing.T, node *app.Node, path string) (dir string, files map[string]string) {
	dir, files = t.TempDir(), map[string]string{}
	cli(t, node, "export", path, dir)
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			var text []byte
			text, err = os.ReadFile(filepath.Join(dir, name))
			files[name] = string(text)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return dir, files
}

func TestEveryKindSurvivesAnExport(t *testing.T) {
	node, db := app.Start(t, "--demo"), sourcetest.New(t, source.Postgres)
	db.Exec(t, "CREATE TABLE orders AS SELECT 1 AS id")
	node.Apply(map[string]string{
		"_folder.yaml":       "description: Everything\naccess: {Everyone: view}",
		"Live/Shop.yaml":     "kind: connection\nurl: " + db.URL + "\npassword: tangerine-kite\naccess: {}",
		"Live/orders.yaml":   "kind: dataset\nconnection: Shop\ntable: orders\nincremental: {column: id, key: [id]}\nschedule: {cron: '0 6 1 1 *'}",
		"Live/now.yaml":      "kind: dataset\nconnection: Shop\ntable: orders\nmode: direct\ncache: 5m",
		"Live/In/sum.yaml":   "kind: dataset\ninputs: {o: ../orders, a: ../a}\nsql: |\n  select id + n as n -- a: b\n\n    from o, a\n",
		"Live/a.yaml":        "kind: dataset\nfile: data.csv",
		"Live/b.yaml":        "kind: dataset\nfile: In/data.csv",
		"Live/data.csv":      "n\n1\n",
		"Live/In/data.csv":   "n\n2\n",
		"Empty/_folder.yaml": "",
	})
	dir, files := export(t, node, "/")
	all := ""
	for _, text := range files {
		all += text
	}
	for _, kind := range []string{"folder", "connection", "dataset", "model", "report", "image"} {
		if !strings.Contains(all, "kind: "+kind+"\n") {
			t.Errorf("no %s was exported", kind)
		}
	}
	if strings.Contains(all, "tangerine-kite") || files["Live/b 2.csv"] != "n\n2\n" || files["Live/data.csv"] != "n\n1\n" {
		t.Errorf("a password was exported, or one file took another's place: %s", files["Live/b.yaml"])
	}

	other := app.Start(t)
	cli(t, other, "apply", dir)
	if _, again := export(t, other, "/"); !maps.Equal(files, again) {
		t.Error("the rebuilt library differs")
	}
	if report := "/Demo/Monthly sales"; cli(t, other, "run", report) != cli(t, node, "run", report) {
		t.Error("the rebuilt report differs")
	}
	if applied := cli(t, node, "apply", dir); !strings.Contains(applied, "0 created, 1 updated") { // the file that was renamed
		t.Error(applied)
	}

	if _, one := export(t, node, "/Live/In/sum"); len(one) != 1 || !strings.Contains(one["Live/In/sum.yaml"], "o: /Live/orders") {
		t.Error(one)
	}
	node.AddUser("reader")
	if _, err := node.CLI("reader", "export", "/Live/a", t.TempDir()); err == nil || !strings.Contains(err.Error(), "edit right") {
		t.Error("a viewer got an uploaded file:", err)
	}
}
