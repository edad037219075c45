package report_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"almanac/services/actor"
	"almanac/services/query"
	"almanac/services/report"
	"almanac/services/report/reporttest"
)

const cascading = `prompts: {country: {field: customer.country, required: true}, city: {field: customer.city}, item: {field: sale.item}}
blocks: [{type: chart, dimensions: [year(sale.day)], measures: [revenue]}]`

func TestARequiredPromptIsAskedForFirst(t *testing.T) {
	s := shop(t, cascading)
	err := refusal(s, staff, report.Request{Params: report.Params{"city": {"Lyon"}}})
	refused(t, err, `needs a value for its prompt "country"`)
	if unanswered, ok := errors.AsType[*report.Unanswered](err); !ok || unanswered.Request().Params["city"][0] != "Lyon" {
		t.Errorf("the other values were not kept: %v", err)
	}
	s.Must(refusal(s, staff, report.Request{Params: report.Params{"country": {""}}}))
}

func TestListsFollowThePromptsBeforeThem(t *testing.T) {
	s := shop(t, cascading)
	offered := func(who actor.Actor, name string, params report.Params) string {
		choices, err := s.Reports.Choices(t.Context(), who, s.Object(who, "/R"), name, params, "")
		s.Must(err)
		return strings.Join(choices.Offered, ",")
	}
	chosen := report.Params{"country": {"France"}, "city": {"Lyon"}, "item": {"rope"}}
	same(t, offered(staff, "country", chosen), "France,Peru,Spain,")
	same(t, offered(staff, "city", chosen), "Lyon,Paris")
	same(t, offered(staff, "item", chosen), "tent")
	same(t, offered(rep, "city", nil), "Lyon,Paris,Vigo")

	source, err := s.Answers.Open(t.Context(), rep, "/Shop")
	s.Must(err)
	values, err := report.FieldValues(t.Context(), source, query.Question{}, "customer.city", "O", 10)
	s.Must(err)
	same(t, fmt.Sprint(values), "[Lyon Vigo]")
}

func TestChangingAPromptDropsWhatNoLongerFitsAndSaysSo(t *testing.T) {
	s := shop(t, cascading)
	request := report.Request{Params: report.Params{"country": {"Peru", "Spain"}, "city": {"Lyon", "Vigo"}, "item": {"tent", ""}}}
	same(t, len(s.Run(staff, "/R", request).Dropped), 0)
	request.Changed = "country"
	output := s.Run(staff, "/R", request)
	same(t, fmt.Sprint(output.Request().Params), "map[city:[Vigo] country:[Peru Spain] item:[]]")
	same(t, fmt.Sprint(output.Dropped[0].Values, output.Dropped[1].Values, len(output.Settings[2].Values)), "[Lyon] [tent] 1")
}

func TestAListHasTheValuesOfTheRowsThatTheBlocksRead(t *testing.T) {
	// Both sales and returns lead from a customer to a product, and returns lead to a day by a shorter way.
	s := reporttest.New(t, map[string]string{
		"customer.csv": "id,country\n1,France\n2,Peru\n3,Spain\n", "product.csv": "id,kind\n1,tent\n2,rope\n", "day.csv": "id\n1\n2\n",
		"sale.csv": "customer,product,trip\n1,1,1\n2,2,2\n9,1,1\n", "trip.csv": "id,day\n1,1\n2,2\n", "back.csv": "customer,product,day\n3,1,1\n",
		"M.yaml": `kind: model
tables: {customer: customer, product: product, day: day, sale: sale, trip: trip, back: back}
joins: [{from: sale.customer, to: customer.id}, {from: sale.product, to: product.id}, {from: sale.trip, to: trip.id}, {from: trip.day, to: day.id},
  {from: back.customer, to: customer.id}, {from: back.product, to: product.id}, {from: back.day, to: day.id}]`,
	})
	for measures, want := range map[string]string{"count(sale)": "France,", "count(back)": "Spain", "count(sale), count(back)": "France,Spain,"} {
		s.Must(s.Apply(map[string]string{"R.yaml": `kind: report
source: M
prompts: {kind: product.kind, day: day.id, country: customer.country}
blocks: [{type: figure, measures: [` + measures + `]}]`}))
		for _, params := range []report.Params{{"kind": {"tent"}}, {"day": {"1"}}} {
			choices, err := s.Reports.Choices(t.Context(), admin, s.Object(admin, "/R"), "country", params, "")
			s.Must(err)
			same(t, strings.Join(choices.Offered, ","), want)
		}
		output := s.Run(admin, "/R", report.Request{Params: report.Params{"kind": {"tent"}, "country": {"France", "Peru", "Spain", ""}}, Changed: "kind"})
		same(t, strings.Join(output.Settings[2].Values, ","), want)
	}
}

