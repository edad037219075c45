package query_test

import (
	"strings"
	"testing"

	"almanac/services/formula"
	"almanac/services/query"
	"almanac/services/table"
)

func sales(b *bench) query.Source {
	return b.source([]table.Column{
		{Name: "id", Type: table.Integer, Digits: 1},
		{Name: "region", Type: table.Text},
		{Name: "Units Sold", Type: table.Integer, Digits: 18},
		{Name: "price", Type: table.Decimal, Digits: 18, Scale: 2},
		{Name: "at", Type: table.Timestamp},
		{Name: "paid", Type: table.Boolean},
		{Name: `d0"; --`, Type: table.Float},
	},
		"1|North|3|0.10|2026-01-31 18:00:00|true|0.1",
		"2|north|999999999999999999|9999999999999999.99|2026-02-01 00:00:00|false|2.5",
		"3|50% off|0|0.25|2026-01-04 00:00:00||",
		"4||||||",
	)
}

func TestFormulasOfOneRow(t *testing.T) { onEachDatabase(t, checkFormulasOfOneRow) }

func checkFormulasOfOneRow(b *bench) {
	source := sales(b)
	for text, want := range map[string]string{
		`Units Sold`:                                         "3; 999999999999999999; 0; ",
		`d0"; --`:                                            "0.1; 2.5; ; ",
		`"d0""; --" = 0.1`:                                   "true; false; false; false",
		`sale."units sold" * price`:                          "0.30; 9999999999999999980000000000000000.01; 0.00; ",
		`"Units Sold" * "Units Sold"`:                        "9; 999999999999999998000000000000000001; 0; ",
		`price + 0.015 - id`:                                 "-0.885; 9999999999999998.005; -2.735; ",
		`id * 0.5 * -id`:                                     "-0.5; -2.0; -4.5; -8.0",
		`id / 2`:                                             "0.5; 1; 1.5; 2",
		`id / ("Units Sold" * 0)`:                            "; ; ; ",
		`1 + 2 * 3 - -id`:                                    "8; 9; 10; 11",
		`round(price, 1)`:                                    "0.1; 10000000000000000.0; 0.3; ",
		`round(id * 5, -1)`:                                  "10; 10; 20; 20",
		`ROUND(id / 2)`:                                      "1; 1; 2; 2",
		`(price + 363.55) / 10 = 36.365`:                     "true; false; false; false",
		`round(id * 78.615e0, 2)`:                            "78.62; 157.23; 235.85; 314.46",
		`round(-1.005e0 / id, 2)`:                            "-1.01; -0.5; -0.34; -0.25",
		`round(1e15 + id) - 1e15`:                            "1; 2; 3; 4",
		`abs(2 - id)`:                                        "1; 0; 1; 2",
		`region != 'North'`:                                  "false; true; true; true",
		`region = null`:                                      "false; false; false; false",
		`region not in ('North', null)`:                      "false; true; true; true",
		`not (price > 1 or paid)`:                            "false; false; true; true",
		`price not between 0.1 and 0.25`:                     "false; true; false; true",
		`region is not null and not paid`:                    "false; true; true; false",
		`contains(region, '%')`:                              "false; false; true; false",
		`starts_with(region, 'NOR')`:                         "true; true; false; false",
		`concat(upper(region), '''', id)`:                    "NORTH'1; NORTH'2; 50% OFF'3; '4",
		`trim(lower('  A '))`:                                "a; a; a; a",
		`if(paid, price, id)`:                                "0.10; 2.00; 3.00; 4.00",
		`if(id > 2, null, 'low')`:                            "low; low; ; ",
		`coalesce(region, 'none')`:                           "North; north; 50% off; none",
		`at = date '2026-01-31'`:                             "true; false; false; false",
		`at in ('2026-01-31', today())`:                      "true; true; false; false",
		`at <= '2026-01-31 12:00'`:                           "false; false; true; false",
		`period(at, 'week')`:                                 "2026-01-26; 2026-01-26; 2025-12-29; ",
		`period(at, 'Quarter')`:                              "2026-01-01; 2026-01-01; 2026-01-01; ",
		`year(at) * 100 + month(at)`:                         "202601; 202602; 202601; ",
		`region in user.regions`:                             "true; false; false; false",
		`id in user.sizes`:                                   "false; false; true; false",
		`region in user.lacking`:                             "false; false; false; false",
		`concat(user.name, :none)`:                           "analyst; analyst; analyst; analyst",
		`id in :ids or id = :one`:                            "true; true; false; true",
		`case when id < 2 then 'a' when id < 4 then 'b' end`: "a; b; b; ",
		`CASE id WHEN 1 THEN price WHEN 4 THEN 9 ELSE 0 END`: "0.10; 0.00; 0.00; 9.00",
		`region || '-' || id + 1`:                            "North-2; north-3; 50% off-4; -5",
		`left(region, 2) || right(region, id)`:               "Noh; noth; 50off; ", //nolint:misspell // two pieces of north
		`substring(region, 2, 2) || substring(region, 5)`:    "orh; orh; 0%off; ",
		`replace(region, 'o', '0')`:                          "N0rth; n0rth; 50% 0ff; ",
		`split_part(region, ' ', 2)`:                         "; ; off; ",
		`length(region) * 10 + position(region, 'R')`:        "53; 53; 70; ",
		`ends_with(region, 'TH')`:                            "true; true; false; false",
		`least(id, price, 2)`:                                "0.10; 2.00; 0.25; 2.00",
		`greatest(id, 2.5)`:                                  "2.5; 2.5; 3.0; 4.0",
		`nullif(id, 2)`:                                      "1; ; 3; 4",
		`floor(1 - id / 2) + ceil(price)`:                    "1; 10000000000000000; 0; ",
		`floor("Units Sold")`:                                "3; 999999999999999999; 0; ",
		`floor(-price)`:                                      "-1; -10000000000000000; -1; ",
		`mod(id - 3, 3)`:                                     "1; 2; 0; 1",
		`mod(5.5, id - 1)`:                                   "; 0.5; 1.5; 2.5",
		`bin(id * 7 - 15, 10)`:                               "-10; -10; 0; 10",
		`bin(price, 0.25)`:                                   "0.00; 9999999999999999.75; 0.25; ",
		`bin(id / 10, 0.1)`:                                  "0.1; 0.2; 0.3; 0.4",
		`sqrt(id * 3 - 8) + power(2, id)`:                    "; ; 9; 18",
		`power(id - 3, 0.5)`:                                 "; ; 0; 1",
		`period(at, 'day') + id`:                             "2026-02-01; 2026-02-03; 2026-01-07; ",
		`at - 31`:                                            "2025-12-31T18:00:00; 2026-01-01T00:00:00; 2025-12-04T00:00:00; ",
		`today() - at`:                                       "0; 0; 28; ",
		`date_add(at, 1, 'month')`:                           "2026-02-28T18:00:00; 2026-03-01T00:00:00; 2026-02-04T00:00:00; ",
		`date_add(today(), -id, 'hours')`:                    "2026-01-31T23:00:00; 2026-01-31T22:00:00; 2026-01-31T21:00:00; 2026-01-31T20:00:00",
		`date_diff('2000-02-01', at, 'year')`:                "25; 26; 25; ",
		`concat(quarter(at), day(at), weekday(at), hour(at), minute(at))`: "1316180; 11700; 14700; ",
		`during(at, 'Last Month')`:                                        "true; false; true; false",
		`not during(at, 'last 2 days')`:                                   "false; false; true; true",
		`at between '2026-01-04 00:00:01' and date '2026-01-31'`:          "true; false; false; false",
	} {
		question := query.Question{
			Query: query.Query{Dimensions: query.Items(text), Sort: query.Items("id"), Detail: true},
			Prompts: map[string]formula.Prompt{
				"none": {Type: table.Text}, "one": {Type: table.Integer, Values: []string{"4"}}, "ids": {Type: table.Integer, Values: []string{"1", " 2"}},
			},
		}
		if got := b.ask(source, question); got != want {
			b.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestAggregates(t *testing.T) { onEachDatabase(t, checkAggregates) }

func checkAggregates(b *bench) {
	source := sales(b)
	for text, want := range map[string]string{
		`sum(price)`:                      "10000000000000000.34",
		`sum("Units Sold") * 100`:         "100000000000000000200",
		`sum(id) * sum(price) + count()`:  "100000000000000007.40",
		`median(if(id = 2, null, price))`: "0.175",
		`median(if(id < 3, 4.33, 30.80))`: "17.565",
		`avg(id)`:                         "2.5",
		`count(sale) - count(region)`:     "1",
		`count_distinct(lower(region))`:   "2",
		`max(at)`:                         "2026-02-01T00:00:00",
		`sum(1)`:                          "4",
		`share(count())`:                  "1",
		`percentile(id, 0.25)`:            "1.75",
		`round(stddev(id), 3)`:            "1.291",
		`sum(id where paid) * 10 + (count() where not paid)`: "13",
		`sum(id) / count() where id > 1 where id < 4`:        "2.5",
		`count(region where id > 9)`:                         "0",
		`7`:                                                  "7",
	} {
		if got := b.ask(source, query.Question{Query: query.Query{Measures: query.Items(text), Totals: true}}); got != want {
			b.Errorf("%s is %s, want %s", text, got, want)
		}
	}
}

func TestSelections(t *testing.T) { onEachDatabase(t, checkSelections) }

func checkSelections(b *bench) {
	source := sales(b)
	for _, c := range []struct {
		field  string
		values []string
		want   string
	}{
		{"region", nil, "1; 2; 3; 4"},
		{"region", []string{"North", "", "x' or '1'='1", "a..z"}, "1; 4"},
		{"at", []string{"2026-01-04..2026-01-31"}, "1; 3"},
		{"at", []string{"2026-02-01..", "2026-01-31T18:00:00"}, "1; 2"},
		{"price", []string{"..0.2", "0.250"}, "1; 3"},
		{"id", []string{"1.5"}, ""},
		{"at", []string{"Last month"}, "1; 3"},
		{"at", []string{"this month", "last year"}, "2"},
		{"at", []string{"this quarter"}, "1; 2; 3"},
		{"at", []string{"2026-01-31 12:00..2026-01-31"}, "1"},
		{"at", []string{"2026-02-01..2026-01-01"}, "prompt p: the range from 2026-02-01 to 2026-01-01 ends before it starts"},
		{"id", []string{"10..9"}, "prompt p: the range from 10 to 9 ends before it starts"},
		{"paid", []string{"FALSE"}, "2"},
		{"at", []string{"31/01/2026"}, `prompt p: "31/01/2026" is not a date; write one as 2026-01-31`},
	} {
		question := query.Question{Query: query.Query{Dimensions: query.Items("id")}, Selections: []query.Selection{{Name: "p", Field: c.field, Values: c.values}}}
		if got := b.ask(source, question); got != c.want {
			b.Errorf("%s in %q: got %s, want %s", c.field, c.values, got, c.want)
		}
	}
}

func TestMistakesAreNamed(t *testing.T) {
	b := newBench(t)
	source, count := sales(b), query.Items("count()")
	for want, q := range map[string]query.Query{
		`no column "pric"; did you mean price? (at character 5)`: {Measures: query.Items("sum(pric)")},
		`no function "summ"; did you mean sum?`:                  {Measures: query.Items("summ(price)")},
		`"sum" needs a number, and region is text`:               {Measures: query.Items("sum(region)")},
		`such as sum(price)`:                                     {Measures: query.Items("count() + price")},
		`sum cannot hold another aggregate`:                      {Measures: query.Items("sum(count())")},
		`belongs among the measures`:                             {Dimensions: count},
		`a filter must be a condition`:                           {Measures: count, Filters: query.Items("price")},
		`id is a number, and '1' is text`:                        {Measures: count, Filters: query.Items("id = '1'")},
		`"2026-02-30" is not a date`:                             {Measures: count, Filters: query.Items("at > date '2026-02-30'")},
		`filter on rank or share`:                                {Measures: count, Filters: query.Items("running_sum(count()) < 3")},
		`write a name with spaces in "double quotes"`:            {Measures: count, Filters: query.Items("Units Sold > 1")},
		`no function "total"; did you mean sum?`:                 {Measures: query.Items("total(price)")},
		`count() counts rows (at character 5)`:                   {Measures: query.Items("1 + COUNT(*)")},
		`write count_distinct(x)`:                                {Measures: query.Items("count(distinct id)")},
		`in place of like`:                                       {Measures: count, Filters: query.Items("region like 'N%'")},
		`text goes in single quotes, as 'North'`:                 {Measures: count, Filters: query.Items(`region = "North"`)},
		`a number has more than 38 digits`:                       {Measures: query.Items("sum(price * price * price)")},
		`too large for a float`:                                  {Measures: query.Items("sum(id) * 1e308")},
		`is a list`:                                              {Measures: count, Filters: query.Items("region = user.regions")},
		`not one of the dimensions`:                              {Dimensions: query.Items("region"), Sort: query.Items("price desc")},
		`cannot set it`:                                          {Measures: count, Sort: query.Items("running_sum(count())")},
		`at least one dimension or measure`:                      {},
		`limit cannot be negative`:                               {Measures: count, Limit: new(int64(-1))},
	} {
		if got := b.ask(source, query.Question{Query: q}); !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestColumnsAreNamedAndHeaded(t *testing.T) {
	q := query.Query{
		Dimensions: query.Items(`"Units Sold"`, "sale.region", "period(at, 'month')"),
		Measures:   []query.Item{{Formula: "avg(price)"}, {Formula: "sum(price) / 2"}, {Formula: "count()", Label: "Orders"}},
		Sort:       query.Items("Orders desc"),
	}
	plan, err := query.Compile(query.Question{Query: q}, sales(newBench(t)))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, column := range plan.Shape.Columns {
		got = append(got, column.Name+"|"+column.Heading+"|"+string(column.Type))
	}
	want := "Units Sold|Units Sold|integer; sale.region|Region|text; period(at, 'month')|Month of at|date; " +
		"avg(price)|Average price|float; sum(price) / 2|sum(price) / 2|float; Orders|Orders|integer"
	if strings.Join(got, "; ") != want || *plan.SortedBy != (query.Order{Column: 5, Descending: true}) {
		t.Errorf("got %q sorted by %v", got, plan.SortedBy)
	}
}

func TestAReaderRearrangesTheRowsThatALimitChose(t *testing.T) {
	b := newBench(t)
	top := query.Question{Query: query.Query{Dimensions: query.Items("id"), Sort: query.Items("id desc"), Limit: new(int64(2))}, Order: &query.Order{}}
	if got := b.ask(sales(b), top); got != "3; 4" {
		t.Errorf("the two highest, lowest first, are %s", got)
	}
}
