package modeller_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"almanac/services/modeller"
)

func TestSuggestions(t *testing.T) {
	for name, c := range map[string]struct {
		files map[string]string
		want  string
	}{
		"ids, plurals and capitals": {
			map[string]string{
				"Order Lines.csv": "OrderID,CategoryID,Units\n1,1,5\n1,2,6\n2,1,7\n2,9,1\n3,,1\n", "Orders.csv": "ID,Day\n1,2026-01-01\n2,2026-01-02\n3,2026-01-02\n",
				"DimCategories.csv": "Id,Name\n1,a\n2,b\n",
			},
			"dim_categories[Id] order_lines[OrderID CategoryID] orders[ID]; order_lines[OrderID]→orders[ID] 5/5 blank 0 []; order_lines[CategoryID]→dim_categories[Id] 3/5 blank 1 [9]",
		},
		"by name, as in a spreadsheet": {
			map[string]string{"sales.csv": "Customer,SKU\nAda,A-1\nAda,A-2\nBo,A-1\n", "customers.csv": "id,name\n1,Ada\n2,Bo\n", "items.csv": "SKU,price\nA-1,1\nA-2,2\n"},
			"customers[id] items[SKU]; sales[Customer]→customers[name] 3/3 blank 0 []; sales[SKU]→items[SKU] 3/3 blank 0 []",
		},
		"the data says no": {
			map[string]string{"sale.csv": "id,shop_id,town_id\n1,7,1\n1,8,1\n2,1,1\n", "shop.csv": "shop_id\n1\n2\n", "town.csv": "town_id,size\n1,1\n1,2\n"},
			"shop[shop_id]",
		},
		"two roles, a diamond and a circle give no second path": {
			map[string]string{
				"sale.csv": "bill_client_id,ship_client_id,shop_id\n1,1,1\n1,1,1\n1,1,1\n", "client.csv": "client_id,town_id\n1,1\n2,1\n",
				"shop.csv": "shop_id,town_id\n1,1\n2,1\n", "town.csv": "town_id,shop_id\n1,1\n",
			},
			"client[client_id] shop[shop_id] town[town_id]; sale[shop_id]→shop[shop_id] 3/3 blank 0 []; client[town_id]→town[town_id] 2/2 blank 0 []; shop[town_id]→town[town_id] 2/2 blank 0 []",
		},
		"a composite key": {
			map[string]string{"line.csv": "order_id,line_no,net\n1,1,5\n1,2,5\n2,1,5\n", "refund.csv": "id,line_no,order_id\n1,2,1\n2,2,1\n3,3,1\n"},
			"line[order_id line_no] refund[id]; refund[order_id line_no]→line[order_id line_no] 2/3 blank 0 [1 + 3]",
		},
	} {
		t.Run(name, func(t *testing.T) {
			f := start(t, c.files)
			var datasets []string
			for _, file := range slices.Sorted(maps.Keys(c.files)) {
				datasets = append(datasets, f.Object(admin, "/"+strings.TrimSuffix(file, ".csv")).ID)
			}
			id, err := f.Begin(t.Context(), admin, "", datasets)
			f.Must(err)
			s, err := f.open(id).Suggest(t.Context())
			if f.Must(err); describe(s) != c.want {
				t.Errorf("got  %s\nwant %s", describe(s), c.want)
			}
			e := f.change(id, func(e *modeller.Editor) error { return e.Accept(t.Context(), s.IDs()) })
			_, err = e.Save(t.Context(), modeller.Saving{FolderID: e.FolderID, Name: "Model"})
			if f.Must(err); len(e.Schema.Joins) != len(s.Joins) || len(e.Schema.Ties()) > 0 {
				t.Errorf("accepting all gave %s", e.Document.Encode())
			}
		})
	}
}

func describe(s modeller.Suggestions) string {
	var keys []string
	for _, key := range s.Keys {
		keys = append(keys, fmt.Sprint(key.Table, key.Columns))
	}
	text := strings.Join(keys, " ")
	for _, j := range s.Joins {
		text += fmt.Sprintf("; %s%v→%s%v %d/%d blank %d %v", j.From.Table, j.From.Columns, j.To.Table, j.To.Columns, j.Match.Matched, j.Match.Rows, j.Match.Blank, j.Match.Examples)
	}
	return text
}
