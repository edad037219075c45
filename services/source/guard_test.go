package source_test

import (
	"strings"
	"testing"

	"almanac/services/fault"
	"almanac/services/source"
	"almanac/services/source/sourcetest"
)

func TestALiveColumnRefusesAValueThatOutgrowsItsType(t *testing.T) {
	for product, number := range map[source.Product]string{source.Postgres: "numeric", source.MariaDB: "decimal(65,30)"} {
		t.Run(string(product), func(t *testing.T) {
			db := sourcetest.New(t, product)
			db.Exec(t, "CREATE TABLE t (id "+number+" PRIMARY KEY, price "+number+", paid boolean)",
				"INSERT INTO t VALUES (1, 1.5, true), (2, NULL, NULL), (3, 2, false)")
			live := source.From{Table: "t", Live: true}
			relation := must(db.Describe(t.Context(), live))(t)
			answer := func(sql string) (string, error) {
				return ask(t, db.Database, "SELECT "+sql+" FROM "+relation.SQL+" AS r ORDER BY 1")
			}
			equal(t, must(read(t, db.Database, live))(t), "decimal(38,0)|decimal(38,1)|boolean: 1|1.5|true / 2|∅|∅ / 3|2.0|false")
			equal(t, must(answer("concat('$', price)"))(t), map[source.Product]string{source.Postgres: "$ / $1.5 / $2.0", source.MariaDB: "∅ / $1.5 / $2.0"}[product])
			if item, _, _ := strings.Cut(relation.SQL, ","); strings.Contains(item, "CASE") {
				t.Error("the key has lost its index:", item)
			}

			db.Exec(t, "INSERT INTO t VALUES (4, 0.04, true)")
			_, err := answer("avg(price)")
			refused(t, err, fault.Invalid, `column "price" now holds`)
			equal(t, must(answer("count(paid)"))(t), "3")
			if product == source.MariaDB {
				db.Exec(t, "UPDATE t SET paid = 2 WHERE id = 4")
				_, err = answer("max(paid)")
				refused(t, err, fault.Invalid, `column "paid" now holds`)
			}

			relation = must(db.Describe(t.Context(), live))(t)
			equal(t, must(answer("sum(price)"))(t), "3.54")
		})
	}
}

func TestLongTextsSortByTheirEnds(t *testing.T) {
	db := sourcetest.New(t, source.MariaDB)
	db.Exec(t, "CREATE TABLE t (note text)", "INSERT INTO t SELECT concat(repeat('x', 8000), 4 - seq) FROM seq_1_to_3")
	const sql = "SELECT right(note, 1) FROM t ORDER BY note COLLATE utf8mb4_nopad_bin"
	equal(t, must(ask(t, db.Database, sql))(t), "1 / 2 / 3")
}

func TestAnInheritedPrimaryKeyIsNotTrusted(t *testing.T) {
	db := sourcetest.New(t, source.Postgres)
	db.Exec(t, "CREATE TABLE parent (id int PRIMARY KEY)", "CREATE TABLE child () INHERITS (parent)",
		"CREATE TABLE split (id int PRIMARY KEY) PARTITION BY RANGE (id)", "CREATE TABLE part PARTITION OF split DEFAULT")
	keys := must(db.Keys(t.Context(), []string{"parent", "split"}))(t)
	equal(t, len(keys["parent"]), 0)
	equal(t, len(keys["split"]), 1)
}
