package browser_test

import (
	"testing"

	"almanac/tests/app"
	"almanac/tests/browser"
)

func TestThreeFilesBecomeACrosstabWithAChartThatDrillsThrough(t *testing.T) {
	node := app.Start(t)
	node.AddUser("analyst")
	p := browser.SignedIn(t, node, "analyst")
	buildShopModel(t, p, nil)

	p.Click("Explore")
	p.ClickOn(field("customers.country"))
	p.ClickOn(field("orders.amount"))
	drag(p, field("products.category"), "#shelf-columns")
	p.WaitFor(".crosstab")
	p.Click("Chart")
	p.Click("Bar")
	p.WaitUntil(chartsAreDrawn)
	p.WaitText("Norway", "1,300.00", "(blank)", "2,150.00")
	p.Look("journey-studio")
	p.Click("Save")
	p.Click("Save")
	p.WaitText("Saved")
	p.WaitUntil(chartsAreDrawn)

	p.Click("1,300.00")
	p.WaitText("Rows behind", "Fjord Sport", "Bryggen Tur", "5 rows")
	wantText(t, p.Texts("tr.grand")[0], "1,300.00")
	p.Look("journey-detail")
	p.ClickOn("#trail a")
	p.Click("150.00") // the order whose customer is unknown
	p.WaitText("Rows behind", "22 Apr 2026", "1 row")
}
