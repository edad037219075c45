package render

import (
	"bytes"
	"io"
	"testing"

	"almanac/services/table"
)

// null stands for a missing value in row.
const null = "\x00null"

func row(rolled int, texts ...string) table.Row {
	r := table.Row{Rolled: rolled, Values: make([]table.Value, len(texts))}
	for i, text := range texts {
		if text != null {
			r.Values[i] = table.ValueOf(text)
		}
	}
	return r
}

func block(shape table.Shape, rows ...table.Row) Block {
	return Block{Result: &table.Result{Shape: shape, Rows: table.RowsOf(rows)}, RowCount: int64(len(rows))}
}

// list is a block without totals, all of whose columns are dimensions.
func list(columns []table.Column, rows ...table.Row) Block {
	return block(table.Shape{Columns: columns, Dimensions: len(columns)}, rows...)
}

// notes is a block with one column of text.
func notes(texts ...string) Block {
	var rows []table.Row
	for _, text := range texts {
		rows = append(rows, row(0, text))
	}
	return list([]table.Column{{Name: "note", Type: table.Text}}, rows...)
}

func document(blocks ...Block) Document { return Document{Title: "Orders", Blocks: blocks} }

var ordersShape = table.Shape{Dimensions: 4, Groups: 2, Totals: true, Columns: []table.Column{
	{Name: "region", Heading: "Region", Type: table.Text},
	{Name: "country", Heading: "Country", Type: table.Text},
	{Name: "order", Heading: "Order", Type: table.Text},
	{Name: "day", Heading: "Date", Type: table.Date},
	{Name: "Revenue", Type: table.Decimal, Scale: 2, Measure: true, Format: table.Format{Currency: "USD"}},
}}

func orders() Block {
	return block(ordersShape,
		row(0, "Europe", "France", "SO-1", "2026-03-03", "1450.65"),
		row(0, "Europe", "France", "SO-2", null, "-0.65"),
		row(2, "Europe", "France", null, null, "1450.00"),
		row(0, "Europe", null, "SO-3", "2026-03-07", "50.00"),
		row(2, "Europe", null, null, null, "50.00"),
		row(3, "Europe", null, null, null, "1500.00"),
		row(4, null, null, null, null, "1500.00"))
}

func written(t *testing.T, write func(io.Writer, Document) error, doc Document) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := write(&out, doc); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func equal[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got  %#v\nwant %#v", got, want)
	}
}
