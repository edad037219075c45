package browser_test

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"almanac/tests/app"
	"almanac/tests/browser"
	"almanac/tests/servers"
)

const (
	salesModel = `kind: model
tables: {sale: {dataset: orders, key: [Order]}}
measures:
  takings: {formula: sum(sale.Revenue), label: Takings, format: {currency: USD}}
  orders: {formula: count(sale), label: Orders}
hierarchies: {place: {levels: [sale.Region, sale.Country, sale.Customer]}}
`
	overview = `kind: report
source: Sales
description: The first half of 2026.
prompts: {region: {field: sale.Region}, country: {field: sale.Country}}
blocks:
- {type: figure, measures: [takings, orders, {formula: takings / orders, label: Average order, format: {currency: USD}}, {formula: sum(sale.Quantity), label: Units}]}
- {type: chart, title: Takings by month, chart: area, dimensions: ["period(sale.Date, 'month')"], measures: [takings]}
- {type: chart, title: Takings by region, chart: bar, horizontal: true, dimensions: [sale.Region], measures: [takings], sort: [takings desc]}
- type: crosstab
  title: Customers by quarter
  rows: [sale.Region, sale.Customer]
  columns: ["period(sale.Date, 'quarter')"]
  measures: [takings, orders]
  styles: [{column: takings, bar: true}, {column: orders, colour: green, above: 19}]
- {type: list, title: Countries, dimensions: [sale.Country], measures: [takings], drill: {report: Statement}}
- {type: text, title: Notes, text: "Amounts are **before tax**.\n\n- Returns are left out\n- <b>Text</b> stays text"}
`
	statement = `kind: report
source: Sales
prompts: {country: {field: sale.Country, required: true}}
blocks: [{type: list, detail: true, dimensions: [sale.Order, sale.Date, sale.Customer], measures: [takings]}]
`
)

func withSalesModel(t *testing.T) *app.Node {
	node := app.Start(t)
	node.Apply(map[string]string{"orders.csv": orderBook(), "Sales.yaml": salesModel, "Overview.yaml": overview, "Statement.yaml": statement})
	return node
}

const chartsAreDrawn = `document.querySelectorAll("chart-plot canvas").length == document.querySelectorAll("chart-plot").length`

func TestDrillingInTheViewer(t *testing.T) {
	p := browser.SignedIn(t, withSalesModel(t), app.Admin)
	p.Go("/library/Overview")
	p.WaitText("$180,450.00", "Europe total", "<b>Text</b> stays text")
	p.WaitUntil(chartsAreDrawn)
	p.Look("viewer-blocks")
	wantText(t, browser.Eval[string](p, `getComputedStyle(document.querySelector("[data-to]")).backgroundImage`), " 33%")
	browser.Eval[bool](p, `document.querySelector("#block-3").scrollIntoView(), true`)
	p.Look("viewer-crosstab")

	p.Click("Europe")
	p.WaitText("Region: Europe", "Germany total")
	p.Click("Q2 2026")
	p.WaitText("Quarter of date: Q2 2026", "Apr 2026")
	p.Look("viewer-drilled")
	number := p.Texts("#block-0 tr.detail td > button")[0]
	p.ClickOn("#block-0 tr.detail td > button")
	p.WaitText("Rows behind Takings: France, <b>Peak</b> Supply, Apr 2026")
	wantText(t, p.Texts("tr.grand")[0], number)
	p.Look("viewer-detail")
	p.Go(p.Address())
	p.Click("Export")
	if csv, _ := os.ReadFile(p.Download("CSV")); strings.Count(string(csv), "France,<b>Peak</b> Supply") != len(p.Texts("tr.detail")) {
		t.Errorf("the CSV is not the rows on screen: %s", csv)
	}
	p.Click("Region: Europe")
	p.WaitText("Q1 2026")
	browser.Eval[bool](p, `history.back(), true`)
	p.WaitText("Rows behind Takings")
	p.ClickOn("#trail a")

	p.WaitText("Average order")
	p.ClickOn(".figures button")
	p.WaitText("Rows behind Takings: Total", "600 rows")
	p.Fill("Find in report", "SO-1599")
	p.Press(kb.Enter)
	p.WaitText("Match 1 of 1")
	p.ClickOn("#trail a")

	// A chart, by keyboard.
	p.WaitText("Average order")
	browser.Eval[bool](p, `document.querySelector("#block-2 summary").focus(), true`)
	p.Press(kb.Enter + kb.Tab + kb.Tab + kb.Enter)
	p.WaitText("Drill down from Region to Country", "Show the rows behind it")
	p.Press(kb.ArrowDown + kb.Enter)
	p.WaitText("Region: Asia", "Takings by Country")
	p.WaitUntil(`document.querySelector("chart-plot").dataset.chart.includes("Korea") && document.activeElement.closest("#rows")`)
	p.ClickOn("#trail a")

	p.WaitText("Average order")
	number = p.Texts("#block-4 td.number > button")[0]
	p.ClickOn("#block-4 td.number > button")
	p.WaitText("Country Canada", "100 rows")
	p.Click("Last page")
	p.WaitText("Total " + number)
}

