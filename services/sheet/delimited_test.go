package sheet_test

import (
	"encoding/csv"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/encoding/htmlindex"
	"pgregory.net/rapid"

	"almanac/services/sheet"
)

func TestTextIsSplitAsItsWriterMeant(t *testing.T) {
	check(t, []example{
		{name: "tabs", content: strings.ReplaceAll(sales, ",", "\t"), table: salesTable},
		{name: "bars", content: strings.ReplaceAll(sales, ",", "|"), table: salesTable},
		{name: "spaces around", content: "city , \"a, b\" \n Oslo , \"1\"\n", table: "city:text|a, b:integer / Oslo|1"},
		{name: "lone CR", content: strings.ReplaceAll(sales, "\n", "\r"), table: salesTable},
		{name: "declared", content: "sep=;\n" + strings.ReplaceAll(pairs, ",", ";"), table: pairsTable, leftOut: "1 title"},
		{name: "semicolons among commas", content: "Sales, 2026\nname;price, net\nLee, Kim;1,5\nRay, Eve;2,5\n", leftOut: "1 title",
			table: "name:text|price, net:decimal / Lee, Kim|1.5 / Ray, Eve|2.5"},
		{name: "commas among semicolons", content: "name,tags\nAna,a;b;c\nBob,d;e;f\n", table: "name:text|tags:text / Ana|a;b;c / Bob|d;e;f"},
		{name: "one column of decimal commas", content: "price\n1,5\n2,25\n", table: "price:decimal / 1.5 / 2.25"},
		{name: "one column with commas", content: "name\nAna\nLee, Kim\nBob\n", refusal: "line 3 has more values"},
		{name: "chosen", content: "a b\n1 2\n", options: sheet.Options{Separator: " "}, table: "a:integer|b:integer / 1|2"},
		{name: "inches", content: "item,n\n12\" pipe,1\n\"Big\" Joe,2\n\"a \"b\" c\",3\n", table: `item:text|n:integer / 12" pipe|1 / "Big" Joe|2 / a "b" c|3`},
		{name: "backslashes", content: `say,n` + "\n" + `"a \"b, c\"",1` + "\n" + `"C:\",2`, table: `say:text|n:integer / a "b, c"|1 / C:\|2`},
		{name: "kept zeros", content: "zip,n\n=\"00420\",1\n", table: "zip:text|n:integer / 00420|1"},
		{name: "kept zeros in quotes", content: `zip,f` + "\n" + `"=""00420""","=""a""&""b"""`, table: `zip:text|f:text / 00420|="a"&"b"`},
		{name: "one column of thousands", content: "price\n1,200.50\n2.25\n", table: "price:decimal / 1200.50 / 2.25"},
		{name: "one spelling", content: "city,n\nZu\u0308rich\u00a0,1\n\"a\r\nb\",2\n", table: "city:text|n:integer / Zürich|1 / a\nb|2"},
		{name: "open quote", content: sales + "\"Bonn,tent,1\nBern,pack,2\n", refusal: "line 5 opens a quote"},
		{name: "open quote before another", content: sales + "\"Bonn,tent,1\n\"Bern\",pack,2\n", refusal: "line 5 opens a quote"},
		{name: "extra value", content: "a,b\n\"x\ny\",1\nz,1,2\n", refusal: "line 4 has more values"},
		{name: "extra values throughout", content: "a,b\nx,y,z\nu,v,w\n", refusal: "line 2 has more values"},
		{name: "extra figures throughout", content: "a,b\n1,2,3\n4,5,6\n", refusal: "line 2 has more values"},
		{name: "extra value before a trailing separator", content: "a,b,\nx,1,\nLee, Kim,2,\n", refusal: "line 3 has more values"},
		{name: "empty", content: " \n,,\n", refusal: "empty"},
		{name: "too wide", content: strings.Repeat("a,", sheet.MaxColumns) + "a\n", refusal: "column 2000"},
		{name: "row too long", content: "a,b\n\"" + strings.Repeat("x", 2*sheet.MaxRowBytes), refusal: "line 2 is longer than 16 MB"},
		{name: "XLS", content: "\xd0\xcf\x11\xe0\xa1\xb1", refusal: "save it as XLSX"},
		{name: "web page", file: "export.xls", content: "<html><table>", refusal: "save it as XLSX"},
		{name: "UTF-16 without a mark", content: "a\x00,\x00b\x00\n\x00", refusal: "utf-16le"},
	})
}

