package browser_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os/exec"
	"strings"
	"testing"

	"almanac/tests/app"
	"almanac/tests/browser"
	"almanac/tests/servers"
)

func logo(t *testing.T) string {
	var file bytes.Buffer
	if err := png.Encode(&file, image.NewGray(image.Rect(0, 0, 40, 20))); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func TestAuthoringAReportOfSeveralBlocks(t *testing.T) {
	node := withShop(t)
	node.Apply(map[string]string{"Shop/Mark.png": logo(t)})
	p := studioOn(t, node, app.Admin)
	for _, name := range []string{"Region", "Country", "Revenue"} {
		p.Click(name)
	}
	openPill(p, "Region")
	p.Click("Group by this")
	p.Click("Block options")
	p.Click("A printed page for each group")
	p.Click("Block options")
	p.Click("Title and limit…")
	p.Fill("Title of this block", "By country")
	p.Click("Apply")
	p.Click("Block options")
	p.Click("Drilling…")
	p.Choose("A click on a number opens", "report")
	p.Click("Apply")
	p.WaitFor("#field-report[aria-invalid]")
	p.Choose("A click on a number opens", "columns")
	p.Click("Order date")
	p.Click("Amount")
	p.Look("studio-drill")
	p.Click("Apply")

	p.Click("Block options")
	p.Click("Duplicate this block")
	p.Click("Figures")
	p.Click("Block options")
	p.Click("Move it earlier")
	p.Click("Block options")
	p.Click("Title and limit…")
	p.Fill("Title of this block", "")
	p.Click("Apply")
	p.Click("Add to Filters")
	p.Click("Category")
	p.Click("Tents")
	p.Click("Apply to every block of the report")
	p.Click("Apply")
	p.WaitText("$14,400")
	p.Click("Add a block")
	p.Click("Text…")
	p.Fill("Text", "Tents **only**. <script>alert(1)</script>")
	p.Click("Apply")
	p.WaitFor(".prose strong")
	p.Look("studio-text")
	p.Click("By country")
	p.WaitText("Europe total $7,200")

	p.Click("Report")
	p.Click("Add a prompt…")
	p.Click("Country")
	drag(p, "#pill-groups-0", "#shelf-prompts")
	p.ClickOn("#pill-prompt-1 button")
	p.Click("Ask earlier")
	p.ClickOn("#pill-prompt-0 button")
	p.Click("Edit the prompt…")
	p.Fill("Opens with", "Europe")
	p.Click("Required:")
	p.Look("studio-prompt")
	p.Click("Apply")
	p.WaitText("Region Europe", "prompts have their defaults")
	p.WaitNoText("Americas")

	p.Click("Report")
	p.Click("Page set-up…")
	p.Choose("Size", "Letter")
	p.Choose("Logo", "/Shop/Mark")
	p.Fill("Footer", "Private | {pge}")
	p.Click("Apply")
	p.WaitFor("#field-footer[aria-invalid]")
	p.Look("studio-paper")
	p.Fill("Footer", "Private | {page}")
	p.Click("Apply")
	p.Look("studio-blocks")
	p.Click("Export")
	file := p.Download("PDF document")
	for program, want := range map[string]string{"pdfinfo": "letter", "pdfimages -list": "40    20"} {
		words := append(strings.Fields(program), file)
		printed, _ := exec.Command(servers.Program(t, words[0]), words[1:]...).Output()
		wantText(t, string(printed), want)
	}

	p.Click("Save")
	p.Fill("Name", "Tents")
	p.Click("Save")
	p.WaitText("Saved Tents", "Tents only. <script>", "By country", "Europe total $7,200")
	p.ClickOn(".figures button")
	p.WaitText("Order date Amount")
}

const everythingReport = `kind: report
title: Everything
description: "Two\nlines"
source: Sales
page_rows: 20
page: {size: legal, orientation: landscape, margin: 7.5, header: "{title}", footer: "a | b", logo: Mark}
prompts:
  where: {field: customer.region, label: Place, default: [Europe, null], required: true}
  least: {type: decimal, default: 1.5}
filters: [order.amount > :least, {formula: "product.category in ('Packs', 'Tents')", label: Stocked}]
blocks:
- type: crosstab
  title: Across
  chart: bar
  stacked: true
  rows: [customer.region, {formula: "top(customer.country, 1, revenue)", label: Best}]
  columns: ["bin(order.amount, 10)"]
  measures: [{formula: revenue, label: Takings, format: {currency: EUR, decimals: 1, thousands: false}}]
  filters: ["during(order.date, 'last 99 years')", order.amount between 1 and 500, order.date <= today()]
  sort: [Takings desc, count(order)]
  limit: 7
  totals: false
  page_break: true
  styles: [{column: Takings, colour: red, above: 1, below: 9}, {column: Takings, colour: grey, is: [3, null]}, {column: Takings, bar: true}]
  drill: {down: true, columns: [{formula: order.id, label: Number}, order.amount * 2]}
- {type: text, title: Note, text: "  indented\n\n*text*"}
- {type: list, detail: true, groups: [customer.name], dimensions: [{formula: order.date, format: {date: iso}}], measures: [revenue], drill: {report: Other}}
- {type: chart, dimensions: [product.category], measures: [revenue]}
- {type: figure, measures: [count(order)], styles: [{column: count(order), colour: blue}]}
`

func TestOpeningEveryEditorAndSavingLosesNothing(t *testing.T) {
	node := withShop(t)
	node.Apply(map[string]string{
		"Shop/Mark.png": logo(t), "Shop/All.yaml": everythingReport,
		"Shop/Other.yaml": "{kind: report, source: Sales, prompts: {who: {field: customer.name}}, blocks: [{type: figure, measures: [revenue]}]}",
	})
	p := browser.SignedIn(t, node, app.Admin)
	p.Go("/library/Shop/All")
	p.Click("Edit")
	p.WaitText("Across")
	// These open on what is there; the others would add something.
	const editors = `[...document.querySelectorAll("[data-ask]")].filter((button) =>
		/^(settings|paper|block|drill|prompt|styles|condition|formula\?spot|filter\?spot=(report-)?filters|text\?$|top\?spot=rows.1|band\?spot=columns)/.test(button.dataset.ask))`
	opened := 0
	for block := range 5 {
		p.ClickOn(fmt.Sprintf("#blocks > :nth-child(%d)", block+1))
		for i := range browser.Eval[int](p, editors+".length") {
			asked := browser.Eval[string](p, fmt.Sprintf("((button) => (button.click(), button.dataset.ask))(%s[%d])", editors, i))
			p.WaitUntil(`probe.settled() && document.querySelector("dialog:modal")`)
			p.Click("Apply")
			p.WaitUntil(`probe.settled() && !document.querySelector("dialog:modal")`)
			if opened++; browser.Eval[bool](p, `undo.ariaDisabled === "false"`) {
				t.Fatalf("in block %d, %s changed the report", block+1, asked)
			}
		}
	}
	p.Click("Save")
	p.WaitText("Saved All")
	// A document that is the same gets no new version.
	p.Click("Edit")
	p.WaitFor(`#controls[data-state$="version=1"]`)
	if opened < 40 {
		t.Errorf("only %d editors were opened", opened)
	}
}

func TestAConflictingSaveKeepsBothVersions(t *testing.T) {
	node := withOrders(t)
	p := browser.SignedIn(t, node, app.Admin)
	p.Go("/library/Sales/Orders by region")
	p.Click("Edit")
	p.Click("Remove Customer")
	node.Apply(map[string]string{"Sales/Orders by region.yaml": ordersReport + "title: Theirs"})
	p.Click("Save")
	p.WaitText("Not saved", "Your changes are still here")
	p.Look("studio-conflict")
	// A third version comes while the dialog is open.
	node.Apply(map[string]string{"Sales/Orders by region.yaml": ordersReport + "title: Theirs again"})
	p.Click("Replace it with mine")
	p.WaitFor(`[hx-post$="over=3"]`)
	draft := p.Address()
	p.Click("Save as a new report")
	p.Fill("Name", "Mine")
	p.Click("Save")
	p.WaitText("Saved Mine", "600 rows")
	p.Go(draft)
	p.Click("Save")
	p.Click("Replace it with mine")
	p.WaitText("Saved Orders by region")
	p.WaitNoText("Nordkamm")
}

func TestMendingAReportInTheStudio(t *testing.T) {
	node := withOrders(t)
	node.Apply(map[string]string{
		"Sales/Orders by region.yaml": ordersReport + "- {type: figure, measures: [sum(Quantity)]}",
		"Sales/newer.csv":             strings.Replace(orderBook(), "Quantity", "Units", 1),
	})
	p := browser.SignedIn(t, node, app.Admin)
	p.Go("/library/Sales/orders")
	p.ClickOn("[popovertarget=object-menu]")
	p.Click("Delete")
	p.ClickOn("dialog[open] button.danger")
	p.WaitText("newer")
	p.Go("/library/Sales/Orders by region")
	p.Click("Edit")
	p.WaitText("move the report to another source")
	p.Click("newer")
	p.WaitText(`here is no column "Quantity"`)
	p.Click("Remove sum(Quantity)")
	p.WaitText("$180,450.00")
	p.Click("Save")
	p.WaitText(`Block 2: measure “sum(Quantity)”`)
	p.Click("Figures 2")
	p.WaitFor("#shelf-values .broken")
	p.Click("Block options")
	p.Click("Remove this block")
	p.WaitNoText("Figures 2")
	p.Click("Save")
	p.WaitText("Saved Orders by region", "600 rows")
}

func TestASlowQueryHoldsUpNoChange(t *testing.T) {
	node := withShop(t)
	p := studioOn(t, node, app.Admin)
	p.Click("Revenue")
	p.WaitText(shopTotal)
	resume := node.PauseEngine("queries")
	for _, name := range []string{"customer.region", "product.category"} {
		browser.Eval[bool](p, fmt.Sprintf(`document.querySelector(%q).click(), true`, field(name)))
	}
	p.WaitFor("#pill-rows-1")
	p.WaitFor("#preview[aria-busy=true]")
	resume()
	p.WaitText("Europe Tents $7,200")
	p.WaitFor("#preview[aria-busy=false]")

	const loaded = `performance.getEntriesByType("resource").filter((file) => file.name.endsWith(".js")).reduce((sum, file) => sum + file.encodedBodySize, 0)`
	if size := browser.Eval[int](p, loaded); size < 10_000 || size > 40_000 {
		t.Errorf("without a chart, the studio loads %d bytes of script", size)
	}
}

func TestANumberInTheStudioOpensItsRowsUnderThePolicies(t *testing.T) {
	node := withShop(t)
	node.AddUser("rep", "Reps")
	p := studioOn(t, node, "rep")
	p.ClickOn(field("product.category"))
	p.ClickOn(field("revenue"))
	p.Click("$7,200")
	p.WaitText("Rows behind Revenue: Tents", "60 rows")
	wantText(t, strings.Join(p.Texts("#behind .grand"), ""), "$7,200")
	p.Look("studio-behind")
	p.Click("Close")
	p.Click("$13,200")
	p.WaitText("The first 100 of 120 rows")
	if rows := strings.Join(p.Texts("#behind"), ""); strings.Contains(rows, "Alder") || !strings.Contains(rows, "O'Neill") {
		t.Errorf("a rep for Europe sees %.300s", rows)
	}
	p.Click("Close")
	p.WaitUntil(`document.activeElement.textContent === "$13,200"`)
	wantShelves(t, p, "Category |  | Revenue")
}
