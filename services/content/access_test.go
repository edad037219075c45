package content_test

import (
	"strings"
	"testing"

	"almanac/services/actor"
	"almanac/services/content"
	"almanac/services/content/contenttest"
	"almanac/services/fault"
)

func TestRulesAreInheritedAndReplaced(t *testing.T) {
	eachStore(t, func(f fixture) {
		f.expectRight(manager, "/Sales/orders", content.Manage)
		f.expectRight(editor, "/sales/ORDERS", content.Edit)
		f.expectRight(reader, "/Sales/Old", content.View)
		f.expectRight(outsider, "/Sales", content.None)
		f.expectRight(outsider, "/", content.View)
		f.expectRight(actor.Actor{}, "/", content.None)
		f.expectRight(actor.Actor{}, "/Sales/orders", content.None)

		f.ok(f.apply(admin, files{"Sales/Old/a/b.csv": "x"}))
		f.grant("/Sales/Old", content.Rules{"Everyone": content.View})
		f.expectRight(outsider, "/Sales/Old/a/b", content.View)
		f.expectRight(editor, "/Sales/Old/a/b", content.View)
		f.grant("/Sales/Old/a", content.Rules{})
		f.grant("/Sales/Old", nil)
		f.expectRight(editor, "/Sales/Old", content.Edit)
		f.expectRight(manager, "/Sales/Old/a/b", content.None)
		f.grant("/Sales/Old/a", nil)
		f.expectRight(manager, "/Sales/Old/a/b", content.Manage)

		access, err := f.Access(f.ctx, editor, f.id("/Sales/Old/a/b"))
		f.ok(err)
		f.equal(access.From.Path, "/Sales")
		f.equal(access.Inherited["Readers"], content.View)
		f.refused(errOf(f.Access(f.ctx, reader, f.id("/Sales"))), fault.Forbidden)
	})
}

func TestOnlyManagersSetRules(t *testing.T) {
	eachStore(t, func(f fixture) {
		id, rules := f.id("/Sales/orders"), content.Rules{"Managers": content.Manage}
		f.refused(f.SetRules(f.ctx, editor, id, rules, ""), fault.Forbidden, "manage")
		f.refused(f.SetRules(f.ctx, outsider, id, rules, ""), fault.NotFound)
		f.refused(f.SetRules(f.ctx, manager, id, content.Rules{}, ""), fault.Invalid, "no longer manage")
		f.refused(f.SetRules(f.ctx, admin, id, content.Rules{"a": content.View, "A": content.Edit}, ""), fault.Invalid, "two rules")
		f.refused(f.SetRules(f.ctx, admin, f.id("/Personal"), rules, ""), fault.Forbidden)
		f.expectRight(reader, "/Sales/orders", content.View)

		seen := content.Rules(nil).Stamp()
		f.ok(f.SetRules(f.ctx, manager, id, rules, seen))
		f.refused(f.SetRules(f.ctx, admin, id, content.Rules{"Readers": content.View}, seen), fault.Conflict)
		f.expectRight(reader, "/Sales/orders", content.None)
	})
}

