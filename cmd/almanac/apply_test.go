package main

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"almanac/tests/app"
)

func TestApplyCommand(t *testing.T) {
	node, dir := app.Start(t), t.TempDir()
	outside := filepath.Join(t.TempDir(), "outside.csv")
	write := func(name, text string) {
		t.Helper()
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	link := func(target, name string) {
		t.Helper()
		if err := os.Symlink(target, filepath.Join(dir, name)); err != nil {
			t.Fatal(err)
		}
	}
	expect := func(want string, flags ...string) {
		t.Helper()
		output, err := node.CLI(app.Admin, append([]string{"apply", dir}, flags...)...)
		if err != nil {
			output = err.Error()
		}
		if !strings.Contains(output, want) {
			t.Errorf("apply %v gave %q, want %q", flags, output, want)
		}
	}
	write(outside, "a\n1\n")
	write(filepath.Join(dir, "Zürich orders.csv"), "a\n1\n")
	write(filepath.Join(dir, "README.md"), "notes")
	link("Zürich orders.csv", "again.csv")
	link(outside, ".ignored.csv")

	expect("2 created, 0 updated, 0 unchanged, 1 skipped as neither YAML nor data (a dry run", "--dry-run")
	expect("created    dataset  /Zürich orders\n")
	expect("0 created, 0 updated, 2 unchanged")
	expect("token", "--token", "wrong")
	expect("--url must look like", "--url", "localhost:8080")

	other := httptest.NewServer(http.NotFoundHandler())
	expect("404 Not Found: check that --url", "--url", other.URL)
	other.Close()

	// The refusal comes while the client is still sending.
	write(filepath.Join(dir, "Bad.yaml"), "kind: report\nsource: [")
	write(filepath.Join(dir, "large.csv"), strings.Repeat("a\n", 16<<20))
	expect("Bad.yaml: line 2")

	link(outside, "A link.csv")
	expect("A link.csv is not a file, nor a link to a file inside the tree")
}
