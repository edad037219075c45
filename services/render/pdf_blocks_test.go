package render

import (
	"bytes"
	"fmt"
	"image/png"
	"io"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"almanac/services/chart"
	"almanac/services/chart/charttest"
	"almanac/services/fault"
	"almanac/services/table"
)

// paint counts the pixels of each colour on the first page, at one to a point.
func paint(t *testing.T, doc Document) map[colour]int {
	t.Helper()
	page := must(png.Decode(strings.NewReader(poppler(t, doc, "pdftoppm", "-png", "-r", "72", "-singlefile", "FILE"))))
	count := map[colour]int{}
	for y := range page.Bounds().Dy() {
		for x := range page.Bounds().Dx() {
			r, g, b, _ := page.At(x, y).RGBA()
			count[colour(r>>8<<16|g>>8<<8|b>>8)]++
		}
	}
	return count
}

func near(t *testing.T, got, want float64) {
	t.Helper()
	if !(got > 0.9*want && got < 1.1*want) {
		t.Errorf("got %v, want about %v", got, want)
	}
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in\n%s", part, text)
		}
	}
}

func TestPDFChartsHaveTheirWords(t *testing.T) {
	for name, want := range map[string]string{
		"grouped": "Tents Climbing $350k Americas Oceania", "stacked": "$1M $164,689", "horizontal": "(blank) $4,810,000",
		"awkward": "-10 -7 12", "line": "Online Jan May Jul", "area": "Shops $400k", "combo": "$350k 70% Margin",
		"pie": "Europe $3,420,000", "scatter": "Revenue 50% $350k", "heatmap": "Oceania Packs $301,935",
		"days": "Jan 2020", "slices": "29 $1,612", "cells": "Shop 1977",
	} {
		words, _ := readWords(t, document(sampleChart(name)))
		for word := range strings.FieldsSeq(want) {
			if words[word] == 0 {
				t.Errorf("%s lacks %s", name, word)
			}
		}
	}
}

func TestPDFChartsAreToScale(t *testing.T) {
	for name, ratio := range map[string]float64{"grouped": 731127.0 / 596512, "stacked": 731127.0 / 596512, "pie": 4810.0 / 3420} {
		pixels := paint(t, document(sampleChart(name)))
		near(t, float64(pixels[chart.Light[0]])/float64(pixels[chart.Light[1]]), ratio)
	}
}

func TestPDFSaysWhyAChartIsMissing(t *testing.T) {
	losses := sampleChart("awkward")
	losses.Chart, losses.ChartOnly = chart.Options{Chart: chart.Pie}, false
	page := strings.Join(readPages(t, document(losses))[0], " ")
	contains(t, page, "No chart: a pie cannot show a negative value", "Region Change", "Zero 0")
	equal(t, strings.Count(page, "awkward"), 1)
}

func TestPDFOfAnyChart(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		kind := rapid.SampledFrom(chart.Kinds).Draw(t, "kind")
		o := chart.Options{Chart: kind, ShowValues: rapid.Bool().Draw(t, "values"), Horizontal: kind == chart.Bar && rapid.Bool().Draw(t, "horizontal")}
		columns, more := []table.Column{charttest.Region, charttest.Category, charttest.Margin}, ""
		if kind == chart.Combo || kind == chart.Scatter {
			columns, more = append(columns, charttest.Change), ",3"
		}
		var lines []string
		for i := range rapid.IntRange(0, 40).Draw(t, "rows") {
			name := strings.Repeat("Long name ", rapid.IntRange(0, 12).Draw(t, "length"))
			value := rapid.SampledFrom([]string{"", "0", "1", "-0.5", "1e-30", "3e40"}).Draw(t, "value")
			lines = append(lines, fmt.Sprint(name, i, ",", name, ",", value, more))
		}
		doc := document(Block{Result: new(charttest.Result(columns, lines...)), RowCount: int64(len(lines)), Chart: o, ChartOnly: true})
		doc.Page = Page{Margin: mostMargin, Orientation: rapid.SampledFrom([]string{portrait, landscape}).Draw(t, "orientation")}
		for _, write := range []func(io.Writer, Document) error{writePDF, XLSX} {
			if err := write(io.Discard, doc); err != nil {
				t.Fatal(err)
			}
		}
	})
}

func TestPDFCrosstab(t *testing.T) {
	equal(t, strings.Join(readPages(t, document(crosstab(1, 1, charttest.Change)))[0], "\n"), `Orders
2001 Total
Country H1 H2 Total
Asia
A0 1,000 1,001 1,002 1,003
Asia total 2,000 2,001 2,002 2,003
Europe
E0 3,000 3,001 3,002 3,003
Europe total 4,000 4,001 4,002 4,003
Total 5,000 5,001 5,002 5,003
Page 1 of 1`)
}

func TestPDFSplitsAWideCrosstab(t *testing.T) {
	const years, countries = 12, 30
	doc := document(crosstab(years, countries, charttest.Change, charttest.Change))
	words, landscape := readWords(t, doc)
	equal(t, landscape, true)
	for row := 1; row <= 2*countries+3; row++ {
		for column := range 2 * (3*years + 1) {
			if cell := fmt.Sprintf("%d,%03d", row, column); words[cell] != 1 {
				t.Fatalf("%s is there %d times", cell, words[cell])
			}
		}
	}
	for _, page := range readPages(t, doc)[1:] {
		contains(t, page[1], "Columns ")
		contains(t, page[2], "20")
		contains(t, page[3], "H")
		contains(t, page[4], "Country Change Change")
		equal(t, strings.Count(page[4], "Change")%2, 0)
	}
	if words["A0"] < 2 || words["A0"] != words["E29"] {
		t.Errorf("row labels are there %d and %d times", words["A0"], words["E29"])
	}
}

