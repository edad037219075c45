package content_test

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"

	"almanac/services/content"
	"almanac/services/fault"
)

func TestVersions(t *testing.T) {
	eachStore(t, func(f fixture) {
		change := f.revision("/Sales/By region", `{"source": "orders", "title": "Second"}`)
		f.refused(errOf(f.Save(f.ctx, reader, change)), fault.Forbidden)
		saved := f.object(f.Save(f.ctx, editor, change))
		f.equal(fmt.Sprint(saved.Version, saved.Title, saved.SavedByName), fmt.Sprint(2, "Second", "editor"))
		f.refused(errOf(f.Save(f.ctx, manager, change)), fault.Conflict, "editor saved a newer version")

		same := f.revision("/Sales/By region", `{"title":"Second","source":"/sales/orders"}`)
		f.equal(f.object(f.Save(f.ctx, manager, same)).Version, 2)

		f.refused(errOf(f.RestoreVersion(f.ctx, editor, 9, same)), fault.NotFound)
		restored := f.object(f.RestoreVersion(f.ctx, manager, 1, same))
		f.equal(fmt.Sprint(restored.Version, restored.Title), fmt.Sprint(3, "Umsätze"))
		versions, err := f.Versions(f.ctx, editor, saved.ID)
		f.ok(err)
		f.equal(fmt.Sprint(len(versions), versions[0].SavedByName, versions[1].SavedByName), fmt.Sprint(3, "manager", "editor"))

		f.object(f.Save(f.ctx, editor, f.newOrders("region,total,tax")))
		f.equal(string(f.object(f.RestoreVersion(f.ctx, editor, 1, f.revision("/Sales/orders", ""))).State), `["region","total"]`)
	})
}

func TestOneOfManyConcurrentSavesWins(t *testing.T) {
	eachStore(t, func(f fixture) {
		base, sales := f.revision("/Sales/By region", ""), f.id("/Sales")
		updates, creations, owned := make([]error, 8), make([]error, 8), make([]content.Object, 8)
		var savers sync.WaitGroup
		for i := range updates {
			savers.Go(func() {
				change := base
				change.Document = fmt.Appendf(nil, `{"title": "%d"}`, i)
				updates[i] = errOf(f.Save(f.ctx, editor, change))
				creations[i] = errOf(f.Save(f.ctx, editor, f.newReport(sales, "New", "{}")))
				owned[i], _ = f.Personal(f.ctx, editor)
			})
		}
		savers.Wait()
		for _, errs := range [][]error{updates, creations} {
			winners := 0
			for _, err := range errs {
				if err == nil {
					winners++
				} else {
					f.refused(err, fault.Conflict)
				}
			}
			f.equal(winners, 1)
		}
		for _, folder := range owned {
			f.equal(folder.Path, "/Personal/editor")
		}
		f.equal(f.at("/Sales/By region").Version, 2)
	})
}

func TestBreakingADependant(t *testing.T) {
	eachStore(t, func(f fixture) {
		change := f.newOrders("country,amount")
		for _, err := range []error{f.Check(f.ctx, editor, change), errOf(f.Save(f.ctx, editor, change))} {
			f.refused(err, fault.Invalid, `/Sales/By region: there is no column "region"`, "1 that you may not see")
			breakage, ok := errors.AsType[*content.Breakage](err)
			f.equal(ok && len(breakage.Dependants) == 1 && !strings.Contains(err.Error(), "Commission"), true)
		}
		change.Force = true
		f.ok(f.Check(f.ctx, editor, change))
		f.equal(f.at("/Sales/orders").Version, 1)
		f.object(f.Save(f.ctx, editor, change))
		f.object(f.Save(f.ctx, editor, f.newOrders("country,amount,tax"))) // they are broken already
	})
}

