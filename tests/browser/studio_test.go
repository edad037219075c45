package browser_test

import (
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp/kb"

	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"almanac/tests/app"
	"almanac/tests/browser"
	"almanac/tests/servers"
)

func TestTheMainJob(t *testing.T) {
	file := filepath.Join(t.TempDir(), "Orders.csv")
	if err := os.WriteFile(file, []byte(orderBook()), 0o600); err != nil {
		t.Fatal(err)
	}
	node := app.Start(t)
	p := browser.Open(t, node)
	p.Go(node.FirstRunLink())
	p.Fill("Password", app.Password)
	p.Fill("Repeat the password", app.Password)
	p.Click("Create and sign in")

	// From a file on disk to a saved report with subtotals, in eight actions.
	p.Upload("input[type=file]", file)
	p.WaitText("Rows left out", "first half of 2026")
	p.Click("Save and build")
	p.WaitText("Choose what the report shows")
	p.Look("studio-empty")
	p.Click("Add every field")
	p.WaitText("$180,450.00")
	openPill(p, "Region")
	p.Click("Group by this")
	p.WaitText("Americas total")
	p.Look("studio-list")
	p.Click("Save")
	p.Click("Save")

	p.WaitText("Saved Orders by region", "600 rows", "of 13")
	p.Click("Last page")
	p.WaitText("Europe (continued)", "Europe total", "$60,150.00", "$180,450.00")

	p.Click("Export")
	pdf, err := exec.Command(servers.Program(t, "pdftotext"), "-layout", p.Download("PDF document"), "-").Output()
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"Orders by region", "2 of ", "Cime & Vallée", "$180,450.00"} {
		wantText(t, string(pdf), want)
	}
	p.Click("Export")
	book, err := excelize.OpenFile(p.Download("Excel workbook"))
	if err != nil {
		t.Fatal(err)
	}
	defer book.Close()
	rows, _ := book.GetRows(book.GetSheetName(0), excelize.Options{RawCellValue: true})
	wantText(t, fmt.Sprint(rows[len(rows)-1]), "180450")
	p.Click("Export")
	if csv, _ := os.ReadFile(p.Download("CSV")); strings.Count(string(csv), "\n") != 601 {
		t.Errorf("the CSV has %d lines", strings.Count(string(csv), "\n"))
	}
}

func TestTheStudioSuggestsAReport(t *testing.T) {
	p := browser.SignedIn(t, withOrders(t), app.Admin)
	p.Click("Query Studio")
	p.Look("studio-start")
	p.Click("orders")
	p.Click("Suggest a report")
	p.WaitText("totals are computed from the detail rows")
	p.Screenshot("studio-suggested")
}

func TestBuildingACrosstabWithAChart(t *testing.T) {
	node := withShop(t)
	p := studioOn(t, node, app.Admin)
	if got := strings.Join(p.Texts("#fields h2"), ", "); got != "Orders, Customers, Products, Places, Measures" {
		t.Errorf("the fields are under %s", got)
	}
	p.WaitNoText("Secret")
	p.Fill("Find a field", "regi")
	p.WaitNoText("Category")
	p.Press(kb.Enter)
	p.Fill("Find a field", "")
	p.Click("Revenue")
	p.WaitText("Revenue by region", shopTotal)
	drag(p, field("product.category"), "#shelf-columns")
	p.WaitFor(".crosstab")
	p.Click("Chart")
	p.Click("Bar")
	p.WaitFor("chart-plot canvas")
	p.Click("Add to Filters")
	p.Click("Order date")
	p.Choose("Keep the rows where it", "is between")
	setValue(p, "#field-range-0", "2025-01-01")
	p.Click("Apply")
	p.WaitText("Order date from 1 Jan 2025", "Revenue by region and category")
	wantShelves(t, p, "Region | Category | Revenue")
	wantText(t, p.Texts(".grid tbody tr")[0], "Americas $3,000 $3,600 $6,600")
	p.Look("studio")

	// Undo and redo, by button and by key, outlast a reload.
	p.Click("Undo")
	p.WaitNoText("from 1 Jan 2025")
	p.WaitUntil(`history.state.future.length === 1`)
	browser.Call(p, page.Reload, page.ReloadParams{})
	p.WaitFor("#redo[aria-disabled=false]")
	pressCtrl(p, "z")
	p.WaitUntil(`!document.querySelector("chart-plot")`)
	pressCtrl(p, "y")
	p.WaitFor("chart-plot canvas")

	// What cannot be says why beside its cause, and nothing is lost.
	drag(p, "#pill-values-0", "#shelf-rows")
	p.WaitFor("#shelf-rows .field-error")
	wantText(t, p.Texts("#shelf-rows")[0], "Revenue sums up many rows")
	p.Click("Bar")
	p.Click("Scatter")
	p.WaitText("two measures for x and y", shopTotal)
	p.Click("Figures")
	p.WaitText("set aside", shopTotal)
	p.Screenshot("studio-figures")
	p.Click("Crosstab")
	wantShelves(t, p, "Region | Category | Revenue")
	drag(p, "#pill-columns-0", "#pill-rows-0")
	wantShelves(t, p, "Category, Region |  | Revenue")
	openPill(p, "Category")
	p.Click("To Columns")
	p.Click("Chart")
	p.Click("Area")
	p.Click("Area")
	p.Click("Stacked")

	p.Click("SQL")
	p.WaitText("GROUPING SETS")
	if sql := p.Texts("#sql")[0]; strings.Contains(sql, "parquet") || strings.Contains(sql, node.DataDir) {
		t.Errorf("the SQL names files: %s", sql)
	}
	p.Screenshot("studio-sql")
	p.Click("Close")
	p.Click("Export")
	csv, _ := os.ReadFile(p.Download("CSV"))
	wantText(t, string(csv), "Americas,Packs,6000.00")
	p.Click("Save")
	p.Click("Save")
	p.WaitText("Saved Revenue by region and category", shopTotal)
	p.WaitFor("chart-plot canvas")
}

