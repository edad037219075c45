package render

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"slices"
	"time"

	"almanac/services/chart/charttest"
	"almanac/services/table"
)

// crosstab has regions and countries down, and that many years with their halves across. Each cell is
// 1000 times its row plus its column, so that any can be traced.
func crosstab(years, countries int, measures ...table.Column) Block {
	pivot := &table.Pivot{Dimensions: []table.Column{{Name: "Year", Type: table.Integer}, {Name: "Half", Type: table.Text}}, Measures: len(measures)}
	for year := range years {
		name := fmt.Sprint(2001 + year)
		pivot.Heads = append(pivot.Heads, row(0, name, "H1"), row(0, name, "H2"), row(1, name, null))
	}
	pivot.Heads = append(pivot.Heads, row(2, null, null))
	columns := slices.Concat(ordersShape.Columns[:2], slices.Repeat(measures, len(pivot.Heads)))
	var rows []table.Row
	add := func(rolled int, texts ...string) {
		for column := range len(columns) - 2 {
			texts = append(texts, fmt.Sprint(1000*(len(rows)+1)+column))
		}
		rows = append(rows, row(rolled, texts...))
	}
	for _, region := range []string{"Asia", "Europe"} {
		for country := range countries {
			add(0, region, fmt.Sprint(region[:1], country))
		}
		add(1, region, null)
	}
	add(2, null, null)
	wide := block(table.Shape{Columns: columns, Dimensions: 2, Groups: 1, Totals: true, Pivot: pivot}, rows...)
	long := notes("the long form")
	long.Wide, long.WideRowCount = wide.Result, wide.RowCount
	return long
}

// styled has a red cell for each loss, and bars from -50 to 150 in the last column.
func styled() Block {
	b := block(table.Shape{Columns: []table.Column{charttest.Region, charttest.Revenue, charttest.Change}, Dimensions: 1, Totals: true},
		row(0, "Asia", "-20", "150"), row(0, "Europe", "300", "-50"), row(0, "Oceania", "10", "75"), row(1, null, "290", "175"))
	b.Style = func(column int, value table.Value, total bool) table.Look {
		switch n := value.Float(); {
		case column == 1 && n < 0:
			return table.Look{Colour: "red"}
		case column == 2 && !total:
			return table.Look{BarFrom: (min(n, 0) + 50) / 200, BarTo: (max(n, 0) + 50) / 200, Negative: n < 0}
		}
		return table.Look{}
	}
	return b
}

func sampleChart(name string) Block {
	sample := charttest.Samples()[name]
	return Block{Title: name, Result: &sample.Result, RowCount: int64(len(must(table.Collect(sample.Result.Rows)))), Chart: sample.Options, ChartOnly: true}
}

// sampleLogo is two thirds green, and the rest clear.
func sampleLogo() []byte {
	picture := image.NewNRGBA64(image.Rect(0, 0, 900, 300))
	draw.Draw(picture, image.Rect(0, 0, 900, 200), image.NewUniform(color.RGBA{0x12, 0xab, 0x34, 0xff}), image.Point{}, draw.Src)
	var file bytes.Buffer
	_ = png.Encode(&file, picture)
	return file.Bytes()
}

// setUp has every part of a Page.
func setUp(blocks ...Block) Document {
	doc := document(blocks...)
	doc.Made, doc.Prompts, doc.Logo = time.Date(2026, 3, 9, 8, 0, 0, 0, time.UTC), []Prompt{{"Year", "2026"}}, sampleLogo()
	doc.Page = Page{Size: "letter", Orientation: landscape, Margin: 20, Header: "R&D {title} | {prompts}", Footer: "{date} | Secret | {page}/{pages}"}
	return doc
}

const sampleMarkdown = "# Summary\n\nSales are **up**, *mostly* in `Asia`: see [the plan](https://example.com/plan?a=1&b=2) &amp; <b>this</b>.\n\n" +
	"1. First\n   - inner\n2. Second\n\n> Quoted\n\n| Name | Share |\n|---|--:|\n| Tents | 40% |\n\n---\n\n```\nwidth < 100\n```\n"
