package browser_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"almanac/services/source"
	"almanac/services/source/sourcetest"
	"almanac/tests/app"
	"almanac/tests/browser"
)

// shopDatabase has sales of 700.50 in Norway and 300.00 in Spain. Its columns' names do not give its joins away.
func shopDatabase(t *testing.T, product source.Product) (sourcetest.DB, source.Address) {
	db := sourcetest.New(t, product)
	db.Exec(t,
		"CREATE TABLE customer (id int PRIMARY KEY, name varchar(40), country varchar(40), referrer int REFERENCES customer (id))",
		"CREATE TABLE sale (id int PRIMARY KEY, buyer int REFERENCES customer (id), day date, amount decimal(9,2))",
		"CREATE VIEW large_sale AS SELECT * FROM sale WHERE amount > 500",
		"INSERT INTO customer VALUES (1, 'Fjord <b>Sport</b>', 'Norway', NULL), (2, 'Sierra Libre', 'Spain', 1)",
		"INSERT INTO sale VALUES (1001, 1, '2026-01-05', 600), (1002, 1, '2026-01-20', 100.5), (1003, 2, '2026-02-03', 300)")
	address, _, err := source.ParseAddress(db.URL)
	if err != nil {
		t.Fatal(err)
	}
	return db, address
}

func fillConnection(p *browser.Page, a source.Address) {
	p.Go("/data")
	p.Click("Connect a database")
	p.Fill("Name", "Shop")
	p.Choose("Kind of database", string(a.Product))
	p.Fill("Host", a.Host)
	p.Fill("Port", a.Port)
	p.Fill("Database", a.Database)
	p.Fill("User", a.User)
}

// reportOnShop goes from the page of tables that were taken to a saved report.
func reportOnShop(p *browser.Page) {
	p.Click("Build a model")
	p.WaitText("Not joined: 1 foreign key (customer.referrer)")
	p.WaitNoText("0 rows") // as a live table has no count
	p.Click("Save")
	p.Fill("Name", "Sales")
	p.Click("Save")
	p.Click("Explore")
	p.ClickOn(field("customer.country"))
	p.ClickOn(field("sale.amount"))
	p.WaitText("Norway 700.50", "Spain 300.00")
	p.Click("Save")
	p.Fill("Name", "By country")
	p.Click("Save")
	p.WaitText("Save as", "By country", "Total 1,000.50")
}

func TestFromANewConnectionToAReport(t *testing.T) {
	db, address := shopDatabase(t, source.Postgres)
	db.Exec(t, "CREATE TABLE scan (id int, picture bytea, at date)", "INSERT INTO scan VALUES (1, 'x', 'infinity')")
	p := browser.SignedIn(t, app.Start(t), app.Admin)
	p.ExpectErrors("422")
	fillConnection(p, address)
	p.Fill("Password", "tangerine-kite")
	p.Fill("Database", "absent")
	p.Click("Test")
	p.WaitText(`database "absent" does not exist`)
	p.Fill("Database", address.Database)
	p.Click("Test")
	p.WaitText("Connected to PostgreSQL")
	if p.Value("Password") != "tangerine-kite" || strings.Contains(browser.Eval[string](p, "document.body.innerHTML"), "tangerine") {
		t.Error("the password was lost, or came back from the server")
	}
	p.Look("connection-new")
	p.Click("Save")

	p.Click("scan")
	p.WaitText("Binary columns are left out: picture", `"at" holds "infinity"`)
	p.Fill("Find a table", "SALE")
	p.Click("All shown")
	p.WaitText("2 shown · 2 ticked")
	p.Fill("Find a table", "c")
	p.Click("All shown")
	p.Fill("Find a table", "")
	p.Click("Take large_sale")
	p.Click("customer")
	p.WaitText("Fjord <b>Sport</b>", "4 columns · 2 rows")
	p.Look("connection-tables")
	p.Click("Take tables")
	p.WaitText("Take 3 tables")
	p.Look("connection-take")
	p.Click("Take")
	p.WaitText("2 of 3 tables taken", "which is not a date", "Build a model")
	p.Look("connection-taken")
	reportOnShop(p)

	p.Go("/data")
	p.Look("connection-list")
	p.Go("/admin/pools")
	p.WaitText("Shop PostgreSQL 0")
	p.Look("connection-pools")
}

