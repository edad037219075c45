package content_test

import (
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"almanac/services/content"
	"almanac/services/fault"
)

func TestReferencesSurviveRenamesAndMoves(t *testing.T) {
	eachStore(t, func(f fixture) {
		f.object(f.Rename(f.ctx, admin, f.id("/Sales"), "İş 100%_"))
		f.object(f.Rename(f.ctx, admin, f.id("/İş 100%_"), "İŞ"))
		f.object(f.Move(f.ctx, editor, f.id("/İŞ/orders"), f.id("/İŞ/Old")))
		f.object(f.Rename(f.ctx, editor, f.id("/İŞ/Old"), "OLD"))
		f.equal(f.sourceOf("/Vault/Commission"), "/İŞ/OLD/orders")
		f.expectRight(admin, "/Sales/orders", content.None)
		f.equal(f.paths(f.Search(f.ctx, admin, "sales", 10)), "")

		f.refused(errOf(f.Rename(f.ctx, editor, f.id("/İŞ/Payroll"), "by REGION")), fault.Conflict)
		f.refused(errOf(f.Move(f.ctx, admin, f.id("/İŞ"), f.id("/İŞ/OLD"))), fault.Invalid, "into itself")
		f.refused(errOf(f.Move(f.ctx, admin, f.id("/Vault"), f.id("/İŞ/Payroll"))), fault.Forbidden)
		f.refused(f.Delete(f.ctx, admin, content.RootID), fault.Forbidden)
	})
}

func TestConcurrentMovesMakeNoCycle(t *testing.T) {
	eachStore(t, func(f fixture) {
		a, b := f.id("/Sales"), f.id("/Vault")
		for range 10 {
			var first, second error
			var movers sync.WaitGroup
			movers.Go(func() { first = errOf(f.Move(f.ctx, admin, a, b)) })
			movers.Go(func() { second = errOf(f.Move(f.ctx, admin, b, a)) })
			movers.Wait()
			if (first == nil) == (second == nil) {
				f.t.Fatalf("want exactly one refusal, got %v and %v", first, second)
			}
			f.object(f.Move(f.ctx, admin, a, content.RootID))
			f.object(f.Move(f.ctx, admin, b, content.RootID))
		}
	})
}

func TestCopyingAFolder(t *testing.T) {
	eachStore(t, func(f fixture) {
		f.object(f.Copy(f.ctx, admin, f.id("/Sales"), f.id("/Vault"), "Kept"))
		f.equal(f.sourceOf("/Vault/Kept/By region"), "/Vault/Kept/orders")
		f.equal(f.sourceOf("/Vault/Kept/Payroll"), "/Vault/salaries")
		f.equal(f.sourceOf("/Sales/By region"), "/Sales/orders")
		f.equal(f.at("/Vault/Kept/orders").Upload, f.at("/Sales/orders").Upload)
		f.refused(errOf(f.Copy(f.ctx, admin, f.id("/Sales"), f.id("/Sales/Old"), "x")), fault.Invalid, "into itself")

		f.grant("/Sales/Payroll", content.Rules{})
		mine := f.object(f.Copy(f.ctx, reader, f.id("/Sales"), f.personal(reader).ID, "S"))
		f.equal(f.paths(f.Children(f.ctx, admin, mine.ID, 0, 10)), "/Personal/reader/S/Old, /Personal/reader/S/By region")
		f.equal(f.sourceOf("/Personal/reader/S/By region"), "/Sales/orders")
		f.refused(errOf(f.Copy(f.ctx, reader, f.id("/Sales/orders"), mine.ID, "x")), fault.Forbidden, "would hold its file")
	})
}

func TestBin(t *testing.T) {
	eachStore(t, func(f fixture) {
		orders, sales, report := f.id("/Sales/orders"), f.id("/Sales"), f.at("/Sales/By region")
		uses, err := f.UsedBy(f.ctx, editor, orders)
		f.equal(f.paths(uses.Objects, err), "/Sales/By region")
		f.equal(uses.Hidden, 1)
		uses, err = f.UsedBy(f.ctx, admin, sales)
		f.equal(f.paths(uses.Objects, err), "/Vault/Commission")

		f.refused(f.Delete(f.ctx, reader, orders), fault.Forbidden)
		f.ok(f.Delete(f.ctx, editor, orders))
		f.expectRight(admin, "/Sales/orders", content.None)
		f.refused(errOf(f.Referenced(f.ctx, editor, report, orders)), fault.Gone, "in the bin")
		f.ok(f.apply(editor, files{"Sales/orders.csv": "other"}))

		f.ok(f.Delete(f.ctx, manager, sales))
		f.equal(f.paths(f.Search(f.ctx, admin, "region", 10)), "")
		f.refused(errOf(f.Restore(f.ctx, editor, orders, "")), fault.Conflict, "restore that first")
		f.refused(errOf(f.Restore(f.ctx, editor, report.ID, "")), fault.NotFound)
		entries, err := f.Bin(f.ctx, editor, 0, 10)
		f.ok(err)
		f.equal(len(entries), 2)
		entries, err = f.Bin(f.ctx, reader, 0, 10)
		f.ok(err)
		f.equal(len(entries), 0)

		f.ok(f.apply(admin, files{"Sales/orders.csv": "third"}))
		f.equal(f.object(f.Restore(f.ctx, editor, sales, "")).Path, "/Sales 2")
		f.equal(f.object(f.Restore(f.ctx, editor, orders, "")).Path, "/Sales 2/orders 2")
		f.equal(f.sourceOf("/Sales 2/By region"), "/Sales 2/orders 2")

		f.refused(f.Purge(f.ctx, admin, orders), fault.NotFound)
		f.ok(f.Delete(f.ctx, manager, sales))
		f.ok(f.Purge(f.ctx, manager, sales))
		f.refused(errOf(f.Restore(f.ctx, admin, sales, "")), fault.NotFound)
		f.refused(errOf(f.Referenced(f.ctx, admin, f.at("/Vault/Commission"), orders)), fault.Gone, "deleted")
	})
}

