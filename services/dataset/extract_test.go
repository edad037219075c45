package dataset_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"almanac/services/actor"
	"almanac/services/content"
	"almanac/services/dataset"
	"almanac/services/engine"
	"almanac/services/runs"
	"almanac/services/source"
	"almanac/services/source/sourcetest"
	"almanac/services/store"
	"almanac/services/table"
)

const (
	orders      = "kind: dataset\nconnection: Shop\ntable: orders\n"
	incremental = orders + "incremental: {column: day, key: [id]}\n"
	makeOrders  = "CREATE TABLE orders (id int, day date, total decimal(12,2))"
	twoOrders   = "INSERT INTO orders VALUES (1, '2026-01-01', 1.5), (2, '2026-01-02', 2)"
	heading     = "id:integer|day:date|total:decimal / "
)

func TestValuesArriveExactly(t *testing.T) {
	f, _ := newShop(t, source.Postgres,
		"CREATE TABLE orders (t text, big int8, n numeric, f float8, at timestamptz, wall timestamp, id uuid, j jsonb, ok bool, b bytea)",
		`INSERT INTO orders VALUES (E'\uFEFFa,"b"\r\n ', -9223372036854775808, 12345678901234567890.123456789, 0.1, '2026-03-29 02:30:00.000001+02',
			'0001-01-01', 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', '{"a": 1}', true, 'x')`,
		"INSERT INTO orders (t, n) VALUES ('', -0.5), (NULL, NULL), (' NA ', 0)")
	f.apply(tree{"o.yaml": orders, "none.yaml": "kind: dataset\nconnection: Shop\nsql: select t, n from orders where false"})
	f.holds("/o", "t:text|big:integer|n:decimal|f:float|at:instant|wall:timestamp|id:text|j:text|ok:boolean / "+
		"\uFEFFa,\"b\"\r\n |-9223372036854775808|12345678901234567890.123456789|0.1|2026-03-29T00:30:00.000001Z|0001-01-01T00:00:00|"+
		`a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11|{"a": 1}|true / |∅|-0.500000000|∅|∅|∅|∅|∅|∅ / ∅|∅|∅|∅|∅|∅|∅|∅|∅ /  NA |∅|0.000000000|∅|∅|∅|∅|∅|∅`)
	f.holds("/none", "t:text|n:decimal")
	if notes := must(dataset.ReadingOf(f.at("/o")))(t).Notes; len(notes) != 1 || !strings.Contains(notes[0], `"b" is binary`) {
		t.Error(notes)
	}
}

func TestLaterPartsMayHaveWiderNumbers(t *testing.T) {
	f, _ := newShop(t, source.Postgres)
	f.apply(tree{"o.yaml": "kind: dataset\nconnection: Shop\nsql: select cast(n / 100.0 as numeric(20,2)) as n from generate_series(1, 1000001) n"})
	parts := f.parts("/o")
	sum := must(table.Collect(f.loader.Query(t.Context(), "SELECT sum(n) FROM "+engine.ReadParquet(f.files.Path(parts[0]), f.files.Path(parts[1])))))(t)
	if data := must(dataset.DataOf(f.at("/o")))(t); data.Rows != 1000001 || data.Columns[0].Digits != 7 || sum[0].Values[0].String() != "5000015000.01" {
		t.Errorf("got %+v, %v", data, sum)
	}
}

func TestIncrementalLoads(t *testing.T) {
	for _, product := range slices.DeleteFunc(sourcetest.Live(), func(p source.Product) bool { return p == source.Trino }) {
		t.Run(string(product), func(t *testing.T) {
			f, db := newShop(t, product, makeOrders, twoOrders)
			f.apply(tree{"o.yaml": incremental})
			first := f.parts("/o")
			if run := f.refresh("/o", runs.Succeeded, "Nothing has changed"); run.Rows != 1 || !slices.Equal(first, f.parts("/o")) {
				t.Errorf("read %d rows into %v", run.Rows, f.parts("/o"))
			}
			db.Exec(t, "INSERT INTO orders VALUES (3, '2026-01-02', 3), (4, '2025-01-01', 4)")
			f.refresh("/o", runs.Succeeded, "Rows: 3, from 2")
			if f.parts("/o")[0] != first[0] {
				t.Error("a part that lost no row was written again")
			}
			db.Exec(t, "UPDATE orders SET total = 1234567.89, day = '2026-01-03' WHERE id = 1")
			f.refresh("/o", runs.Succeeded, "")
			f.holds("/o", heading+"2|2026-01-02|2.00 / 3|2026-01-02|3.00 / 1|2026-01-03|1234567.89")
			f.refresh("/o", runs.Succeeded, "Rows: 4, from 3", dataset.Full)

			db.Exec(t, "INSERT INTO orders VALUES (1, '2026-01-04', 0)")
			f.refresh("/o", runs.Failed, `the key id must be unique, but more than one row has "1"`)
			f.refused(f.applyAs(actor.System, tree{"o.yaml": orders + "incremental: {column: id, key: [day]}"}), "must be unique")
			f.refused(f.applyAs(actor.System, tree{"o.yaml": orders + "incremental: {column: nope, key: [id]}"}), `no column "nope"`)
		})
	}
}

