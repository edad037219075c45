package query_test

import (
	"strings"
	"testing"

	"almanac/services/formula"
	"almanac/services/query"
	"almanac/services/table"
)

func asking(dimensions, measures, filters string) query.Question {
	items := func(text string) []query.Item {
		if text == "" {
			return nil
		}
		return query.Items(strings.Split(text, "; ")...)
	}
	return query.Question{Query: query.Query{Dimensions: items(dimensions), Measures: items(measures), Filters: items(filters), Totals: true}}
}

type example struct{ dimensions, measures, filters, want string }

func (b *bench) check(source query.Source, examples []example) {
	b.Helper()
	for _, e := range examples {
		got := b.ask(source, asking(e.dimensions, e.measures, e.filters))
		if part, isPart := strings.CutPrefix(e.want, "…"); got != e.want && (!isPart || !strings.Contains(got, part)) {
			b.Errorf("%s by %s where %s\n got %s\nwant %s", e.measures, e.dimensions, e.filters, got, e.want)
		}
	}
}

// Today is 1 February 2026. Each amount is a power of two, so a sum says which rows are in it.
func dated(b *bench) query.Source {
	return b.source([]table.Column{{Name: "day", Type: table.Date}, {Name: "shop", Type: table.Text}, {Name: "n", Type: table.Integer, Digits: 3}},
		"2025-01-20|a|1", "2025-02-01|b|2", "2025-02-20|a|4", "2025-11-30|a|8", "2026-01-19|a|16", "2026-01-31|a|32", "2026-02-01|a|64", "|a|128")
}

func TestEarlierPeriods(t *testing.T) { onEachDatabase(t, checkEarlierPeriods) }

func checkEarlierPeriods(b *bench) {
	b.check(dated(b), []example{
		{"year(day)", "sum(n); previous(sum(n))", "", "2025|15|; 2026|112|15; |128|; *|255|15"},
		{"period(day, 'month')", "sum(n); previous(sum(n))", "day >= '2025-11-01'",
			"2025-11-01|8|; 2025-12-01||8; 2026-01-01|48|; 2026-02-01|64|48; *|120|56"},
		{"period(day, 'month')", "sum(n); last_year(sum(n))", "during(day, 'year to date')", "2026-01-01|48|1; 2026-02-01|64|2; *|112|3"},
		{"shop", "sum(n); last_year(sum(n)); last_year(count())", "year(day) = 2026", "a|112|13|3; b||2|1; *|112|15|4"},
		{"shop", "last_year(sum(n))", "day >= '2026-01-01'", "a|1; b|2; *|3"},
		{"period(day, 'week')", "sum(n); last_year(sum(n))", "day between '2026-01-19' and '2026-01-25'", "2026-01-19|16|1; *|16|1"},
		{"", "sum(n) / previous(sum(n))", "during(day, 'this month')", "1.3333333333333333"},
		{"", "previous(sum(n))", "during(day, 'last 7 days')", "16"},
		{"", "previous(sum(n))", "day between '2025-12-01' and '2025-12-31'", "8"},
		{"", "previous(sum(n))", "day > '2026-01-31'; day <= '2026-02-02'", "32"},
		{"", "previous(sum(n))", "period(day, 'quarter') = '2026-01-01'", "8"},
		{"", "previous(sum(n) where during(day, 'this year'))", "", "15"},
		{"month(day)", "previous(sum(n), 'year', day)", "year(day) = 2026; shop = 'b'", "2|2; *|2"},
		{"shop", "previous(sum(n))", "", "…group by its date or filter on it"},
		{"shop", "previous(sum(n))", "day > '2026-01-01'", "…the length of a period is not clear"},
		{"day", "previous(last_year(sum(n)))", "", "…already of an earlier period"},
	})
}

func TestATableOfDatesFollowsAnEarlierPeriod(t *testing.T) {
	onEachDatabase(t, checkATableOfDatesFollowsAnEarlierPeriod)
}

func checkATableOfDatesFollowsAnEarlierPeriod(b *bench) {
	source := dated(b)
	columns := []table.Column{{Name: "date", Type: table.Date}, {Name: "season", Type: table.Text}}
	source.Tables = append(source.Tables, formula.TableOf("calendar", columns))
	source.Storage["calendar"] = b.store(columns, "2025-01-20|old", "2025-02-01|old", "2026-01-20|new", "2026-02-01|new")
	source.Joins = []query.Join{{From: query.End{Table: "sale", Columns: []string{"day"}}, To: query.End{Table: "calendar", Columns: []string{"date"}}}}
	b.check(source, []example{{"season", "sum(n); last_year(sum(n))", "season = 'new'", "new|64|3; *|64|3"}})
}

