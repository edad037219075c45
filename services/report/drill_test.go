package report_test

import (
	"fmt"
	"strings"
	"testing"

	"almanac/services/actor"
	"almanac/services/fault"
	"almanac/services/report"
	"almanac/services/report/reporttest"
	"almanac/services/table"
)

// clickEveryNumber drills through from each number of a view, and checks that its detail rows add up to it.
func clickEveryNumber(s reporttest.Stack, who actor.Actor, from report.Request) (clicks int) {
	s.Helper()
	results, err := s.Run(who, "/R", from).Results(1)
	s.Must(err)
	for block, result := range results {
		for row, err := range result.Rows {
			s.Must(err)
			down, across := result.Kept(row.Rolled)
			place := report.Place{Block: block, Column: result.Dimensions, Down: row.Values[:down], Across: row.Values[result.Down():][:across]}
			request := from
			request.Drill = append(request.Drill[:len(from.Drill):len(from.Drill)], at(s, place.String()).Drill...)
			rows, sum := section(s, s.Run(who, "/R", request), 1, 0).Rows, 0.0
			for _, detail := range rows[:len(rows)-1] {
				sum += detail.Values[len(detail.Values)-1].Float()
			}
			number, total := row.Values[result.Dimensions], rows[len(rows)-1].Values
			if clicks++; sum != number.Float() || total[len(total)-1] != number {
				s.Errorf("%s after %v is %s, but has the rows %s", place, from.Drill, number, written(rows))
			}
		}
	}
	return clicks
}

func TestDetailRowsAddUpToTheNumberClicked(t *testing.T) {
	s := shop(t, `page_rows: 1000
prompts: {item: {field: sale.item}}
filters: [sale.amount > 1]
blocks:
- `+shopCrosstab+`
- {type: list, groups: [customer.country], dimensions: ["top(sale.item, 1, revenue)"], measures: [revenue]}
- {type: chart, dimensions: ["period(sale.day, 'month')"], measures: [revenue], filters: [sale.item != 'tent']}
- {type: list, dimensions: [customer.name], measures: [revenue], sort: [revenue desc], limit: 2, drill: {columns: [customer.city]}}
- {type: figure, measures: [revenue]}
- {type: list, dimensions: [sale.item], measures: [count(customer)]}`)
	if clicks := clickEveryNumber(s, analyst, report.Request{}); clicks < 40 {
		t.Errorf("only %d numbers were clicked", clicks)
	}
	clickEveryNumber(s, rep, report.Request{Params: report.Params{"item": {"tent", ""}}})
	clickEveryNumber(s, analyst, at(s, "0.0~France", "0.2*2026"))
}

func TestDrillingDown(t *testing.T) {
	s := shop(t, `blocks:
- {type: text, text: first}
- {type: list, dimensions: [{formula: customer.country, label: Land}], measures: [revenue], sort: [Land desc], styles: [{column: Land, colour: red, is: Peru}]}
- `+shopCrosstab+`
- {type: list, dimensions: [sale.item, "top(customer.country, 1, revenue)"], measures: [revenue], totals: false}
- {type: list, dimensions: [customer.country, customer.city], measures: [revenue]}`)
	top := s.Run(analyst, "/R", report.Request{})
	same(t, fmt.Sprint(top.Parts[1].Leads.Below, top.Parts[2].Leads.Below, top.Parts[4].Leads.Below), "[City] [City  Quarter of day] [ Name]")
	for places, want := range map[string]string{
		"1.0~France":          "Paris|3; Lyon|132; *|135",
		"1.0~France 0.0~Lyon": "Bo|132; *|132",
		"1.0~!":               "Atlantis|32; *|32",
		"2.0~France~tent":     "Lyon|tent||132|132; *Lyon|||132|132; Paris|rope|2||2; Paris|tent|1||1; *Paris||3||3; *||3|132|135",
		// France sells the most rope, and is still among the others of the whole.
		"3.1~rope~All_others": "rope|Atlantis|32; rope|Paris|2",
	} {
		steps := strings.Fields(places)
		steps[0] = strings.ReplaceAll(steps[0], "_", " ")
		same(t, written(section(s, s.Run(analyst, "/R", at(s, steps...)), 1, 0).Rows), want)
	}
	output := s.Run(analyst, "/R", at(s, "2.2*2025", "0.0~!", "0.3"))
	same(t, fmt.Sprint(output.Trail), "[{Year of day 2025} {Country (blank)} {Rows behind Revenue Total}]")
	contains(t, exportedText(s, s.Run(analyst, "/R", at(s, "1.0~France", "0.1~Lyon")), "pdf"), "Land: France", "Rows behind Revenue: Lyon", "128", "132")
}

