package sheet_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"almanac/services/fault"
	"almanac/services/sheet"
)

// outcome is a reading in a form that is short to write down.
type outcome struct {
	sheet.Reading
	rows [][]string
	err  error
}

func read(t testing.TB, name, content string, options sheet.Options) (o outcome) {
	t.Helper()
	dir := t.TempDir()
	file := sheet.File{Path: filepath.Join(dir, "upload"), Name: name, TempDir: dir}
	if err := os.WriteFile(file.Path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	o.Reading, o.err = sheet.Read(t.Context(), file, options, func(values []string) error {
		o.rows = append(o.rows, append([]string(nil), values...))
		return nil
	})
	if o.err != nil && fault.Is(o.err, fault.Internal) {
		t.Fatalf("an error that users cannot read: %v", o.err)
	}
	if o.err == nil && int(o.Rows) != len(o.rows) {
		t.Fatalf("counted %d rows, and gave %d", o.Rows, len(o.rows))
	}
	if left, _ := os.ReadDir(dir); len(left) != 1 {
		t.Fatalf("working files were left behind: %v", left)
	}
	return o
}

// table is "name:type|name:type", then each row, joined by " / ".
func (o outcome) table() string {
	var columns []string
	for _, column := range o.Columns {
		columns = append(columns, column.Name+":"+string(column.Type))
	}
	lines := []string{strings.Join(columns, "|")}
	for _, row := range o.rows {
		lines = append(lines, strings.Join(row, "|"))
	}
	return strings.Join(lines, " / ")
}

func (o outcome) leftOut() string {
	var all []string
	for _, left := range o.LeftOut {
		all = append(all, strings.TrimPrefix(left.Where(""), " ")+" "+string(left.Reason))
	}
	return strings.ReplaceAll(strings.Join(all, ", "), "s ", "")
}

// example is a file and what must come of it: a table, or else an error that holds refusal.
type example struct {
	name, file, content string
	options             sheet.Options
	table, leftOut      string
	note                string // part of the notes; "" when there must be none
	refusal             string
}

func check(t *testing.T, examples []example) {
	t.Helper()
	for _, e := range examples {
		t.Run(e.name, func(t *testing.T) {
			got := read(t, e.file, e.content, e.options)
			if e.refusal != "" {
				if got.err == nil || !strings.Contains(got.err.Error(), e.refusal) {
					t.Fatalf("got %v and %s, want a refusal with %q", got.err, got.table(), e.refusal)
				}
				return
			}
			if got.err != nil {
				t.Fatal(got.err)
			}
			if got.table() != e.table {
				t.Errorf("got  %s\nwant %s", got.table(), e.table)
			}
			if got.leftOut() != e.leftOut {
				t.Errorf("left out %q, want %q", got.leftOut(), e.leftOut)
			}
			if notes := strings.Join(got.Notes, "; "); !strings.Contains(notes, e.note) || (e.note == "") != (notes == "") {
				t.Errorf("notes are %q, want %q", notes, e.note)
			}
		})
	}
}
