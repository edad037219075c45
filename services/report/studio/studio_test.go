package studio_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"almanac/services/actor"
	"almanac/services/chart"
	"almanac/services/fault"
	"almanac/services/query"
	"almanac/services/report"
	"almanac/services/report/studio"
)

const region = `"Sales Region"`

func TestFieldsTakeTheFormThatSuitsTheirShelf(t *testing.T) {
	f := open(t, "/orders")
	f.do(studio.AddAll, "")
	f.holds(` | OrderID; Day; "Sales Region"; "Unit price"; Note |  | sum(Amount) | `)
	f.Must(f.move("Sales Region", studio.Groups, ""))
	f.Must(f.move("Unit price", studio.Values, "0"))
	f.Must(f.move("OrderID", studio.Rows, "2"))
	f.place(studio.Groups, "Day", "Day")
	f.place(studio.Values, "Amount")
	f.holds(`"Sales Region"; period(Day, 'month'); period(Day, 'year') | Day; OrderID; Note |  | avg("Unit price"); sum(Amount); avg(Amount) | `)
	f.Must(f.Draft.Apply(t.Context(), studio.Change{Action: studio.Toggle, Field: "Day"}))
	f.Must(f.move("Average amount", studio.Columns, ""))
	f.holds(` | "Sales Region"; OrderID; Note | Amount | avg("Unit price"); sum(Amount) | `)
	if f.Block().Type != report.Crosstab || f.Block().Detail {
		t.Errorf("a column gave %+v", f.Block())
	}
}

func TestSortingAndStylesFollowTheirPill(t *testing.T) {
	f := open(t, "/orders")
	f.place(studio.Groups, "Day")
	f.place("", region, "Amount")
	f.to("Amount", studio.Sort, "desc")
	f.to("Month of day", studio.Sort, "desc")
	f.Must(f.SetStyles(f.pill("Amount"), []report.Style{{Bar: true}}))
	f.to("Amount", studio.Vary, "Highest")
	f.to("Month of day", studio.Vary, "Year")
	f.holds(`period(Day, 'year') | "Sales Region" |  | max(Amount) | period(Day, 'year') desc; max(Amount) desc`)
	f.shows("2026 It's south 119", "2026 North 118", "2026 119", "2025 It's south 59", "2025 North 58", "2025 59", "119")
	if len(f.Styles(f.pill("Highest amount"))) != 1 {
		t.Errorf("the styles are %v", f.Block().Styles)
	}
	f.to("Highest amount", studio.Remove, "")
	if f.holds(`period(Day, 'year') | "Sales Region" |  |  | period(Day, 'year') desc`); len(f.Block().Styles) > 0 {
		t.Errorf("the styles are %v", f.Block().Styles)
	}
}

func TestAClickFindsItsPillAfterAnEarlierOneHasMovedIt(t *testing.T) {
	f := open(t, "/orders")
	f.place(studio.Rows, "OrderID", "Note", region)
	for _, p := range f.Pills(studio.Rows)[:2] {
		f.Must(f.Draft.Apply(t.Context(), studio.Change{Action: studio.Remove, Spot: p.Spot()}))
	}
	f.holds(` | "Sales Region" |  |  | `)
}

func TestQuickCalculationsFollowTheLayout(t *testing.T) {
	f := open(t, "/Sales")
	f.place("", "sale.Day", "revenue")
	f.to("Month of day", studio.Vary, "Year")
	for _, name := range []string{"Rank", "% change on previous period", "Change on last year", "Share of total", "Running total"} {
		f.to("Revenue", studio.Calculate, name)
	}
	f.shows("2025 1,770 1,770 24.8% 2", "2026 5,370 7,140 75.2% 3,600 203.4% 1", "7,140 100.0% 5,370 303.4%")
	for _, title := range []string{"Revenue", "Revenue, % change", "Revenue, change on last year", "Revenue, share"} {
		f.to(title, studio.Remove, "")
	}
	f.place(studio.Columns, "sale."+region)
	f.shows("2025 900 2 870 2", "2026 3,600 1 3,540 1", "")
}

