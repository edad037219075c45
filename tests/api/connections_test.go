package api_test

import (
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"almanac/services/source"
	"almanac/services/source/sourcetest"
	"almanac/tests/app"
)

func TestAConnectionKeepsItsPasswordAndItsTablesFromOthers(t *testing.T) {
	const password = "tangerine@kite"
	db := sourcetest.New(t, source.Postgres)
	db.Exec(t, "CREATE TABLE payroll AS SELECT 'Ada' AS name")
	t.Setenv("FIRST", password)
	t.Setenv("SECOND", password+"2")
	node := app.Start(t)
	node.AddUser("reader", "Readers")
	node.AddUser("editor", "Editors")
	tree := t.TempDir()
	var shown []string
	for _, step := range [][2]string{{"FIRST", "1 created"}, {"FIRST", "1 unchanged"}, {"SECOND", "1 updated"}} {
		written := "kind: connection\naccess: {Readers: view, Editors: edit}\nurl: " + strings.Replace(db.URL, "@", ":${"+step[0]+"}@", 1)
		if err := os.WriteFile(filepath.Join(tree, "Shop.yaml"), []byte(written), 0o600); err != nil {
			t.Fatal(err)
		}
		if said, err := node.CLI(app.Admin, "apply", tree); err != nil || !strings.Contains(said, step[1]) {
			t.Fatalf("got %s, %v; want %s", said, err, step[1])
		}
	}
	id := regexp.MustCompile(`/connections/(\w+)/edit`).FindStringSubmatch(node.Request(app.Admin, "GET", "/library/Shop", nil).Body)[1]
	personal := regexp.MustCompile(`<option value="(\w+)"`).FindStringSubmatch(node.Request("editor", "GET", "/objects/"+id+"/copy", nil).Body)[1]
	form := url.Values{"schema": {"public"}, "table": {"payroll"}, "folder": {personal}, "name": {"Mine"}}
	for _, c := range []struct {
		user, request string
		status        int
	}{
		{app.Admin, "GET /connections/ID/edit", http.StatusOK},
		{app.Admin, "GET /objects/ID/versions", http.StatusOK},
		{app.Admin, "GET /admin/pools", http.StatusOK},
		{"editor", "GET /connections/ID/tables", http.StatusOK},
		{"editor", "GET /connections/ID/preview?schema=public&name=payroll", http.StatusOK},
		{"editor", "GET /connections/ID/edit", http.StatusForbidden},
		{"editor", "POST /connections/new", http.StatusForbidden},
		{"editor", "POST /objects/ID/copy", http.StatusForbidden}, // or a copy would be theirs to manage
		{"editor", "GET /admin/pools", http.StatusForbidden},
		{"reader", "GET /library/Shop", http.StatusOK},
		{"reader", "GET /connections/ID/tables", http.StatusForbidden},
		{"reader", "GET /connections/ID/preview?schema=public&name=other", http.StatusForbidden},
		{"reader", "POST /connections/ID/take", http.StatusForbidden},
	} {
		method, path, _ := strings.Cut(strings.Replace(c.request, "ID", id, 1), " ")
		got := node.Request(c.user, method, path, form)
		if got.Status != c.status || c.user == "reader" && regexp.MustCompile(`payroll|127\.0\.0\.1`).MatchString(got.Body) {
			t.Errorf("%s by %s: %d %.300s", c.request, c.user, got.Status, got.Body)
		}
		shown = append(shown, got.Body)
	}

	exported := t.TempDir()
	if _, err := node.CLI(app.Admin, "export", "/Shop", exported); err != nil {
		t.Fatal(err)
	}
	for _, folder := range []string{exported, node.DataDir} {
		_ = filepath.WalkDir(folder, func(path string, _ fs.DirEntry, _ error) error {
			text, _ := os.ReadFile(path) // folders and sockets give none
			shown = append(shown, string(text))
			return nil
		})
	}
	if all := strings.Join(shown, "") + node.Log(); strings.Contains(all, "tangerine") || !strings.Contains(all, "url: ") {
		t.Error("the password is shown, stored, logged or exported, or the export is missing")
	}
}