func TestAnUnboundedScaleGrowsAndIsKept(t *testing.T) {
	f, db := newShop(t, source.Postgres, "CREATE TABLE orders (id int, day date, total numeric)", twoOrders)
	f.apply(tree{"o.yaml": incremental})
	db.Exec(t, "INSERT INTO orders VALUES (3, '2026-01-03', 0.125)")
	f.refresh("/o", runs.Succeeded, "")
	db.Exec(t, "DELETE FROM orders WHERE id = 3", "INSERT INTO orders VALUES (4, '2026-01-04', 40)")
	f.refresh("/o", runs.Succeeded, "")
	f.holds("/o", heading+"1|2026-01-01|1.500 / 2|2026-01-02|2.000 / 3|2026-01-03|0.125 / 4|2026-01-04|40.000")
}

func TestCompactionRollbackAndCleanUp(t *testing.T) {
	f, db := newShop(t, source.Postgres, makeOrders, twoOrders)
	f.apply(tree{"o.yaml": incremental})
	for id := 3; id <= 9; id++ {
		db.Exec(t, fmt.Sprintf("INSERT INTO orders VALUES (%d, '2026-01-0%[1]d', 1)", id))
		f.refresh("/o", runs.Succeeded, fmt.Sprint("Rows: ", id))
	}
	whole, loads := f.stored(f.at("/o")), f.status("/o").Loads
	if len(f.parts("/o")) != 1 || len(loads) != 4 || loads[3].Rows != 6 {
		t.Fatalf("parts %v, loads %+v", f.parts("/o"), loads)
	}
	must(0, f.library.Sweep(t.Context(), time.Now().Add(2*time.Hour)))(t)
	must(0, f.RollBack(t.Context(), actor.System, f.at("/o").ID, loads[3].ID))(t)
	firstSix, _, _ := strings.Cut(whole, " / 7|")
	f.holds("/o", firstSix)
	f.refresh("/o", runs.Succeeded, "Rows: 9, from 6")
	f.holds("/o", whole)

	f.apply(tree{"o.yaml": "kind: dataset\nconnection: Shop\nsql: select id from orders"})
	f.refused(f.RollBack(t.Context(), actor.System, f.at("/o").ID, loads[0].ID), "no longer kept")
	must(0, f.library.Sweep(t.Context(), time.Now()))(t)
	if f.count(store.DataArea) == 1 {
		t.Error("parts were deleted that a run may be reading")
	}
	must(0, f.library.Sweep(t.Context(), time.Now().Add(2*time.Hour)))(t)
	if f.count(store.DataArea) != 1 || f.count(store.TempArea) != 0 {
		t.Errorf("%d parts and %d temporary files are left", f.count(store.DataArea), f.count(store.TempArea))
	}
}

func TestARefusedLoadKeepsTheRowsAndSaysWhy(t *testing.T) {
	f, db := newShop(t, source.Postgres, makeOrders, twoOrders)
	f.apply(tree{"o.yaml": orders, "m.yaml": "kind: model\ntables: {o: {dataset: o, key: id}}\nmeasures: {revenue: sum(o.total)}"})
	before := f.stored(f.at("/o"))
	db.Exec(t, "INSERT INTO orders VALUES (2, '2026-01-03', 3)")
	f.refresh("/o", runs.Failed, `more than one row has "2"`)
	db.Exec(t, "DELETE FROM orders WHERE total = 3", "ALTER TABLE orders DROP total, ALTER day TYPE text, ADD note text")
	f.refresh("/o", runs.Failed, `column "day" was date and is now text; column "total" is gone; column "note" is new: this change would break what uses it: /m`)
	f.holds("/o", before)
	if !f.status("/o").IsStale() || f.count(store.DataArea) != 1 {
		t.Errorf("%+v, with %d parts", f.status("/o"), f.count(store.DataArea))
	}
	f.refresh("/o", runs.Succeeded, `column "total" is gone`, dataset.Force)
	if f.status("/o").IsStale() || f.at("/o").Version != 1 {
		t.Errorf("%+v", f.status("/o"))
	}
}

func TestOnlyANewRecipeIsFetched(t *testing.T) {
	f, db := newShop(t, source.Postgres, makeOrders, twoOrders)
	live := orders + "mode: direct\n"
	f.apply(tree{"o.yaml": orders, "live.yaml": live})
	before := f.stored(f.at("/o"))
	db.Exec(t, "DROP TABLE orders")
	f.apply(tree{"o.yaml": orders + "mode: extract", "live.yaml": live})
	f.apply(tree{"o.yaml": incremental + "description: Orders\nschedule: {cron: '0 6 * * *'}", "live.yaml": live + "cache: 5m"})
	f.holds("/o", before)
	if data := must(dataset.DataOf(f.at("/live")))(t); f.at("/o").Version != 2 || data.Parts != nil ||
		*data.Live != (dataset.Live{Connection: f.at("/Shop").ID, Relation: `"orders"`, Cache: 5 * time.Minute}) {
		t.Errorf("got %+v", data)
	}
	f.refused(f.applyAs(actor.System, tree{"s.yaml": "kind: dataset\ninputs: {l: live}\nsql: from l"}), "make it an extract")
}

