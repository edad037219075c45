package report_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"almanac/services/actor"
	"almanac/services/query"
	"almanac/services/report"
	"almanac/services/report/reporttest"
)

// hidden matches what only the rows outside France and Spain hold, and the sums that they are part of.
var hidden = regexp.MustCompile(`Peru|Quito|Quentin|quiver|Atlantis|Zed|\b(8,?192|16,?384|24,?576|24,?807|16,?548|8,?259)\b`)

// seenBy returns all that a user can get out of a view of the report, by where they get it.
func seenBy(s reporttest.Stack, who actor.Actor, request report.Request) map[string]string {
	output, seen := s.Run(who, "/R", request), map[string]string{}
	for number := range output.Pages() {
		page, err := output.Page(number + 1)
		s.Must(err)
		for _, section := range page.Sections {
			if seen["pages"] += fmt.Sprint(section.Rows, section.Table.Pivot, section.Looks); section.Chart != nil {
				seen["charts"] += fmt.Sprint(*section.Chart)
			}
		}
	}
	for _, format := range report.Formats {
		seen[format.Extension] = exportedText(s, output, format.Extension)
	}
	for _, text := range []string{"Peru", "Quito", "8192"} {
		match, err := output.Find(s.Context(), text, 0, false)
		s.Must(err)
		seen["search"] += strings.Repeat(text+" ", int(match.Count))
	}
	for _, search := range []string{"", "qui"} {
		choices, err := s.Reports.Choices(s.Context(), who, output.Report, "city", request.Params, search)
		s.Must(err)
		seen["prompt"] += fmt.Sprint(choices.Offered)
	}
	return seen
}

func TestNoHiddenRowReachesAnyOutputWhoeverRanItFirst(t *testing.T) {
	s := shop(t, `page_rows: 3
prompts: {city: {field: customer.city}}
blocks:
- {type: crosstab, rows: [customer.country], columns: [year(sale.day), sale.item], measures: [revenue], chart: bar, styles: [{column: revenue, bar: true}]}
- {type: figure, measures: [revenue]}
- {type: chart, chart: pie, dimensions: ["top(customer.name, 2, revenue)"], measures: [revenue]}
- {type: list, detail: true, groups: [customer.city], dimensions: [sale.item], measures: [revenue]}`)
	for _, request := range []report.Request{{}, at(s, "0.1*2025"), at(s, "0.3"), at(s, "1.0"), at(s, "0.1*2025", "0.3*2025-01-01")} {
		for where, text := range seenBy(s, admin, request) {
			if !hidden.MatchString(text) {
				t.Errorf("%v: the administrator's %s has nothing to hide: %.300s", request.Drill, where, text)
			}
		}
		for where, text := range seenBy(s, rep, request) {
			if leak := hidden.FindString(text); leak != "" {
				t.Errorf("%v: %s is in the %s", request.Drill, leak, where)
			}
		}
	}
	for _, request := range []report.Request{at(s, "0.0~Peru"), at(s, "0.3~Peru"), at(s, "0.3~!"), {Params: report.Params{"city": {"Quito"}}}} {
		same(t, section(s, s.Run(admin, "/R", request), 1, 0).Empty, false)
		same(t, section(s, s.Run(rep, "/R", request), 1, 0).Empty, true)
	}
}

func TestARunIsOutdatedByItsModelOrAnyDataset(t *testing.T) {
	s := shop(t, "blocks: ["+shopCrosstab+"]")
	for _, change := range []map[string]string{
		{"Shop.yaml": strings.Replace(shopModel, "sum(sale.amount)", "2 * sum(sale.amount)", 1)},
		{"customers.csv": shopCustomers + "6,Ola,Norway,Oslo\n"},
		{"orders.csv": shopOrders + "9,1,2026-01-01,tent,1\n"},
	} {
		run := s.Run(staff, "/R", report.Request{}).Run
		s.Must(s.Apply(map[string]string{"unrelated.csv": "a\n1\n"}))
		same(t, s.Reports.IsOutdated(t.Context(), staff, run), false)
		s.Must(s.Apply(change))
		same(t, s.Reports.IsOutdated(t.Context(), staff, run), true)
	}
}

func TestNoErrorTellsOfAHiddenRow(t *testing.T) {
	source, err := shop(t, "blocks: ["+shopCrosstab+"]").Answers.Open(t.Context(), rep, "/Shop")
	if err != nil {
		t.Fatal(err)
	}
	// Beside either of these, only the amounts of Peru need more than 38 digits.
	tiny, huge := "0."+strings.Repeat("0", 34)+"1", strings.Repeat("9", 35)
	for _, filter := range []string{
		"sale.amount > " + tiny, "sale.amount != " + tiny, "sale.amount between " + tiny + " and 500",
		"sale.amount * " + huge + " > 0", "max(sale.amount * " + huge + ") > 0", "max(sale.amount) > " + tiny,
	} {
		for _, detail := range []bool{false, true} {
			q := query.Query{Dimensions: query.Items("sale.id"), Measures: query.Items("revenue"), Filters: query.Items(filter), Detail: detail}
			if rows, err := source.Read(t.Context(), query.Question{Query: q}); err != nil || len(rows) != 5 {
				t.Errorf("%s, with detail %t: %s, %v", filter, detail, written(rows), err)
			}
		}
	}
}

func TestNoErrorQuotesARowToAReaderOfTotals(t *testing.T) {
	s := shop(t, "blocks: ["+shopCrosstab+"]")
	for filter, value := range map[string]string{
		"sale.amount > :n":                                        "0." + strings.Repeat("0", 34) + "1",
		"left(sale.item, sale.amount + :n) != ''":                 "10000000000",
		"date_add(sale.day, sale.amount + :n, 'day') > sale.day":  "2147470000",
		"date_add(sale.day, sale.amount + :n, 'year') > sale.day": "100000000",
	} {
		kind := map[bool]string{true: "decimal", false: "integer"}[strings.Contains(value, ".")]
		s.Must(s.Apply(map[string]string{"R.yaml": shopReport(fmt.Sprintf(
			"prompts: {n: {type: %s, default: 1}}\nblocks: [{type: figure, measures: [revenue], filters: [%q]}]", kind, filter))}))
		if err := refusal(s, staff, report.Request{Params: report.Params{"n": {value}}}); err == nil || regexp.MustCompile(`\d{3}`).MatchString(err.Error()) {
			t.Errorf("%s: %v", filter, err)
		}
	}
}

func TestARunEndsWhenItsReportMovesUnderPolicies(t *testing.T) {
	s := shop(t, "blocks: ["+shopCrosstab+"]")
	const onDataset = "kind: report\nsource: orders\naccess: {Everyone: view}\nblocks: [{type: figure, measures: [sum(amount)]}]"
	s.Must(s.Apply(map[string]string{"R.yaml": onDataset}))
	run := s.Run(rep, "/R", report.Request{})
	s.Must(s.Apply(map[string]string{"R.yaml": onDataset + "\ntitle: Sales"}))
	output, err := s.Reports.Await(t.Context(), rep, run.ID, 1)
	s.Must(err)
	output.Close()
	s.Must(s.Apply(map[string]string{"R.yaml": shopReport("blocks: [{type: figure, measures: [revenue]}]")}))
	_, err = s.Reports.Await(t.Context(), rep, run.ID, 1)
	refused(t, err, "the rows that you may see have changed")
}
