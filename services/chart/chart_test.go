package chart_test

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"almanac/services/chart"
	"almanac/services/chart/charttest"
	"almanac/services/fault"
	"almanac/services/table"
)

type columns = []table.Column

var (
	region, category, month = charttest.Region, charttest.Category, charttest.Month
	revenue, margin, change = charttest.Revenue, charttest.Margin, charttest.Change
	year, day               = table.Column{Name: "Year", Type: table.Integer}, table.Column{Name: "Day", Type: table.Date}
	bar, line               = chart.Options{Chart: chart.Bar}, chart.Options{Chart: chart.Line}
	result                  = charttest.Result
)

func build(t *testing.T, o chart.Options, r table.Result) chart.Chart {
	t.Helper()
	c, err := chart.Build(o, r)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// sketch writes each series with its points.
func sketch(c chart.Chart) string {
	var all []string
	for _, series := range c.Series {
		text := series.Name + ":"
		for _, point := range series.Points {
			text += " " + c.Categories[point.At] + "=" + point.Text
		}
		all = append(all, text)
	}
	return strings.Join(all, " | ")
}

func equal[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

func TestSeries(t *testing.T) {
	c := build(t, bar, result(columns{region, year, revenue}, "West,2025,5", "East,2024,0", "East,2025,", ",,1200"))
	equal(t, sketch(c), "2024: East=$0 | 2025: West=$5 | (blank): (blank)=$1,200")
	equal(t, c.Summary, "Bar chart of Revenue by Region and Year")
	equal(t, fmt.Sprint(c.Series[1].Points[0].Values[1], c.Series[1].Points[0].Column), "2025 2")

	c = build(t, chart.Options{Chart: chart.Combo}, result(columns{region, category, revenue, margin}, "West,Tents,5,0.25", "West,Packs,4,0.5"))
	equal(t, sketch(c), "Tents · Revenue: West=$5 | Packs · Revenue: West=$4 | Tents · Margin: West=25.0% | Packs · Margin: West=50.0%")
	equal(t, fmt.Sprint(c.Series[1].Mark, " ", c.Series[2].Mark, c.Series[2].Scale, c.Series[2].Points[0].Column), "bar line1 3")

	c = build(t, chart.Options{Chart: chart.Heatmap}, result(columns{region, year, change}, "West,2024,-10", "East,2026,5"))
	equal(t, sketch(c)+fmt.Sprint(c.Categories, c.Series[0].Points[0].Weight), "West: 2024=-10 | East: 2026=5[2024 2025 2026] -1")

	c = build(t, chart.Options{Chart: chart.Scatter}, result(columns{region, revenue, margin, change}, "West,5,0.25,1", "East,,0.5,2", "North,7,0.1,4"))
	point := c.Series[0].Points[0]
	equal(t, fmt.Sprint(len(c.Series[0].Points), point.X, point.Value, point.Weight, point.Facts, c.Legend()), "2 5 0.25 0.25 [$5 25.0% 1] []")
}

func TestACrosstabGivesItsOrdinaryRows(t *testing.T) {
	r := result(columns{region, category, year, revenue}, "West,Tents,2025,5", "West,Tents,,5", "West,Packs,2025,4", ",,,9")
	rows, _ := table.Collect(r.Rows)
	r.Across, r.Totals = 1, true
	rows[1].Rolled, rows[3].Rolled, r.Rows = r.Rolled(2, 0), r.Rolled(0, 0), table.RowsOf(rows)
	equal(t, sketch(build(t, bar, r)), "2025: West · Tents=$5 West · Packs=$4")
}

func TestGaps(t *testing.T) {
	stamp, id := table.Column{Name: "At", Type: table.Timestamp}, table.Column{Name: "Id", Type: table.Integer}
	for _, c := range []struct {
		options      chart.Options
		column       table.Column
		values, want string
	}{
		{line, month, "2025-11-01 2026-02-01", "Nov 2025|Dec 2025|Jan 2026|Feb 2026"},
		{line, month, "2026-01-01 2026-04-01", "Jan 2026|Feb 2026|Mar 2026|Apr 2026"},
		{line, day, "2026-01-01 2026-04-01 2026-10-01", "Q1 2026|Q2 2026|Q3 2026|Q4 2026"},
		{line, day, "2024-01-01 2026-01-01", "2024|2025|2026"},
		{line, day, "2024-02-28 2024-03-01", "28 Feb 2024|29 Feb 2024|1 Mar 2024"},
		{line, day, "2026-01-05 2026-01-19", "5 Jan 2026|12 Jan 2026|19 Jan 2026"},
		{line, stamp, "2026-01-05T09:00:00 2026-01-05T11:00:00", "5 Jan 2026 09:00|5 Jan 2026 10:00|5 Jan 2026 11:00"},
		{line, year, "2026 2023 2024", "2023|2024|2025|2026"},
		{line, year, "1990 2000 2010 2030", "1990|2000|2010|2020|2030"},
		{line, year, "2024 2025 null", "2024|2025||(blank)"},
		{line, id, "1 3", "1|2|3"},
		{bar, id, "1 3", "1|3"},
		{bar, year, "2026 2024", "2026|2025|2024"},
		{bar, year, "2024 2026 2021", "2024|2026|2021"},
		{bar, day, "1900-01-02 2026-01-01 2026-01-02", "2 Jan 1900|1 Jan 2026|2 Jan 2026"},
	} {
		var lines []string
		for value := range strings.FieldsSeq(c.values) {
			lines = append(lines, strings.TrimPrefix(value, "null")+",1")
		}
		drawn := build(t, c.options, result(columns{c.column, change}, lines...))
		equal(t, strings.Join(drawn.Categories, "|"), c.want)
		equal(t, len(drawn.Series[0].Points), len(lines))
	}
}

func TestTicks(t *testing.T) {
	price := table.Column{Name: "Price", Type: table.Decimal, Scale: 2, Measure: true, Format: table.Format{Currency: "EUR"}}
	for _, c := range []struct {
		options    chart.Options
		measure    table.Column
		a, b, want string
	}{
		{bar, revenue, "301935", "290000", "0 $50k $100k $150k $200k $250k $300k $350k"},
		{bar, revenue, "1150000", "1", "0 $200k $400k $600k $800k $1M $1.2M"},
		{line, revenue, "301935", "290000", "$290k $292k $294k $296k $298k $300k $302k"},
		{bar, change, "-7", "12", "-10 -5 0 5 10 15"},
		{bar, change, "1", "2", "0 1 2"},
		{bar, change, "0", "0", "0 1"},
		{bar, change, "2500", "1", "0 500 1,000 1,500 2,000 2,500"},
		{bar, margin, "0.3", "0.1", "0 5% 10% 15% 20% 25% 30%"},
		{bar, price, "0.99", "1.99", "0 €0.50 €1.00 €1.50 €2.00"},
	} {
		drawn := build(t, c.options, result(columns{region, c.measure}, "A,"+c.a, "B,"+c.b))
		equal(t, strings.Join(drawn.Scales[0].Ticks, " "), c.want)
	}
}

func TestScalesHoldEveryPoint(t *testing.T) {
	plain := table.Column{Name: "x", Type: table.Float, Measure: true}
	rapid.Check(t, func(t *rapid.T) {
		number := func() string { return strconv.FormatFloat(rapid.Float64Range(-1e290, 1e290).Draw(t, "n"), 'g', -1, 64) }
		o := chart.Options{Chart: rapid.SampledFrom([]string{chart.Bar, chart.Line, chart.Combo, chart.Scatter}).Draw(t, "kind")}
		o.Stacked = o.Chart == chart.Bar
		c, err := chart.Build(o, result(columns{region, plain, plain}, "A,"+number()+","+number(), "B,"+number()+","+number()))
		if err != nil {
			t.Fatal(err)
		}
		for _, series := range c.Series {
			scale := c.Scales[series.Scale]
			for _, point := range series.Points {
				if along := scale.Fraction(point.Base + point.Value); !(along > -1e-3 && along < 1+1e-3) || len(scale.Ticks) > 15 {
					t.Fatalf("%v is not on %v", point, scale)
				}
			}
		}
		if o.Chart == chart.Combo && (len(c.Scales[0].Ticks) != len(c.Scales[1].Ticks) || math.Abs(c.Scales[0].Fraction(0)-c.Scales[1].Fraction(0)) > 1e-9) {
			t.Fatalf("%v do not line up", c.Scales)
		}
	})
}

func TestRefusals(t *testing.T) {
	many := func(n int, format string) (lines []string) {
		for i := range n {
			lines = append(lines, fmt.Sprintf(format, i))
		}
		return lines
	}
	pie, simple := chart.Options{Chart: chart.Pie}, result(columns{region, revenue})
	for _, c := range []struct {
		options chart.Options
		result  table.Result
		want    string
	}{
		{chart.Options{Chart: "radar"}, simple, `"radar" is not a kind of chart: use bar, line`},
		{chart.Options{Chart: chart.Line, Stacked: true}, simple, "can be stacked"},
		{chart.Options{Chart: chart.Pie, Horizontal: true}, simple, "only a bar chart"},
		{chart.Options{Chart: chart.Heatmap}, simple, "this heat map needs two dimensions"},
		{chart.Options{Chart: chart.Scatter}, simple, "two measures for x and y"},
		{chart.Options{Chart: chart.Combo}, simple, "the first for bars"},
		{bar, result(columns{revenue}), "needs a dimension"},
		{bar, result(columns{region, {Name: "Last", Type: table.Date, Measure: true}}), `"Last" has date values`},
		{pie, result(columns{region, revenue}, "West,5", "East,-3"), `"East" is -$3`},
		{pie, result(columns{region, revenue}, many(31, "R%d,1")...), "31 slices, and the most is 30: add a filter, or keep the largest with top(...)"},
		{bar, result(columns{region, category, revenue, change}, many(16, "West,C%d,1,1")...), "32 series"},
		{bar, result(columns{region, revenue}, "West,1", "West,2"), `"West" has more than one row`},
		{bar, result(columns{region, margin}, "West,1e308"), "too large"},
		{line, result(columns{day, revenue}, "1900-01-02,1", "2026-01-01,1", "2026-01-02,1"), "period(...)"},
	} {
		if _, err := chart.Build(c.options, c.result); !fault.Is(err, fault.Invalid) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestReadingStopsAtTheLimit(t *testing.T) {
	endless, read := result(columns{region, revenue}), 0
	endless.Rows = func(yield func(table.Row, error) bool) {
		for yield(table.Row{Values: []table.Value{table.ValueOf(fmt.Sprint(read)), table.ValueOf("1")}}, nil) {
			read++
		}
	}
	_, err := chart.Build(bar, endless)
	equal(t, fault.Is(err, fault.Invalid), true)
	equal(t, read, chart.MaxPoints)
}

func TestSuggest(t *testing.T) {
	for want, shapes := range map[string][]columns{
		"":          {{region}, {revenue}},
		chart.Bar:   {{region, revenue}, {region, month, revenue}},
		chart.Line:  {{month, region, revenue}, {year, revenue}},
		chart.Combo: {{month, revenue, margin}},
	} {
		for _, shape := range shapes {
			equal(t, chart.Suggest(result(shape).Shape).Chart, want)
		}
	}
}

func TestAveragesOfGroupsAreNeverAddedUp(t *testing.T) {
	price, tax := table.Column{Name: "Average price", Type: table.Float, Measure: true, Rate: true}, table.Column{Name: "Average tax", Type: table.Float, Measure: true, Rate: true}
	stacked := func(kind string) chart.Options { return chart.Options{Chart: kind, Stacked: true} }
	byCategory := result(columns{region, category, price}, "West,Tents,5", "West,Packs,4")
	for _, o := range []chart.Options{stacked(chart.Bar), stacked(chart.Area), {Chart: chart.Pie}} {
		if _, err := chart.Build(o, byCategory); !fault.Is(err, fault.Invalid) || !strings.Contains(err.Error(), `"Average price" does not add up`) {
			t.Errorf("%v gave %v", o, err)
		}
	}
	equal(t, sketch(build(t, bar, byCategory)), "Tents: West=5.00 | Packs: West=4.00")
	equal(t, build(t, stacked(chart.Bar), result(columns{region, price, tax}, "West,5,1")).Series[1].Points[0].Base, 5)
	equal(t, build(t, stacked(chart.Combo), result(columns{region, category, revenue, price}, "West,Tents,7,5", "West,Packs,3,4")).Series[1].Points[0].Base, 7)
}

func TestALineStepsByTheWidthOfABand(t *testing.T) {
	band := table.Column{Name: "Units", Type: table.Integer, Format: table.Format{Band: table.Band{Width: "50", Whole: true}}}
	rows := []table.Row{{Values: []table.Value{table.ValueOf("0"), table.ValueOf("1")}}, {Values: []table.Value{table.ValueOf("100"), table.ValueOf("2")}}}
	c := build(t, line, table.Result{Shape: table.Shape{Columns: columns{band, revenue}, Dimensions: 1}, Rows: table.RowsOf(rows)})
	if got := strings.Join(c.Categories, ", "); got != "0 to 49, 50 to 99, 100 to 149" {
		t.Errorf("the axis is %s", got)
	}
}
