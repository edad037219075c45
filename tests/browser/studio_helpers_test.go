package browser_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"

	"almanac/tests/app"
	"almanac/tests/browser"
)

const shopModel = `kind: model
access: {Everyone: view}
tables:
  order: {dataset: orders, key: [id], label: Orders, fields: {date: {label: Order date}, customer_id: {hidden: true}, product_id: {hidden: true}}}
  customer: {dataset: customers, key: [id], label: Customers, fields: {id: {hidden: true}, name: {label: Customer}, secret: {hidden: true}}}
  product: {dataset: products, key: [id], label: Products, open: true, fields: {id: {hidden: true}}}
joins:
  - {from: order.customer_id, to: customer.id}
  - {from: order.product_id, to: product.id}
hierarchies:
  places: {levels: [customer.region, customer.country]}
measures:
  revenue: {formula: sum(order.amount), format: {currency: USD, decimals: 0}}
policies:
  - {groups: [Reps], allow: customer.region = 'Europe'}
`

const shopTotal = "$26,400"

// withShop starts a node with the model /Shop/Sales. In each of 2024 and 2025, each of its two regions buys packs for
// $3,000 and tents for $3,600.
func withShop(t *testing.T) *app.Node {
	orders := "id,date,customer_id,product_id,amount\n"
	for n := range 240 {
		orders += fmt.Sprintf("%d,%d-%02d-15,%d,%d,%d.00\n", n, 2024+n/120, 1+n%120/10, n/2%4, n%2, 100+n%2*20)
	}
	node := app.Start(t)
	node.Apply(map[string]string{
		"Shop/orders.csv":    orders,
		"Shop/customers.csv": "id,name,region,country,secret\n0,Alder,Americas,Canada,a\n1,Cime,Americas,Chile,b\n2,O'Neill,Europe,Ireland,c\n3,<b>Peak</b>,Europe,France,d\n",
		"Shop/products.csv":  "id,category,list_price\n0,Packs,100\n1,Tents,120\n",
		"Shop/Sales.yaml":    shopModel,
	})
	return node
}

// studioOn opens the studio on the shop's model.
func studioOn(t *testing.T, node *app.Node, user string) *browser.Page {
	p := browser.SignedIn(t, node, user)
	p.Go("/studio")
	p.Click("Sales")
	p.WaitText("Choose what the report shows")
	return p
}

// field selects an entry of the studio's list by its formula.
func field(formula string) string { return fmt.Sprintf("[data-field=%q]", formula) }

// openPill opens the menu of the pill with that title.
func openPill(p *browser.Page, title string) {
	pill := fmt.Sprintf(`[...document.querySelectorAll("[data-spot]")].find((pill) => pill.querySelector(".chip-value").textContent === %q)`, title)
	p.WaitUntil(`probe.settled() && ` + pill)
	p.ClickOn("#" + browser.Eval[string](p, pill+".id") + " > button")
}

// drag takes one element with the mouse, and lets it go near the start of another.
func drag(p *browser.Page, from, onto string) {
	p.WaitUntil(`probe.settled()`)
	send := func(kind input.DispatchMouseEventType, selector string) {
		at := browser.Eval[map[string]float64](p, fmt.Sprintf(`document.querySelector(%q).getBoundingClientRect().toJSON()`, selector))
		browser.Call(p, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: kind, X: at["x"] + 16, Y: at["y"] + at["height"]/2, Button: input.MouseButtonLeft, ClickCount: 1})
	}
	send(input.DispatchMouseEventTypeMousePressed, from)
	send(input.DispatchMouseEventTypeMouseMoved, onto)
	send(input.DispatchMouseEventTypeMouseReleased, onto)
}

func pressCtrl(p *browser.Page, key string) {
	const ctrl = 2
	browser.Call(p, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeKeyDown, Key: key, Modifiers: ctrl})
}

// setValue fills in an input that takes no text, as that of a date does.
func setValue(p *browser.Page, selector, value string) {
	browser.Eval[string](p, fmt.Sprintf(`document.querySelector(%q).value = %q`, selector, value))
}

// wantShelves checks the pills of Rows, Columns and Values.
func wantShelves(t *testing.T, p *browser.Page, want string) {
	t.Helper()
	p.WaitUntil(`probe.settled()`)
	var shelves []string
	for _, shelf := range []string{"rows", "columns", "values"} {
		shelves = append(shelves, strings.Join(p.Texts("#shelf-"+shelf+" .chip-value"), ", "))
	}
	if got := strings.Join(shelves, " | "); got != want {
		t.Fatalf("the shelves hold %q, not %q", got, want)
	}
}
