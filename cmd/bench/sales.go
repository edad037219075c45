package main

import (
	"bufio"
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"time"
)

const fewestRows = 5000

var (
	columns = []string{"order_id", "order_date", "region", "category", "product", "customer", "quantity", "price"}
	regions = []string{"Northern", "Southern", "Eastern", "Western", "Central", "Coastal", "Islands", "Overseas"}
)

// sale is a row of the table. Each comes from its id alone, so answers can be checked without a database.
type sale struct {
	id                                 int
	date                               time.Time
	region                             string
	category, product, customer, count int
	cents                              int
}

func saleOf(id int) sale {
	var source rand.PCG
	source.Seed(uint64(id), 2)
	below := func(n uint64) int { return int(source.Uint64() % n) }
	product := below(1000)
	return sale{
		id: id, date: time.Unix(1640995200+int64(below(1461))*24*60*60, 0).UTC(), region: regions[below(8)],
		category: product % 20, product: product, customer: below(50_000), count: 1 + below(20), cents: 100 + below(50_000),
	}
}

// fields returns the sale as text, in the order of columns.
func (s sale) fields() []string {
	return []string{
		fmt.Sprint(s.id), s.date.Format(time.DateOnly), s.region, fmt.Sprintf("Category %02d", s.category),
		fmt.Sprintf("Product %03d", s.product), fmt.Sprintf("Customer %05d", s.customer), fmt.Sprint(s.count), price(s.cents),
	}
}

func price(cents int) string { return fmt.Sprintf("%d.%02d", cents/100, cents%100) }

// span is the sales with ids from first to last.
type span struct{ first, last int }

func (s span) len() int { return s.last - s.first + 1 }

func (s span) cents() (total int) {
	for id := s.first; id <= s.last; id++ {
		total += saleOf(id).cents
	}
	return total
}

// byPrice returns the ids, dearest first and then in order.
func (s span) byPrice() []int {
	ids, cents := make([]int, s.len()), make([]int, s.len())
	for i := range ids {
		ids[i], cents[i] = s.first+i, saleOf(s.first+i).cents
	}
	slices.SortFunc(ids, func(a, b int) int { return cmp.Or(cents[b-s.first]-cents[a-s.first], a-b) })
	return ids
}

func (s span) writeCSV(path string) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(file)
	_, _ = out.WriteString(csvLine(columns) + "\n") // Flush reports a failed write
	for id := s.first; id <= s.last; id++ {
		_, _ = out.WriteString(csvLine(saleOf(id).fields()) + "\n")
	}
	return cmp.Or(out.Flush(), file.Close())
}

// csvLine needs no quotes, because no field has a comma.
func csvLine(fields []string) string { return strings.Join(fields, ",") }