// oneAxis returns crosstabs with nothing down, and with nothing across.
func oneAxis() []Block {
	across, down := notes("long"), notes("long")
	years := &table.Pivot{Dimensions: []table.Column{{Name: "Year", Type: table.Integer}}, Measures: 1, Heads: []table.Row{row(0, "2026"), row(0, null), row(1, null)}}
	across.Wide = block(table.Shape{Columns: slices.Repeat([]table.Column{charttest.Change}, 3), Pivot: years}, row(0, "1", "2", "3")).Result
	none := &table.Pivot{Measures: 1, Heads: []table.Row{row(0)}}
	down.Wide = block(table.Shape{Columns: []table.Column{charttest.Region, charttest.Change}, Dimensions: 1, Pivot: none}, row(0, "Asia", "4"), row(1, null, "4")).Result
	return []Block{across, down}
}

func TestPDFCrosstabsOfOneAxis(t *testing.T) {
	equal(t, strings.Join(readPages(t, document(oneAxis()...))[0], "|"), "Orders|2026 (blank) Total|1 2 3|Region Change|Asia 4|Total 4|Page 1 of 1")
}

func TestPDFColoursAndBars(t *testing.T) {
	pixels := paint(t, document(styled()))
	near(t, float64(pixels[positiveBar])/float64(pixels[negativeBar]), (150+75)/50.0)
	if pixels[tints["red"]] < 500 || pixels[tints["green"]] > 0 {
		t.Errorf("%d pixels are red, and %d green", pixels[tints["red"]], pixels[tints["green"]])
	}
}

func TestPDFPageSetUp(t *testing.T) {
	grouped := crosstab(1, 1, charttest.Change)
	grouped.PageBreak = true
	doc := setUp(grouped)
	pages := readPages(t, doc)
	equal(t, len(pages), 2)
	equal(t, pages[0][0], "R&D Orders Year: 2026")
	equal(t, strings.Join(pages[1], "|"), "R&D Orders Year: 2026|2001 Total|Country H1 H2 Total|Europe|E0 3,000 3,001 3,002 3,003|"+
		"Europe total 4,000 4,001 4,002 4,003|Total 5,000 5,001 5,002 5,003|9 Mar 2026 Secret 2/2")
	contains(t, poppler(t, doc, "pdfinfo", "FILE"), "792 x 612")
	contains(t, poppler(t, doc, "pdftotext", "-bbox", "FILE", "-"), `xMin="56.7`)
	green := 0
	for shade, pixels := range paint(t, doc) {
		if shade>>16 < 0x20 && shade>>8&0xff > 0xa0 {
			green += pixels
		}
	}
	near(t, float64(green), 3*logoHeight*logoHeight*2/3)
	equal(t, bytes.Count(written(t, writePDF, doc), []byte("/DeviceRGB\n/BitsPerComponent")), 1)

	doc.Page = Page{Footer: "Secret", Orientation: portrait}
	doc.Blocks = []Block{crosstab(12, 1, charttest.Change)}
	contains(t, strings.Join(readPages(t, doc)[0], "|"), "Secret Page 1 of 1")
	contains(t, poppler(t, doc, "pdfinfo", "FILE"), "595.28 x 841.89")
}

func TestBadPageSetUp(t *testing.T) {
	for want, doc := range map[string]Document{
		`"a9" is not a page size`:  {Page: Page{Size: "a9"}},
		"not an orientation":       {Page: Page{Orientation: "sideways"}},
		"from 5 to 50 millimetres": {Page: Page{Margin: 200}},
		"cannot have {author}":     {Page: Page{Header: "{author}"}},
		"more than three parts":    {Page: Page{Footer: "a|b|c|d"}},
		"must be a PNG or JPEG":    {Logo: []byte("<svg/>")},
		"the logo is damaged":      {Logo: sampleLogo()[:100]},
	} {
		for _, write := range []func(io.Writer, Document) error{writePDF, XLSX} {
			if err := write(io.Discard, doc); !fault.Is(err, fault.Invalid) || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %s", err, want)
			}
		}
	}
}

func TestPDFFiguresFillTheirRowsEvenly(t *testing.T) {
	for value, want := range map[string]string{"830": "A B C D E", "1265793000": "A B C"} {
		var shape table.Shape
		for name := range strings.FieldsSeq("A B C D E") {
			shape.Columns = append(shape.Columns, table.Column{Name: name, Type: table.Integer, Measure: true})
		}
		equal(t, readPages(t, document(block(shape, row(0, value, "2", "3", "4", "5"))))[0][1], want)
	}
}

func TestPDFLabelsTheBlankEndOfALongAxis(t *testing.T) {
	for months := 40; months < 44; months++ {
		var lines []string
		for i := range months {
			lines = append(lines, fmt.Sprintf("%d-%02d-01,5", 2020+i/12, 1+i%12))
		}
		result := charttest.Result([]table.Column{charttest.Month, charttest.Revenue}, append(lines, ",9")...)
		words, _ := readWords(t, document(Block{Result: &result, RowCount: int64(months + 1), Chart: chart.Options{Chart: chart.Line}, ChartOnly: true}))
		equal(t, words[table.Blank], 1)
	}
}
