package studio_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"almanac/services/actor"
	"almanac/services/engine/duck"
	"almanac/services/fault"
	"almanac/services/query"
	"almanac/services/report"
	"almanac/services/report/reporttest"
	"almanac/services/report/studio"
)

func TestMain(m *testing.M) {
	duck.ServeIfChild()
	os.Exit(m.Run())
}

type fixture struct {
	reporttest.Stack
	*studio.Draft
}

func open(t *testing.T) fixture {
	rows := "OrderID,Day,Sales Region,Unit price,Amount\n"
	for n := range 100 {
		rows += fmt.Sprintf("%d,2026-0%d-01,%s,2.50,%d\n", n, 1+n%3, []string{"North", "It's south"}[n%2], n)
	}
	s := reporttest.New(t, map[string]string{"orders.csv": rows})
	source, err := s.Answers.Open(t.Context(), actor.System, "/orders")
	s.Must(err)
	return fixture{s, studio.Open(source, report.Document{}, 0)}
}

func (f fixture) does(want string, changes ...studio.Change) {
	f.Helper()
	for _, change := range changes {
		f.Must(f.Draft.Apply(f.Context(), change))
	}
	var shelves []string
	for _, shelf := range []studio.Shelf{studio.Groups, studio.Columns, studio.Totals, studio.Filters, studio.Sorting} {
		var formulas []string
		for _, chip := range f.Chips(shelf) {
			formulas = append(formulas, chip.Formula)
		}
		shelves = append(shelves, strings.Join(formulas, "; "))
	}
	if got := strings.Join(shelves, " | "); got != want {
		f.Fatalf("got  %s\nwant %s", got, want)
	}
	_, err := f.Preview(f.Context())
	f.Must(err)
}

func TestClicksBuildAList(t *testing.T) {
	f := open(t)
	f.does(` | OrderID; Day; "Sales Region"; "Unit price" | sum(Amount) |  | `, studio.Change{Action: studio.AddAll})
	f.does(`"Sales Region"; period(Day, 'month') | OrderID | sum(Amount); avg("Unit price") |  | `,
		studio.Change{Action: studio.Toggle, Field: "Day"}, studio.Change{Action: studio.Toggle, Field: "Unit price"},
		studio.Change{Action: studio.Place, Field: "Day", Shelf: studio.Groups},
		studio.Change{Action: studio.Place, Field: "Sales Region", Shelf: studio.Groups},
		studio.Change{Action: studio.Move, Shelf: studio.Groups, Index: 1, Value: "earlier"},
		studio.Change{Action: studio.Place, Field: "Unit price", Shelf: studio.Totals})
	f.does(`"Sales Region"; period(Day, 'year') | OrderID | max(Amount); avg("Unit price") |  | max(Amount) desc`,
		studio.Change{Action: studio.SortBy, Index: 3, Value: "desc"},
		studio.Change{Action: studio.Vary, Shelf: studio.Totals, Value: "max"},
		studio.Change{Action: studio.Vary, Shelf: studio.Groups, Index: 1, Value: "year"})
	f.does(`"Sales Region"; period(Day, 'year') |  | avg("Unit price") |  | `,
		studio.Change{Action: studio.Remove, Shelf: studio.Totals}, studio.Change{Action: studio.Remove, Shelf: studio.Columns})
	if f.List().Detail || f.SuggestedName() != "Average unit price by sales region" {
		t.Errorf("groups alone gave detail %t, named %s", f.List().Detail, f.SuggestedName())
	}
}

func TestASuggestionIsPreviewedWithTheTotalsOfAllRows(t *testing.T) {
	f := open(t)
	f.does(`"Sales Region" | OrderID; Day; "Unit price" | sum(Amount) |  | `, studio.Change{Action: studio.Suggest})
	preview, err := f.Preview(t.Context())
	f.Must(err)
	totals := preview.Rows[preview.More:]
	if got := fmt.Sprint(len(totals), totals[0].Values[4], totals[1].Values[4]); got != "2 2500 4950" || f.Prompts[0].Name != "sales_region" {
		t.Errorf("got %s, with prompts %v", got, f.Prompts)
	}
}

func TestTypedFormulasAndFilters(t *testing.T) {
	f := open(t)
	f.Must(f.Write(studio.Columns, -1, query.Item{Formula: "sum(Amount) / count()"}))
	f.Must(f.AddFilter("Sales Region", "is not", "It's south"))
	f.Must(f.AddFilter("Day", "is on or after", "2026-02-01"))
	for field, err := range map[string]error{
		"value":   f.AddFilter("Amount", "is", "lots"),
		"formula": f.Write(studio.Filters, -1, query.Item{Formula: "Amount"}),
	} {
		if fault.FieldOf(err) != field {
			t.Errorf("%s: %v", field, err)
		}
	}
	f.does(` |  | sum(Amount) / count() | "Sales Region" != 'It''s south'; Day >= date '2026-02-01' | `)
}

func TestACalculatedColumnIsTotalledAndGroupsKeepTheirOrder(t *testing.T) {
	f := open(t)
	f.Must(f.Write(studio.Columns, -1, query.Item{Formula: "(Amount + 1) * 2"}))
	f.does(`period(Day, 'month') | OrderID | avg((Amount + 1) * 2) |  | period(Day, 'month') desc; OrderID desc`,
		studio.Change{Action: studio.Move, Shelf: studio.Columns, Value: string(studio.Totals)},
		studio.Change{Action: studio.Vary, Shelf: studio.Totals, Value: "avg"},
		studio.Change{Action: studio.Place, Field: "Day", Shelf: studio.Groups},
		studio.Change{Action: studio.Toggle, Field: "OrderID"},
		studio.Change{Action: studio.SortBy, Index: 2},
		studio.Change{Action: studio.SortBy, Index: 0, Value: "desc"},
		studio.Change{Action: studio.SortBy, Index: 1, Value: "desc"})
}

func TestAPromptsDefaultIsCheckedAndFiltersThePreview(t *testing.T) {
	f := open(t)
	f.does(` |  | count() |  | `, studio.Change{Action: studio.CountRows}, studio.Change{Action: studio.AddPrompt, Field: "Day"})
	if err := f.SetPrompt("day", "When", []string{"soon"}); fault.FieldOf(err) != "default" || f.Prompts[0].Label != "" {
		t.Errorf("got %v and %v", err, f.Prompts)
	}
	f.Must(f.SetPrompt("day", "When", []string{"2026-02-01.."}))
	preview, err := f.Preview(t.Context())
	f.Must(err)
	if got := preview.Rows[0].Values[0].String(); got != "66" || !preview.Filtered {
		t.Errorf("%s rows, and filtered is %t", got, preview.Filtered)
	}
}

func TestFiguresAreEditedAndRemoved(t *testing.T) {
	f := open(t)
	f.Draft = studio.Open(f.Dataset(), report.Document{Blocks: []report.Block{
		{Type: report.Figure, Measures: query.Items("sum(Gone)")}, {Type: report.List, Dimensions: query.Items("Day")},
	}}, 0)
	f.does(` |  | sum(Amount) |  | `, studio.Change{Action: studio.Remove, Shelf: studio.Totals}, studio.Change{Action: studio.Toggle, Field: "Amount"})
	if f.List().Type != report.Figure {
		t.Error("the figures became a", f.List().Type)
	}
	f.does(` | Day |  |  | `, studio.Change{Action: studio.RemoveBlock})
}
