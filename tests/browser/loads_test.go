package browser_test

import (
	"strings"
	"testing"

	"almanac/services/source"
	"almanac/services/source/sourcetest"
	"almanac/tests/app"
	"almanac/tests/browser"
)

func startWithDatabase(t *testing.T) (*app.Node, sourcetest.DB) {
	node, db := app.Start(t), sourcetest.New(t, source.Postgres)
	db.Exec(t, `CREATE TABLE orders AS SELECT n AS id, date '2026-01-01' + n / 100 AS day, 1 + n % 2 AS shop,
			CAST(n / 8.0 AS numeric(9, 2)) AS "Net total" FROM generate_series(1, 5000) n`,
		"CREATE TABLE customers (id int, name text)",
		"CREATE FUNCTION gate() RETURNS boolean AS 'SELECT pg_advisory_xact_lock_shared(1); SELECT true' LANGUAGE sql")
	node.SetUp()
	node.Apply(map[string]string{
		"Sales/_folder.yaml": "access: {Everyone: view}", "Sales/Shop.yaml": "kind: connection\nurl: " + db.URL,
		"Sales/Shop names.csv": "shop,name\n1,<b>North</b>\n2,South\n",
		"Sales/Orders.yaml":    "kind: dataset\nconnection: Shop\nsql: select * from orders where id <> 4000 or gate()",
	})
	return node, db
}

// closeGate holds any load of the orders at its 4,000th row.
func closeGate(t *testing.T, db sourcetest.DB) (open func()) {
	tx, err := db.Owner.BeginTx(t.Context(), nil)
	if err == nil {
		_, err = tx.ExecContext(t.Context(), "SELECT pg_advisory_xact_lock(1)")
	}
	if err != nil {
		t.Fatal(err)
	}
	return func() { _ = tx.Rollback() }
}

func TestSQLJoinsADatabaseWithAFile(t *testing.T) {
	node, _ := startWithDatabase(t)
	node.AddUser("analyst")
	p := browser.SignedIn(t, node, "analyst")
	p.Go("/data")
	p.Click("Write SQL")
	p.WaitText("Write one SELECT")
	p.Click("Preview")
	p.WaitText("Add a dataset for the SQL to read")
	p.ClickOn(`[title="/Sales/Orders"]`)
	p.WaitText("Net total")
	p.ClickOn(`[title="/Sales/Shop names"]`)
	p.WaitText("shop_names")
	p.Fill("SQL", "select name, sum(")
	p.ClickOn(`[data-insert*="Net total"]`)
	p.Press(") as total\nfrom orders join shop_names using (shops)\ngroup by all\norder by nme")
	p.Click("Preview")
	p.WaitText(`Column "shops" does not exist`)
	p.Fill("SQL", strings.Replace(p.Value("SQL"), "(shops)", "(shop)", 1))
	p.Click("Preview")
	p.WaitText(`Line 4 of the SQL: Referenced column "nme"`)
	p.WaitUntil(`document.querySelector("#line-numbers mark")?.textContent.trim() === "4"`)
	p.Look("sql-error")
	p.Fill("SQL", strings.Replace(p.Value("SQL"), "nme", "name", 1))
	p.Click("Preview")
	p.WaitText("<b>North</b>", "781,562.50", "2 rows · 2 columns")
	p.Look("sql-datasets")

	p.Click("Save")
	p.Fill("Name", "By/shop")
	p.Click("Save and load")
	p.WaitText("cannot contain /")
	p.Fill("Name", "By shop")
	p.Click("Save and load")
	p.WaitText("SQL over other datasets", "781,562.50")
	p.Click("Edit the SQL")
	p.WaitText("/Sales/Shop names")
	if sql := p.Value("SQL"); !strings.HasPrefix(sql, "select name, sum(\"Net total\") as total\nfrom") {
		t.Error(sql)
	}
}

