package browser_test

import (
	"testing"

	"almanac/tests/browser"
)

// A shop whose orders come to 2,150.00: 1,300.00 in Norway, 700.00 in Spain, and 150.00 from customer 9, who is unknown.
const (
	shopOrders = `order_id,date,customer_id,product_id,quantity,amount
1,2026-01-05,1,1,2,600.00
2,2026-01-20,1,3,1,100.00
3,2026-02-03,2,2,4,200.00
4,2026-02-14,3,1,1,300.00
5,2026-03-01,4,3,4,400.00
6,2026-04-09,2,1,1,300.00
7,2026-04-22,9,2,3,150.00
8,2026-05-30,1,2,2,100.00
`
	shopCustomers = `customer_id,name,country,city
1,Fjord Sport,Norway,Oslo
2,Bryggen Tur,Norway,Bergen
3,Sierra Libre,Spain,Madrid
4,Costa Activa,Spain,Málaga
`
	shopProducts = `product_id,name,category
1,Tent,Shelter
2,Rope,Climbing
3,Harness,Climbing
`
)

// buildShopModel uploads orders, customers and products, accepts every suggestion, and saves the model as Shop in
// the user's own folder. It ends on the model's page. look is called at each screen on the way, and may be nil.
func buildShopModel(t *testing.T, p *browser.Page, look func(name string)) {
	t.Helper()
	if look == nil {
		look = func(string) {}
	}
	p.Go("/data")
	p.Upload("input[type=file]",
		fileOnDisk(t, "orders.csv", shopOrders), fileOnDisk(t, "customers.csv", shopCustomers), fileOnDisk(t, "products.csv", shopProducts))
	p.WaitText("8 rows · 6 columns", "4 rows · 4 columns", "3 rows · 3 columns")
	look("upload-several")
	p.Click("Save and build a model")
	p.WaitText("7 of 8 rows · 1 with no match, such as 9", "is the key of products")
	look("editor-suggestions")
	p.Click("Accept all")
	p.WaitNoText("Suggested keys and joins")
	p.Click("Save")
	p.Fill("Name", "Shop")
	p.Click("Save")
	p.WaitText("Saved “Shop”", "Explore")
}