func TestAnEarlierPeriodKeepsWhatIsTrueOfItsRows(t *testing.T) {
	onEachDatabase(t, checkWhatAnEarlierPeriodKeeps)
}

func checkWhatAnEarlierPeriodKeeps(b *bench) {
	day, number := table.Column{Name: "day", Type: table.Date}, table.Column{Name: "n", Type: table.Integer, Digits: 3}
	shop := table.Column{Name: "shop", Type: table.Text}
	// The first and the third are Fridays.
	source := b.source([]table.Column{day, {Name: "shipped", Type: table.Date}, shop, number},
		"2025-01-10|2025-01-20|a|1", "2025-01-11|2025-01-11|a|2", "2026-01-09|2026-01-20|a|4", "2026-01-10|2026-01-10|a|8")
	add := func(name string, on []string, columns []table.Column, rows ...string) {
		storage := b.store(columns, rows...)
		storage.Open = true
		source.Tables, source.Storage[name] = append(source.Tables, formula.TableOf(name, columns)), storage
		source.Joins = append(source.Joins, query.Join{From: query.End{Table: "sale", Columns: on}, To: query.End{Table: name, Columns: on}})
	}
	add("rate", []string{"day"}, []table.Column{day, number}, "2025-01-10|10", "2025-01-11|20", "2026-01-09|30", "2026-01-10|40")
	add("weather", []string{"day", "shop"}, []table.Column{day, shop, {Name: "sky", Type: table.Text}}, "2025-01-10|a|snow", "2026-01-10|a|sun")
	source.Tables[0].Fields = append(source.Tables[0].Fields, formula.Field{Column: table.Column{Name: "wait"}, Formula: "shipped - day"})
	source.Measures = []formula.Measure{{Name: "sold", Formula: "sum(sale.n)"}, {Name: "euros", Formula: "sum(sale.n * rate.n)"}}
	const year, thisYear = "year(sale.day)", "year(sale.day) = 2026"
	b.check(source, []example{
		{year, "euros; last_year(euros)", "", "2025|50|; 2026|440|50; *|490|50"},
		{"year(rate.day)", "last_year(euros)", "year(rate.day) = 2026", "2026|10; *|10"}, // the table lacks 11 January
		{year, "sold; last_year(sold)", "shipped > sale.day", "2025|1|; 2026|4|1; *|5|1"},
		{year, "last_year(sold where wait <= 3)", "", "2026|2; *|2"},
		{"wait", "sold; last_year(sold)", thisYear, "0|8|2; 10||1; 11|4|; *|12|3"},
		{"sky", "last_year(sold)", thisYear, "snow|1; |2; *|3"},
		{"weekday(sale.day)", "sold; last_year(sold)", thisYear, "5|4|1; 6|8|2; *|12|3"},
		{"sale.day; weekday(sale.day)", "sold; last_year(sold)", "sale.day = '2026-01-10'", "2026-01-10|6|8|1; *2026-01-10||8|1; **||8|1"},
	})
	behind := asking(year, "last_year(euros)", "")
	behind.Behind = &query.Behind{Row: table.Row{Values: []table.Value{table.ValueOf("2026")}}, Columns: query.Items("rate.n")}
	if got := b.ask(source, behind); got != "10|10; 20|40; *|50" {
		b.Errorf("the rows behind are %s", got)
	}

	source.User.Groups = []string{"Staff"}
	source.Policies = []query.Policy{{Groups: source.User.Groups, Allow: query.Item{Formula: "rate.n in (10, 30)"}}}
	b.check(source, []example{
		{year, "euros; last_year(euros)", "", "2025|10|; 2026|120|10; *|130|10"},
		{"rate.n", "last_year(euros)", thisYear, "|10; *|10"},
	})
}

func TestCalendars(t *testing.T) { onEachDatabase(t, checkCalendars) }