func TestEditingAConnection(t *testing.T) {
	db, address := shopDatabase(t, source.MariaDB)
	address.User = "u" + address.Database
	db.Exec(t, "GRANT SELECT ON "+address.Database+".* TO "+address.User+"@localhost IDENTIFIED BY 'tangerine-kite'")
	node := app.Start(t)
	node.AddUser("fin", "Finance")
	p := browser.SignedIn(t, node, app.Admin)
	p.ExpectErrors("422")
	fillConnection(p, address)
	p.Fill("Password", "tangerine-kite")
	p.Click("Save")
	p.WaitText("MariaDB", "large_sale")

	p.Click("Edit")
	p.Fill("Host", "localhost")
	p.Click("Save")
	p.WaitText("is not sent to another host")
	p.Fill("Host", address.Host)
	p.ClickOn("details.for-server > summary")
	p.Click("Add a group")
	p.Choose("Group", "Finance")
	p.Fill("Group's user", address.User)
	p.Fill("Group's password", "wrong")
	p.Click("Test")
	p.WaitText("Cannot connect for Finance")
	p.Look("connection-edit")
	p.Fill("Group's password", "tangerine-kite")
	p.Click("Save")
	p.WaitText("Saved “Shop”")

	p.Click("Edit")
	p.Click("Test")
	p.WaitText("Connected to MariaDB")
	p.Click("Remove these credentials")
	p.Choose("Kind of database", "sqlite")
	if labels := p.Texts("form .field > label"); !slices.Contains(labels, "File") || slices.Contains(labels, "Host") {
		t.Errorf("for a file, the form asks for %q", labels)
	}
}

func TestTakingTablesLiveAndFromAFile(t *testing.T) {
	_, address := shopDatabase(t, source.Postgres)
	_, file := shopDatabase(t, source.SQLite)
	p := browser.SignedIn(t, app.Start(t, "--sqlite-folder="+filepath.Dir(file.Database)), app.Admin)
	p.ExpectErrors("422")
	fillConnection(p, address)
	p.Click("Save")
	p.WaitText("large_sale")
	p.Click("Take tables")
	p.WaitText("tables that you want first")
	for range 2 { // the second time makes no more datasets
		p.Go("/library/Shop")
		p.Click("All shown")
		p.Click("Take tables")
		p.Click("Live")
		p.Click("Take")
		p.WaitText("3 of 3 tables taken", "sale Live")
	}
	if links := browser.Eval[string](p, `[...document.querySelectorAll(".intake a")].at(-1).pathname`); links != "/library/Shop%20tables/sale" {
		t.Errorf("the dataset is %s", links)
	}
	reportOnShop(p)

	p.Go("/connections/new")
	p.Fill("Name", "Archive")
	p.Choose("Kind of database", "sqlite")
	p.Fill("File", file.Database)
	p.Click("Save")
	p.Click("Take sale")
	p.Click("Take tables")
	p.Click("Take")
	p.WaitText("1 of 1 table taken")
	p.Click("sale")
	p.WaitText("100.50")
}

func TestCancellingStopsTheTablesThatAreLeft(t *testing.T) {
	db, address := shopDatabase(t, source.Postgres)
	db.Exec(t, "CREATE VIEW endless AS SELECT 1 AS n FROM pg_sleep(500)")
	p := browser.SignedIn(t, app.Start(t), app.Admin)
	fillConnection(p, address)
	p.Click("Save")
	p.Click("All shown")
	p.Click("Take tables")
	p.Click("Take")
	p.WaitText("endless Reading…")
	p.Click("Cancel")
	p.WaitText("1 of 4 tables taken", "endless Not taken", "Build a model")
}
