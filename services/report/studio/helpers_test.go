package studio_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"almanac/services/actor"
	"almanac/services/engine/duck"
	"almanac/services/report"
	"almanac/services/report/reporttest"
	"almanac/services/report/studio"
)

func TestMain(m *testing.M) {
	duck.ServeIfChild()
	os.Exit(m.Run())
}

const salesModel = `kind: model
fiscal_year_start: 4
tables:
  sale: {dataset: orders, key: [OrderID]}
measures:
  revenue: {formula: sum(sale.Amount)}
`

type fixture struct {
	reporttest.Stack
	*studio.Draft
}

// open starts a draft on /orders or on /Sales, its model. Order n, from 0 to 119, is for n, in month n%3+1 of the year
// 2025+n/60, and in the north if n is even.
func open(t *testing.T, path string) fixture {
	rows := "OrderID,Day,Sales Region,Unit price,Amount,Note\n"
	for n := range 120 {
		rows += fmt.Sprintf("%d,%d-0%d-01,%s,2.50,%d,%s\n", n, 2025+n/60, 1+n%3, []string{"North", "It's south"}[n%2], n, []string{"", "Note 1", "x) or (true"}[n%3])
	}
	s := reporttest.New(t, map[string]string{"orders.csv": rows, "Sales.yaml": salesModel})
	source, err := s.Answers.Open(t.Context(), actor.System, path)
	s.Must(err)
	return fixture{s, studio.Open(source, report.Document{}, 0)}
}

func (f fixture) do(action studio.Action, value string) {
	f.Helper()
	f.Must(f.Draft.Apply(f.Context(), studio.Change{Action: action, Value: value}))
}

func (f fixture) place(shelf studio.Shelf, fields ...string) {
	f.Helper()
	for _, field := range fields {
		f.Must(f.Draft.Apply(f.Context(), studio.Change{Action: studio.Place, Field: field, Shelf: shelf}))
	}
}

func (f fixture) pill(title string) studio.Pill {
	f.Helper()
	pills := f.Pills(studio.Groups, studio.Rows, studio.Columns, studio.Values, studio.Filters)
	at := slices.IndexFunc(pills, func(p studio.Pill) bool { return p.Title == title })
	if at < 0 {
		f.Fatalf("there is no pill %q among %v", title, pills)
	}
	return pills[at]
}

func (f fixture) to(title string, action studio.Action, value string) {
	f.Helper()
	f.Must(f.Draft.Apply(f.Context(), studio.Change{Action: action, Spot: f.pill(title).Spot(), Value: value}))
}

func (f fixture) move(title string, shelf studio.Shelf, before string) error {
	return f.Draft.Apply(f.Context(), studio.Change{Action: studio.Move, Spot: f.pill(title).Spot(), Shelf: shelf, Value: before})
}

// holds checks the formulas of the groups, rows, columns, values and sorting.
func (f fixture) holds(want string) {
	f.Helper()
	var shelves []string
	for _, shelf := range []studio.Shelf{studio.Groups, studio.Rows, studio.Columns, studio.Values, studio.Sorting} {
		var formulas []string
		for _, p := range f.Pills(shelf) {
			formulas = append(formulas, p.Formula)
		}
		shelves = append(shelves, strings.Join(formulas, "; "))
	}
	if got := strings.Join(shelves, " | "); got != want {
		f.Fatalf("got  %s\nwant %s", got, want)
	}
}

func (f fixture) preview() studio.Preview {
	f.Helper()
	f.Must(f.Problem().Err)
	preview, err := f.Preview(f.Context())
	f.Must(err)
	return preview
}

// shows checks the preview's lines as people read them.
func (f fixture) shows(want ...string) {
	f.Helper()
	preview := f.preview()
	var got []string
	for _, row := range preview.Rows {
		var cells []string
		for i, value := range row.Values {
			cells = append(cells, preview.Table.Columns[i].Formatter().Text(value))
		}
		got = append(got, strings.Join(strings.Fields(strings.Join(cells, " ")), " "))
	}
	if !slices.Equal(got, want) {
		f.Fatalf("got  %q\nwant %q", got, want)
	}
}