func checkCalendars(b *bench) {
	source := b.source([]table.Column{{Name: "at", Type: table.Instant}}, "2025-03-31T22:30:00Z", "2026-02-01T03:00:00Z")
	source.Calendar = formula.Calendar{WeekStart: "sunday", Zone: "Europe/Oslo", FiscalYearStart: 4}
	for text, want := range map[string]string{
		"period(at, 'day')":                          "2025-04-01; 2026-02-01",
		"period(at, 'week')":                         "2025-03-30; 2026-02-01",
		"weekday(at) * 100 + hour(at)":               "104; 300",
		"fiscal_year(at) * 10 + fiscal_quarter(at)":  "20261; 20264",
		"at = date '2025-04-01'":                     "false; true",
		"at > '2026-02-01 03:30'":                    "false; true",
		"at > '2026-02-01T03:30:00Z'":                "false",
		"during(at, 'this fiscal year')":             "true",
		"during(at, 'this week')":                    "false; true",
		"date_add(at, 1, 'hour')":                    "2025-03-31T23:30:00Z; 2026-02-01T04:00:00Z",
		"date_diff(at, at + 1, 'day')":               "1",
		"coalesce(at, timestamp '2020-01-01 00:00')": "2025-04-01T00:30:00; 2026-02-01T04:00:00",
	} {
		if got := b.ask(source, query.Question{Query: query.Query{Dimensions: query.Items(text)}}); got != want {
			b.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
	b.check(source, []example{{"period(at, 'month')", "previous(count())", "year(at) = 2025", "2025-05-01|1; *|1"}})
}

func TestTopValuesAndTheOthers(t *testing.T) { onEachDatabase(t, checkTopValuesAndTheOthers) }

func checkTopValuesAndTheOthers(b *bench) {
	source := b.source([]table.Column{{Name: "shop", Type: table.Text}, {Name: "buyer", Type: table.Integer, Digits: 1}, {Name: "n", Type: table.Integer, Digits: 2}},
		"a|1|1", "b|1|5", "b|2|1", "|1|7", "c|1|3", "d|1|4", "d|2|1")
	b.check(source, []example{
		{"top(shop, 2, sum(n))", "sum(n); count_distinct(buyer)", "", "|7|1; b|6|2; All others|9|2; *|22|2"},
		{"top(shop, 1, sum(n))", "avg(n)", "shop is not null; n > 1", "b|5; All others|3.5; *|4"},
		{"top(shop, 9, count())", "count()", "buyer = 2", "b|1; d|1; *|2"},
		{"buyer; top(shop, 1, count())", "sum(n)", "", "1|b|5; 1|All others|15; *1||20; 2|b|1; 2|All others|1; *2||2; **||22"},
		{"shop", "sum(n)", "top(shop, 1, sum(n)) != 'All others'; shop is not null", "b|6; *|6"},
		{"buyer; shop", "sum(n)", "rank(sum(n), buyer) <= 2; shop is not null", "1|b|5; 1|d|4; *1||13; 2|b|1; 2|d|1; *2||2; **||15"},
		{"buyer; shop", "rank(sum(n))", "share(sum(n)) > 0.2; sum(n) < 7", "1|b|1; *1||; **||"},
		{"shop", "count()", "rank(sum(n), buyer) = 1", "…in a filter: after its measure, rank takes only dimensions"},
		{"top(buyer, 1, -sum(n))", "sum(n)", "", "2|2; All others|20; *|22"},
	})
	sorted := asking("top(shop, 2, sum(n))", "sum(n)", "")
	sorted.Sort = query.Items("sum(n) desc")
	if got := b.ask(source, sorted); got != "|7; b|6; All others|9; *|22" {
		b.Errorf("the others did not stay last: %s", got)
	}
	drilled := asking("top(shop, 1, sum(n))", "sum(n)", "")
	drilled.Matches = [][]query.Match{{{Field: "top(shop, 2, sum(n))", Value: table.ValueOf(formula.Others)}}}
	if got := b.ask(source, drilled); got != "d|5; All others|4; *|9" {
		b.Errorf("the top of the others is %s", got)
	}
}

func TestTheRowsBehindAnEarlierPeriodAreItsOwn(t *testing.T) {
	onEachDatabase(t, checkTheRowsBehindAnEarlierPeriodAreItsOwn)
}

func checkTheRowsBehindAnEarlierPeriodAreItsOwn(b *bench) {
	question := asking("period(day, 'month')", "previous(sum(n))", "")
	question.Behind = &query.Behind{Row: table.Row{Values: []table.Value{table.ValueOf("2026-02-01")}}}
	if got := b.ask(dated(b), question); got != "2026-01-19|a|16|16; 2026-01-31|a|32|32; ***|||48" {
		b.Errorf("got %s", got)
	}
}
