package browser_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"almanac/tests/app"
	"almanac/tests/browser"
)

// orderBook is a spreadsheet as people save it. Its 600 orders come to $180,450.00, and Europe's to $60,150.00.
func orderBook() string {
	text := "Orders, first half of 2026\r\n\r\nOrder,Date,Region,Country,Customer,Quantity,Revenue\r\n"
	places := []string{"Americas,Canada", "Europe,France", "Asia,Japan", "Americas,Chile", "Europe,Germany", "Asia,Korea"}
	customers := []string{"Alder Outfitters", "Brückner Sport", "Cime & Vallée", "Nordkamm", "<b>Peak</b> Supply"}
	for n := range 600 {
		text += fmt.Sprintf("SO-%d,%d/%02d/2026,%s,%s,%d,$%d.25\r\n", 1000+n, 1+n%28, 1+n/100, places[n%6], customers[n%5], 1+n%9, n+1)
	}
	return text
}

const ordersReport = `kind: report
source: orders
access: {Everyone: view}
prompts: {region: {field: Region}, date: {field: Date}}
blocks:
- {type: list, detail: true, groups: [Region, Country], dimensions: [Order, Date, Customer], measures: [sum(Quantity), sum(Revenue)]}
`

func withOrders(t *testing.T) *app.Node {
	node := app.Start(t)
	node.Apply(map[string]string{"Sales/orders.csv": orderBook(), "Sales/Orders by region.yaml": ordersReport})
	return node
}

// dropResults does what their expiry would.
func dropResults(node *app.Node) {
	results, _ := filepath.Glob(filepath.Join(node.DataDir, "results", "[0-9a-f]*"))
	for _, result := range results {
		_ = os.Remove(result)
	}
}

func firstLines(p *browser.Page, count int) string {
	return strings.Join(strings.Fields(strings.Join(p.Texts(".grid tbody tr > :first-child")[:count], " / ")), " ")
}

func wantText(t *testing.T, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) {
		t.Errorf("got %.300q, want %q in it", got, want)
	}
}

func TestMovingThroughAReport(t *testing.T) {
	node := withOrders(t)
	node.AddUser("reader")
	p := browser.SignedIn(t, node, "reader")
	p.Go("/library/Sales/Orders by region")
	p.WaitText("600 rows", "of 13", "<b>Peak</b> Supply")
	p.Fill("Page", "3")
	p.Press(kb.Enter)
	p.WaitText("Americas (continued)")
	wantText(t, firstLines(p, 4), "Americas (continued) / Canada (continued) / Canada total / Chile")
	p.Look("viewer")
	p.Click("Next page")
	p.WaitText("Chile (continued)")
	wantText(t, p.Value("Page")+" "+p.Address(), "4 /library/Sales/Orders%20by%20region?page=4&run=")

	p.Click("Go to group")
	p.WaitText("Korea page 7")
	p.Screenshot("viewer-groups")
	p.Fill("Find a group", "germ")
	p.Click("Europe / Germany")
	p.WaitText("France total")
	wantText(t, p.Texts("tr[data-focus]")[0], "Germany")

	p.Fill("Find in report", "so-159")
	p.Press(kb.Enter)
	p.WaitText("Match 8 of 10")
	p.Screenshot("viewer-find")
	p.Press(kb.Enter)
	p.WaitText("Match 9 of 10")
	p.Click("Next match")
	p.WaitText("Match 10 of 10")
	p.Click("Next match")
	p.WaitText("Match 1 of 10")
	wantText(t, p.Texts("tr[data-focus]")[0], "SO-1594")

	p.Click("Revenue")
	p.WaitFor("th[aria-sort=descending]")
	wantText(t, firstLines(p, 3), "Asia / Korea / SO-1599")

	p.Click("Region")
	p.WaitFor(":popover-open [value=Europe]")
	p.Press(kb.Escape)
	p.Click("Next page")
	p.WaitText("(continued)")
	p.Click("Region")
	p.Click("Europe")
	p.Fill("Find a value", "as")
	p.WaitUntil(`document.querySelector(":popover-open [type=checkbox]").value == "Europe"`)
	p.Screenshot("viewer-prompt")
	p.Click("Apply")
	p.WaitText("200 rows", "Region Europe")
	wantText(t, firstLines(p, 3), "Europe / Germany / SO-1598")

	p.Click("Date All")
	browser.Eval[string](p, `document.querySelector(":popover-open [name=from]").value = "2026-06-01"`)
	p.Screenshot("viewer-dates")
	p.Click("Apply")
	p.WaitText("33 rows", "from 1 Jun 2026")

	p.Go(p.Address())
	p.WaitText("33 rows")
	p.WaitNoText("Save as")

	p.Click("Date from")
	p.Click("Last year")
	p.WaitText("Last year (")
	p.Click("Date Last year")
	p.Click("Apply")
	p.WaitUntil(`!document.querySelector(":popover-open") && location.search.includes("last+year")`)
	p.Go("/library/Sales/Orders by region")
	p.Click("Go to group")
	p.Click("Sort by Region, descending")
	p.WaitUntil(`document.querySelector(".grid tbody th").innerText == "Europe"`)
	p.Click("Go to group")
	p.Fill("Find a group", "kor")
	p.WaitNoText("Chile page")
	p.Press(kb.Enter)
	p.WaitText("Japan total")
}

