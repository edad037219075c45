package stored_test

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"almanac/services/answers/stored"
	"almanac/services/fault"
	"almanac/services/table"
)

// numbered has rows that do not compress: about 80 bytes each.
func numbered(count int) ([]table.Row, table.Result) {
	rows := make([]table.Row, count)
	for i := range rows {
		rows[i].Values = []table.Value{table.ValueOf(fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, i)))), table.Null, table.ValueOf("")}
		if i%10 == 9 {
			rows[i].Rolled = 300
		}
	}
	return rows, table.Result{Shape: table.Shape{Columns: make([]table.Column, 3)}, Rows: table.RowsOf(rows)}
}

func newShelf(t *testing.T, maxBytes int64) (*stored.Shelf, string) {
	dir := t.TempDir()
	shelf, err := stored.NewShelf(dir, maxBytes, time.Hour)
	if err != nil {
		t.Fatal(err)
	}
	return shelf, dir
}

func put(t *testing.T, shelf *stored.Shelf, key string, result table.Result) {
	t.Helper()
	if err := shelf.Put(key, result); err != nil {
		t.Fatal(err)
	}
}

func age(t *testing.T, path string, by time.Duration) {
	t.Helper()
	if err := os.Chtimes(path, time.Time{}, time.Now().Add(-by)); err != nil {
		t.Fatal(err)
	}
}

func TestAnyStretchComesBack(t *testing.T) {
	shelf, _ := newShelf(t, 1<<30)
	for _, count := range []int{0, 1, 5000} {
		rows, result := numbered(count)
		if count > 0 {
			rows[count/2].Values[1] = table.ValueOf(strings.Repeat("longer than a block ", 10_000))
		}
		put(t, shelf, fmt.Sprint(count), result)
		opened, err := shelf.Open(fmt.Sprint(count))
		if err != nil || opened.Len() != int64(count) || opened.Ordinary() != int64(count-count/10) {
			t.Fatalf("%d rows: %v", count, err)
		}
		for from := 0; from <= count; from += 37 {
			got, err := table.Collect(opened.Rows(int64(from), int64(from+50)))
			same := func(a, b table.Row) bool { return a.Rolled == b.Rolled && slices.Equal(a.Values, b.Values) }
			if err != nil || !slices.EqualFunc(got, rows[from:min(from+50, count)], same) {
				t.Fatalf("from %d of %d: %v", from, count, err)
			}
		}
		opened.Close()
	}
}

func TestAFailedResultLeavesNothing(t *testing.T) {
	shelf, dir := newShelf(t, 100_000)
	broken := errors.New("broken")
	if err := shelf.Put("a", table.Result{Rows: func(yield func(table.Row, error) bool) { yield(table.Row{}, broken) }}); !errors.Is(err, broken) {
		t.Fatal(err)
	}
	_, small := numbered(10)
	put(t, shelf, "small", small)
	if _, large := numbered(1000); !fault.Is(shelf.Put("a", large), fault.TooLarge) || !shelf.Has("small") {
		t.Fatal("a result of more than half the shelf was kept, or pushed another out")
	}
	if left, _ := filepath.Glob(dir + "/*/*"); shelf.Has("a") || len(left) > 0 {
		t.Fatal("left behind:", left)
	}
}

func TestTheLongestUnusedMakeWay(t *testing.T) {
	shelf, dir := newShelf(t, 180_000)
	_, result := numbered(1000)
	put(t, shelf, "used", result)
	put(t, shelf, "unused", result)
	age(t, dir+"/used", 2*time.Minute)
	age(t, dir+"/unused", time.Minute)
	reading, err := shelf.Open("used")
	if err != nil {
		t.Fatal(err)
	}
	defer reading.Close()
	put(t, shelf, "new", result)
	if got := []bool{shelf.Has("used"), shelf.Has("unused"), shelf.Has("new")}; !slices.Equal(got, []bool{true, false, true}) {
		t.Fatal("kept:", got)
	}

	age(t, dir+"/used", 2*time.Hour)
	if _, err := shelf.Open("used"); !fault.Is(err, fault.Gone) || shelf.Sweep() != nil {
		t.Fatal("it did not expire:", err)
	}
	if _, err := os.Stat(dir + "/used"); err == nil {
		t.Fatal("the sweep left it")
	}
	if rows, err := table.Collect(reading.Rows(0, 1000)); len(rows) != 1000 {
		t.Fatal("its reader was cut off:", err)
	}
}

func TestDamageIsNeverReadAsRows(t *testing.T) {
	shelf, dir := newShelf(t, 1<<30)
	_, result := numbered(3000)
	for name, damage := range map[string]func([]byte) []byte{
		"cut":     func(file []byte) []byte { return file[:len(file)/2] },
		"emptied": func([]byte) []byte { return nil },
		"flipped": func(file []byte) []byte { file[len(file)/2]++; return file },
	} {
		put(t, shelf, name, result)
		file, _ := os.ReadFile(filepath.Join(dir, name))
		if err := os.WriteFile(filepath.Join(dir, name), damage(file), 0o600); err != nil {
			t.Fatal(err)
		}
		opened, err := shelf.Open(name)
		if err == nil {
			_, err = table.Collect(opened.Rows(0, 3000))
			opened.Close()
		}
		if !fault.Is(err, fault.Gone) || shelf.Has(name) {
			t.Errorf("%s: %v", name, err)
		}
	}
}
