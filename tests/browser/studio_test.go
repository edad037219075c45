package browser_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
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
	p.ClickOn("[popovertarget=columns-2]")
	p.Click("Group by this")
	p.WaitText("Americas total")
	p.Look("studio")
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

func TestEditingInTheStudio(t *testing.T) {
	node := withOrders(t)
	p := browser.SignedIn(t, node, app.Admin)
	p.Go("/library/Sales/Orders by region")
	p.Click("Edit")
	p.WaitText("Canada total", "More rows")

	// Two clicks, the second before the first is answered.
	browser.Eval[bool](p, `["Order", "Date"].map((name) => document.querySelector("[data-name=" + name + "] .field-name").click()), true`)
	p.Click("Summary")
	p.WaitNoText("More rows")
	if got := p.Texts(".grid thead th"); !slices.Equal(got, []string{"Customer", "Quantity", "Revenue"}) {
		t.Errorf("the columns are %q", got)
	}

	p.Click("New calculation")
	p.Fill("Name", "Per unit")
	p.Fill("Formula", "sum(Revenu) / sum(Quantity)")
	p.Choose("Format", "currency")
	p.Fill("Currency", "eur")
	p.Click("Apply")
	p.WaitText("did you mean Revenue?")
	p.Look("studio-formula")
	p.Fill("Formula", "sum(Revenue) / count()")
	p.Click("Apply")
	p.WaitText("€300.75")

	p.Click("Add a filter")
	p.ClickOn("#filter-fields > :nth-child(5)")
	p.WaitText("Filter by Region")
	p.Fill("Value", "Europe")
	p.Click("Apply")
	p.WaitText("Region = 'Europe'")
	p.WaitNoText("Americas")

	node.Apply(map[string]string{"Sales/Orders by region.yaml": ordersReport + "title: Theirs"})
	p.Click("Save")
	p.WaitText("Not saved", "Your changes are still here")
	p.Screenshot("studio-conflict")
	p.Click("Save as a new report")
	p.Fill("Name", "Mine")
	p.Click("Save")
	p.WaitText("Saved Mine", "Per unit", "10 rows")

	p.Click("Edit")
	p.Click("Settings")
	p.Fill("Title", "Best in Europe")
	p.Fill("Only the first rows", "2")
	p.Click("Apply")
	p.WaitNoText("Germany")
	p.Click("Save")
	p.WaitText("Best in Europe", "2 rows", "$60,150.00")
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
	p.WaitText("move the report to another dataset")
	p.Click("newer")
	p.WaitText(`there is no column "Quantity"`)
	p.WaitFor("#shelf-Totals .broken")
	p.Look("studio-broken")
	p.Click("Remove sum(Quantity)")
	p.WaitText("$180,450.00")
	p.WaitUntil(`document.activeElement.closest("#shelf-Totals")`)
	p.ClickOn("#shelf-Prompts [title='Label and default']")
	p.Fill("Opens with", "Europe")
	p.Click("Apply")
	p.WaitText("$60,150.00", "the prompts' defaults apply")
	p.Look("studio-blocks")
	p.Click("Figure 2")
	p.WaitText(`there is no column "Quantity"`)
	p.Click("Remove this block")
	p.WaitNoText("Figure 2")
	p.Click("Save")
	p.WaitText("Saved Orders by region", "200 rows")
}

func TestTheStudioSuggestsAReport(t *testing.T) {
	p := browser.SignedIn(t, withOrders(t), app.Admin)
	p.Click("Query Studio")
	p.Look("studio-start")
	p.Click("orders")
	p.Click("Suggest a report")
	p.WaitText("totals are computed from all the rows")
	p.Screenshot("studio-suggested")
}