func TestGrainsBandsAndTops(t *testing.T) {
	f := open(t, "/Sales")
	f.place("", "sale.Day", "revenue")
	f.to("Month of day", studio.Vary, "Fiscal quarter")
	f.shows("FY2025 Q4 1,770", "FY2026 Q4 5,370", "7,140")
	f.do(studio.Draw, chart.Line)
	if c := f.preview().Chart; len(c.Series) != 1 || strings.Join(c.Categories, ", ") != "Q4 FY2025, Q1 FY2026, Q2 FY2026, Q3 FY2026, Q4 FY2026" {
		t.Errorf("the chart has %v over %q", c.Series, c.Categories)
	}
	f.do(studio.Draw, "")
	f.Must(f.Draft.Apply(t.Context(), studio.Change{Action: studio.Toggle, Field: "sale.Day"}))
	f.place(studio.Rows, "sale.Amount")
	if err := f.SetBand(f.pill("Amount"), "1), (2"); fault.FieldOf(err) != "width" {
		t.Errorf("a wrong width gave %v", err)
	}
	f.Must(f.SetBand(f.pill("Amount"), "100"))
	f.shows("0 to 99 4,950", "100 to 199 2,190", "7,140")
	f.Must(f.SetTop(f.pill("Amount"), studio.Top{Count: "2", By: "revenue"}))
	f.shows("119 119", "118 118", "All others 6,903", "7,140")
	f.to("Amount", studio.Vary, "Exact value")
	f.holds(` | sale.Amount |  | revenue | `)
}

func TestWhatIsImpossibleIsBlamedOnItsCauseAndLosesNothing(t *testing.T) {
	f := open(t, "/Sales")
	f.place("", "sale.Note", "revenue")
	if err := f.move("Revenue", studio.Columns, ""); fault.FieldOf(err) != "columns" {
		t.Errorf("a measure among the columns gave %v", err)
	}
	f.holds(` | sale.Note |  | revenue | `)
	f.to("Revenue", studio.Calculate, "Previous period")
	f.place(studio.Values, "sale.Amount")
	if problem := f.Problem(); problem.Pill.Title != "Revenue, period before" || !strings.HasPrefix(problem.Err.Error(), "to compare with") {
		t.Errorf("the problem is %+v", problem)
	}
	f.to("Revenue, period before", studio.Remove, "")
	f.to("Revenue", studio.Sort, "desc")
	f.do(studio.ShowAs, report.Figure)
	f.shows("7,140 7,140")
	f.do(studio.ShowAs, report.List)
	f.holds(` | sale.Note |  | revenue; sum(sale.Amount) | revenue desc`)
}

func TestWhatNoJoinReachesIsBlamed(t *testing.T) {
	f := open(t, "/orders")
	f.Must(f.Stack.Apply(map[string]string{"Apart.yaml": `kind: model
tables: {sale: {dataset: /orders, key: OrderID}, twin: {dataset: /orders, key: OrderID}, island: {dataset: /orders, key: OrderID}}
joins: [{from: sale.OrderID, to: twin.OrderID}]`}))
	source, err := f.Answers.Open(t.Context(), actor.System, "/Apart")
	f.Must(err)
	for want, block := range map[string]report.Block{
		"island.Note":        {Dimensions: query.Items("island.Note", "twin.Note"), Measures: query.Items("sum(sale.Amount)", "count(sale)")},
		"island.Day":         {Dimensions: query.Items("island.Day", "island.Note"), Measures: query.Items("sum(sale.Amount)"), Sort: query.Items("island.Day desc")},
		"island.Amount":      {Dimensions: query.Items("island.Amount", "sale.Note")},
		"island.Amount > 1":  {Filters: query.Items("island.Amount > 1"), Measures: query.Items("sum(sale.Amount)")},
		"sum(island.Amount)": {Dimensions: query.Items("sale.Note"), Measures: query.Items("sum(island.Amount)", "sum(sale.Amount)")},
	} {
		block.Type = report.List
		if problem := studio.Open(source, report.Document{Blocks: []report.Block{block}}, 0).Problem(); problem.Pill.Formula != want {
			t.Errorf("%q is blamed for %v, not %s", problem.Pill.Formula, problem.Err, want)
		}
	}
}

