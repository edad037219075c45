package sheet_test

import (
	"strings"
	"testing"

	"almanac/services/sheet"
	"almanac/services/table"
)

// values is a file whose column v has the given values, between bars.
func values(all string) string { return "v\tk\n" + strings.ReplaceAll(all, "|", "\tx\n") + "\tx\n" }

func tableOf(kind, all string) string {
	return "v:" + kind + "|k:text / " + strings.ReplaceAll(all, "|", "|x / ") + "|x"
}

func TestTypeComesFromAllValues(t *testing.T) {
	var examples []example
	for _, c := range [][3]string{
		{"1|-2|+3", "integer", "1|-2|3"},
		{"1.0|2.0", "integer", "1|2"},
		{"1.00|2.00", "decimal", "1.00|2.00"},
		{"1|.5|2.25", "decimal", "1|0.5|2.25"},
		{"1,234.5|12,34,567|1,000", "decimal", "1234.5|1234567|1000"},
		{"1.234,5|4.839", "decimal", "1234.5|4839"},
		{"1\u00a0234,5|1'000", "decimal", "1234.5|1000"},
		{"$1,200.50|($3)|-$4|$-5|6-|$ -|−7", "decimal", "1200.50|-3|-4|-5|-6|0|-7"},
		{"12,50 €|EUR 3", "decimal", "12.50|3"},
		{"100,-|1.200,--|2,50", "decimal", "100|1200|2.50"},
		{"$10 CAD|$2.50 CAD", "decimal", "10|2.50"},
		{"1|#WERT!|#N/D|#¡DIV/0!|#NAME?", "integer", "1||||"},
		{"15. 1. 2026|2026. 2. 5.|Dienstag, 3. März 2026", "date", "2026-01-15|2026-02-05|2026-03-03"},
		{"1/15/2026 3 PM|1/16/2026 12am", "timestamp", "2026-01-15T15:00:00|2026-01-16T00:00:00"},
		{"31/12/19|31/12/25", "date", "2019-12-31|2025-12-31"},
		{"42.10%|-3 %|0", "decimal", "0.4210|-0.03|0"},
		{"1.5e3|2E-2|１２", "decimal", "1500|0.02|12"},
		{"1|NA|#N/A|-|#DIV/0!|null", "integer", "1|||||"},
		{"99999999999999999999999999|1", "integer", "99999999999999999999999999|1"},
		{"0.30000000000000004|1", "float", "0.30000000000000004|1"},
		{"0.12345678901234567891|1", "decimal", "0.12345678901234567891|1"},
		{"1.5e+40|1", "float", "15" + strings.Repeat("0", 39) + "|1"},
		{"TRUE|false", "boolean", "true|false"},
		{"2026-01-31|2026/2/1|N/A|0000-00-00", "date", "2026-01-31|2026-02-01||"},
		{"01/02/2026|25/02/26", "date", "2026-02-01|2026-02-25"},
		{"01/02/2026 0:00|2/25/99 0:00", "date", "2026-01-02|1999-02-25"},
		{"03/03/2026|04/04/2026", "date", "2026-03-03|2026-04-04"},
		{"31 Jan 2026|Feb 1st, 2026|03-MAR-26|Sat, 4. Mai 2026|2026年6月5日", "date", "2026-01-31|2026-02-01|2026-03-03|2026-05-04|2026-06-05"},
		{"2026-01-31 6:05 PM|2026-02-01|2026-02-01T00:00:00.25", "timestamp", "2026-01-31T18:05:00|2026-02-01T00:00:00|2026-02-01T00:00:00.25"},
		{"2026-01-31T23:30:00-02:00|2026-02-01 10:00:00 UTC", "instant", "2026-02-01T01:30:00Z|2026-02-01T10:00:00Z"},
		{"9:05|12:30:10 AM", "time", "09:05:00|00:30:10"},
	} {
		examples = append(examples, example{name: c[0], content: values(c[0]), table: tableOf(c[1], c[2])})
	}
	for _, text := range []string{
		"007|12", "NA|EU", "NA|-", "+4930123456|+4930654321", "12E3|14E2", "1.2.10|1.3.11", "2010-11|2011-12", "yes|no", "CAD-100|CAD-200", "CAD100|CAD200",
		"10.0.0.1|192.168.100.200", "1-2|3-4", "25:10|30:00", strings.Repeat("9", 39) + "|1", "1 2|3 4",
	} {
		examples = append(examples, example{name: text, content: values(text), table: tableOf("text", text)})
	}
	for text, note := range map[string]string{
		"1|2|about 3":                      `"about 3" on line 4 is not a number`,
		"1.5|2.5|3,5":                      `"3,5" on line 4 is not a number`,
		"$1|€2":                            "another unit",
		"5%|7":                             "no percent sign",
		"2026-01-31|2026-01-30|2026-02-30": `"2026-02-30" on line 4`,
		"13/01/2026|01/13/2026":            `"01/13/2026" on line 3`,
		"2026-01-31T10:00Z|2026-01-31":     "no time zone",
	} {
		examples = append(examples, example{name: text, content: values(text), table: tableOf("text", text), note: note})
	}
	check(t, append(examples, example{name: "infinity", content: values("1.5|-inf|Infinity"), table: tableOf("decimal", "1.5||"), note: "infinity, first on line 3"}))
}

