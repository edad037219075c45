package source_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"almanac/services/fault"
	"almanac/services/source"
	"almanac/services/table"
)

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func equal[T comparable](t testing.TB, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

func refused(t testing.TB, err error, kind fault.Kind, words string) {
	t.Helper()
	if !fault.Is(err, kind) || !strings.Contains(fault.Message(err), words) {
		t.Errorf("got %v (kind %d), want a refusal of kind %d with %q", err, fault.KindOf(err), kind, words)
	}
}

// eventually waits for something that another process does.
func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(45 * time.Second); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("never happened:", what)
		}
	}
}

// show writes rows as "a|b / c|∅".
func show(rows table.Rows) (string, error) {
	var lines []string
	for row, err := range rows {
		if err != nil {
			return "", err
		}
		var cells []string
		for _, value := range row.Values {
			if cells = append(cells, value.String()); value.IsNull() {
				cells[len(cells)-1] = "∅"
			}
		}
		lines = append(lines, strings.Join(cells, "|"))
	}
	return strings.Join(lines, " / "), nil
}

// read extracts a relation, and writes it as "type(digits,scale)|type: rows".
func read(t testing.TB, db *source.Database, from source.From) (string, error) {
	relation, err := db.Describe(t.Context(), from)
	if err != nil {
		return "", err
	}
	var types []string
	for _, c := range relation.Columns {
		types = append(types, string(c.Type)+strings.TrimSuffix(fmt.Sprintf("(%d,%d)", c.Digits, c.Scale), "(0,0)"))
	}
	rows, err := show(db.Extract(t.Context(), relation, source.Since{}))
	return strings.Join(types, "|") + ": " + rows, err
}

// ask runs a query of one column.
func ask(t testing.TB, db *source.Database, sql string, args ...table.Value) (string, error) {
	return show(db.Query(t.Context(), sql, args, oneText))
}

var oneText = []table.Column{{Name: "answer", Type: table.Text}}
