// Package charttest has a sample of each kind of chart, for the tests of everything that draws one.
package charttest

import (
	"fmt"
	"strings"
	"time"

	"almanac/services/chart"
	"almanac/services/table"
)

// Sample is what chart.Build takes.
type Sample struct {
	Options chart.Options
	Result  table.Result
}

// The columns of the samples.
var (
	Region   = table.Column{Name: "Region", Type: table.Text}
	Category = table.Column{Name: "Category", Type: table.Text}
	Month    = table.Column{Name: "Month", Type: table.Date, Format: table.Format{Date: "month"}}
	Revenue  = table.Column{Name: "Revenue", Type: table.Integer, Measure: true, Format: table.Format{Currency: "USD", Decimals: new(0)}}
	Margin   = table.Column{Name: "Margin", Type: table.Float, Measure: true, Format: table.Format{Percent: true}}
	Change   = table.Column{Name: "Change", Type: table.Integer, Measure: true}
)

// Result has ordinary rows, each written as its values with commas between. An empty value is null.
func Result(columns []table.Column, lines ...string) table.Result {
	shape := table.Shape{Columns: columns}
	for _, column := range columns {
		if !column.Measure {
			shape.Dimensions++
		}
	}
	rows := make([]table.Row, len(lines))
	for i, line := range lines {
		for text := range strings.SplitSeq(line, ",") {
			value := table.Null
			if text != "" {
				value = table.ValueOf(text)
			}
			rows[i].Values = append(rows[i].Values, value)
		}
	}
	return table.Result{Shape: shape, Rows: table.RowsOf(rows)}
}

// Samples returns them by name.
func Samples() map[string]Sample {
	sales := []int{164689, 190068, 301935, 193650, 275783, 154188, 181778, 260994, 207571, 96426, 127603, 61225, 83084, 155830, 84525, 104557}
	var byCategory, points, byChannel, byMonth []string
	for i, revenue := range sales {
		region, category := []string{"Americas", "Europe", "Asia", "Oceania"}[i/4], []string{"Tents", "Footwear", "Packs", "Climbing"}[i%4]
		byCategory = append(byCategory, fmt.Sprint(region, ",", category, ",", revenue))
		points = append(points, fmt.Sprintf("%s,%s,%d,0.%d,%d", region, category, revenue, 20+revenue%29, revenue%97))
	}
	for _, month := range []int{1, 2, 3, 4, 6, 8, 9, 10, 11, 12} {
		day, revenue := fmt.Sprintf("2026-%02d-01", month), 100_000+(month-1)*(14-month)*5000
		byChannel = append(byChannel, fmt.Sprint(day, ",Online,", revenue), fmt.Sprint(day, ",Shops,", 90_000-month*4000))
		byMonth = append(byMonth, fmt.Sprintf("%s,%d,0.%d", day, revenue, 30+month*7%11))
	}
	var names, days, cells []string
	for i := range chart.MaxPoints {
		day := time.Date(2020, 1, 1+i/2, 0, 0, 0, 0, time.UTC).Format(table.DateLayout)
		days = append(days, fmt.Sprint(day, ",Shop ", i%2, ",", (1+i%2)*(2000+i)+i*i%701))
		names = append(names, fmt.Sprint("Customer number ", i, ",", 50_000/(i+2)))
		cells = append(cells, fmt.Sprint("Shop ", i/50, ",", 1977+i%50, ",", i*i%701-200))
	}
	categories, channels := Result([]table.Column{Region, Category, Revenue}, byCategory...), Result([]table.Column{Month, Category, Revenue}, byChannel...)
	regions := Result([]table.Column{Region, Revenue}, "Americas,4810000", "Europe,3420000", "Asia,2150000", "Oceania,740000", ",120000")
	awkward := Result([]table.Column{Region, Change}, "<b>Bold</b> & {a|rich},12", "The United Kingdom of Great Britain and Northern Ireland,-7",
		"Ελλάδα,3", "No value,", "Zero,0", "São Tomé and Príncipe,9", "Bosnia and Herzegovina,-2", ",5")
	return map[string]Sample{
		"grouped":    {chart.Options{Chart: chart.Bar}, categories},
		"stacked":    {chart.Options{Chart: chart.Bar, Stacked: true, ShowValues: true}, categories},
		"horizontal": {chart.Options{Chart: chart.Bar, Horizontal: true}, regions},
		"awkward":    {chart.Options{Chart: chart.Bar, ShowValues: true}, awkward},
		"line":       {chart.Options{Chart: chart.Line}, channels},
		"area":       {chart.Options{Chart: chart.Area, Stacked: true}, channels},
		"combo":      {chart.Options{Chart: chart.Combo}, Result([]table.Column{Month, Revenue, Margin}, byMonth...)},
		"pie":        {chart.Options{Chart: chart.Pie}, regions},
		"scatter":    {chart.Options{Chart: chart.Scatter}, Result([]table.Column{Region, Category, Revenue, Margin, Change}, points...)},
		"days":       {chart.Options{Chart: chart.Line}, Result([]table.Column{{Name: "Day", Type: table.Date}, Category, Revenue}, days...)},
		"names":      {chart.Options{Chart: chart.Bar}, Result([]table.Column{Region, Revenue}, names[:40]...)},
		"slices":     {chart.Options{Chart: chart.Pie}, Result([]table.Column{Region, Revenue}, names[:chart.MaxSeries]...)},
		"cells":      {chart.Options{Chart: chart.Heatmap}, Result([]table.Column{Region, {Name: "Year", Type: table.Integer}, Change}, cells...)},
		"heatmap":    {chart.Options{Chart: chart.Heatmap}, categories},
	}
}