func TestHiddenLooksLikeAbsent(t *testing.T) {
	eachStore(t, func(f fixture) {
		own := f.personal(editor).ID
		for name, attempt := range map[string]func(id, path string) error{
			"get":       func(_, path string) error { return errOf(f.Get(f.ctx, editor, path)) },
			"by id":     func(id, _ string) error { return errOf(f.GetByID(f.ctx, editor, id)) },
			"rename":    func(id, _ string) error { return errOf(f.Rename(f.ctx, editor, id, "x")) },
			"copy":      func(id, _ string) error { return errOf(f.Copy(f.ctx, editor, id, own, "x")) },
			"move into": func(id, _ string) error { return errOf(f.Move(f.ctx, editor, f.id("/Sales/Old"), id)) },
			"delete":    func(id, _ string) error { return f.Delete(f.ctx, editor, id) },
			"versions":  func(id, _ string) error { return errOf(f.Versions(f.ctx, editor, id)) },
			"used by":   func(id, _ string) error { return errOf(f.UsedBy(f.ctx, editor, id)) },
			"star":      func(id, _ string) error { return errOf(f.SetFavourite(f.ctx, editor, id, true)) },
			"free name": func(id, _ string) error { return errOf(f.FreeName(f.ctx, editor, id, "salaries")) },
			"refer": func(_, path string) error {
				return errOf(f.Save(f.ctx, editor, f.newReport(own, "x", `{"source": "`+path+`/salaries"}`)))
			},
			"apply file":   func(_, path string) error { return f.apply(editor, files{path[1:] + "/salaries.csv": "x"}) },
			"apply folder": func(_, path string) error { return f.apply(editor, files{path[1:] + "/": ""}) },
		} {
			hidden, absent := attempt(f.id("/Vault"), "/Vault"), attempt("none", "/Other")
			if hidden == nil || absent == nil || fault.KindOf(hidden) != fault.KindOf(absent) ||
				strings.ReplaceAll(hidden.Error(), "Vault", "Other") != absent.Error() {
				f.t.Errorf("%s: hidden gives %v, and absent %v", name, hidden, absent)
			}
		}
		f.equal(f.paths(f.Children(f.ctx, editor, content.RootID, 0, 10)), "/Sales")
		f.equal(f.paths(f.OfKind(f.ctx, editor, "dataset")), "/Sales/orders")
		f.equal(f.paths(f.Search(f.ctx, editor, "salaries", 10)), "")
		f.equal(f.paths(f.Newest(f.ctx, outsider, 10)), "")
	})
}

func TestGrantInsideHiddenFolder(t *testing.T) {
	eachStore(t, func(f fixture) {
		report := f.object(f.Get(f.ctx, reader, "/Vault/Headcount"))
		f.equal(f.paths(f.SharedAlone(f.ctx, reader)), "/Vault/Headcount")
		f.equal(len(f.object(f.Locate(f.ctx, reader, report)).Trail), 0)
		f.equal(f.paths(f.object(f.Locate(f.ctx, admin, report)).Trail, nil), "/Vault")

		source := f.object(f.Referenced(f.ctx, reader, report, f.id("/Vault/salaries")))
		f.equal(source.Right, content.None)
		f.equal(string(source.State), `["name","salary"]`)
		f.refused(errOf(f.Referenced(f.ctx, reader, report, f.id("/Vault/Commission"))), fault.Gone)

		f.grant("/Vault/salaries", content.Rules{"Editors": content.Edit})
		f.ok(f.apply(editor, files{"Vault/salaries.csv": "name,salary\ny,2"}))
		f.equal(f.at("/Vault/salaries").Version, 2)
	})
}

func TestPersonalFolders(t *testing.T) {
	eachStore(t, func(f fixture) {
		f.grant("/", content.Rules{"Everyone": content.Manage})
		own := f.personal(reader)
		f.equal(f.personal(reader).ID, own.ID)
		f.ok(f.apply(reader, files{"Personal/reader/notes.csv": "x"}))
		f.expectRight(reader, "/Personal/reader/notes", content.Manage)
		f.expectRight(editor, "/Personal/reader/notes", content.None)
		f.expectRight(editor, "/Personal", content.None)
		f.refused(errOf(f.Rename(f.ctx, reader, own.ID, "x")), fault.Forbidden)
		f.refused(f.apply(admin, files{"Personal/editor/planted.csv": "x"}), fault.Forbidden)
		f.equal(strings.Contains(f.paths(f.Newest(f.ctx, admin, 50))+f.paths(f.Folders(f.ctx, admin, content.Edit)), "reader"), false)

		successor := actor.Actor{ID: "later", Name: "reader", Groups: []string{actor.Everyone}}
		f.equal(f.personal(successor).Path, "/Personal/reader 2")
		f.expectRight(successor, "/Personal/reader/notes", content.None)
		f.equal(f.personal(contenttest.User("a/b")).Name, "a-b")

		f.ok(f.SetRules(f.ctx, reader, f.id("/Personal/reader/notes"), content.Rules{"Editors": content.View}, ""))
		f.expectRight(reader, "/Personal/reader/notes", content.Manage)
		f.equal(f.paths(f.SharedAlone(f.ctx, editor)), "/Personal/reader/notes")

		f.ok(f.Delete(f.ctx, admin, own.ID))
		f.equal(f.personal(reader).ID != own.ID, true)
		f.refused(errOf(f.Restore(f.ctx, admin, own.ID, "")), fault.Conflict)
	})
}

