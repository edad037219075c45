package browser_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"almanac/tests/app"
	"almanac/tests/browser"
)

func TestThreeFilesBecomeAModel(t *testing.T) {
	node := app.Start(t)
	node.AddUser("analyst")
	p := browser.SignedIn(t, node, "analyst")
	buildShopModel(t, p, p.Look)

	p.Click("Edit")
	p.Click("Measures")
	p.Click("Add measure")
	p.Fill("Name", "revenue")
	p.Fill("Description", "Before tax")
	p.Fill("Formula", "sum(orders.amont)")
	p.WaitText("did you mean orders.amount?")
	p.Click("Add")
	p.WaitFor("#field-formula[aria-invalid]")
	if kept := p.Value("Description"); kept != "Before tax" {
		t.Errorf("the description became %q", kept)
	}
	p.Fill("Formula", "sum(orders.amo")
	p.ClickOn(".completions [role=option]")
	p.Press(")")
	p.Fill("Currency", "eur")
	p.WaitText("Over all rows €2,150.00")
	p.Look("editor-measure")
	p.Click("Add")
	p.WaitNoText("New measure")

	p.Click("orders")
	p.Click("Hide order_id")
	p.Click("Add calculated field")
	p.Fill("Name", "price")
	p.Fill("Formula", "orders.amount / quantity")
	p.Click("Add")
	p.Click("Edit amount")
	p.Fill("Label", "<b>Net</b>")
	p.Press(kb.Enter)
	p.Click("Edit table")
	p.Fill("Name", "sales")
	p.Click("customer_id")
	p.Click("order_id")
	p.Click("Apply")
	p.WaitText(`customer_id must be unique, but more than one row has "1"`)
	p.Look("editor-key")
	p.Click("order_id")
	p.Click("Apply")
	p.WaitText("= sales.amount / quantity")
	p.Go(p.Address())
	p.WaitText("<b>Net</b>", "Hidden", "Not saved")
	p.Look("editor-table")

	p.Click("Hierarchies")
	p.Click("Add hierarchy")
	p.Fill("Name", "place")
	p.Fill("Level 1", "customers.country")
	p.Fill("Level 2", "customers.city")
	p.Click("Add")
	p.WaitText("customers.country › customers.city")

	p.Click("Joins")
	p.WaitText("8 of 8 rows")
	p.Click("Remove the join from sales.product_id")
	p.WaitText("Suggested keys and joins")
	p.Click("Add join")
	p.Choose("Many rows", "sales.product_id")
	p.Choose("One row", "products.category")
	p.WaitText(`more than one row has "Climbing"`)
	p.Choose("One row", "products.product_id")
	p.WaitUntil(`document.querySelector("#live").innerText.includes("8 of 8 rows")`)
	p.Look("editor-join")
	p.Click("Add")
	p.WaitNoText("Suggested keys and joins")

	p.Click("customers")
	p.Click("Remove the table customers")
	p.WaitText("1 problem")
	p.Click("Undo")
	p.WaitNoText("1 problem")
	p.Click("Settings")
	p.Fill("Time zone", "Mars/Olympus")
	p.Click("Apply")
	p.WaitText("is not a time zone")
	p.Fill("Time zone", "Europe/Oslo")
	p.Click("Apply")
	p.WaitNoText("Weeks start on")
	p.Click("Measures")
	p.WaitText("sum(sales.amount)", "€2,150.00")
	p.Look("editor-measures")
	p.Click("Save")
	p.WaitText("Saved “Shop”", "Before tax", "Nothing uses this model yet")
	p.Look("model")
	p.Click("Explore")
	p.Click("Revenue")
	p.WaitText("€2,150.00")

	var result struct{ Rows [][]any }
	node.API("analyst", "/query", map[string]any{
		"source": "/Personal/analyst/Shop", "dimensions": []string{"customers.country"}, "measures": []string{"revenue", "max(price)"},
	}, &result)
	if got := fmt.Sprint(result.Rows); got != "[[Norway 1300 300] [Spain 700 300] [<nil> 150 50]]" {
		t.Errorf("the model answers %s", got)
	}
	p.Go("/data")
	p.WaitText("Shop")
	p.Look("data-models")
}

func TestAModelOfThirtyTablesIsBegunFromAFolder(t *testing.T) {
	files := map[string]string{}
	add := func(name string, leadsTo ...string) {
		header := name + "_id"
		for _, other := range leadsTo {
			header += "," + other + "_id"
		}
		files["Warehouse/"+name+".csv"] = header + "\n1" + strings.Repeat(",1", len(leadsTo)) + "\n2" + strings.Repeat(",1", len(leadsTo)) + "\n"
	}
	for line := range strings.Lines(`sale day product shop customer promotion channel currency cashier tender carrier coupon
refund day product reason clerk
stock day product depot
product brand category supplier
category department
shop town format
town region
region country
customer segment tier
coupon campaign`) {
		names := strings.Fields(line)
		for _, name := range names[1:] {
			if files["Warehouse/"+name+".csv"] == "" {
				add(name)
			}
		}
		add(names[0], names[1:]...)
	}
	add("note")
	add("budget")
	node := app.Start(t)
	p := browser.SignedIn(t, node, app.Admin)
	node.Apply(files)
	p.Go("/library/Warehouse")
	p.Click("New")
	p.Click("Model")
	p.Click("Continue")
	p.WaitText("Choose at least one dataset")
	p.Fill("Find a dataset", "ca ware")
	p.WaitNoText("budget")
	p.Look("model-new")
	browser.Eval[bool](p, `document.querySelectorAll("[name=dataset]").forEach((box) => (box.checked = true)) ?? true`)
	p.Click("Continue")
	p.Click("Accept all")
	p.WaitNoText("Suggested keys and joins")
	if tables, lines := len(p.Texts(".outline a"))-4, browser.Eval[int](p, `document.querySelectorAll(".diagram-line").length`); tables != 30 || lines != 29 {
		t.Errorf("%d tables have %d joins", tables, lines)
	}
	p.Look("editor-large")
}
