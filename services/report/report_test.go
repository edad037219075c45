package report_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"almanac/services/actor"
	"almanac/services/content"
	"almanac/services/engine/duck"
	"almanac/services/fault"
	"almanac/services/query"
	"almanac/services/report"
	"almanac/services/report/reporttest"
	"almanac/services/table"
)

func TestMain(m *testing.M) {
	duck.ServeIfChild()
	os.Exit(m.Run())
}

var (
	admin  = actor.System
	reader = actor.Actor{ID: "reader", Name: "reader", Groups: []string{actor.Everyone}}
)

const (
	sales = "region,city,item,amount\nNorth,Oslo,tent,1450.65\nNorth,Oslo,rope,2\nNorth,Tromsø,tent,3\nSouth,Nice,pack,4\n,Hidden,tent,5\n"
	list  = `{type: list, detail: true, groups: [region, city], dimensions: [item], measures: [sum(amount)]}`
)

func stack(t *testing.T, document string) reporttest.Stack {
	return reporttest.New(t, map[string]string{"S/sales.csv": sales, "S/R.yaml": "kind: report\nsource: sales\naccess: {Everyone: view}\n" + document})
}

// pages returns each page as its blocks' rows, with a dash for a block that is not on it.
func pages(s reporttest.Stack, output *report.Output) (all []string) {
	for number := range output.Pages() {
		page, err := output.Page(number + 1)
		s.Must(err)
		var sections []string
		for i, section := range page.Sections {
			var rows []string
			for _, row := range section.Rows {
				rows = append(rows, row.Values[len(row.Values)-1].String())
			}
			if sections = append(sections, strings.Join(rows, " ")+output.Parts[i].Text); !section.Shown {
				sections[len(sections)-1] = "-"
			}
		}
		all = append(all, strings.Join(sections, " | "))
	}
	return all
}

func equal[T comparable](t *testing.T, got, want []T) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got  %#v\nwant %#v", got, want)
	}
}

func TestBlocksFlowOverPages(t *testing.T) {
	s := stack(t, "page_rows: 5\nblocks:\n- {type: figure, measures: [count()]}\n- "+list+"\n- {type: text, text: between}\n"+
		"- {type: list, groups: [region], measures: [count()], totals: false, filters: [region is not null]}\n- {type: text, text: end}")
	output := s.Run(reader, "/S/R", report.Request{})
	equal(t, pages(s, output), []string{
		"5 | 2.00 1450.65 1452.65 3.00 3.00 | - | - | -",
		"- | 1455.65 4.00 4.00 4.00 5.00 | - | - | -",
		"- | 5.00 5.00 1464.65 | between | 3 1 | end",
	})
	if _, err := output.Page(4); !fault.Is(err, fault.NotFound) || output.RowCount() != 7 {
		t.Errorf("page 4 gave %v, and there are %d rows", err, output.RowCount())
	}
}