func TestRequiredAndCascadingPrompts(t *testing.T) {
	node := withSalesModel(t)
	if _, err := node.CLI(app.Admin, "run", "/Statement"); err == nil || !strings.Contains(err.Error(), `its prompt "country"`) {
		t.Error("the command line says:", err)
	}
	p := browser.SignedIn(t, node, app.Admin)
	p.Go("/library/Statement")
	p.WaitText("Choose Country")
	p.Look("viewer-asking")
	p.Click("Choose a value")
	p.Click("Japan")
	p.Click("Apply")
	p.WaitText("100 rows")
	p.Click("Country Japan")
	p.Click("Clear")
	p.WaitText("Country Required")

	p.Go("/library/Overview?p.country=France&p.country=Japan")
	p.Click("Region All")
	p.ClickOn(":popover-open [value=Asia]")
	p.Click("Apply")
	p.WaitText("Country no longer includes France", "Country Japan")
	p.Click("Country Japan")
	p.WaitFor(":popover-open [value=Korea]")
	wantText(t, fmt.Sprint(p.Texts(":popover-open .choices label")), "[Japan Korea]")
	p.Screenshot("viewer-cascade")

	p.Go("/library/Overview?p.region=Asia&p.country=France")
	p.Click("Country France")
	p.WaitText("France No rows")
}

func TestUploadingALogoAndPrintingIt(t *testing.T) {
	picture := image.NewRGBA(image.Rect(0, 0, 240, 60))
	draw.Draw(picture, picture.Bounds(), image.NewUniform(color.RGBA{R: 30, G: 95, B: 140, A: 255}), image.Point{}, draw.Src)
	var encoded strings.Builder
	logo, fake := filepath.Join(t.TempDir(), "Logo.png"), filepath.Join(t.TempDir(), "Fake.png")
	if err := errors.Join(png.Encode(&encoded, picture), os.WriteFile(logo, []byte(encoded.String()), 0o600), os.WriteFile(fake, []byte("<svg/>"), 0o600)); err != nil {
		t.Fatal(err)
	}
	node := withSalesModel(t)
	p := browser.SignedIn(t, node, app.Admin)
	p.Go("/library")
	p.Click("New")
	p.Click("Image")
	p.ExpectErrors("422", "400")
	p.Upload("dialog input[type=file]", fake)
	p.Click("Upload")
	p.WaitText("must be a PNG or JPEG")
	p.Look("image-upload")
	p.Upload("dialog input[type=file]", logo)
	p.Click("Upload")
	p.WaitUntil(`document.querySelector(".picture")?.naturalWidth == 240`)
	p.Look("image")

	node.Apply(map[string]string{"Overview.yaml": overview + "page: {logo: Logo, footer: Confidential}"})
	p.Go("/library/Overview")
	p.Click("Export")
	pdf := p.Download("PDF document")
	images, err := exec.CommandContext(t.Context(), servers.Program(t, "pdfimages"), "-list", pdf).Output()
	if err != nil {
		t.Fatal(err)
	}
	wantText(t, strings.Join(strings.Fields(string(images)), " "), "image 240 60")
}

func TestAnOutdatedNumberIsRefreshedBeforeItIsDrilled(t *testing.T) {
	node := withSalesModel(t)
	p := browser.SignedIn(t, node, app.Admin)
	p.Go("/library/Overview")
	p.WaitText("$180,450.00")
	node.Apply(map[string]string{"orders.csv": orderBook() + "SO-1,30/06/2026,Africa,Kenya,Nordkamm,1,$50.00\r\n"})
	p.ClickOn(".figures button")
	p.WaitText("these are the latest numbers", "$180,500.00")
	p.ClickOn(".figures button")
	p.WaitText("Rows behind Takings", "601 rows")
}
