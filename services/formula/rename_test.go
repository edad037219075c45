package formula_test

import (
	"testing"

	"almanac/services/formula"
	"almanac/services/table"
)

func TestRewriteChangesOnlyWhatIsRenamed(t *testing.T) {
	scope := formula.Scope{
		Tables: []formula.Table{
			formula.TableOf("sale", []table.Column{{Name: "total"}, {Name: "net"}, {Name: "Units Sold"}, {Name: "shop"}}),
			formula.TableOf("shop", []table.Column{{Name: "sale"}, {Name: "net"}}),
		},
		Measures: []formula.Measure{{Name: "total", Formula: "sum(total)"}},
	}
	ofTable, ofMeasure := formula.Renaming{Table: "sale", To: "my sales"}, formula.Renaming{Name: "total", To: "takings"}
	ofField := formula.Renaming{Table: "sale", Name: "net", To: "clear"}
	for _, c := range []struct {
		renaming            formula.Renaming
		owner, source, want string
	}{
		{ofTable, "", `sum(SALE.total)  / count("sale")`, `sum("my sales".total)  / count("my sales")`},
		{ofTable, "", `count(shop where shop.sale = 'é sale.total' and sale . net > 0)`, `count(shop where shop.sale = 'é sale.total' and "my sales".net > 0)`},
		{ofTable, "", `sale.Units Sold`, `"my sales"."Units Sold"`},
		{ofTable, "", `max(sale) + :sale`, `max(sale) + :sale`},
		{ofTable, "", `sum(sale.total`, `sum(sale.total`},
		{ofMeasure, "", `total / sum(total) + share(Total where total > 1)`, `takings / sum(total) + share(takings where total > 1)`},
		{ofMeasure, "", `total`, `takings`},
		{ofMeasure, "sale", `total * 2`, `total * 2`},
		{ofField, "sale", `net + sale.net + shop.net`, `sale.clear + sale.clear + shop.net`},
		{ofField, "shop", `net + 1`, `net + 1`},
	} {
		if got := scope.Rewrite(c.source, c.owner, c.renaming); got != c.want {
			t.Errorf("%v made %s of %s", c.renaming, got, c.source)
		}
	}
}