func TestNoRightIsGainedByMoving(t *testing.T) {
	eachStore(t, func(f fixture) {
		f.ok(f.apply(admin, files{
			"Open/_folder.yaml":     "access: {Everyone: manage}",
			"Twin/_folder.yaml":     "access: {managers: manage, Editors: edit, Readers: view}",
			"Sales/Old/closed.yaml": "{kind: report, access: {}}",
		}))
		orders, old := f.id("/Sales/orders"), f.id("/Sales/Old")
		f.refused(errOf(f.Move(f.ctx, reader, orders, f.personal(reader).ID)), fault.Forbidden)
		f.refused(errOf(f.Move(f.ctx, editor, orders, f.personal(editor).ID)), fault.Forbidden, "who has access")
		f.refused(errOf(f.Move(f.ctx, editor, orders, f.id("/Open"))), fault.Forbidden, "who has access")
		f.refused(errOf(f.Move(f.ctx, manager, old, f.personal(manager).ID)), fault.Forbidden, "all of it")
		f.refused(f.Delete(f.ctx, manager, old), fault.Forbidden)
		f.object(f.Move(f.ctx, editor, orders, f.id("/Twin")))

		f.ok(f.Delete(f.ctx, editor, orders))
		f.refused(errOf(f.Restore(f.ctx, editor, orders, f.personal(editor).ID)), fault.Forbidden)
		f.refused(errOf(f.Restore(f.ctx, reader, orders, "")), fault.NotFound)
		f.refused(f.Purge(f.ctx, editor, orders), fault.Forbidden)

		f.object(f.Move(f.ctx, manager, old, f.id("/Open")))
		f.expectRight(outsider, "/Open/Old", content.Manage)
		f.expectRight(manager, "/Open/Old/closed", content.None)
		f.object(f.Move(f.ctx, manager, f.id("/Sales/Payroll"), f.personal(manager).ID))
		f.expectRight(reader, "/Personal/manager/Payroll", content.None)
	})
}

func TestNoSourceIsReachedThroughItsReport(t *testing.T) {
	eachStore(t, func(f fixture) {
		payroll, byID := f.id("/Sales/Payroll"), `{"source": "`+content.ByID(f.id("/Vault/salaries"))+`"}`
		for _, err := range []error{
			errOf(f.Copy(f.ctx, reader, payroll, f.personal(reader).ID, "Mine")),
			errOf(f.Copy(f.ctx, reader, f.id("/Sales"), f.personal(reader).ID, "Mine")),
			errOf(f.Save(f.ctx, editor, f.revision("/Sales/Payroll", byID))),
			errOf(f.RestoreVersion(f.ctx, editor, 1, f.revision("/Sales/Payroll", ""))),
			f.apply(editor, files{"Sales/orders.csv": "region,total\n", "Sales/Peek.yaml": "{kind: report, source: /Vault/Commission}"}),
		} {
			f.refused(err, fault.Invalid, "may not see")
			f.equal(strings.Contains(fault.Message(err), "salaries"), false)
		}
		text, err := f.VersionText(f.ctx, editor, payroll, 1)
		f.ok(err)
		f.equal(text, "source: (deleted or hidden)\nneeds:\n- salary\n")
	})
}

func TestCopiesStayAsClosedAsTheirOriginals(t *testing.T) {
	eachStore(t, func(f fixture) {
		f.grant("/Sales/orders", content.Rules{"Editors": content.Manage, "Auditors": content.View})
		orders, auditor := f.id("/Sales/orders"), contenttest.User("auditor", "Auditors")

		f.object(f.Copy(f.ctx, admin, f.id("/Sales"), content.RootID, "Sales 2"))
		f.expectRight(reader, "/Sales 2/By region", content.View)
		f.expectRight(reader, "/Sales 2/orders", content.None)
		f.expectRight(auditor, "/Sales 2/orders", content.View)

		f.object(f.Copy(f.ctx, editor, orders, f.id("/Sales"), "again"))
		f.expectRight(editor, "/Sales/again", content.Edit)
		f.expectRight(reader, "/Sales/again", content.None)
		f.expectRight(auditor, "/Sales/again", content.None)

		f.object(f.Copy(f.ctx, editor, orders, f.personal(editor).ID, "mine"))
		f.expectRight(auditor, "/Personal/editor/mine", content.None)
	})
}