func TestDependantsFollowAtAnyDepth(t *testing.T) {
	eachStore(t, func(f fixture) {
		f.ok(f.apply(admin, files{"Sales/Deep.yaml": "{kind: report, source: By region}"}))
		f.object(f.Save(f.ctx, editor, f.newOrders("region,total,tax")))
		deep := f.at("/Sales/Deep")
		f.equal(fmt.Sprint(deep.Version, string(deep.State)), `1["region","total","tax"]`)

		f.ok(f.apply(admin, files{"Sales/Deep.yaml": "{kind: report, source: By region, needs: [tax]}"}))
		f.refused(errOf(f.Save(f.ctx, editor, f.newOrders("region,total"))), fault.Invalid, "/Sales/Deep")
		f.refused(errOf(f.Save(f.ctx, editor, f.revision("/Sales/By region", `{"source": "Deep"}`))), fault.Invalid, "itself")
	})
}

// Each case changes the library while a save is in its slow part.
func TestChangesDuringASave(t *testing.T) {
	meanwhile := func(f fixture, change func()) {
		f.kind.OnPrepare = func(content.Draft) {
			f.kind.OnPrepare = nil
			change()
		}
	}
	eachStore(t, func(f fixture) {
		f.object(f.Save(f.ctx, editor, f.newOrders("region,total,tax")))
		meanwhile(f, func() { f.object(f.Save(f.ctx, admin, f.newOrders("region,total"))) })
		needsTax := f.newReport(f.id("/Sales"), "Tax", `{"source": "orders", "needs": ["tax"]}`)
		f.refused(errOf(f.Save(f.ctx, editor, needsTax)), fault.Invalid, "tax")

		f.object(f.Save(f.ctx, editor, f.newOrders("region,total,tax")))
		meanwhile(f, func() { f.object(f.Save(f.ctx, admin, needsTax)) })
		f.refused(errOf(f.Save(f.ctx, editor, f.newOrders("region,total"))), fault.Invalid, "/Sales/Tax")

		meanwhile(f, func() { f.object(f.Rename(f.ctx, admin, f.id("/Sales"), "Trade")) })
		f.equal(f.object(f.Save(f.ctx, editor, f.newReport(f.id("/Sales"), "Late", "{}"))).Path, "/Trade/Late")

		meanwhile(f, func() { f.grant("/Trade", content.Rules{"Editors": content.View}) })
		f.refused(errOf(f.Save(f.ctx, editor, f.newReport(f.id("/Trade"), "Later", "{}"))), fault.Forbidden)
	})
}

func TestSlowWorkIsDoneOnce(t *testing.T) {
	eachStore(t, func(f fixture) {
		loads := 0
		f.kind.OnPrepare = func(draft content.Draft) {
			if draft.Upload != "" {
				loads++
				f.ok(f.apply(admin, files{"Sales/Newcomer.yaml": "{kind: report, source: orders}"}))
			}
		}
		f.object(f.Save(f.ctx, editor, f.newOrders("region,total,tax")))
		f.equal(loads, 1)
		f.equal(string(f.at("/Sales/Newcomer").State), `["region","total","tax"]`)
	})
}

func TestNames(t *testing.T) {
	eachStore(t, func(f fixture) {
		sales := f.id("/Sales")
		for _, name := range []string{"", "  ", "a/b", "..", "a\nb", "a\x00", "\xff", strings.Repeat("é", content.MaxName+1)} {
			err := errOf(f.Save(f.ctx, editor, f.newReport(sales, name, "{}")))
			f.refused(err, fault.Invalid)
			f.equal(fault.FieldOf(err), "name")
			free, err := f.FreeName(f.ctx, editor, sales, name)
			f.ok(err)
			f.object(f.Save(f.ctx, editor, f.newReport(sales, free, "{}")))
		}
		f.equal(f.object(f.Save(f.ctx, editor, f.newReport(sales, " Cafe\u0301 ", "{}"))).Name, "Café")
		f.refused(errOf(f.Save(f.ctx, editor, f.newReport(sales, "CAFÉ", "{}"))), fault.Conflict, "taken")
		f.expectRight(editor, "/Sales/\x00", content.None)

		folder, wide := sales, strings.Repeat("𠀀", 190)
		for range 3 {
			folder = f.object(f.Save(f.ctx, editor, content.Change{ParentID: folder, Name: wide, Kind: content.Folder})).ID
		}
		f.refused(errOf(f.Save(f.ctx, editor, f.newReport(folder, wide, "{}"))), fault.Invalid, "path")
		f.refused(errOf(f.Rename(f.ctx, admin, sales, wide)), fault.Invalid, "path")
	})
}