func TestALongPreviewHasTheTotalsAndTheChartOfAllRows(t *testing.T) {
	f := open(t, "/orders")
	f.place("", "OrderID", "Amount")
	f.do(studio.Draw, chart.Line)
	p := f.preview()
	if got := fmt.Sprint(p.Lines, p.Elided, p.Rows[p.Elided].Values[1], len(p.Chart.Series[0].Points), p.Shape.Cut); got != "50 51 7140 120 false" {
		t.Errorf("got %s", got)
	}
	f.place(studio.Groups, region)
	if p = f.preview(); fmt.Sprint(p.Rows[p.Elided].Values[2], p.Rows[p.Elided+1].Values[2], len(p.Rows)) != "3600 7140 53" {
		t.Errorf("after the lines that are left out come %v", p.Rows[p.Elided:])
	}
}

func TestAPreviewsBarsHaveTheScaleOfAllRows(t *testing.T) {
	f := open(t, "/orders")
	f.place("", "OrderID", "Amount")
	f.Must(f.SetStyles(f.pill("Amount"), []report.Style{{Bar: true}}))
	p := f.preview()
	if look, _ := p.Looks.Of(1, p.Rows[17].Values[1], false); look.BarTo != 17.0/119 {
		t.Errorf("17 of at most 119 has a bar of %v", look.BarTo)
	}
}

func TestTheRowsBehindANumberOfThePreviewAddUpToIt(t *testing.T) {
	f := open(t, "/Sales")
	f.place(studio.Rows, "sale.Note")
	f.place(studio.Columns, `sale."Sales Region"`)
	f.place("", "revenue")
	f.Must(f.SetFilter(studio.Pill{}, studio.ReportFilters, "OrderID >= 6"))
	f.Must(f.SetPrompt(report.Prompt{Label: "Amount", Field: "Amount", Default: report.Values{"..113"}}))
	for at, want := range map[string]string{
		"0.2~!*North": "(blank), North: 18 of 18 rows, 1026", // 6, 12 … 108
		"0.2":         "Total: 100 of 108 rows, 6426",
		"0.0~!":       "this address drills into something that the report does not show",
		"1.2":         "this address drills into something that the report does not show",
	} {
		place, err := report.ParsePlace(at)
		f.Must(err)
		b, err := f.RowsBehind(t.Context(), place)
		got := fmt.Sprint(err)
		if err == nil {
			total := b.Rows[len(b.Rows)-1].Values
			got = fmt.Sprintf("%s: %d of %d rows, %s", b.Value, b.Lines, b.Count, total[len(total)-1])
		}
		if got != want {
			t.Errorf("%s gave %q, not %q", at, got, want)
		}
	}
}

func TestSuggestions(t *testing.T) {
	f := open(t, "/orders")
	f.do(studio.Suggest, "")
	f.holds(`"Sales Region" | OrderID; Day; "Unit price"; Note |  | sum(Amount) | `)
	if f.SuggestedName() != "Orders by sales region" || f.Prompts[0].Name != "sales_region" {
		t.Errorf("it is named %s, with prompts %v", f.SuggestedName(), f.Prompts)
	}
	f = open(t, "/Sales")
	f.do(studio.Suggest, "")
	if f.holds(` | period(sale.Day, 'month') |  | revenue | `); f.preview().Chart == nil {
		t.Error("there is no chart")
	}
}

