package render

import (
	"io"
	"testing"

	"almanac/services/fault"
	"almanac/services/table"
)

func TestCSVHasTheFirstResultsOrdinaryRows(t *testing.T) {
	got := written(t, CSV, document(Block{Text: "Read this"}, orders(), notes("other")))
	equal(t, string(got), "\ufeffregion,country,order,day,Revenue\r\n"+
		"Europe,France,SO-1,2026-03-03,1450.65\r\nEurope,France,SO-2,,-0.65\r\nEurope,,SO-3,2026-03-07,50.00\r\n")
}

func TestCSVKeepsTextAsText(t *testing.T) {
	for text, want := range map[string]string{
		"=2+3": "'=2+3", "+1": "'+1", "-x": "'-x", "@x": "'@x", " =1": "' =1", "＝1": "'＝1", "\tx": "\"'\tx\"",
		"a=b": "a=b", "00420": "00420", `say "a", b`: `"say ""a"", b"`, "a\rb\nc": "\"a\rb\nc\"", "a;=1": `"a;=1"`,
		"": `""`, null: `""`,
	} {
		equal(t, string(written(t, CSV, document(notes(text)))), "\ufeffnote\r\n"+want+"\r\n")
	}
	named := list([]table.Column{{Name: "=cmd", Type: table.Integer}})
	equal(t, string(written(t, CSV, document(named))), "\ufeff'=cmd\r\n")
}

func TestCSVOfTextAloneIsRefused(t *testing.T) {
	equal(t, fault.KindOf(CSV(io.Discard, document(Block{Text: "Read this"}))), fault.Invalid)
}
