package dataset_test

import (
	"os"
	"path/filepath"
	"testing"

	"almanac/services/actor"
	"almanac/services/dataset"
	"almanac/services/fault"
	"almanac/services/runs"
	"almanac/services/source"
	"almanac/services/store/storetest"
)

func over(inputs, sql string) string {
	return "kind: dataset\ninputs: {" + inputs + "}\nsql: |\n  " + sql + "\n"
}

func TestSQLKeepsItsValuesExact(t *testing.T) {
	f := newFixture(t, storetest.Local(t))
	f.apply(tree{"a.csv": "n\n900000000000000001\n900000000000000002\n", "s.yaml": over("the input: a",
		`select sum(n) * 100 as s, avg(1) as f, list(1) as l, interval 1 day as i, null as z, '' as e, 1.50 as d, 1 / 0 as d from "the input"; -- done`)})
	f.holds("/s", "s:integer|f:float|l:text|i:text|z:text|e:text|d:decimal|d_1:float / 180000000000000000300|1|[1,1]|1 day|∅||1.50|∅")
}

func TestSQLReadsOnlyItsInputs(t *testing.T) {
	f := newFixture(t, storetest.Local(t))
	f.apply(tree{"a.csv": "n\n1\n", "b.csv": "n\n2\n"})
	outside := filepath.Join(t.TempDir(), "private.csv")
	must(0, os.WriteFile(outside, []byte("a\n1\n"), 0o600))(t)
	other := f.files.Path(f.parts("/b")[0])
	for sql, words := range map[string]string{
		"from read_csv('" + outside + "')":                   "cannot call read_csv",
		"from '" + outside + "'":                             "only its inputs",
		"from '" + other + "'":                               "only its inputs",
		"select (select count(*) from duckdb_settings())":    "cannot call duckdb_settings",
		"from query('select 1')":                             "cannot call query",
		"copy (select 1) to '" + outside + "'":               "single SELECT",
		"select 1; select 2":                                 "single SELECT",
		"-- nothing":                                         "single SELECT",
		"select 'é',\n  n\n  frm a b":                        "line 3 of the SQL: syntax error",
		"select n,\n  nope from a":                           `line 2 of the SQL: Referenced column "nope"`,
		"from b":                                             "Table with name b does not exist",
		"select $1":                                          "parameter",
		"select cast('x' || n as integer) from a":            "x1",
		"select cast(repeat('9', 39) as hugeint) + n from a": "could not be computed",
	} {
		err := f.applyAs(actor.System, tree{"s.yaml": over("a: a", sql)})
		if f.refused(err, words); fault.FieldOf(err) != "sql" {
			t.Errorf("%s: the error is not beside the SQL: %v", sql, err)
		}
	}
	f.apply(tree{"s.yaml": over("a: a", "from a, range(2)"), "t.yaml": over("s: s", "from s")})
	f.refused(f.applyAs(actor.System, tree{"s.yaml": over("t: t", "from t")}), "depend on itself")
	f.refused(f.applyAs(actor.System, tree{"s.yaml": over("s: s", "from s")}), "depend on itself")
}

func TestSQLDatasetsFollowTheirInputsInOrder(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s storetest.Stores) {
		f := newFixture(t, s)
		diamond := tree{
			"a.csv": "n\n1\n", "b.yaml": over("a: a", "select n * 10 as n from a"), "c.yaml": over("b: b", "select n * 10 as n from b"),
			"d.yaml": over("a: a, c: c", "select a.n + c.n as n from a, c"),
		}
		f.apply(diamond)
		f.apply(tree{"a.csv": "n\n2\n"})
		f.refresh("/a", runs.Succeeded, "Nothing has changed")
		f.holds("/d", "n:integer / 202")
		if status := f.status("/d"); len(status.Loads) != 2 || status.IsStale() {
			t.Errorf("it was computed from inputs of different ages: %+v", status)
		}
		diamond["a.csv"] = "n\n3\n"
		f.apply(diamond)
		f.holds("/d", "n:integer / 303")
		f.refused(f.applyAs(actor.System, tree{"a.csv": "m\n1\n"}), `/d: line 1 of the SQL: Values list "a" does not have a column named "n"`)
	})
}

func TestAFailingSQLDatasetDoesNotHoldUpItsInput(t *testing.T) {
	f, db := newShop(t, source.Postgres, makeOrders, twoOrders)
	f.apply(tree{"o.yaml": orders, "s.yaml": over("o: o", "select if(count(*) > 2, error('too many'), count(*)) as n from o")})
	db.Exec(t, "INSERT INTO orders VALUES (3, '2026-01-03', 3)")
	f.refresh("/o", runs.Succeeded, "Rows: 3")
	f.holds("/s", "n:integer / 2")
	if status := f.status("/s"); !status.IsStale() || status.Failure.Error != "too many" {
		t.Errorf("%+v", status)
	}
}

func TestRowsClosedByAPolicyDoNotLeakThroughSQL(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s storetest.Stores) {
		f, ctx := newFixture(t, s), t.Context()
		viewer := f.user("viewer")
		f.apply(tree{
			"Sales/_folder.yaml": "access: {Everyone: view}", "Own/_folder.yaml": "access: {Everyone: edit}", "Sales/a.csv": "n\n1\n",
			"Sales/copy.yaml": over("a: a", "from a"), "Sales/again.yaml": over("c: copy", "from c"),
			"Sales/shared.yaml": over("a: a", "select count(*) as n from a") + "access: {Everyone: view}",
		})
		must(0, f.applyAs(viewer, tree{"Own/early.yaml": over("a: /Sales/a", "from a")}))(t)
		must(f.library.Get(ctx, viewer, "/Sales/again"))(t)
		must(f.library.Copy(ctx, actor.System, f.at("/Sales/a").ID, f.at("/Sales").ID, "twin"))(t)
		f.apply(tree{"Sales/of twin.yaml": over("a: twin", "from a")})

		f.apply(tree{"Sales/m.yaml": "kind: model\ntables: {a: {dataset: a}}\npolicies: [{groups: [Everyone], allow: a.n = 1}]"})
		for _, path := range []string{"/Sales/a", "/Sales/copy", "/Sales/again", "/Sales/twin", "/Sales/of twin"} {
			_, err := f.library.Get(ctx, viewer, path)
			f.refused(err, "may not see")
			f.refused(f.applyAs(viewer, tree{"Own/late.yaml": over("a: "+path, "from a")}), "may not see")
			_, err = f.Try(ctx, viewer, dataset.Document{Inputs: map[string]string{"a": f.at(path).ID}, SQL: "from a"})
			f.refused(err, "may not see")
		}
		must(f.library.Get(ctx, viewer, "/Sales/shared"))(t)
		f.apply(tree{"Sales/a.csv": "n\n1\n2\n"})
		f.refresh("/Own/early", runs.Failed, "needs the view right")
		f.holds("/Own/early", "n:integer / 1")
	})
}
