package browser_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/xuri/excelize/v2"

	"almanac/tests/app"
	"almanac/tests/browser"
)

// An export from a spreadsheet: a title, semicolons, euros, dates that read either way, a total and a note.
const exportedOrders = `Orders, first quarter;;;;;
;;;;;
Order;Day;City;Product;Units;Amount
00417;05/01/2026;Zürich;Tent;3;1.497,00 €
00418;09/01/2026;Málaga;<b>Rope</b>;12;718,80 €
00419;02/02/2026;Oslo;Pack;5;649,50 €
00420;11/02/2026;Łódź;Stove;NA;89,90 €
00421;03/03/2026;Zürich;Boots;2;378,00 €
Total;;;;22;3.333,20 €
;;;;;
Source: the order book;;;;;
`

func fileOnDisk(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestUploadShowsGuessesAndLetsThemBeChanged(t *testing.T) {
	node := app.Start(t)
	node.AddUser("analyst")
	p := browser.SignedIn(t, node, "analyst")
	p.Go("/data")
	p.WaitText("No datasets yet")
	p.Look("data-empty")

	p.Upload("input[type=file]", fileOnDisk(t, "Orders.csv", exportedOrders))
	p.WaitText("05/01/2026 on line 4 could have the day or the month first")
	p.Look("upload-question")
	p.Fill("Name", "Orders/2026")
	p.Click("Save and build a report")
	p.WaitText("cannot contain /")
	p.Click("Day first: 31/01/2026")
	p.WaitText("5 rows · 6 columns", "€1,497.00", "<b>Rope</b>", "Line 9", "Source: the order book")
	if name := p.Value("Name"); name != "Orders/2026" {
		t.Errorf("the name became %q", name)
	}
	p.Fill("Name", "Orders")

	p.Choose("Type of City", "Whole number")
	p.WaitText(`"Zürich" on line 4 is not a number`)
	p.Choose("Type of City", "Text")
	p.WaitText("5 rows")
	p.Fill("Last row", "7")
	p.Press(kb.Enter)
	p.WaitText("4 rows", "after the last row")
	p.Choose("Separator", "Tab")
	p.WaitText("1 column")
	p.Choose("Separator", "Semicolon")
	p.WaitText("4 rows")

	p.Go(p.Address())
	p.WaitText("4 rows")
	p.Look("upload-preview")
	p.Click("Save and build a report")
	p.WaitUntil(`location.pathname === "/studio" && location.search.includes("source=")`)

	p.Go("/data")
	p.Look("data-list")
	p.Click("Orders")
	p.WaitText("4 rows · 6 columns", "00417", "Nothing uses this dataset yet", "after the last row")
	p.Click("Change how it is read")
	p.WaitText("How it is read")
	p.Fill("Last row", "8")
	p.Press(kb.Enter)
	p.WaitText("5 rows", "The columns are the same")
	p.Click("Replace the data")
	p.WaitText("Saved.", "00421")
	if original, err := os.ReadFile(p.Download("Download")); err != nil || string(original) != exportedOrders {
		t.Errorf("downloaded %q, %v", original, err)
	}
}

func TestDroppingAFileThatCannotBeReadSaysWhy(t *testing.T) {
	p := browser.SignedIn(t, app.Start(t), app.Admin)
	drop := func(text string) {
		browser.Eval[bool](p, `(() => {
			const dataTransfer = new DataTransfer();
			dataTransfer.items.add(new File(["`+text+`"], "dropped.csv"));
			return document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
		})()`)
	}
	p.Go("/data/upload")
	drop("")
	p.WaitText("The file is empty", "Drop one or more files here")
	drop(`city,n\nOslo,1\nLima, Peru,2\n`)
	p.WaitText("Line 3 has more values")
	p.Look("upload-problem")
	drop(`city,n\nOslo,1\n`)
	p.WaitText("1 row · 2 columns")
}

func TestReplacingAFileNamesTheColumnThatReportsNeed(t *testing.T) {
	node := app.Start(t)
	node.Apply(map[string]string{
		"Sales/orders.csv":   strings.ReplaceAll(exportedOrders, "05/01", "25/01"),
		"Sales/By city.yaml": "kind: report\nsource: orders\nblocks: [{type: list, dimensions: [City], measures: [sum(Amount)]}]",
	})
	p := browser.SignedIn(t, node, app.Admin)
	replace := func(text string) {
		p.Go("/library/Sales/orders")
		p.Click("Replace the file")
		p.WaitText("Drop a file here")
		p.Upload("input[type=file]", fileOnDisk(t, "april.csv", text))
	}
	p.Go("/library/Sales/orders")
	p.WaitText("By city")
	p.Look("dataset")

	replace("Town,Amount\nBergen,5\n")
	p.WaitText("would stop working", "By city", "Gone: Order, Day, City", "New: Town")
	p.Look("upload-breakage")
	p.Click("Replace the data")
	p.WaitText("Nothing was saved")
	p.Go("/library/Sales/By city")
	p.WaitText("Zürich")

	replace("City,Amount\nBergen,5\n")
	p.Click("Replace the data")
	p.WaitText("Saved.")
	p.Click("By city")
	p.WaitText("Bergen")

	replace("Town,Amount\nTromsø,5\n")
	p.Click("Replace anyway")
	p.WaitText("Saved.", "Tromsø")
}

func TestAnotherSheetStartsItsGuessesAfresh(t *testing.T) {
	book := excelize.NewFile()
	_, err := book.NewSheet("Teams")
	path := filepath.Join(t.TempDir(), "company.xlsx")
	err = errors.Join(err,
		book.SetSheetCol("Sheet1", "A1", &[]any{"Cities", "city", "Oslo"}), book.SetSheetCol("Sheet1", "B2", &[]any{"code", 47}),
		book.SetSheetCol("Teams", "A1", &[]any{"team", "Red", "Blue"}), book.SetSheetCol("Teams", "B1", &[]any{"size", 4, 9}),
		book.SaveAs(path))
	if err != nil {
		t.Fatal(err)
	}
	p := browser.SignedIn(t, app.Start(t), app.Admin)
	p.Go("/data/upload")
	p.Upload("input[type=file]", path)
	p.WaitText("Oslo")
	p.Choose("Type of code", "Text")
	p.Fill("Header row", "2")
	p.Press(kb.Enter)
	p.Choose("Sheet", "Teams")
	p.WaitText("2 rows · 2 columns")
	if row, kind := p.Value("Header row"), p.Value("Type of size"); row != "" || kind != "" {
		t.Errorf("the header row is %q and the type %q, left over from the first sheet", row, kind)
	}
}

func TestASlowUploadWaitsAndCanReplaceItsNamesake(t *testing.T) {
	node := app.Start(t)
	p := browser.SignedIn(t, node, app.Admin)
	node.Apply(map[string]string{"Sales/orders.csv": "City,Amount\nOslo,1\n"})
	resume := node.PauseEngine("loads")
	p.Upload("input[type=file]", fileOnDisk(t, "Orders.csv", "City,Amount\nLima,2\n"))
	p.WaitUntil(`/Elapsed: 0:(0[2-9]|[1-5])/.test(document.body.innerText)`)
	p.Screenshot("upload-waiting")
	resume()
	p.WaitText("Lima", "There is a dataset of this name: /Sales/orders")
	p.Choose("Type of Amount", "Text")
	p.WaitFor("th:not(.number) [name='type:Amount']")
	p.Look("upload-namesake")
	p.Click("Replace its data")
	p.WaitText("The columns are the same")
	p.Click("Replace the data")
	p.WaitText("Saved.", "Lima")
}

func TestAViewerOfADatasetSeesNothingThatWasLeftOut(t *testing.T) {
	node := app.Start(t)
	node.AddUser("reader")
	node.Apply(map[string]string{
		"pay.csv": "Name,Pay\nclerk,1\ndirector,99\n", "pay.yaml": "{kind: dataset, file: pay.csv, last_row: 2, access: {Everyone: view}}",
	})
	p := browser.SignedIn(t, node, "reader")
	p.Go("/library/pay")
	p.WaitText("clerk")
	if page := browser.Eval[string](p, "document.body.innerHTML"); strings.Contains(page, "director") || strings.Contains(page, "/copy") {
		t.Error("the page shows the row that was cut, or offers a copy of its file")
	}
}

func TestSeveralFilesAreSavedOnceEachCanBeRead(t *testing.T) {
	p := browser.SignedIn(t, app.Start(t), app.Admin)
	p.Go("/data")
	p.Upload("input[type=file]", fileOnDisk(t, "Orders.csv", exportedOrders), fileOnDisk(t, "empty.csv", ""), fileOnDisk(t, "products.csv", shopProducts))
	p.WaitText("could have the day or the month first", "The file is empty", "3 rows · 3 columns")
	p.Click("Save")
	p.WaitText("Nothing was saved; review Orders.csv")
	p.Click("Leave out empty.csv")
	p.Click("Review Orders.csv")
	p.Click("Day first: 31/01/2026")
	p.WaitText("5 rows · 6 columns")
	p.Click("Back to the files")
	p.WaitText("2 files", "Some lines left out")
	p.Click("Save")
	p.WaitText("Saved 2 datasets")
	p.Click("Orders")
	p.WaitText("5 Jan 2026")
	p.Click("Build a model")
	p.Click("Continue")
	p.WaitText("Model editor", "5 rows")
}