func TestSQLOverAConnectionShowsItsLoad(t *testing.T) {
	node, db := startWithDatabase(t)
	p := browser.SignedIn(t, node, app.Admin)
	p.Go("/library/Sales/Shop")
	p.Click("Write SQL")
	p.WaitText("New SQL dataset", "customers")
	p.Choose("Read from", "Datasets")
	p.WaitText("Add a dataset")
	p.Choose("Read from", "/Sales/Shop")
	p.WaitText("customers")
	p.ClickOn(`[data-findable="orders"] summary`)
	p.Fill("SQL", "select * from")
	p.ClickOn(`[data-insert="public.orders"]`)
	p.Press(" where id <> 4000 or gate()")
	p.Click("Preview")
	p.WaitText("The first 100 rows · 4 columns")
	p.Look("sql-connection")

	open := closeGate(t, db)
	p.Click("Save")
	p.Fill("Name", "All orders")
	p.Click("Save and load")
	p.WaitText("Loading: 3,072 rows")
	p.Look("sql-saving")
	p.ClickOn("#cancel-run")
	p.WaitText("Nothing was saved: that was cancelled")
	p.Click("Save and load")
	p.WaitText("Loading: 3,072 rows")
	open()
	p.WaitText("5,000 rows · 4 columns", "All orders")
}

func TestRefreshScheduleAndRollBack(t *testing.T) {
	node, db := startWithDatabase(t)
	p := browser.SignedIn(t, node, app.Admin)
	p.Go("/library/Sales/Orders")
	open := closeGate(t, db)
	p.Click("Refresh")
	p.WaitText("Loading: 3,072 rows")
	p.Look("dataset-refreshing")
	p.Click("Cancel")
	p.WaitText("Cancelled", "5,000 rows")
	open()

	p.Click("Settings")
	p.Choose("Each refresh reads", "day")
	p.Click("shop")
	p.Choose("Refresh", "Every weekday at 06:00")
	p.Fill("Time zone", "Asia/Kolkata")
	p.WaitText("06:00 IST")
	p.Click("Save")
	p.WaitText("The key shop must be unique")
	p.Look("dataset-settings")
	p.Click("shop")
	p.Click("id")
	p.Click("Save")
	p.WaitText("By day, replacing rows of the same id", "Every weekday at 06:00", "06:00 IST")

	db.Exec(t, "INSERT INTO orders VALUES (5001, '2026-03-01', 1, 1)")
	p.Click("Refresh")
	p.WaitText("Rows: 5,001, from 5,000.", "5,001 rows · 4 columns")
	db.Exec(t, "ALTER TABLE orders RENAME TO gone")
	p.Click("Refresh")
	p.WaitText("Stale. The last refresh failed. Last loaded:", `relation "orders" does not exist`)
	p.Look("dataset-stale")
	p.Click("Roll back")
	p.Click("Use these rows")
	p.WaitText("5,000 rows · 4 columns")

	node.AddUser("reader")
	page := node.Request("reader", "GET", "/library/Sales/Orders", nil).Body
	if !strings.Contains(page, "Stale.") || strings.Contains(page, "does not exist") || strings.Contains(page, "Roll back") {
		t.Error("a reader should be told that it is stale, and no more")
	}
	id := strings.TrimPrefix(browser.Eval[string](p, `document.querySelector("[href^='/sql?dataset']").search`), "?dataset=")
	for _, action := range []string{"refresh", "cancel", "rollback", "settings"} {
		if status := node.Request("reader", "POST", "/data/"+id+"/"+action, nil).Status; status != 403 {
			t.Errorf("a reader's %s: %d", action, status)
		}
	}

	db.Exec(t, "ALTER TABLE gone RENAME TO orders")
	p.Click("Settings")
	p.Choose("Mode", "direct")
	p.Choose("Reuse an answer", "For 5 minutes")
	p.Click("Save")
	p.WaitText("Reuses answers For 5 minutes", "20 rows from the database")
	p.Look("dataset-live")
}
