package main

import "strings"

// tpchKeys has TPC-H's tables, each with its primary key.
var tpchKeys = map[string]string{
	"lineitem": "l_orderkey, l_linenumber", "orders": "o_orderkey", "customer": "c_custkey", "part": "p_partkey",
	"partsupp": "ps_partkey, ps_suppkey", "supplier": "s_suppkey", "nation": "n_nationkey", "region": "r_regionkey",
}

const tpchModel = `kind: model
tables:
  lineitem: {dataset: lineitem, key: [l_orderkey, l_linenumber]}
  orders: {dataset: orders, key: o_orderkey}
  customer: {dataset: customer, key: c_custkey}
  part: {dataset: part, key: p_partkey}
  partsupp: {dataset: partsupp, key: [ps_partkey, ps_suppkey]}
  supplier: {dataset: supplier, key: s_suppkey}
  buying: {dataset: nation, key: n_nationkey}
  selling: {dataset: nation, key: n_nationkey}
  region: {dataset: region, key: r_regionkey}
joins:
  - {from: l_orderkey, to: o_orderkey}
  - {from: l_partkey, to: p_partkey}
  - {from: l_suppkey, to: s_suppkey}
  - {from: [l_partkey, l_suppkey], to: [ps_partkey, ps_suppkey]}
  - {from: ps_partkey, to: p_partkey}
  - {from: ps_suppkey, to: s_suppkey}
  - {from: o_custkey, to: c_custkey}
  - {from: c_nationkey, to: buying.n_nationkey}
  - {from: s_nationkey, to: selling.n_nationkey}
  - {from: buying.n_regionkey, to: r_regionkey}
measures:
  revenue: sum(l_extendedprice * (1 - l_discount))
  stock_value: sum(ps_supplycost * ps_availqty)
`

// tpchQuery is one of TPC-H's queries as a question to the model. Its lists are parted by semicolons.
type tpchQuery struct {
	number                              int
	dimensions, measures, filters, sort string
	limit                               int
	// trailing is how many dimensions the published answer has after its measures.
	trailing int
}