func TestNoSearchFindsANameThatATopLeavesOut(t *testing.T) {
	s := shop(t, `prompts: {name: customer.name}
blocks:
- {type: list, dimensions: [customer.name], measures: [revenue], filters: [customer.country = 'France', "top(customer.name, 1, revenue) != 'All others'"]}
- {type: list, dimensions: [customer.name], measures: [revenue], sort: [revenue], limit: 1, filters: [sale.item = 'rope', revenue > 2]}`)
	for search, want := range map[string]string{"": "[Bo Zed]", "an": "[]", "Z": "[Zed]"} {
		choices, err := s.Reports.Choices(t.Context(), staff, s.Object(staff, "/R"), "name", nil, search)
		s.Must(err)
		same(t, fmt.Sprint(choices.Offered), want)
	}
}

func TestSavingChecksTheBlocksAsReadersWillRunThem(t *testing.T) {
	s := shop(t, "prompts: {when: {field: sale.day, required: true}}\nblocks: [{type: figure, measures: [previous(revenue)]}]")
	same(t, written(section(s, s.Run(staff, "/R", report.Request{Params: report.Params{"when": {"2026-03-01..2026-03-31"}}}), 1, 0).Rows), "132")
	refused(t, s.Apply(map[string]string{
		"Apart.yaml": "kind: model\ntables: {customer: customers, sale: orders}",
		"R.yaml":     "kind: report\nsource: Apart\nprompts: {city: customer.city}\nblocks: [{type: figure, measures: [count(sale)]}]",
	}), "once the prompts have values: no joins lead from sale to customer")
}

func TestAListNeedsNoDateThoughItsBlocksLookBack(t *testing.T) {
	s := shop(t, "blocks: ["+shopCrosstab+"]")
	for keys, want := range map[string]string{
		"":                                "France,Peru,Spain,",
		"sort: [revenue desc], limit: 1,": "Peru",
		`filters: ["top(customer.country, 1, last_year(revenue)) != 'All others'"],`: "Peru",
	} {
		s.Must(s.Apply(map[string]string{"R.yaml": shopReport(`prompts: {country: customer.country, when: {field: sale.day, default: 2026-01-01..2026-12-31}}
blocks: [{type: list, ` + keys + ` dimensions: [customer.country], measures: [revenue, last_year(revenue)]}]`)}))
		choices, err := s.Reports.Choices(t.Context(), staff, s.Object(staff, "/R"), "country", nil, "")
		if got := strings.Join(choices.Offered, ","); err != nil || got != want {
			t.Errorf("with %s got %q, %v", keys, got, err)
		}
	}
}

func TestAPromptOnAMonthListsAndFindsItsName(t *testing.T) {
	s := shop(t, `prompts: {month: {field: month(sale.day)}}
blocks: [{type: figure, measures: [revenue]}]`)
	choices, err := s.Reports.Choices(t.Context(), staff, s.Object(staff, "/R"), "month", nil, "janu")
	s.Must(err)
	same(t, strings.Join(choices.Offered, ","), "1")
	same(t, choices.Show("1")+"; "+choices.Show("2..4"), "January; February to April")
}
