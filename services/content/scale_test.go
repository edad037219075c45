package content_test

import (
	"fmt"
	"testing"

	"almanac/services/actor"
	"almanac/services/content"
	"almanac/services/content/contenttest"
	"almanac/services/store/storetest"
)

// BenchmarkLargeLibrary times what pages ask of a library of 20,000 reports, half of them in one folder.
func BenchmarkLargeLibrary(b *testing.B) {
	tree := files{"Flat/_folder.yaml": "access: {Readers: view}", "Flat/orders.csv": "a"}
	for i := range 10_000 {
		const report = "{kind: report, source: /Flat/orders, description: Monthly revenue by region and product}"
		tree[fmt.Sprintf("Team %d/_folder.yaml", i%200)] = fmt.Sprintf("access: {Team %d: edit}", i%200)
		tree[fmt.Sprintf("Team %d/Report %d.yaml", i%200, i)] = report
		tree[fmt.Sprintf("Flat/Report %d.yaml", i)] = report
	}
	for name, open := range map[string]func(testing.TB) storetest.Stores{"sqlite": storetest.Local, "postgres": storetest.Cluster} {
		b.Run(name, func(b *testing.B) {
			stores := open(b)
			library, _ := contenttest.New(stores)
			ctx := b.Context()
			if _, err := library.Apply(ctx, admin, contenttest.Tar(b, tree), false); err != nil {
				b.Fatal(err)
			}
			b.Logf("applied in %v", b.Elapsed())
			flat, _ := library.Get(ctx, admin, "/Flat")
			for _, who := range []actor.Actor{admin, contenttest.User("reader", "Readers", "Team 7"), outsider} {
				for name, read := range map[string]func() error{
					"get":         func() error { return errOf(library.Get(ctx, admin, "/Team 7/Report 7")) },
					"top":         func() error { return errOf(library.Children(ctx, who, content.RootID, 0, 101)) },
					"shared":      func() error { return errOf(library.SharedAlone(ctx, who)) },
					"last page":   func() error { return errOf(library.Children(ctx, who, flat.ID, 9900, 101)) },
					"newest":      func() error { return errOf(library.Newest(ctx, who, 20)) },
					"recents":     func() error { return errOf(library.Recents(ctx, who, 8)) },
					"favourites":  func() error { return errOf(library.Favourites(ctx, who)) },
					"bin":         func() error { return errOf(library.Bin(ctx, who, 0, 101)) },
					"folders":     func() error { return errOf(library.Folders(ctx, who, content.Edit)) },
					"search all":  func() error { return errOf(library.Search(ctx, who, "re", 51)) },
					"search rare": func() error { return errOf(library.Search(ctx, who, "9999", 51)) },
				} {
					b.Run(who.Name+"/"+name, func(b *testing.B) {
						for b.Loop() {
							if err := read(); err != nil {
								b.Fatal(err)
							}
						}
					})
				}
			}
		})
	}
}
