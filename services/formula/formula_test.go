package formula_test

import (
	"strings"
	"testing"

	"almanac/services/fault"
	"almanac/services/formula"
	"almanac/services/table"
)

var scope = formula.Scope{
	Tables: []formula.Table{formula.TableOf("sale", []table.Column{
		{Name: "price", Type: table.Decimal, Digits: 6, Scale: 2, Format: table.Format{Currency: "EUR"}},
		{Name: "units", Type: table.Integer, Digits: 3},
		{Name: "date", Type: table.Timestamp},
		{Name: "Sepal.Length", Type: table.Float},
		{Name: "größe", Type: table.Text},
	})},
	Prompts: map[string]formula.Prompt{"two": {Type: table.Integer, Values: []string{"1", "2"}}},
}

func TestTypes(t *testing.T) {
	euros := table.Format{Currency: "EUR"}
	for text, want := range map[string]table.Column{
		"price * units":            {Type: table.Decimal, Digits: 9, Scale: 2, Format: euros},
		"sum(price) / sum(units)":  {Type: table.Float, Format: euros},
		"sum(price) / max(price)":  {Type: table.Float},
		"units + 0.125":            {Type: table.Decimal, Digits: 7, Scale: 3},
		"Sepal.Length + units":     {Type: table.Float},
		"coalesce(date, today())":  {Type: table.Timestamp},
		"date > date '2026-01-31'": {Type: table.Boolean},
		"UPPER(größe)":             {Type: table.Text},
	} {
		if e, err := scope.Check(text); err != nil || e.Column != want {
			t.Errorf("%s is %+v, %v", text, e, err)
		}
	}
}

func TestErrorsSayWhatAndWhere(t *testing.T) {
	nestedRanges := "date"
	for range 30 {
		nestedRanges = "if(" + nestedRanges + " between today() and date, date, date)"
	}
	for text, want := range map[string]string{
		"":                               "ends where a name or a value should be (at character 1)",
		"größe = 'it":                    "never closed (at character 9)",
		"größe = ‘it’":                   "curly quote",
		"units ; 1":                      "';' has no meaning",
		"(units + 1":                     `ends where ")" should be`,
		"units not 1":                    `where "in" or "between" should be`,
		"units in units":                 "values in brackets",
		"1 < units < 3":                  `found "<" where an operator or the end should be`,
		"if(true, 1)":                    "write it as if(test, a, b)",
		"round(price, units)":            "whole number",
		"period(date, 'hour')":           "'day', 'week'",
		"units = :two":                   "given 2 values",
		"units = :tow":                   "no prompt \"tow\"",
		"count(sales)":                   "no column",
		"1" + strings.Repeat("0", 38):    "at most 38 digits",
		strings.Repeat("(", 5000):        "nest at most",
		strings.Repeat("not ", 1000):     "nest at most",
		strings.Repeat("1+", 5000) + "1": "nest at most",
		strings.Repeat("1 or ", 5000):    "bytes long",
		nestedRanges:                     "too many parts",
	} {
		if _, err := scope.Check(text); !fault.Is(err, fault.Invalid) || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: got %v, want %s", text, err, want)
		}
	}
}

func FuzzCheck(f *testing.F) {
	for _, seed := range []string{"sum(price * units) / count(sale)", `if("größe" in ('a', null), -1.5e3, :two)`, "not date between '2026-01-01' and today()", "units in user.sizes"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := scope.Check(text); err != nil && !fault.Is(err, fault.Invalid) {
			t.Errorf("%q: %v", text, err)
		}
		named := formula.Scope{Tables: []formula.Table{formula.TableOf("t", []table.Column{{Name: text, Type: table.Text}})}}
		if len(text) < formula.MaxLength/3 {
			if e, err := named.Check("upper(" + formula.QuoteName(text) + ")"); err != nil || e.Args[0].Name != text {
				t.Errorf("the name %q did not survive quoting: %v", text, err)
			}
		}
	})
}