func TestPillMenus(t *testing.T) {
	p := studioOn(t, withShop(t), app.Admin)
	// Two clicks, the second before the first is answered.
	browser.Eval[bool](p, `["order.date", "revenue"].map((name) => document.querySelector("[data-field='" + name + "']").click()), true`)
	p.WaitText("Jan 2024", shopTotal)
	openPill(p, "Month of order date")
	p.Screenshot("studio-grain")
	p.Click("Year")
	p.WaitNoText("Jan 2024")
	openPill(p, "Revenue")
	p.Click("Add a calculation")
	p.Screenshot("studio-quick")
	p.Click("% change on last year")
	p.WaitText("Revenue, % change on last year")
	wantText(t, p.Texts(".grid tbody tr")[1], "2025 $13,200 0.0%")
	p.Click("Remove Year of order date")
	p.WaitFor("#shelf-values .broken")
	p.WaitText("group by its date or filter on it")
	p.Look("studio-broken")
	p.Click("Remove Revenue, % change on last year")
	p.WaitUntil(`document.activeElement.closest("#shelf-values")`)

	p.Click("Country")
	openPill(p, "Country")
	p.Click("Top values…")
	p.Fill("How many", "none")
	p.Click("Apply")
	p.WaitText("whole number from 1")
	p.Fill("How many", "2")
	p.Click("Apply")
	p.WaitText("All others $13,200")

	p.Click("New calculation")
	p.Fill("Name", "Per order")
	p.Fill("Formula", "revenu / count(order)")
	p.Fill("Currency", "eur")
	p.Click("Apply")
	p.WaitText("did you mean revenue?")
	p.Look("studio-formula")
	p.Fill("Formula", "revenue / count(order)")
	p.Click("Apply")
	p.WaitText("€110.00")
	openPill(p, "Revenue")
	p.Click("Colours and bars…")
	p.Click("Draw a data bar in each cell")
	p.Choose("Colour", "Green")
	p.Fill("If above", "lots")
	p.Click("Apply")
	p.WaitText("is not a number")
	p.Look("studio-styles")
	p.Fill("If above", "10000")
	p.Click("Apply")
	p.WaitFor(".grid .tint-green[data-to]")
}

func TestFiltersFitTheirTypeAndKeepToTheRowsAllowed(t *testing.T) {
	node := withShop(t)
	node.AddUser("rep", "Reps")
	p := studioOn(t, node, "rep")
	p.Phone()
	p.Click("Add to Rows")
	p.Click("Customer")
	p.Click("Add to Values")
	p.Screenshot("studio-picker-phone")
	p.Click("Revenue")
	p.WaitText("Total $13,200")
	p.Desktop()

	drag(p, field("customer.name"), "#shelf-filters")
	p.WaitText("Filter by Customer")
	p.WaitFor("#value-list [name=list]")
	if got := strings.Join(p.Texts("#value-list label"), "; "); got != "<b>Peak</b>; O'Neill; (blank)" {
		t.Errorf("the values are %s", got)
	}
	p.Click("Apply")
	p.WaitText("Tick at least one value")
	p.Click("O'Neill")
	p.Fill("Find a value", "pea")
	p.WaitUntil(`document.querySelector("#value-list input").checked`)
	p.Look("studio-filter")
	p.Click("Apply")
	p.WaitText("Customer O'Neill", "O'Neill $6,600 Total $6,600")

	p.Click("Customer O'Neill")
	p.WaitFor("#value-list :checked")
	p.Choose("Keep the rows where it", "is not one of")
	p.Click("Apply")
	p.WaitText("Customer not O'Neill", "<b>Peak</b> $6,600 Total $6,600")

	openPill(p, "Revenue")
	p.Click("Filter…")
	p.Fill("From", "1000000")
	p.Click("Apply")
	p.WaitText("No rows")
	p.Click("Remove the filter Revenue")
	drag(p, field("order.date"), "#shelf-filters")
	p.Choose("Period", "Another period")
	p.Fill("Which period", "last blue moon")
	p.Click("Apply")
	p.WaitText("no period")
	p.Fill("Which period", "last 99 years")
	p.Click("Apply")
	p.WaitText("Order date Last 99 years", "<b>Peak</b> $6,600 Total $6,600")

	p.Click("SQL")
	p.WaitText("row policies also apply")
	p.WaitNoText("Europe")
	p.Click("Close")
	p.Click("Export")
	if csv, _ := os.ReadFile(p.Download("CSV")); !strings.HasSuffix(string(csv), "revenue\r\n<b>Peak</b>,6600.00\r\n") {
		t.Errorf("the export is %q", csv)
	}
}
