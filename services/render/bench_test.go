package render

import (
	"fmt"
	"io"
	"testing"

	"almanac/services/table"
)

// sales has eight columns and about 100,000 rows. With groups, it has totals for two levels.
func sales(groups int) Document {
	money := table.Format{Currency: "USD"}
	shape := table.Shape{Dimensions: 6, Groups: groups, Totals: groups > 0, Columns: []table.Column{
		{Name: "Region", Type: table.Text}, {Name: "Category", Type: table.Text}, {Name: "Order", Type: table.Integer},
		{Name: "Date", Type: table.Date}, {Name: "Product", Type: table.Text}, {Name: "Customer", Type: table.Text},
		{Name: "Quantity", Type: table.Integer, Measure: true}, {Name: "Price", Type: table.Decimal, Scale: 2, Measure: true, Format: money},
	}}
	var all []table.Row
	const rows, regions, categories = 100_000, 8, 20
	for group := range regions * categories {
		region, category := fmt.Sprint("Region ", group/categories), fmt.Sprint("Category ", group%categories)
		for range rows / (regions * categories) {
			n := len(all) * 7919
			all = append(all, row(0, region, category, fmt.Sprint(len(all)), fmt.Sprintf("2026-%02d-%02d", n%12+1, n%28+1),
				fmt.Sprint("Product ", n%1000), fmt.Sprint("Customer ", n%50_000), fmt.Sprint(n%19+1), fmt.Sprintf("%d.%02d", n%499, n%97)))
		}
		if groups > 0 {
			all = append(all, row(4, region, category, null, null, null, null, "6250", "155000.25"))
		}
		if groups > 0 && group%categories == categories-1 {
			all = append(all, row(5, region, null, null, null, null, null, "125000", "3100005.00"))
		}
	}
	if groups > 0 {
		all = append(all, row(6, null, null, null, null, null, null, "1000000", "24800040.00"))
	}
	return document(block(shape, all...))
}

func benchmark(b *testing.B, write func(io.Writer, Document) error, doc Document) {
	b.Helper()
	b.ReportAllocs()
	for b.Loop() {
		if err := write(io.Discard, doc); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkCSV(b *testing.B)  { benchmark(b, CSV, sales(0)) }
func BenchmarkJSON(b *testing.B) { benchmark(b, JSON, sales(0)) }
func BenchmarkXLSX(b *testing.B) { benchmark(b, XLSX, sales(0)) }
func BenchmarkPDF(b *testing.B)  { benchmark(b, writePDF, sales(2)) }
