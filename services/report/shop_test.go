package report_test

import (
	"bytes"
	"maps"
	"strings"
	"testing"

	"almanac/services/actor"
	"almanac/services/fault"
	"almanac/services/report"
	"almanac/services/report/reporttest"
	"almanac/services/table"
)

// The shop's amounts are powers of two, so that a sum tells which orders it has. Zed's country is unknown.
const (
	shopCustomers = "id,name,country,city\n1,Ana,France,Paris\n2,Bo,France,Lyon\n3,Quentin,Peru,Quito\n4,Zed,,Atlantis\n5,Eva,Spain,Vigo\n"
	shopOrders    = `id,customer_id,day,item,amount
1,1,2025-01-10,tent,1
2,1,2025-05-10,rope,2
3,2,2026-02-10,tent,4
4,3,2025-01-20,tent,8192
5,3,2026-03-10,quiver,16384
6,4,2026-03-11,rope,32
7,5,2025-07-01,,64
8,2,2026-02-10,tent,128
`
	shopModel = `kind: model
access: {Analysts: view}
tables: {customer: {dataset: customers, key: [id]}, sale: {dataset: orders, key: [id]}}
joins: [{from: sale.customer_id, to: customer.id}]
measures: {revenue: {formula: sum(sale.amount)}}
hierarchies: {place: {levels: [customer.country, customer.city, customer.name]}}
policies:
- {groups: [Staff], allow: "true"}
- {groups: [Reps], allow: customer.country in user.countries}
`
	shopCrosstab = `{type: crosstab, rows: [customer.country, sale.item], columns: [year(sale.day)], measures: [revenue]}`
)

var (
	analyst = actor.Actor{ID: "analyst", Name: "analyst", Groups: []string{actor.Everyone, "Staff", "Analysts"}}
	// staff may see every row, but only through reports.
	staff = actor.Actor{ID: "staff", Name: "staff", Groups: []string{actor.Everyone, "Staff"}}
	rep   = actor.Actor{ID: "rep", Name: "rep", Groups: []string{actor.Everyone, "Reps", "Analysts"}, Attributes: map[string][]string{"countries": {"France", "Spain"}}}
)

func shopReport(document string) string {
	return "kind: report\nsource: Shop\naccess: {Everyone: view}\n" + document
}

// shop holds the model, a report /R of it, and any other files.
func shop(t *testing.T, document string, others ...map[string]string) reporttest.Stack {
	files := map[string]string{"customers.csv": shopCustomers, "orders.csv": shopOrders, "Shop.yaml": shopModel, "R.yaml": shopReport(document)}
	for _, more := range others {
		maps.Copy(files, more)
	}
	return reporttest.New(t, files)
}

func at(s reporttest.Stack, places ...string) (request report.Request) {
	for _, text := range places {
		place, err := report.ParsePlace(text)
		s.Must(err)
		request.Drill = append(request.Drill, place)
	}
	return request
}

// written returns rows as "a|b; c|d", with a star before a total.
func written(rows []table.Row) string {
	var lines []string
	for _, row := range rows {
		var cells []string
		for _, value := range row.Values {
			cells = append(cells, value.String())
		}
		lines = append(lines, strings.Repeat("*", min(row.Rolled, 1))+strings.Join(cells, "|"))
	}
	return strings.Join(lines, "; ")
}

func section(s reporttest.Stack, output *report.Output, page int64, block int) report.Section {
	s.Helper()
	shown, err := output.Page(page)
	s.Must(err)
	return shown.Sections[block]
}

func export(s reporttest.Stack, output *report.Output, extension string) []byte {
	s.Helper()
	format, err := report.FormatOf(extension)
	s.Must(err)
	var file bytes.Buffer
	s.Must(output.Write(s.Context(), &file, format))
	return file.Bytes()
}

// refusal returns why a request gives no rows.
func refusal(s reporttest.Stack, who actor.Actor, request report.Request) error {
	run, err := s.Reports.StartPath(s.Context(), who, "/R", request)
	if err != nil {
		return err
	}
	output, err := s.Reports.Await(s.Context(), who, run.ID, 1)
	if err == nil {
		output.Close()
	}
	return err
}

func same[T comparable](t *testing.T, got, want T) {
	t.Helper()
	equal(t, []T{got}, []T{want})
}

func refused(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(fault.Message(err), words) {
		t.Errorf("got %v, want a refusal with %q", err, words)
	}
}