// tpchQueries lacks 2, 13, 17, 20, 21 and 22, each of which filters or groups by the result of another query.
var tpchQueries = []tpchQuery{
	{
		number: 1, dimensions: "l_returnflag; l_linestatus", filters: "l_shipdate <= '1998-09-02'",
		measures: "sum(l_quantity); sum(l_extendedprice); revenue; sum(l_extendedprice * (1 - l_discount) * (1 + l_tax)); " +
			"avg(l_quantity); avg(l_extendedprice); avg(l_discount); count(lineitem)",
	},
	{
		number: 3, dimensions: "l_orderkey; o_orderdate; o_shippriority", measures: "revenue", trailing: 2, sort: "revenue desc; o_orderdate", limit: 10,
		filters: "c_mktsegment = 'BUILDING'; o_orderdate < '1995-03-15'; l_shipdate > '1995-03-15'",
	},
	{number: 4, dimensions: "o_orderpriority", measures: "count(orders)", filters: "o_orderdate between '1993-07-01' and '1993-09-30'; l_commitdate < l_receiptdate"},
	{number: 5, dimensions: "buying.n_name", measures: "revenue", sort: "revenue desc", filters: "r_name = 'ASIA'; c_nationkey = s_nationkey; year(o_orderdate) = 1994"},
	{number: 6, measures: "sum(l_extendedprice * l_discount)", filters: "year(l_shipdate) = 1994; l_discount between 0.05 and 0.07; l_quantity < 24"},
	{
		number: 7, dimensions: "selling.n_name; buying.n_name; year(l_shipdate)", measures: "revenue",
		filters: "selling.n_name in ('FRANCE', 'GERMANY'); buying.n_name in ('FRANCE', 'GERMANY'); selling.n_name != buying.n_name; year(l_shipdate) in (1995, 1996)",
	},
	{
		number: 8, dimensions: "year(o_orderdate)", measures: "coalesce(revenue where selling.n_name = 'BRAZIL', 0) / revenue",
		filters: "r_name = 'AMERICA'; year(o_orderdate) between 1995 and 1996; p_type = 'ECONOMY ANODIZED STEEL'",
	},
	{
		number: 9, dimensions: "selling.n_name; year(o_orderdate)", measures: "revenue - sum(ps_supplycost * l_quantity)",
		filters: "contains(p_name, 'green')", sort: "selling.n_name; year(o_orderdate) desc",
	},
	{
		number: 10, dimensions: "c_custkey; c_name; c_acctbal; buying.n_name; c_address; c_phone; c_comment", measures: "revenue", trailing: 5,
		filters: "period(o_orderdate, 'quarter') = '1993-10-01'; l_returnflag = 'R'", sort: "revenue desc", limit: 20,
	},
	{
		number: 11, dimensions: "ps_partkey", measures: "stock_value", sort: "stock_value desc",
		filters: "selling.n_name = 'GERMANY'; share(stock_value) > 0.0001",
	},
	{
		number: 12, dimensions: "l_shipmode",
		measures: "count(lineitem) where o_orderpriority in ('1-URGENT', '2-HIGH'); count(lineitem) where o_orderpriority not in ('1-URGENT', '2-HIGH')",
		filters:  "l_shipmode in ('MAIL', 'SHIP'); l_commitdate < l_receiptdate; l_shipdate < l_commitdate; year(l_receiptdate) = 1994",
	},
	{number: 14, measures: "100 * (revenue where starts_with(p_type, 'PROMO')) / revenue", filters: "period(l_shipdate, 'month') = '1995-09-01'"},
	{
		number: 15, dimensions: "s_suppkey; s_name; s_address; s_phone", measures: "revenue",
		filters: "period(l_shipdate, 'quarter') = '1996-01-01'", sort: "revenue desc", limit: 1,
	},
	{
		number: 16, dimensions: "p_brand; p_type; p_size", measures: "count_distinct(ps_suppkey)", sort: "count_distinct(ps_suppkey) desc",
		filters: "p_brand != 'Brand#45'; not starts_with(p_type, 'MEDIUM POLISHED'); p_size in (49, 14, 23, 45, 19, 3, 36, 9); " +
			"not contains(split_part(s_comment, 'Customer', 2), 'Complaints')",
	},
	{
		number: 18, dimensions: "c_name; c_custkey; o_orderkey; o_orderdate; o_totalprice", measures: "sum(l_quantity)",
		filters: "sum(l_quantity) > 300", sort: "o_totalprice desc; o_orderdate", limit: 100,
	},
	{
		number: 19, measures: "revenue",
		filters: "l_shipmode in ('AIR', 'AIR REG'); l_shipinstruct = 'DELIVER IN PERSON'; " +
			"p_brand = 'Brand#12' and p_container in ('SM CASE', 'SM BOX', 'SM PACK', 'SM PKG') and l_quantity between 1 and 11 and p_size between 1 and 5 or " +
			"p_brand = 'Brand#23' and p_container in ('MED BAG', 'MED BOX', 'MED PKG', 'MED PACK') and l_quantity between 10 and 20 and p_size between 1 and 10 or " +
			"p_brand = 'Brand#34' and p_container in ('LG CASE', 'LG BOX', 'LG PACK', 'LG PKG') and l_quantity between 20 and 30 and p_size between 1 and 15",
	},
}

func (q tpchQuery) body(source string) map[string]any {
	body := map[string]any{"source": source}
	for key, list := range map[string]string{"dimensions": q.dimensions, "measures": q.measures, "filters": q.filters, "sort": q.sort} {
		if list != "" {
			body[key] = strings.Split(list, "; ")
		}
	}
	if q.limit > 0 {
		body["limit"] = q.limit
	}
	return body
}