func TestSweep(t *testing.T) {
	eachStore(t, func(f fixture) {
		firstUpload, salaries := f.at("/Sales/orders").Upload, f.at("/Vault/salaries")
		f.object(f.Save(f.ctx, editor, f.newOrders("region,total,tax")))
		f.ok(f.Delete(f.ctx, admin, salaries.ID))
		// In how many sweeps each file goes: the first is today, and the second long after.
		lifetimes := map[string]int{
			"data/stray": 1, "tmp/stray": 1, "uploads/stray": 1,
			"data/region,total": 2, "data/name,salary": 2, salaries.Upload: 2,
			"data/region,total,tax": 3, firstUpload: 3, "results/other": 3,
		}
		for key := range lifetimes {
			temp, err := f.stores.Files.Temp("")
			f.ok(err)
			f.ok(temp.Close())
			f.ok(os.Chtimes(temp.Name(), time.Time{}, time.Now().AddDate(0, 0, -2)))
			f.ok(f.stores.Files.Publish(temp.Name(), key))
		}
		lifetimes[f.newOrders("awaiting its save").Upload] = 3
		for sweep := 1; sweep <= 2; sweep++ {
			f.ok(f.Sweep(f.ctx, time.Now()))
			for key, lifetime := range lifetimes {
				if _, err := os.Stat(f.stores.Files.Path(key)); (err == nil) != (sweep < lifetime) {
					f.t.Errorf("%s after sweep %d: %v", key, sweep, err)
				}
			}
			f.equal(errOf(f.InBin(f.ctx, admin, salaries.ID)) == nil, sweep == 1)
			f.ok(errOf(f.stores.DB.Exec(f.ctx, "UPDATE bin_entries SET deleted_at = 1")))
			f.ok(errOf(f.stores.DB.Exec(f.ctx, "UPDATE object_files SET released_at = 1 WHERE released_at IS NOT NULL")))
		}
	})
}

func TestSearch(t *testing.T) {
	eachStore(t, func(f fixture) {
		f.ok(f.apply(admin, files{"Sales/Regions.csv": "x", "Sales/A.yaml": "{kind: report, description: one region}"}))
		for text, want := range map[string]string{
			"REGION":       "/Sales/Regions, /Sales/By region, /Sales/A",
			"umsatze year": "/Sales/By region",
			"%":            "/Sales/By region",
			"_":            "",
			`\`:            "",
			"' OR 1=1 --":  "",
			" ":            "",
			"headcount":    "/Vault/Headcount",
			"commission":   "",
		} {
			if got := f.paths(f.Search(f.ctx, reader, text, 10)); got != want {
				f.t.Errorf("%q found %q, want %q", text, got, want)
			}
		}
		f.refused(errOf(f.Search(f.ctx, reader, strings.Repeat("a ", 20), 10)), fault.Invalid)
	})
}

func TestFavouritesAndRecents(t *testing.T) {
	eachStore(t, func(f fixture) {
		for _, path := range []string{"/Sales/orders", "/Vault/Headcount", "/Sales/Payroll", "/Sales/orders"} {
			f.ok(f.Visit(f.ctx, reader, f.object(f.SetFavourite(f.ctx, reader, f.id(path), true))))
		}
		f.object(f.SetFavourite(f.ctx, reader, f.id("/Sales/Payroll"), false))
		f.equal(f.paths(f.Recents(f.ctx, reader, 10)), "/Sales/orders, /Sales/Payroll, /Vault/Headcount")
		f.equal(f.paths(f.Favourites(f.ctx, reader)), "/Vault/Headcount, /Sales/orders")
		f.equal(f.at("/Sales/orders").Favourite, false)

		f.grant("/Vault/Headcount", nil)
		f.ok(f.Delete(f.ctx, admin, f.id("/Sales/orders")))
		f.equal(f.paths(f.Recents(f.ctx, reader, 10)), "/Sales/Payroll")
		f.equal(f.paths(f.Favourites(f.ctx, reader)), "")
	})
}
