package query_test

import (
	"strings"
	"testing"

	"almanac/services/formula"
	"almanac/services/query"
	"almanac/services/table"
)

func join(from, to string) query.Join {
	end := func(text string) query.End {
		name, column, _ := strings.Cut(text, ".")
		return query.End{Table: name, Columns: []string{column}}
	}
	return query.Join{From: end(from), To: end(to)}
}

// shop has lines of orders of customers, and tags that several products share.
func shop(b *bench) query.Source {
	source := query.Source{Product: string(b.product), Storage: map[string]query.Storage{}, Joins: []query.Join{
		join("line.order_id", "order.id"), join("line.product_id", "product.id"), join("order.customer_id", "customer.id"), join("tag.product_id", "product.id"),
	}}
	add := func(name, header string, rows ...string) {
		var columns []table.Column
		for _, column := range strings.Fields(header) {
			name, isText := strings.CutSuffix(column, "'")
			columns = append(columns, table.Column{Name: name, Type: map[bool]table.Type{true: table.Text, false: table.Integer}[isText], Digits: 4})
		}
		storage := b.store(columns, rows...)
		storage.Open = true
		source.Tables, source.Storage[name] = append(source.Tables, formula.TableOf(name, columns)), storage
	}
	add("customer", "id' name' country'", "1|Acme|NO", "2|Bolt|SE", "x|Idle|SE")
	add("order", "id customer_id freight", "1|1|10", "2|2|20", "3|9|40")
	add("product", "id name' price", "1|Tent|100", "2|Rope|5")
	add("line", "order_id product_id quantity", "1|1|1", "1|2|2", "2|2|4", "2|2|4", "3|7|8")
	add("tag", "product_id word'", "1|outdoor", "2|outdoor", "2|cheap")
	source.Tables[2].Fields = append(source.Tables[2].Fields, formula.Field{Column: table.Column{Name: "band"}, Formula: "if(price > 50, 'high', 'low')"})
	source.Tables[3].Fields = append(source.Tables[3].Fields, formula.Field{Column: table.Column{Name: "list"}, Formula: "product.price"})
	source.Measures = []formula.Measure{
		{Name: "revenue", Formula: "sum(quantity * price)", About: formula.About{Label: "Net revenue"}, Format: table.Format{Currency: "EUR"}},
		{Name: "freight", Formula: "sum(freight)"}, {Name: "per order", Formula: "revenue / count(order)"},
	}
	if err := source.Validate(); err != nil {
		b.Fatal(err)
	}
	return source
}

func TestModels(t *testing.T) { onEachDatabase(t, checkModels) }

func checkModels(b *bench) {
	b.check(shop(b), []example{
		{"country", "revenue; freight; count(customer)", "", "NO|110|10|1; SE|40|20|2; ||40|0; *|150|70|3"},
		{"word", "revenue; freight", "", "cheap|50|30; outdoor|150|30; ||40; *|150|70"},
		{"country", "(revenue where word = 'cheap') / revenue", "", "NO|0.09090909090909091; SE|1; |; *|0.3333333333333333"},
		{"band", "sum(line.list); max(freight); per order", "", "high|100|10|100; low|15|20|25; ||40|; *|115|40|50"},
		{"customer.name", "", "count(order) = 0", "Idle; *"},
		{"customer.name; product.name", "", "word = 'cheap'", "Acme|Rope; *Acme|; Bolt|Rope; *Bolt|; **|"},
		{"", "1 + 1", "", "2"},
		{"name", "revenue", "", `…"name" is in more than one table; write customer.name or product.name`},
		{"custmer.name", "revenue", "", `…there is no table "custmer"; did you mean customer? (at character 1)`},
		{"order.country", "revenue", "", `…order has no column "country"; did you mean customer.country?`},
		{"", `2 * "Net revenue"`, "", `…did you mean revenue? (at character 5)`},
		{"", "sum(order)", "", "…that is a table"},
		{"", "count()", "", "…must name a table"},
		{"", "sum(order.freight * product.price)", "", "…order and product, and none of them reaches the others"},
		{"word; country", "", "", "…no table reaches all of tag and customer"},
		{"country", "share(revenue, word)", "", "…share takes only dimensions of the query"},
	})
}

func TestATieOfPathsNamesBoth(t *testing.T) {
	b := newBench(t)
	source := shop(b)
	source.Joins = append(source.Joins, join("order.freight", "customer.id"))
	b.check(source, []example{{"country", "freight", "", "…(order.customer_id → customer) and (order.freight → customer)"}})
}

func TestAStarIsPlainSQLOfTheTablesThatItNeeds(t *testing.T) {
	source := shop(newBench(t))
	source.User, source.Policies = reader, []query.Policy{{Groups: []string{"North"}, Allow: query.Item{Formula: "country in user.kinds"}}}
	question := asking("customer.name", "sum(quantity)", "freight > 5")
	question.Totals, question.Filters, question.Sort = false, query.Items("order.freight > 5"), query.Items("sum(quantity) desc")
	plan, err := query.Compile(question, source)
	want := `SELECT "customer"."name" AS d0, sum("line"."quantity") AS m0
FROM "line"
LEFT JOIN "order" ON "line"."order_id" = "order"."id"
LEFT JOIN "customer" ON CAST("order"."customer_id" AS VARCHAR) = "customer"."id"
WHERE ("customer"."country" IN ('a', 'b'))
  AND ("order"."freight" > 5)
GROUP BY 1
ORDER BY m0 DESC NULLS LAST, d0 NULLS LAST`
	if err != nil || plan.Readable() != want {
		t.Errorf("got %v\n%s", err, plan.Readable())
	}
}

func TestAModelsColumnsAreHeaded(t *testing.T) {
	question := asking("product.name; country", "revenue; share(revenue); count(order); per order; revenue where word = 'x'", "")
	plan, err := query.Compile(question, shop(newBench(t)))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, column := range plan.Shape.Columns {
		got = append(got, column.Name+"|"+column.Heading+"|"+column.Format.Currency)
	}
	want := "product.name|Product name|; country|Country|; revenue|Net revenue|EUR; share(revenue)|Share of net revenue|; " +
		"count(order)|Count of order|; per order|Per order|EUR; revenue where word = 'x'|revenue where word = 'x'|EUR"
	if strings.Join(got, "; ") != want {
		t.Errorf("got %q", got)
	}
}

func TestDrillingDownFindsTheNextLevel(t *testing.T) {
	b := newBench(t)
	source := shop(b)
	source.Hierarchies = []query.Hierarchy{{Levels: []string{"customer.country", "customer.name"}}}
	for dimension, want := range map[string]string{"country": "customer.name", "top(country, 3, revenue)": "customer.name", "customer.name": "", "1": ""} {
		if got := source.Below(dimension); got != want {
			t.Errorf("under %s is %q", dimension, got)
		}
	}
	for dimension, want := range map[string]string{"year(day)": "period(day, 'quarter')", "period(day, 'month')": "period(day, 'day')", "day": "", "year(day + 1)": ""} {
		if got := dated(b).Below(dimension); got != want {
			t.Errorf("under %s is %q", dimension, got)
		}
	}
}