func TestAPromptsDefaultIsCheckedAndFiltersThePreview(t *testing.T) {
	f := open(t, "/orders")
	f.place("", "count()")
	if err := f.SetPrompt(report.Prompt{Label: "When", Field: "Day", Default: report.Values{"soon"}}); fault.FieldOf(err) != "default" || len(f.Prompts) > 0 {
		t.Errorf("got %v and %v", err, f.Prompts)
	}
	f.Must(f.SetPrompt(report.Prompt{Label: "When", Field: "Day", Default: report.Values{"2026-02-01.."}}))
	f.Must(f.SetPrompt(report.Prompt{Label: "VAT rate", Type: "decimal", Default: report.Values{"0.5"}}))
	f.Must(f.Write(studio.Pill{}, query.Item{Formula: "count() * :vat_rate"}))
	f.shows("40 20.0")
}

func TestAnyClicksLeaveADraftThatSavesOrSaysWhyNot(t *testing.T) {
	f := open(t, "/Sales")
	shelves := []studio.Shelf{studio.Groups, studio.Rows, studio.Columns, studio.Values}
	saved := 0
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 1))
		f.Draft = studio.Open(f.Data(), report.Document{}, 0)
		for range 25 {
			var changes []studio.Change
			for _, section := range append(f.Fields(), f.Measures(true)) {
				field := section.Fields[random.IntN(len(section.Fields))].Formula
				changes = append(changes, studio.Change{Action: studio.Toggle, Field: field}, studio.Change{Action: studio.Place, Field: field, Shelf: shelves[random.IntN(4)]})
			}
			if pills := f.Pills(shelves...); len(pills) > 0 {
				changes = append(changes, changesOf(f.Draft, pills[random.IntN(len(pills))], shelves[random.IntN(4)], random)...)
			}
			if switches := append(f.TableSwitches(), f.ChartSwitches()...); len(switches) > 0 {
				changes = append(changes, studio.Change{Action: studio.Flip, Value: switches[random.IntN(len(switches))].Name})
			}
			changes = append(changes, studio.Change{Action: studio.ShowAs, Value: report.Types[random.IntN(4)]}, studio.Change{Action: studio.Draw, Value: chart.Kinds[random.IntN(3)]})
			change, before := changes[random.IntN(len(changes))], string(f.Encode())
			if err := f.Draft.Apply(t.Context(), change); err != nil && (!fault.Is(err, fault.Invalid) || string(f.Encode()) != before) {
				t.Fatalf("%+v on %s gave %v and %s", change, before, err, f.Encode())
			}
		}
		if problem := f.Problem(); f.IsEmpty() || problem.Pill.Shelf != "" {
			continue
		}
		if p := f.preview(); p.Refusal == nil {
			document, err := f.Finished()
			f.Must(err)
			if saved++; document.Check(f.Data().Schema()) != nil {
				t.Errorf("%s is shown, but: %v", f.Encode(), document.Check(f.Data().Schema()))
			}
		}
	}
	if saved < 10 {
		t.Errorf("only %d drafts could be saved", saved)
	}
}

func changesOf(d *studio.Draft, p studio.Pill, to studio.Shelf, random *rand.Rand) []studio.Change {
	changes := []studio.Change{{Action: studio.Move, Shelf: to, Value: "1"}, {Action: studio.Sort, Value: "desc"}, {Action: studio.Remove}}
	if variants := d.Variants(p); len(variants) > 0 {
		changes = append(changes, studio.Change{Action: studio.Vary, Value: variants[random.IntN(len(variants))].Name})
	}
	if quicks := d.Quicks(p); len(quicks) > 0 {
		changes = append(changes, studio.Change{Action: studio.Calculate, Value: quicks[random.IntN(len(quicks))].Name})
	}
	for i := range changes {
		changes[i].Spot = p.Spot()
	}
	return changes
}