func TestAReaderDrillsOnlyWhereTheAuthorOpenedTheWay(t *testing.T) {
	s := shop(t, `blocks:
- {type: list, dimensions: [customer.country], measures: [revenue]}
- {type: list, dimensions: [customer.country], measures: [revenue], sort: [revenue desc], limit: 2, drill: {columns: [sale.item], down: true}}
- {type: list, dimensions: [customer.country, sale.item], measures: [revenue], drill: {columns: [sale.day]}}
- {type: chart, dimensions: [sale.item], measures: [revenue], drill: {columns: [sale.day]}}
- {type: crosstab, rows: [sale.item], columns: [customer.country], measures: [revenue], filters: [revenue > 100], drill: {columns: [sale.day]}}`)
	parts := s.Run(staff, "/R", report.Request{}).Parts
	same(t, fmt.Sprint(parts[0].Leads, parts[1].Leads, parts[2].Leads), "{[] false false } {[City] true false } {[] true true }")
	same(t, written(section(s, s.Run(staff, "/R", at(s, "1.0~France", "0.1~Lyon")), 1, 0).Rows), "tent|4; tent|128; *|132")

	s.Run(admin, "/R", at(s, "1.1~Spain")) // so that its rows are stored
	const closed, unshown = "you may not view its source", "does not show"
	for places, want := range map[string]string{
		"0.0~France": closed, "0.1~France": closed, "2.0~France": closed,
		"1.1": closed, "4.2~tent": closed, // totals that count unlisted rows
		"1.1~Spain": unshown, "1.0~Spain": unshown, "1.0~Spain 0.1~Vigo": unshown, "4.2~rope*France": unshown,
		"2.2~France": unshown, "3.1": unshown, // totals that the block lacks
		"2.2~France~tent~x": unshown, "2.2~France*tent": unshown, "2.9": unshown, "9.0": unshown, "1.0": unshown,
		"2.2~France~tent 0.1": unshown,
	} {
		refused(t, refusal(s, staff, at(s, strings.Fields(places)...)), want)
	}
}

func TestDetailRowsGoWithTheRightToTheSource(t *testing.T) {
	s := shop(t, "blocks: [{type: list, dimensions: [year(sale.day)], measures: [revenue]}]")
	refused(t, refusal(s, analyst, at(s, "0.1~soon")), "does not show")
	run := s.Run(analyst, "/R", at(s, "0.1~2025"))
	demoted := analyst
	demoted.Groups = staff.Groups
	if _, err := s.Reports.Await(t.Context(), demoted, run.ID, 1); !fault.Is(err, fault.Gone) {
		t.Error("the rows outlived the right:", err)
	}
}

