// Package design_test keeps the code to the shape that docs/architecture.md describes.
package design_test

import (
	"os/exec"
	"strings"
	"testing"
)

// rows places each service. One may import only its own packages and those of lower rows.
var rows = map[string]int{
	"fault": 0, "turns": 0,
	"table": 1, "actor": 1,
	"chart": 2,
	"store": 3, "engine": 3, "formula": 3, "sheet": 3, "render": 3,
	"identity": 4, "content": 4, "query": 4,
	"runs": 5, "source": 5, "picture": 5,
	"dataset": 6,
	"model":   7,
	"answers": 8,
	"report":  9, "modeller": 9,
	"demo": 10, "intake": 10,
}

// top orders the top-level folders in the same way.
var top = map[string]int{"sql": 0, "static": 0, "services": 1, "views": 2, "handlers": 3, "cmd": 4}

func TestImportsPointDownwards(t *testing.T) {
	listing, err := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "almanac/...").Output()
	if err != nil || len(listing) == 0 {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(listing)) {
		paths := strings.Fields(line)
		from := strings.Split(paths[0], "/")
		if from[1] == "tests" || strings.HasSuffix(paths[0], "test") {
			continue
		}
		for _, path := range paths[1:] {
			if reason := forbidden(from, strings.Split(path, "/")); reason != "" {
				t.Errorf("%s imports %s: %s", paths[0], path, reason)
			}
		}
	}
}

func forbidden(from, to []string) string {
	if to[0] != "almanac" {
		return ""
	}
	if level, known := top[to[1]]; !known || level > top[from[1]] {
		return "that folder is above it"
	}
	if to[1] != "services" {
		return ""
	}
	if to[2] == "engine" && (from[1] == "handlers" || from[1] == "views" || from[1] == "services" && rows[from[2]] > rows["answers"]) {
		return "answers is the one door to data"
	}
	if row, known := rows[to[2]]; !known || from[1] == "services" && from[2] != to[2] && row >= rows[from[2]] {
		return "that service is not in a lower row"
	}
	return ""
}
