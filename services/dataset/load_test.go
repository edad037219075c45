package dataset_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"almanac/services/engine"
	"almanac/services/fault"
	"almanac/services/sheet"
	"almanac/services/store"
	"almanac/services/store/storetest"
	"almanac/services/table"
)

func TestValuesReachParquetUnchanged(t *testing.T) {
	f := newFixture(t, storetest.Local(t))
	long := strings.Repeat("é", 3<<20)
	for text, want := range map[string]string{
		"n,big,price,rate,ok\n-9007199254740995,99999999999999999999,\"$1,200.5\",0.30000000000000004,TRUE\nNA,1,-0.25,1e-7,\n": "n:integer|big:integer|price:decimal|rate:float|ok:boolean" +
			" / -9007199254740995|99999999999999999999|1200.50|0.30000000000000004|true / ∅|1|-0.25|1e-07|∅",
		"d,t,ts,at\n31/01/0999,6:05 PM,2026-01-31 18:00:00.25,2026-01-31T23:00+01:00\n": "d:date|t:time|ts:timestamp|at:instant" +
			" / 0999-01-31|18:05:00|2026-01-31T18:00:00.25|2026-01-31T22:00:00Z",
		"\"a\"\"'); --\",c1,ending\n\"x,\"\"y\"\"\nz\",NULL,\\N\n#no,\\,'\n": "a\"'); --:text|c1:text|ending:text / x,\"y\"\nz|NULL|\\N / #no|\\|'",
		"n\n1\nNA\n2\n":  "n:integer / 1 / ∅ / 2",
		"a,b\n":          "a:text|b:text",
		"a\n" + long:     "a:text / " + long,
		"n\n-0.0\n0.5\n": "n:decimal / 0.0 / 0.5",
	} {
		if got := f.stored(must(f.create(text, sheet.Options{}))(t)); got != want {
			t.Errorf("got  %.300s\nwant %.300s", got, want)
		}
	}
	if left := f.count(store.TempArea); left != 0 {
		t.Errorf("%d working files were left behind", left)
	}
}

func (f fixture) parquet(selection string) string {
	f.t.Helper()
	path := filepath.Join(f.files.Root(), "sample.parquet")
	if err := f.loader.Exec(f.t.Context(), "COPY ("+selection+") TO "+engine.QuoteText(path)+" (COMPRESSION zstd)"); err != nil {
		f.t.Fatal(err)
	}
	return string(must(os.ReadFile(path))(f.t))
}

func TestParquetIsMappedToOurTypes(t *testing.T) {
	f := newFixture(t, storetest.Local(t))
	for selection, want := range map[string]string{
		"SELECT 7::TINYINT a, 18446744073709551615::UBIGINT b, -1.50::DECIMAL(30,2) c, 5::DECIMAL(9,0) d, 0.1::FLOAT e, 'nan'::DOUBLE f": "a:integer|b:integer|c:decimal|d:integer|e:float|f:float" +
			" / 7|18446744073709551615|-1.50|5|0.1|∅",
		"SELECT TIMESTAMP_NS '2026-01-31 18:00:00.5' a, TIMESTAMPTZ '2026-01-31 18:00:00+01' b, DATE 'infinity' c, TIME '18:00' d": "a:timestamp|b:instant|c:date|d:time" +
			" / 2026-01-31T18:00:00.5|2026-01-31T17:00:00Z|∅|18:00:00",
		`SELECT 'x'::BLOB " a ", true b, '00000000-0000-0000-0000-000000000001'::UUID c`: "a:text|b:boolean|c:text / x|true|00000000-0000-0000-0000-000000000001",
		"SELECT [1, 2] a, {'x': 'y'} b, MAP {'k': 1} c, INTERVAL 3 DAY d":                `a:text|b:text|c:text|d:text / [1,2]|{"x":"y"}|{"k":1}|3 days`,
		"SELECT 1 a WHERE false": "a:integer",
	} {
		if got := f.stored(must(f.create(f.parquet(selection), sheet.Options{}))(t)); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}

	nested := f.parquet("SELECT 1 id, [1, 2] tags")
	asText := sheet.Options{Types: map[string]table.Type{"tags": table.Text, "id": table.Text}}
	if got := f.stored(must(f.create(nested, asText))(t)); got != "id:text|tags:text / 1|[1,2]" {
		t.Errorf("as text: %s", got)
	}
	// The engine writes no wider decimal, so the precision in the footer, 38 as a zigzag number, is made 40.
	tooWide := strings.ReplaceAll(f.parquet("SELECT 1.25::DECIMAL(38,2) price"), "\x15\x04\x15\x4c", "\x15\x04\x15\x50")
	for file, cause := range map[string]string{
		tooWide:                                `column "price" is a decimal of more than 38 digits`,
		nested[:len(nested)-9]:                 "damaged",
		f.parquet(`SELECT '\xFF'::BLOB photo`): `column "photo"`,
	} {
		if _, err := f.create(file, sheet.Options{}); !fault.Is(err, fault.Invalid) || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want a refusal with %s", err, cause)
		}
	}
}