func TestNameSettlesWhatValuesLeaveOpen(t *testing.T) {
	check(t, []example{
		{name: "counts of days", content: "OrderDate\n21916\nNA\n46054\n", table: "OrderDate:date / 1960-01-01 /  / 2026-02-01", note: "count of days"},
		{name: "with times", content: "date;n\n46027.75;1\n", table: "date:timestamp|n:integer / 2026-01-05T18:00:00|1", note: "count of days"},
		{name: "counts from another day", content: "date\n20458\n", table: "date:integer / 20458", note: "set its type to date"},
		{name: "amounts", content: "Sales to date,Update\n46027,46027\n", table: "Sales to date:integer|Update:integer / 46027|46027"},
		{name: "amounts at a date", content: "Value at purchase date,PayAtHireDate\n41000,52000\n", table: "Value at purchase date:integer|PayAtHireDate:integer / 41000|52000"},
		{name: "a phone bill", content: "Phone,Fax\n45.50,555.0123\n", table: "Phone:decimal|Fax:text / 45.50|555.0123"},
		{name: "births", content: "born,due\n15/03/45,15/03/45\n", table: "born:date|due:date / 1945-03-15|2045-03-15"},
		{name: "codes", content: "version,order id,phone,id\n1.1,1.23457E+17,123 456 789,1.0\n1.10,5,987 654 321,2.0\n",
			table: "version:text|order id:text|phone:text|id:integer / 1.1|1.23457E+17|123 456 789|1 / 1.10|5|987 654 321|2"},
	})
}

func TestWhatReadsEitherWayIsAsked(t *testing.T) {
	check(t, []example{
		{name: "dates", content: values("03/03/2026|01/02/2026"), refusal: `in column "v", 01/02/2026 on line 3`},
		{name: "day first", content: values("01/02/2026"), options: sheet.Options{DateOrder: "dmy"}, table: tableOf("date", "2026-02-01")},
		{name: "month first", content: values("01/02/2026"), options: sheet.Options{DateOrder: "mdy"}, table: tableOf("date", "2026-01-02")},
		{name: "year first", content: values("26/01/31|2 Feb 26"), options: sheet.Options{DateOrder: "ymd"}, table: tableOf("date", "2026-01-31|2026-02-02")},
		{name: "year first does not settle a long year", content: values("01/02/2026"), options: sheet.Options{DateOrder: "ymd"}, refusal: "dmy or mdy"},
		{name: "year first or last", content: values("26-01-15|26-02-20"), refusal: "26-01-15 on line 2 could have the year first"},
		{name: "year last", content: values("26-01-15|26-02-20"), options: sheet.Options{DateOrder: "dmy"}, table: tableOf("date", "2015-01-26|2020-02-26")},
		{name: "proof beats the option", content: values("25/02/2026"), options: sheet.Options{DateOrder: "mdy"}, table: tableOf("date", "2026-02-25")},
		{name: "one file has one order", content: "a,b\n02/13/2026,03/01/2026\n", options: sheet.Options{DateOrder: "dmy"}, refusal: `"a", 02/13/2026 on line 2 is not in the date order`},
		{name: "marks", content: "a;b\nx;1.234\n", refusal: `in column "b", 1.234 on line 2`},
		{name: "marks chosen", content: "a;b\nx;1.234\n", options: sheet.Options{Decimal: ","}, table: "a:text|b:integer / x|1234"},
		{name: "marks told by another column", content: "a;b\n0,5;1.234\n", table: "a:decimal|b:integer / 0.5|1234"},
		{name: "marks told by the separator", content: "a,b\n\"1,234\",1.234\n", table: "a:integer|b:decimal / 1234|1.234"},
		{name: "marks between tabs", content: values("1.234|5.000"), table: tableOf("decimal", "1.234|5.000"), note: "1.234"},
		{name: "marks among whole numbers", content: values("1.234|5"), refusal: "set decimal"},
		{name: "lists are not decimals", content: "a,b\n\"1,2\",0.5\n\"3,4\",1.5\n", table: "a:text|b:decimal / 1,2|0.5 / 3,4|1.5", note: `"1,2"`},
	})
}

func TestChosenTypes(t *testing.T) {
	as := func(kind table.Type) sheet.Options { return sheet.Options{Types: map[string]table.Type{"V": kind}} }
	check(t, []example{
		{name: "text", content: values("1,000|NA"), options: as(table.Text), table: tableOf("text", "1,000|NA")},
		{name: "integer", content: values("007|2.00|NA"), options: as(table.Integer), table: tableOf("integer", "7|2|")},
		{name: "float", content: values("$1|€2.5"), options: as(table.Float), table: tableOf("float", "1|2.5")},
		{name: "date", content: values("20260131|46054"), options: as(table.Date), table: tableOf("date", "2026-01-31|2026-02-01")},
		{name: "boolean", content: values("Yes|0|NA"), options: as(table.Boolean), table: tableOf("boolean", "true|false|")},
		{name: "no rounding", content: values("1|2.5"), options: as(table.Integer), refusal: `"2.5" on line 3 is not a whole number`},
		{name: "no silent null", content: values("1|two"), options: as(table.Decimal), refusal: `"two" on line 3 is not a number`},
		{name: "no such column", content: pairs, options: as(table.Text), refusal: `"V"`},
		{name: "no such type", content: pairs, options: as("money"), refusal: `"money"`},
	})
}

func TestColumnsKnowTheirDigitsAndUnit(t *testing.T) {
	got := read(t, "", "price,rate,n\n\"£1,200.5\",5%,-12\n£0.25,12.5%,345\n", sheet.Options{})
	for i, want := range []table.Column{
		{Name: "price", Type: table.Decimal, Digits: 6, Scale: 2, Format: table.Format{Currency: "GBP"}},
		{Name: "rate", Type: table.Decimal, Digits: 4, Scale: 3, Format: table.Format{Percent: true}},
		{Name: "n", Type: table.Integer, Digits: 3},
	} {
		if got.Columns[i] != want {
			t.Errorf("got %+v, want %+v", got.Columns[i], want)
		}
	}
}
