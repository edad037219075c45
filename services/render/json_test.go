package render

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"almanac/services/table"
)

func TestJSON(t *testing.T) {
	typed := list([]table.Column{
		{Name: `"a"`, Type: table.Text, Heading: "A"}, {Name: "b", Type: table.Integer, Digits: 38},
		{Name: "c", Type: table.Float}, {Name: "d", Type: table.Boolean}, {Name: "e", Type: table.Date},
	}, row(0, "é\n\\", "9007199254740995", "1e+21", "true", "2026-03-03"), row(0, null, null, null, null, null))
	equal(t, string(written(t, JSON, document(Block{Text: "skipped"}, typed, notes()))),
		`{"blocks":[{"columns":[{"name":"\"a\"","type":"text"},{"name":"b","type":"integer"},{"name":"c","type":"float"},`+
			`{"name":"d","type":"boolean"},{"name":"e","type":"date"}],`+
			`"rows":[["é\n\\",9007199254740995,1e+21,true,"2026-03-03"],[null,null,null,null,null]]},`+
			`{"columns":[{"name":"note","type":"text"}],"rows":[]}]}`+"\n")
}

func TestJSONGrouping(t *testing.T) {
	wide := table.Shape{Columns: slices.Repeat([]table.Column{{Name: "x", Type: table.Text}}, 70), Dimensions: 70, Totals: true}
	nulls := slices.Repeat([]string{null}, 70)
	long := slices.Repeat([]table.Row{row(0, "Europe", "France", "SO-1", null, "1.00")}, 40_000)
	for want, b := range map[string]Block{
		"0,0,3,0,3,7,15": orders(),
		"":               block(ordersShape),
		"18446744073709551615,1180591620717411303423": block(wide, row(64, nulls...), row(70, nulls...)),
		strings.Repeat("0,", len(long)-1) + "0":       block(ordersShape, long...),
	} {
		var out strings.Builder
		if err := ResultJSON(&out, *b.Result); err != nil {
			t.Fatal(err)
		}
		if !json.Valid([]byte(out.String())) || !strings.HasSuffix(out.String(), `"grouping":[`+want+"]}") {
			t.Errorf("want grouping %.80s in %.400s", want, out.String())
		}
	}
}