func TestEncodingIsFound(t *testing.T) {
	for name, cities := range map[string][]string{
		"utf-8":        {"Zürich"},
		"utf-16le":     {"Łódź", "東京"},
		"windows-1252": {"Zürich", "Málaga", "São Paulo", "Besançon", "Köln – Süd"},
		"windows-1251": {"Москва", "Нижний Новгород", "Ростов-на-Дону", "Екатеринбург"},
		"gb18030":      {"华东地区", "北京", "上海", "广州"},
		"shift_jis":    {"東京", "さいたま", "おおさか", "データ"},
		"euc-kr":       {"서울", "부산", "대구", "인천"},
	} {
		t.Run(name, func(t *testing.T) {
			text := "city,n\n" + strings.Repeat("Boston,1\n", 40_000) + strings.Join(cities, ",2\n") + ",2\n"
			if name == "utf-16le" {
				text = "\ufeff" + text
			}
			encoding, _ := htmlindex.Get(name)
			encoded, _ := encoding.NewEncoder().String(text)
			got := read(t, "", encoded, sheet.Options{})
			if got.err != nil {
				t.Fatal(got.err)
			}
			for i, city := range cities {
				if have := got.rows[40_000+i][0]; have != city {
					t.Errorf("read %q as %q, in %s", city, have, got.Encoding)
				}
			}
		})
	}
	check(t, []example{
		{name: "chosen", content: "city\nZ\x9frich\n", options: sheet.Options{Encoding: "macintosh"}, table: "city:text / Zürich"},
		{name: "chosen wrongly", content: "city\nBern\nZ\xfcrich\n", options: sheet.Options{Encoding: "UTF-8"}, refusal: "line 3 is not text in utf-8"},
		{name: "too little to go by", content: "n,price\n1,\xa35\n", refusal: "set encoding"},
		{name: "unknown", content: "a\n", options: sheet.Options{Encoding: "klingon"}, refusal: "klingon"},
	})
}

// Rows fall across the edges of the reader's chunks at random, and must come back as encoding/csv wrote them.
func TestWrittenCellsComeBack(t *testing.T) {
	text := rapid.Custom(func(t *rapid.T) string {
		return "x" + rapid.StringOfN(rapid.RuneFrom([]rune("a\",;\t\né")), 0, 8, -1).Draw(t, "") + "x"
	})
	for seed := range 12 {
		rows := rapid.SliceOfN(rapid.SliceOfN(text, 2, 2), 1, 9).Example(seed)
		rows = slices.Repeat(rows, 30_000/len(rows))
		var file strings.Builder
		writer := csv.NewWriter(&file)
		writer.Comma, writer.UseCRLF = []rune(",;\t")[seed%3], seed%2 == 0
		if err := writer.WriteAll(append([][]string{{"a", "b" + strconv.Itoa(seed)}}, rows...)); err != nil {
			t.Fatal(err)
		}
		if got := read(t, "", file.String(), sheet.Options{}); got.err != nil || !slices.EqualFunc(got.rows, rows, slices.Equal) {
			t.Errorf("seed %d: %d of %d rows split at %q, error %v", seed, len(got.rows), len(rows), got.Separator, got.err)
		}
	}
}

// Whatever the bytes, there is a table or a refusal, and read fails the test on anything else.
func FuzzRead(f *testing.F) {
	for _, seed := range []string{sales + "Total,,42\n\nSource: x", "T\n,a,,\n,x,y\n1;\"2\",3%,(4)\n01/02/03 4:05 PM,$-,1e5", `{"a":[{"b":{"c":1}},[1]]}`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) {
		got := read(t, "", content, sheet.Options{})
		if got.err == nil && got.Format != sheet.Parquet && len(got.Columns) == 0 {
			t.Error("a table without columns")
		}
	})
}