func TestPagesStayStillWhileDataIsReloaded(t *testing.T) {
	node := withOrders(t)
	p := browser.SignedIn(t, node, app.Admin)
	p.Go("/library/Sales/Orders by region")
	p.WaitText("600 rows")
	node.Apply(map[string]string{"Sales/orders.csv": orderBook() + "SO-1,30/06/2026,Africa,Kenya,Nordkamm,1,$50.00\r\n"})
	p.Click("Last page")
	p.WaitText("$180,450.00", "600 rows")
	p.Click("Show the latest")
	p.WaitText("Africa total", "601 rows")

	dropResults(node)
	p.Click("Last page")
	p.WaitText("had expired", "$180,500.00")

	p.Click("Revenue")
	p.WaitFor("th[aria-sort=descending]")
	p.Click("Save as")
	p.Fill("Name", "Largest first")
	p.Click("Save")
	p.WaitText("Saved as")
	wantText(t, firstLines(p, 3), "Asia / Korea / SO-1599")
}

func TestALongListCountsItsPagesAndPrintsThemAll(t *testing.T) {
	var numbers strings.Builder
	numbers.WriteString("Number,Name\n")
	for n := range 20_000 {
		fmt.Fprintf(&numbers, "%d,Item %d\n", n, n)
	}
	node := app.Start(t)
	node.Apply(map[string]string{
		"items.csv":       numbers.String(),
		"Items list.yaml": "{kind: report, source: items, blocks: [{type: list, detail: true, dimensions: [Number, Name]}]}",
	})
	p := browser.SignedIn(t, node, app.Admin)
	p.Go("/library/Items list")
	p.WaitText("Item 49", "20,000 rows", "of 400")
	p.Click("Last page")
	p.WaitText("Item 19999")

	// Print opens another tab, so its form is sent from this one.
	printed := browser.Eval[string](p, `(async () => {
		const button = document.querySelector("button[formtarget]");
		const answer = await fetch(button.formAction + "?" + new URLSearchParams(new FormData(button.form)));
		return answer.headers.get("Content-Disposition") + (await answer.text()).slice(0, 4);
	})()`)
	wantText(t, printed, `inline; filename="Items list.pdf"%PDF`)
}

func TestWaitingAndCancelling(t *testing.T) {
	node := withOrders(t)
	node.API(app.Admin, "/query", map[string]any{"source": "/Sales/orders", "measures": []string{"count()"}}, nil)
	resume := node.PauseEngine("queries")
	p := browser.SignedIn(t, node, app.Admin)
	p.Go("/library/Sales/Orders by region")
	p.WaitUntil(`/Elapsed: 0:(0[2-9]|[1-5])/.test(document.body.innerText)`)
	p.Screenshot("viewer-waiting")
	p.ClickOn("#cancel-run")
	p.WaitUntil(`document.body.innerText.includes("The query has been stopped")`)
	p.Click("Run again")
	p.WaitUntil(`document.body.innerText.includes("Running the report")`)
	resume()
	p.WaitText("600 rows")

	resume = node.PauseEngine("queries")
	p.ExpectErrors("ERR_CONNECTION", "ERR_EMPTY_RESPONSE", "Failed to fetch")
	p.Go("/library/Sales/Orders by region?p.region=Asia")
	p.WaitUntil(`document.body.innerText.includes("Running the report")`)
	node.Kill()
	resume()
	node.Restart()
	p.WaitUntil(`document.body.innerText.includes("the server stopped during this run")`)
}

func TestAnExpiredRunIsExportedOnlyIfItsRowsAreTheSame(t *testing.T) {
	node := withOrders(t)
	p := browser.SignedIn(t, node, app.Admin)
	p.Go("/library/Sales/Orders by region")
	p.WaitText("600 rows")
	dropResults(node)
	p.Click("Export")
	if csv, _ := os.ReadFile(p.Download("CSV")); strings.Count(string(csv), "\n") != 601 {
		t.Errorf("the CSV has %d lines", strings.Count(string(csv), "\n"))
	}
	dropResults(node)
	node.Apply(map[string]string{"Sales/orders.csv": orderBook() + "SO-1,30/06/2026,Africa,Kenya,Nordkamm,1,$50.00\r\n"})
	p.ExpectErrors("410")
	p.Click("Export")
	p.Click("CSV")
	p.WaitText("has changed since")
}

func TestTheDemoOpensOnFinishedReports(t *testing.T) {
	p := browser.SignedIn(t, app.Start(t, "--demo"), app.Admin)
	p.Click("Year in review")
	p.WaitText("Ten best customers", "Gross margin")
	p.Look("demo-year")
	p.Go("/library/Demo/Orders by region?page=3")
	p.WaitText("(continued)")
	p.Look("demo-orders")
}
