package formula_test

import (
	"fmt"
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
		"price * units":                          {Type: table.Decimal, Digits: 9, Scale: 2, Format: euros},
		"sum(price) / sum(units)":                {Type: table.Float, Format: euros},
		"sum(price) / max(price)":                {Type: table.Float},
		"units + 0.125":                          {Type: table.Decimal, Digits: 7, Scale: 3},
		"Sepal.Length + units":                   {Type: table.Float},
		"coalesce(date, today())":                {Type: table.Timestamp},
		"date > date '2026-01-31'":               {Type: table.Boolean},
		"date - date '2026-01-01'":               {Type: table.Integer, Digits: 18},
		"date + units":                           {Type: table.Timestamp},
		"größe || units":                         {Type: table.Text},
		"case units when 1 then 0.5 else 10 end": {Type: table.Decimal, Digits: 3, Scale: 1},
		"sum(price) where units > 1":             {Type: table.Decimal, Digits: 38, Scale: 2, Format: euros},
		"UPPER(größe)":                           {Type: table.Text},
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
		"sum(prise)":                     "did you mean price? (at character 5)",
		"1 + summ(price)":                "did you mean sum? (at character 5)",
		"during(date, 'last quater')":    "did you mean 'last quarter'?",
		"case when true then 1":          `"end" should be`,
		"case when units then 1 end":     "(at character 1)",
		"größe + größe":                  "join text with a || b",
		"date + 1.5":                     "whole number of days",
		"price where units > 1":          "has a value on every row",
		"sum(price) where count() > 1":   "holds no aggregate",
		"previous(last_year(count()))":   "already of an earlier period",
		"percentile(price, 90)":          "a fraction from 0 to 1",
		"top(größe, 0, count())":         "from 1 to 10000",
		"bin(price, 0)":                  "above zero",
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

func TestMeasuresThatDoubleAtEachStepAreRefused(t *testing.T) {
	doubling := scope
	doubling.Measures = []formula.Measure{{Name: "m0", Formula: "count()"}}
	for i := range 16 {
		doubling.Measures = append(doubling.Measures, formula.Measure{Name: fmt.Sprint("m", i+1), Formula: fmt.Sprintf("m%d + m%[1]d", i)})
	}
	for _, text := range []string{"m16", "m16 where units > 1", strings.Repeat("case ", 16) + "units" + strings.Repeat(" when 1 then 1 when 2 then 2 end", 16)} {
		if _, err := doubling.Check(text); !fault.Is(err, fault.Invalid) || !strings.Contains(err.Error(), "too many parts") {
			t.Errorf("%.40s: got %v", text, err)
		}
	}
}

func FuzzCheck(f *testing.F) {
	for _, seed := range []string{
		"sum(price * units) / count(sale)", `if("größe" in ('a', null), -1.5e3, :two)`, "not date between '2026-01-01' and today()", "units in user.sizes",
		"case units when 1 then 'a' || größe else null end", "last_year(sum(price) where during(date - 1, 'last 3 days'))", "top(bin(price, 0.5), 3, percentile(units, 0.5))",
	} {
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

func TestPartsAndBandsAreNamedUntilTheyAreComputedWith(t *testing.T) {
	shown := func(s formula.Scope, text, value string) string {
		e, err := s.Check(text)
		if err != nil {
			t.Fatal(err)
		}
		return e.Formatter().Text(table.ValueOf(value))
	}
	for _, c := range [][3]string{
		{"weekday(date)", "1", "Monday"}, {"weekday(date)", "7", "Sunday"}, {"month(date)", "12", "December"}, {"month(date)", "13", "13"},
		{"quarter(date)", "1", "Q1"}, {"fiscal_quarter(date)", "4", "Q4"}, {"fiscal_year(date)", "2026", "FY2026"}, {"year(date)", "2026", "2026"},
		{"bin(units, 50)", "0", "0 to 49"}, {"bin(units, 50)", "-50", "-50 to -1"}, {"bin(units, 50)", "25", "25"}, {"bin(units, 1)", "3", "3"},
		{"bin(price, 50)", "950", "€950 to under €1,000"}, {"bin(units, 0.5)", "1.0", "1.0 to under 1.5"}, {"bin(month(date), 3)", "3", "3 to 5"},
		{"bin(Sepal.Length, 0.1)", "0.30000000000000004", "0.3 to under 0.4"}, {"if(units > 1, month(date), null)", "1", "January"},
		{"month(date) + 1", "2", "2"}, {"-month(date)", "2", "2"}, {"round(month(date))", "2", "2"}, {"avg(month(date))", "2", "2.00"},
		{"sum(month(date))", "2", "2"}, {"max(weekday(date))", "2", "2"}, {"coalesce(month(date), units)", "2", "2"}, {"sum(bin(units, 50))", "50", "50"},
	} {
		if got := shown(scope, c[0], c[1]); got != c[2] {
			t.Errorf("%s shows %s as %q, not %q", c[0], c[1], got, c[2])
		}
	}
	fromSunday := scope
	fromSunday.WeekStart = "sunday"
	if first, second := shown(fromSunday, "weekday(date)", "1"), shown(fromSunday, "weekday(date)", "2"); first != "Sunday" || second != "Monday" {
		t.Errorf("a week from Sunday starts %s, %s", first, second)
	}
}
