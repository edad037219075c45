package sheet_test

import (
	"testing"

	"almanac/services/sheet"
)

func TestJSON(t *testing.T) {
	const two = `{"count": 3, "teams": [{"t": "Red"}], "result": {"people": [{"p": "Ana"}, {"p": "Bob"}]}}`
	check(t, []example{
		{name: "list", content: `[{"a": 1.250, "b": " x "}, {"c": true, "a": 9007199254740995, "b": null}]`,
			table: "a:decimal|b:text|c:boolean / 1.250|x| / 9007199254740995||true"},
		{name: "lines", file: "a.jsonl", content: "{\"a\": 1E2, \"l\": [{\"x\": 1}]}\n\n{\"a\": \"2\"}\n", table: `a:integer|l:text / 100|[{"x":1}] / 2|`},
		{name: "lines named as JSON", file: "a.json", content: "{\"a\": 1, \"l\": [{}]}\n{\"a\": 2}\n", table: "a:integer|l:text / 1|[{}] / 2|"},
		{name: "nested", content: `[{"at": {"city": "Oslo"}}, {"at": null}, {"at": {"city": "Rome"}}]`, table: "at.city:text / Oslo / Rome", leftOut: "2 blank"},
		{name: "wrapped", content: two, table: "p:text / Ana / Bob", note: `only "result.people" was read`},
		{name: "wrapped and chosen", content: two, options: sheet.Options{Sheet: "teams"}, table: "t:text / Red"},
		{name: "rows as lists", content: `[["city", "amount"], ["Oslo", 10], ["Rome", 25], ["Lima", 7]]`, table: pairsTable},
		{name: "names apart from rows", content: `{"columns": ["a", 2026], "data": [["x", "p"], ["y", "q"]]}`, table: "a:text|2026:text / x|p / y|q"},
		{name: "described columns", content: `{"fields": [{"name": "a"}, {"name": "b"}], "rows": [["x", 1]]}`, table: "a:text|b:integer / x|1", note: `only "rows"`},
		{name: "records called fields", content: `{"fields": [{"name": "North", "acres": 3}]}`, table: "name:text|acres:integer / North|3"},
		{name: "NaN", content: "[{\"a\": 1},\n{\"a\": NaN}]", refusal: "line 2 is not valid JSON, which has no NaN"},
		{name: "infinity", content: `[{"a": -Infinity}]`, refusal: "write null"},
		{name: "a total is data", content: `[{"a": "x", "n": 1}, {"a": "Total", "n": 1}]`, table: "a:text|n:integer / x|1 / Total|1"},
		{name: "numbers keep their point", content: `[{"a": 1.234, "b": "0,5"}]`, table: "a:decimal|b:decimal / 1.234|0.5"},
		{name: "columns as lists", content: `{"a": [1, 2], "b": [3, 4]}`, refusal: "list of records"},
		{name: "broken", file: "a.json", content: "[\n{\"a\": 1},\n{\"a\": }]", refusal: "line 3 is not valid JSON"},
		{name: "cut short", file: "a.json", content: `[{"a": 1}, {"a": 2}`, refusal: "not valid JSON"},
		{name: "a key twice", content: `[{"a": 1, "a": 2}]`, refusal: "not valid JSON"},
		{name: "empty", file: "a.json", content: "[]", refusal: "empty"},
	})
}