func TestDrillingToAnotherReport(t *testing.T) {
	const target = `prompts: {land: {field: customer.country, default: Peru}, city: {field: customer.city}, days: {field: sale.day}, item: {field: sale.item}}
blocks: [{type: figure, measures: [revenue]}]`
	s := shop(t, `prompts: {when: {field: sale.day}, item: {field: sale.item}}
blocks:
- {type: crosstab, rows: [customer.country], columns: [year(sale.day)], measures: [revenue], drill: {report: Target, down: true}}
- {type: chart, dimensions: ["top(customer.country, 2, revenue)"], measures: [revenue], drill: {report: Target}}
- {type: list, dimensions: [customer.country], measures: [revenue], drill: {report: Secret}}`,
		map[string]string{"Target.yaml": shopReport(target), "Secret.yaml": "kind: report\nsource: Shop\n" + target})
	follow := func(who actor.Actor, from report.Request, place string) (string, report.Request) {
		object, request, err := s.Reports.Follow(t.Context(), who, s.Object(who, "/R"), from, at(s, place).Drill[0])
		s.Must(err)
		return object.Path, request
	}
	for _, c := range []struct {
		from        report.Request
		place, want string
	}{
		{report.Request{}, "0.2~France*2025", "3"},
		{report.Request{}, "0.2~!*2026", "32"},
		{report.Request{}, "0.2*2026", "16548"},
		{report.Request{}, "1.1~All others", "96"},
		{report.Request{Params: report.Params{"item": {"tent"}}}, "0.2~France", "133"},
		{report.Request{Params: report.Params{"when": {"2025-03-01.."}}}, "0.2~France*2025", "2"},
		{report.Request{Params: report.Params{"when": {"2025-01-10", "2026-01-01..", ""}}}, "0.2~France*2025", "1"},
		{at(s, "0.0~France", "0.1*2025"), "0.2~Paris*2025-04-01", "2"},
	} {
		path, request := follow(staff, c.from, c.place)
		same(t, section(s, s.Run(staff, path, request), 1, 0).Rows[0].Values[0], table.ValueOf(c.want))
	}

	parts := s.Run(staff, "/R", report.Request{}).Parts
	same(t, fmt.Sprint(parts[1].Leads, parts[2].Leads), "{[] true true Target} {[] false false }")
	path, request := follow(staff, report.Request{}, "2.1~Peru")
	same(t, path, "/R")
	refused(t, refusal(s, staff, request), "you may not view its source")
	path, request = follow(analyst, report.Request{}, "2.1~Peru")
	same(t, s.Run(analyst, path, request).RowCount(), 2)
}

func TestEveryKindOfPeriodReachesAPromptOnItsDate(t *testing.T) {
	s := shop(t, `prompts: {when: {field: sale.day}, years: {field: year(sale.day)}}
blocks:
- {type: crosstab, rows: [month(sale.day)], columns: [year(sale.day)], measures: [revenue], drill: {report: Target}}
- {type: list, dimensions: [fiscal_quarter(sale.day), fiscal_year(sale.day)], measures: [revenue], drill: {report: Target}}
- {type: crosstab, rows: [fiscal_year(sale.day)], columns: [quarter(sale.day)], measures: [revenue], drill: {report: Target}}`,
		map[string]string{
			"Shop.yaml":   shopModel + "fiscal_year_start: 3\n",
			"Target.yaml": shopReport("prompts: {days: {field: sale.day}}\nblocks: [{type: figure, measures: [revenue]}]"),
		})
	for _, c := range []struct {
		params      report.Params
		place, want string
	}{
		{nil, "0.2~1*2025", "8193"},
		{nil, "1.2~1~2026", "2"},
		{nil, "1.2~4~2026", "132"},
		{nil, "2.2~2026", "198"},
		{nil, "2.2~2027*1", "16416"},
		{report.Params{"years": {"2025"}}, "0.2", "8259"},
		{report.Params{"years": {"2026.."}}, "0.2", "16548"},
		{report.Params{"years": {"2025..2026"}}, "2.2*1", "24741"},
		{report.Params{"when": {"2025-01-10", "2025-05-10", "2026-03-11"}}, "0.2*2025", "3"},
		{report.Params{"when": {"2025-01-15.."}}, "0.2~1*2025", "8192"},
	} {
		object, request, err := s.Reports.Follow(t.Context(), staff, s.Object(staff, "/R"), report.Request{Params: c.params}, at(s, c.place).Drill[0])
		s.Must(err)
		same(t, c.place+" "+written(section(s, s.Run(staff, object.Path, request), 1, 0).Rows), c.place+" "+c.want)
	}

	// January of any year is no range of days.
	object, request, err := s.Reports.Follow(t.Context(), analyst, s.Object(analyst, "/R"), report.Request{}, at(s, "0.2~1").Drill[0])
	s.Must(err)
	same(t, fmt.Sprint(object.Path, s.Run(analyst, object.Path, request).RowCount()), "/R2")
	_, _, err = s.Reports.Follow(t.Context(), staff, s.Object(staff, "/R"), report.Request{}, at(s, "0.2~1").Drill[0])
	refused(t, err, "cannot be given to the other report's prompts")
}
