package main

import (
	"strings"
	"testing"

	"almanac/tests/app"
	"almanac/tests/servers"
)

func TestEveryRowIsMeasuredAndItsAnswerIsRight(t *testing.T) {
	servers.Program(t, "pdftotext")
	servers.Program(t, "chromium", "chromium-browser", "google-chrome")
	var out strings.Builder
	if err := run(t.Context(), options{Rows: fewestRows, Runs: 1, Deep: true, Postgres: servers.Postgres(t), Almanac: app.Binary(t)}, &out); err != nil {
		t.Fatal(err)
	}
	if rows := strings.Count(out.String(), "\n") - 3; rows != 26 {
		t.Errorf("%d rows were measured:\n%s", rows, &out)
	}
}

func TestAWrongFirstPageIsNoticed(t *testing.T) {
	q := question{span: span{1, fewestRows}}
	var inOrderOfID strings.Builder
	for id := range pageRows {
		inOrderOfID.WriteString(csvLine(saleOf(id + 1).fields()))
	}
	if checkFirstPage(inOrderOfID.String(), q) == nil {
		t.Error("an unsorted page passed")
	}
}