func TestARepeatedKeyIsFoundAmongMillions(t *testing.T) {
	f, _ := newShop(t, source.Postgres)
	for _, repeat := range []string{"1", "4"} {
		f.refused(f.applyAs(actor.System, tree{"o.yaml": "kind: dataset\nconnection: Shop\nincremental: {column: n, key: [n]}\n" +
			"sql: select generate_series(1, 2000000) as n union all select " + repeat}), `more than one row has "`+repeat)
	}
}

func TestAScheduleLastsAsLongAsItsDocumentHasIt(t *testing.T) {
	f, db := newShop(t, source.Postgres, makeOrders, twoOrders)
	scheduled, now := orders+"schedule: {cron: '0 6 1 1 *', zone: Europe/Berlin}", time.Now()
	f.apply(tree{"o.yaml": scheduled, "dropped.yaml": scheduled, "binned.yaml": scheduled})
	f.apply(tree{"dropped.yaml": orders})
	binned := f.at("/binned")
	must(0, f.library.Delete(t.Context(), actor.System, binned.ID))(t)
	db.Exec(t, "DELETE FROM orders WHERE id = 1")
	must(0, f.Queue.Tick(t.Context(), now.AddDate(2, 0, 0)))(t)
	must(f.Queue.Await(t.Context(), actor.System, f.status("/o").History[0].ID))(t)
	f.holds("/o", heading+"2|2026-01-02|2.00")
	if others := slices.Concat(f.status("/dropped").History, must(f.Queue.History(t.Context(), binned, 1))(t)); len(others) > 0 {
		t.Errorf("%+v", others)
	}
	f.refused(f.applyAs(actor.System, tree{"o.yaml": orders + "schedule: {cron: 6pm-ish}"}), `line 4: "6pm-ish" is not a schedule`)
}

func TestADatabaseTakesEditOnItsConnection(t *testing.T) {
	f, db := newShop(t, source.Postgres, makeOrders, twoOrders)
	connection := "kind: connection\nurl: " + db.URL + "\naccess: {Everyone: view, Loaders: edit}"
	f.apply(tree{"Shop.yaml": connection, "_folder.yaml": "access: {Everyone: edit}"})
	loader, other := f.user("loader", "Loaders"), f.user("other")
	f.refused(f.applyAs(other, tree{"o.yaml": orders}), "edit right on its connection")
	_, err := f.Try(t.Context(), other, dataset.Document{Connection: f.at("/Shop").ID, SQL: "select 1 as n"})
	f.refused(err, "edit right on its connection")
	must(0, f.applyAs(loader, tree{"o.yaml": orders}))(t)
	f.refresh("/o", runs.Succeeded, "")
	must(0, f.People.Leave(t.Context(), actor.System, loader.ID, "Loaders"))(t)
	f.refresh("/o", runs.Failed, "rights of loader")

	o := f.at("/o")
	id := must(f.StartSave(t.Context(), actor.System, must(dataset.Decode(o.Document))(t), content.Change{ID: o.ID, BaseVersion: o.Version}))(t)
	must(0, must(f.AwaitSave(t.Context(), actor.System, id, time.Minute))(t).Problem)(t)
	f.refresh("/o", runs.Succeeded, "")
}

func TestTheLoadThatWasRolledBackToOutlivesTheNextRefresh(t *testing.T) {
	f, db := newShop(t, source.Postgres, makeOrders, twoOrders)
	f.apply(tree{"o.yaml": orders})
	good, rows := f.status("/o").Loads[0].ID, f.stored(f.at("/o"))
	db.Exec(t, "DELETE FROM orders")
	for range 3 {
		f.refresh("/o", runs.Succeeded, "Rows: 0")
	}
	must(0, f.RollBack(t.Context(), actor.System, f.at("/o").ID, good))(t)
	f.refresh("/o", runs.Succeeded, "Rows: 0, from 2")
	must(0, f.library.Sweep(t.Context(), time.Now().Add(2*time.Hour)))(t)
	must(0, f.RollBack(t.Context(), actor.System, f.at("/o").ID, good))(t)
	f.holds("/o", rows)
}

func TestANewPasswordKeepsTheRowsOfAnIncrementalExtract(t *testing.T) {
	f, db := newShop(t, source.Postgres, makeOrders, twoOrders)
	f.apply(tree{"o.yaml": incremental})
	db.Exec(t, "DELETE FROM orders WHERE id = 1")
	f.apply(tree{"Shop.yaml": "kind: connection\npassword: renewed\nurl: " + db.URL})
	f.refresh("/o", runs.Succeeded, "Nothing has changed")

	other := sourcetest.New(t, source.Postgres)
	other.Exec(t, makeOrders)
	f.apply(tree{"Shop.yaml": "kind: connection\nurl: " + other.URL})
	f.refresh("/o", runs.Succeeded, "Rows: 0, from 2")
}
