package browser_test

import (
	"slices"
	"testing"

	"almanac/tests/app"
	"almanac/tests/browser"
)

const shopDocument = `kind: model
tables:
  orders: {dataset: orders, key: order_id}
  customers: {dataset: customers, key: customer_id}
  products: {dataset: products, key: product_id}
joins:
  - {from: orders.customer_id, to: customers.customer_id}
  - {from: orders.product_id, to: products.product_id}
measures:
  revenue: sum(orders.amount)
`

func startShop(t *testing.T) *app.Node {
	t.Helper()
	node := app.Start(t)
	node.AddUser("analyst", "Analysts")
	node.API(app.Admin, "/users", map[string]any{
		"name": "rep", "groups": []string{"Reps"}, "attributes": map[string][]string{"countries": {"Spain"}},
	}, nil)
	const report = "kind: report\nsource: /Shop/Sales\nblocks:\n  - {type: list, dimensions: [customers.country], measures: [revenue]}\n"
	node.Apply(map[string]string{
		"Shop/_folder.yaml": "access: {Analysts: edit, Reps: view}",
		"Shop/orders.csv":   shopOrders, "Shop/customers.csv": shopCustomers, "Shop/products.csv": shopProducts,
		"Shop/Sales.yaml": shopDocument, "Shop/Countries.yaml": report, "Board/Takeover.yaml": report,
	})
	return node
}

func TestSavingAModelTellsOfConflictsAndBrokenReports(t *testing.T) {
	node := startShop(t)
	p := browser.SignedIn(t, node, "analyst")
	p.Go("/library/Shop/Sales")
	p.WaitText("Countries", "1 that you may not see")
	p.Click("Edit")
	p.Click("Measures")
	p.Click("Edit revenue")
	p.Fill("Name", "takings")
	p.Click("Apply")
	p.WaitText("Not saved")

	node.Apply(map[string]string{"Shop/Sales.yaml": shopDocument + "  units: sum(orders.quantity)\n"})
	p.Click("Save")
	p.WaitText("admin saved version 2 while you were working")
	p.Look("editor-conflict")
	p.Click("Replace their version")
	p.WaitText("/Shop/Countries", `"revenue"`, "1 that you may not see")
	p.WaitNoText("Takeover")
	p.Look("editor-breakage")
	if _, err := node.CLI("analyst", "run", "/Shop/Countries"); err != nil {
		t.Errorf("the report broke before the save: %v", err)
	}
	p.Click("Save anyway")
	p.WaitText("Saved “Sales”", "Takings")

	p.Go("/library/Shop/orders")
	p.Click("More")
	p.Click("Used by")
	p.WaitText("What uses “orders”")
	if users := p.Texts("dialog .uses a"); !slices.Equal(users, []string{"Sales"}) {
		t.Errorf("orders is used by %q", users)
	}
}

func TestAPolicyIsTriedOnAUserAndThePortalViewedAsThem(t *testing.T) {
	node := startShop(t)
	p := browser.SignedIn(t, node, app.Admin)
	p.Go("/library/Shop/Sales")
	p.Click("Edit")
	p.Click("Policies")
	p.Click("Add policy")
	p.Click("Reps")
	p.Fill("Allow the rows where", "customers.country in user.countries")
	p.Click("Add")
	p.WaitText("No many-to-one path leads from products to customers")
	p.Look("editor-policy")
	p.Click("products")
	p.Click("Add")
	p.WaitText("Rows that admin would see")
	p.Fill("User name", "rep")
	p.Click("Show rows")
	p.WaitText("Rows that rep would see", "orders 2 of 8 customers 2 of 4 products 3 of 3 · open")
	p.Click("customers 2")
	p.WaitText("Madrid", "Málaga")
	p.WaitNoText("Oslo")
	p.Look("editor-policies")
	editor := p.Address()
	p.Click("Save")
	p.WaitText("Saved “Sales”")

	p.Go(editor)
	p.Click("View as rep")
	p.WaitText("You are viewing Almanac as rep", "This model has row policies")
	p.WaitNoText("user.countries")
	p.Click("Countries")
	p.WaitText("Spain 700.00")
	p.WaitNoText("Norway")
	p.Click("Favourite")
	p.WaitText("Nothing can be changed while you view as rep")
	p.Look("view-as")
	p.Go("/library")
	p.WaitText("Shop")
	p.WaitNoText("Board")
	p.Click("Back to admin")
	p.WaitText("Rows that rep would see")

	p.Go("/admin/users")
	p.Click("analyst")
	p.Click("View as this user")
	p.WaitText("You are viewing Almanac as analyst")
	p.Click("Back to admin")
	p.WaitText("Last signed in")
	p.WaitNoText("You are viewing")
}

func TestApplyingEveryDialogUnchangedLosesNothing(t *testing.T) {
	node := startShop(t)
	node.Apply(map[string]string{
		"Shop/lines.csv": "Order No,Line,Units Sold\n1,1,5\n1,2,6\n",
		"Shop/Rich.yaml": `kind: model
title: A "title"
description: "Two\nlines"
week_start: monday
fiscal_year_start: 1
zone: Asia/Tokyo
tables:
  Order Lines:
    dataset: lines
    key: [line, Order No]
    label: Lines
    hidden: true
    fields:
      units sold: {format: {currency: EUR, thousands: false, decimals: 9}, description: "<i>a</i>"}
      twice: {formula: '"Units Sold" * 2', hidden: true, format: {percent: true}}
  again: {dataset: lines, open: true}
  orders: {dataset: orders, key: order_id, fields: {date: {format: {date: month}}}}
joins:
  - {from: [again.LINE, again.Order No], to: ['"Order Lines".Line', '"Order Lines"."Order No"']}
  - {from: Order Lines.Order No, to: order_id}
measures:
  last day: {formula: "max(\n  orders.date)", label: Last, hidden: true, format: {date: iso}}
hierarchies:
  when: {label: When, levels: [year(orders.date), orders.date]}
policies:
  - {groups: [reps, Not Yet], allow: {formula: orders.amount > 0, label: Paid}}
`})
	p := browser.SignedIn(t, node, "analyst")
	p.Go("/library/Shop/Rich")
	p.Click("Edit")
	for _, clicks := range [][]string{
		{"Settings"}, {"Edit the join from again.Line"}, {"Edit the join from Order"}, {"Measures", "Edit last day"}, {"Hierarchies", "Edit when"},
		{"Policies", "Edit policy 1"}, {"again", "Edit table"}, {"orders", "Edit date"}, {"Edit amount"},
		{"Order Lines", "Edit table"}, {"Edit units sold"}, {"Edit twice"},
	} {
		for _, name := range append(clicks, "Apply") {
			p.Click(name)
		}
		p.WaitUntil(`!document.querySelector("dialog[open]")`)
		if status := p.Texts(".editor-status"); len(status) > 0 {
			t.Fatalf("after %q the model is %q", clicks, status)
		}
	}
}