func TestPromptsAndSorting(t *testing.T) {
	s := stack(t, "prompts:\n  region: {field: region, default: South}\n  least: {type: decimal, default: 0}\nfilters: [amount > :least]\nblocks: ["+list+"]")
	for want, request := range map[string]report.Request{
		"4.00 4.00 4.00 4.00":                            {},
		"5.00 5.00 5.00 5.00":                            {Params: report.Params{"region": {""}}},
		"1450.65 1450.65 1450.65 1450.65":                {Params: report.Params{"region": nil, "least": {"5"}}},
		"3.00 3.00 2.00 1450.65 1452.65 1455.65 1455.65": {Params: report.Params{"region": {"North"}}, Orders: map[int]query.Order{0: {Column: 3}}},
	} {
		equal(t, pages(s, s.Run(reader, "/S/R", request)), []string{want})
	}
	for want, params := range map[string]report.Params{
		`no prompt "regoin"; its prompts: region, least`: {"regoin": {"North"}},
		`"a lot" is not a number`:                        {"least": {"a lot"}},
	} {
		if _, err := s.Reports.StartPath(t.Context(), reader, "/S/R", report.Request{Params: params}); !fault.Is(err, fault.Invalid) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestPromptsOfferOnlyWhatTheReportCanShow(t *testing.T) {
	s := stack(t, "prompts: {item: {field: item}, city: {field: city}}\nfilters: [region is not null]\nblocks:\n"+
		"- {type: list, dimensions: [city], filters: [region = 'North']}\n- {type: figure, measures: [count()], filters: [item = 'tent', count() > 0]}")
	offered := func(params report.Params, search string) []string {
		choices, err := s.Reports.Choices(t.Context(), reader, s.Object(reader, "/S/R"), "city", params, search)
		s.Must(err)
		return choices.Offered
	}
	equal(t, offered(report.Params{"city": {"Oslo"}}, ""), []string{"Oslo", "Tromsø"})
	equal(t, offered(report.Params{"item": {"rope"}}, ""), []string{"Oslo"})
	equal(t, offered(nil, "SØ"), []string{"Tromsø"})
	equal(t, offered(nil, "') or true or contains(city, '"), nil)
}

func TestPromptsOfferNothingThatAListHides(t *testing.T) {
	for blocks, want := range map[string][]string{
		"{type: list, dimensions: [city], filters: [region = 'South']}, {type: figure, measures: [count()]}": {"Nice"},
		"{type: list, dimensions: [sales.city], measures: [count()], filters: [count() > 1]}":                {"Oslo"},
		"{type: list, dimensions: [city], measures: [sum(amount)], sort: [sum(amount) desc], limit: 2}":      {"Hidden", "Oslo"},
	} {
		s := stack(t, "prompts: {city: {field: city}}\nblocks: ["+blocks+"]")
		choices, err := s.Reports.Choices(t.Context(), reader, s.Object(reader, "/S/R"), "city", report.Params{"city": {"Oslo"}}, "")
		s.Must(err)
		equal(t, choices.Offered, want)
	}
}

func TestATopListKeepsItsRowsAndSaysWhatItsTotalCounts(t *testing.T) {
	s := stack(t, "blocks: [{type: list, dimensions: [city], measures: [sum(amount)], sort: [sum(amount) desc], limit: 2}]")
	byCity := report.Request{Orders: map[int]query.Order{0: {Column: 0}}}
	output := s.Run(reader, "/S/R", byCity)
	equal(t, pages(s, output), []string{"5.00 1452.65 1464.65"})
	total := table.NewOutline(output.Parts[0].Shape).Next(table.Row{Values: make([]table.Value, 2), Rolled: 1})
	equal(t, []string{total[0].Label}, []string{"Total, with any unlisted rows"})
	_, err := s.Reports.SaveAs(t.Context(), admin, s.Object(admin, "/S/R"), byCity, content.RootID, "Copy")
	s.Must(err)
	equal(t, pages(s, s.Run(admin, "/Copy", report.Request{})), []string{"1452.65 5.00 1464.65"})
}

func TestARelativePeriodSaysWhichItWas(t *testing.T) {
	dates := report.Setting{Column: table.Column{Type: table.Date}, Today: time.Date(2027, 1, 2, 0, 0, 0, 0, time.UTC)}
	equal(t, []string{dates.Show("last month"), dates.Show("Last quarter"), dates.Show("this year")},
		[]string{"Last month (Dec 2026)", "Last quarter (Q4 2026)", "This year (2027)"})
}

func TestFindAndGroups(t *testing.T) {
	s := stack(t, "blocks: ["+list+"]")
	output := s.Run(reader, "/S/R", report.Request{})
	for _, c := range []struct {
		text     string
		from     int64
		backward bool
		want     report.Match
	}{
		{"TENT", 2, false, report.Match{Position: 3, Number: 2, Count: 3}},
		{"tent", 10, false, report.Match{Position: 1, Number: 1, Count: 3}},
		{"tent", 0, true, report.Match{Position: 9, Number: 3, Count: 3}},
		{"TROMSØ", 0, false, report.Match{Position: 3, Number: 1, Count: 1}},
		{"ÓSLO", 0, false, report.Match{Position: 0, Number: 1, Count: 1}},
		{"1,450.6", 0, false, report.Match{Position: 1, Number: 1, Count: 1}},
		{"1464.65", 0, false, report.Match{Position: 12, Number: 1, Count: 1}},
		{"nothing", 0, false, report.Match{}},
	} {
		if got, err := output.Find(t.Context(), c.text, c.from, c.backward); err != nil || got != c.want {
			t.Errorf("%s: got %+v, %v", c.text, got, err)
		}
	}
	groups, more, err := output.Groups(t.Context(), "")
	s.Must(err)
	equal(t, []string{fmt.Sprint(groups, more)},
		[]string{"[{North [] 0} {Oslo [North] 0} {Tromsø [North] 3} {South [] 6} {Nice [South] 6} {(blank) [] 9} {Hidden [(blank)] 9}] false"})
}

func TestALongListStaysAsItWasWhileDataIsReloaded(t *testing.T) {
	rows := func(from int) string {
		text := "n,tens\n"
		for n := from; n < from+5000; n++ {
			text += fmt.Sprintf("%d,%d\n", n, n/10)
		}
		return text
	}
	s := reporttest.New(t, map[string]string{"n.csv": rows(0), "R.yaml": "kind: report\nsource: 'n'\nblocks: [{type: list, detail: true, groups: [tens], dimensions: ['n'], measures: [count()]}]"})
	run, err := s.Reports.StartPath(t.Context(), admin, "/R", report.Request{})
	s.Must(err)
	first, err := s.Reports.Await(t.Context(), admin, run.ID, 1)
	s.Must(err)
	defer first.Close()
	count, err := first.CountPages(t.Context())
	s.Must(err)
	s.Must(s.Apply(map[string]string{"n.csv": rows(7)}))

	whole, err := s.Reports.Await(t.Context(), admin, run.ID, report.AllPages)
	s.Must(err)
	defer whole.Close()
	early, _ := first.Page(1)
	late, _ := whole.Page(1)
	if count != 111 || whole.Pages() != 111 || fmt.Sprint(early.Sections[0].Rows) != fmt.Sprint(late.Sections[0].Rows) || late.Sections[0].Rows[0].Values[1] != table.ValueOf("0") {
		t.Errorf("%d and %d pages, beginning %v and %v", count, whole.Pages(), early.Sections[0].Rows[0], late.Sections[0].Rows[0])
	}
	if groups, more, _ := whole.Groups(t.Context(), ""); len(groups) != 300 || !more || !s.Reports.IsOutdated(t.Context(), admin, whole.Run) {
		t.Errorf("%d groups, or the reload went unnoticed", len(groups))
	}
}

func TestAReaderHasTheReportAndNothingMore(t *testing.T) {
	s := stack(t, "blocks: ["+list+"]")
	output, object := s.Run(reader, "/S/R", report.Request{}), s.Object(reader, "/S/R")
	personal, err := s.Library.Personal(t.Context(), reader)
	s.Must(err)
	if _, err := s.Answers.Open(t.Context(), reader, "/S/sales"); !fault.Is(err, fault.NotFound) {
		t.Error("the dataset is open:", err)
	}
	if _, err := s.Reports.SaveAs(t.Context(), reader, object, report.Request{}, personal.ID, "Mine"); !fault.Is(err, fault.Forbidden) {
		t.Error("it was saved:", err)
	}
	s.Must(s.Library.SetRules(t.Context(), admin, object.ID, nil, ""))
	if _, err := s.Reports.Get(t.Context(), reader, output.ID); !fault.Is(err, fault.NotFound) {
		t.Error("the run outlived the right:", err)
	}
}

func TestSaveAsKeepsPromptsAndSorting(t *testing.T) {
	s := stack(t, "prompts: {region: {field: region}}\nblocks: ["+list+"]")
	request := report.Request{Params: report.Params{"region": {"North"}}, Orders: map[int]query.Order{0: {Column: 2, Descending: true}}}
	_, err := s.Reports.SaveAs(t.Context(), admin, s.Object(admin, "/S/R"), request, content.RootID, "Copy")
	s.Must(err)
	equal(t, pages(s, s.Run(admin, "/Copy", report.Request{})), []string{"1450.65 2.00 1452.65 3.00 3.00 1455.65 1455.65"})
}

func TestRenamingTheDatasetBreaksNoFormula(t *testing.T) {
	s := stack(t, "blocks: [{type: figure, measures: [count(sales) + sum(sales.amount)]}]")
	_, err := s.Library.Rename(t.Context(), admin, s.Object(admin, "/S/sales").ID, "orders")
	s.Must(err)
	s.Must(s.Apply(map[string]string{"S/orders.csv": sales + "West,Cork,tent,1\n"}))
	equal(t, pages(s, s.Run(reader, "/S/R", report.Request{})), []string{"1471.65"})
	_, err = s.Reports.SaveAs(t.Context(), admin, s.Object(admin, "/S/R"), report.Request{}, content.RootID, "Copy")
	s.Must(err)
}

func TestWrongDocumentsAreRefused(t *testing.T) {
	s := stack(t, "blocks: ["+list+"]")
	for document, want := range map[string]string{
		"blocks: [{type: list, measures: [round(avg(amount), 2)]}]": "put quotes around",
		"blocks: []":              "at least one block",
		"blocks: [{type: table}]": `not "table"`,
		"blocks: [{type: figure, dimensions: [city], measures: [count()]}]":              `a figure block cannot have "dimensions"`,
		"blocks: [" + list + ", {type: list, dimensions: [cty]}]":                        "block 2: dimension “cty”: there is no column",
		"blocks: [{type: list, dimensions: [{formula: city, lable: x}]}]":                "lable",
		"blocks: [{type: list, dimensions: [{formula: city, format: {percent: true}}]}]": "is for numbers",
		"prompts: {a: {feild: city}}\nblocks: [" + list + "]":                            "feild",
		"prompts: [city]\nblocks: [" + list + "]":                                        "expected a map",
		"prompts: {a: {field: sum(amount)}}\nblocks: [" + list + "]":                     "must be a column",
		"prompts: {a: {field: amount, default: some}}\nblocks: [" + list + "]":           "not a number",
	} {
		err := s.Apply(map[string]string{"S/Bad.yaml": "kind: report\nsource: sales\n" + document})
		if !fault.Is(err, fault.Invalid) || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "Bad.yaml") {
			t.Errorf("%s: got %v, want %s", document, err, want)
		}
	}
}

func TestIdenticalRunsSurviveTheCancellingOfTheFirst(t *testing.T) {
	s := reporttest.New(t, map[string]string{
		"n.csv":  "number\n" + strings.Repeat("1\n2\n", 150_000),
		"R.yaml": "{kind: report, source: 'n', access: {Everyone: view}, blocks: [{type: list, detail: true, dimensions: [number]}]}",
	})
	first, err := s.Reports.StartPath(t.Context(), admin, "/R", report.Request{})
	s.Must(err)
	second, err := s.Reports.StartPath(t.Context(), reader, "/R", report.Request{})
	s.Must(err)
	_, err = s.Reports.Wait(t.Context(), admin, first, 1, time.Minute)
	s.Must(err)
	_, err = s.Reports.Cancel(t.Context(), admin, first.ID)
	s.Must(err)
	output, err := s.Reports.Await(t.Context(), reader, second.ID, report.AllPages)
	s.Must(err)
	defer output.Close()
	equal(t, []int64{output.RowCount()}, []int64{300_000})
}
