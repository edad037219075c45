package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"almanac/services/formula"
)

func TestEveryCommandFlagAndFunctionIsDocumented(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md")
	var manual strings.Builder
	for _, page := range pages {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		manual.Write(text)
	}
	var names []string
	for _, command := range newParser().Model.Children {
		names = append(names, "`almanac "+command.Name)
		for _, flag := range command.Flags {
			names = append(names, "--"+flag.Name)
		}
	}
	for _, function := range formula.Functions() {
		names = append(names, "`"+function+"(")
	}
	for _, name := range names {
		if !strings.Contains(manual.String(), name) {
			t.Errorf("no page of docs/ mentions %s", name)
		}
	}
}
