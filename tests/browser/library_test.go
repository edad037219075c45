package browser_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"almanac/tests/app"
	"almanac/tests/browser"
)

const regionReport = "kind: report\nsource: orders\nblocks: [{type: list, dimensions: [region], measures: [sum(total)]}]\n"

func stockLibrary(node *app.Node) {
	node.Apply(map[string]string{
		"Sales/_folder.yaml":           "description: Orders and revenue, for every region.\naccess: {Sales: edit, Finance: view}",
		"Sales/orders.csv":             "region,total\nNorth,12.50\nSouth,7.25\n",
		"Sales/Revenue by region.yaml": regionReport + "title: Revenue, region by region\n",
		"Sales/Quarterly review.yaml":  regionReport,
		"Sales/Archive/notes.csv":      "note\nclosed\n",
		"Finance/budget.csv":           "month,amount\nJanuary,100\n",
	})
}

func TestArrangingTheLibrary(t *testing.T) {
	node := app.Start(t)
	p := browser.SignedIn(t, node, app.Admin)
	p.WaitText("Start with a spreadsheet")
	p.Look("home-empty")

	stockLibrary(node)
	p.Click("Library")
	p.WaitText("My folder", "Finance")
	p.Look("library-top")
	p.Click("Sales")
	p.WaitText("Quarterly review")
	p.Look("library-folder")

	p.Click("New")
	p.Click("Folder")
	p.Fill("Name", "archive")
	p.Press(kb.Enter)
	p.WaitText(`The name "archive" is taken`)
	p.Look("library-name-taken")
	p.Fill("Name", "50% & more?")
	p.Press(kb.Enter)
	p.WaitText("Nothing here yet")
	p.Look("library-empty")
	file := filepath.Join(t.TempDir(), "dropped.csv")
	if err := os.WriteFile(file, []byte("city\nOslo\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	p.Upload("input[type=file]", file)
	p.WaitText("Oslo")
	if folder := browser.Eval[string](p, `document.querySelector("#field-folder option:checked").text`); folder != "Sales / 50% & more?" {
		t.Errorf("a file dropped in the new folder is headed for %q", folder)
	}

	p.Go("/library/Sales/Revenue%20by%20region")
	p.Click("Favourite")
	p.WaitFor(`#star[aria-pressed="true"]:focus`)
	p.Click("More")
	p.Screenshot("library-object-menu")
	p.Click("Move")
	p.Choose("Folder", "Sales / 50% & more?")
	p.Click("Move")
	p.WaitText("Moved to /Sales/50% & more?/Revenue by region", "19.75")
	p.Click("More")
	p.Click("Copy")
	p.Choose("Folder", "My folder")
	p.Fill("Name", "My revenue")
	p.Press(kb.Enter)
	p.WaitText("This is the copy", "My folder", "19.75")
	p.Click("Home")
	p.WaitText("Recent", "Favourites", "New and updated")
	p.Look("home")

	p.Click("Search")
	p.WaitFor("#field-q:focus")
	p.Press("revenue")
	p.WaitText("My revenue")
	p.WaitUntil(`location.search === "?q=revenue"`)
	p.Look("search")
	p.Fill("Search the library", "budg")
	p.WaitNoText("My revenue")
	p.Press(kb.ArrowDown + kb.Enter)
	p.WaitText("January")

	p.Go("/library/Sales")
	p.Click("Actions for orders")
	p.Click("Delete")
	p.WaitText("stops working", "Sales / Quarterly review")
	p.Look("library-delete")
	p.Click("Move to the bin")
	p.WaitText("Moved “orders” to the bin")
	p.Click("Actions for Archive")
	p.Click("Delete")
	p.Click("Move to the bin")
	p.WaitText("Moved “Archive” to the bin")
	p.Click("Quarterly review")
	p.WaitText("which is in the bin")
	p.Go("/bin")
	p.Look("bin")
	p.Click("Restore orders")
	p.WaitText("Restored as /Sales/orders")
	p.Click("Delete for good: Archive")
	p.WaitText("cannot be undone")
	p.Click("Delete for good")
	p.WaitText("The bin is empty")
	p.Go("/library/Sales/Quarterly%20review")
	p.WaitText("19.75")
}

func TestVersionsAndAccess(t *testing.T) {
	node := app.Start(t)
	node.AddUser("analyst", "Sales")
	node.AddUser("reader", "Auditors")
	stockLibrary(node)
	node.Apply(map[string]string{"Sales/Quarterly review.yaml": regionReport + "filters: [\"region = 'North'\"]\n"})

	p := browser.SignedIn(t, node, app.Admin)
	p.Go("/library/Sales/Quarterly%20review")
	p.WaitNoText("South")
	p.Click("More")
	p.Click("Versions")
	p.Click("Version 1")
	p.WaitText("Restore version 1", "source: /Sales/orders")
	p.Look("versions")
	p.Click("Restore version 1")
	p.WaitText("saved again as version 3")
	p.Click("Restore")
	p.WaitText("Restored version 1", "South")

	p.Click("More")
	p.Click("Access")
	p.WaitText("Use the rules of the folder “Sales”")
	p.Screenshot("access-inherited")
	p.Click("Set its own rules")
	p.Choose("Right of Sales", "No rule")
	p.Choose("Group to add", "Auditors")
	p.Click("Add")
	p.WaitFor(`[aria-label="Right of Auditors"]:focus`)
	p.Look("access")
	p.Click("Save")
	p.WaitText("Saved the access rules")
	if status := node.Request("analyst", "GET", "/library/Sales/Quarterly%20review", nil).Status; status != 404 {
		t.Errorf("a group whose rule was removed got %d", status)
	}

	p = browser.SignedIn(t, node, "reader")
	p.Click("Library")
	p.WaitText("Also shared with you")
	p.Click("Quarterly review")
	p.WaitText("19.75")
	p.Click("More")
	if items := p.Texts("#object-menu .menu-item"); !slices.Equal(items, []string{"Copy", "Used by"}) {
		t.Errorf("a reader is offered %q", items)
	}
	p.Click("Copy")
	p.WaitText("Name")
	p.Click("Copy")
	p.WaitText("cannot be copied")
}
