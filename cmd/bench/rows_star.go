package main

import (
	"context"
	"os"
	"path/filepath"
	"strings"
)

// starTables splits the sales into facts and what they refer to. Keys have 64 bits, as whole numbers from a CSV file do.
var starTables = map[string]string{
	"sale":     "SELECT order_id, order_date, product[9:]::BIGINT AS product_id, customer[10:]::BIGINT AS customer_id, quantity, price FROM sales",
	"product":  "SELECT DISTINCT product[9:]::BIGINT AS id, product AS name, category FROM sales",
	"customer": "SELECT customer[10:]::BIGINT AS id, customer AS name, arg_min(region, order_id) AS region FROM sales GROUP BY ALL",
}

const starModel = `kind: model
access: {Everyone: view}
tables:
  sale: sale
  product: {dataset: product, key: id, open: true}
  customer: {dataset: customer, key: id}
joins:
  - {from: sale.product_id, to: product.id}
  - {from: sale.customer_id, to: customer.id}
measures:
  revenue: sum(sale.quantity * sale.price)
policies:
  - {groups: [Everyone], allow: customer.region in user.regions}
`

const (
	toProduct  = " JOIN product ON product_id = product.id"
	toCustomer = " JOIN customer ON customer_id = customer.id"
)

func byRegionAndCategory(name, where string) summary {
	return summary{
		name, []string{"customer.region", "product.category"}, []string{"revenue", "count(sale)"}, "order_id > %d",
		"SELECT region, category, " + revenue + ", count(*) FROM sale" + toProduct + toCustomer + " WHERE order_id > %d" + where + " GROUP BY ALL ORDER BY ALL",
	}
}

var stars = []summary{
	byRegionAndCategory("two joins", ""),
	{
		"one category by year", []string{"year(order_date)"}, []string{"revenue"}, "order_id > %d and category = 'Category 07'",
		"SELECT year(order_date), " + revenue + " FROM sale" + toProduct + " WHERE order_id > %d AND category = 'Category 07' GROUP BY ALL ORDER BY ALL",
	},
}

func measureStar(ctx context.Context, b *bench) error {
	t, err := b.table(ctx, b.largest())
	if err == nil {
		err = b.loadStar(ctx, t)
	}
	if err != nil {
		return err
	}
	compare := func(asker *server, s summary) error {
		return b.compare(ctx, &figure{work: "A star of " + count(t.len()) + " rows: " + s.name, targetRatio: 1.2}, asker, "/Star/Model", s)
	}
	for _, s := range stars {
		if err := compare(b.server, s); err != nil {
			return err
		}
	}
	reader, err := b.server.addUser(ctx, "reader", map[string][]string{"regions": regions[:2]})
	if err != nil {
		return err
	}
	return compare(reader, byRegionAndCategory("under a row policy", " AND region IN ('"+strings.Join(regions[:2], "', '")+"')"))
}

// loadStar uploads the tables as CSV, and gives the floor its own Parquet files of them.
func (b *bench) loadStar(ctx context.Context, t salesTable) error {
	folder := filepath.Join(b.path("star"), "Star")
	if err := os.MkdirAll(folder, 0o750); err != nil {
		return err
	}
	for name, sql := range starTables {
		err := b.bare(ctx, "CREATE OR REPLACE VIEW sales AS FROM %s; COPY (%s) TO %s; CREATE VIEW %s AS FROM %[3]s; COPY %[4]s TO %s",
			quoted(t.parquet), sql, quoted(b.path(name+".parquet")), name, quoted(filepath.Join(folder, name+".csv")))
		if err != nil {
			return err
		}
	}
	if err := os.WriteFile(filepath.Join(folder, "Model.yaml"), []byte(starModel), 0o600); err != nil {
		return err
	}
	return b.apply(ctx, filepath.Dir(folder))
}
