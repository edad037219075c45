package content_test

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"almanac/services/content"
	"almanac/services/content/contenttest"
	"almanac/services/fault"
)

// actions applies a tree as the administrator, and returns what was not left unchanged.
func (f fixture) actions(tree files, dryRun bool) string {
	f.t.Helper()
	applied, err := f.Apply(f.ctx, admin, contenttest.Tar(f.t, tree), dryRun)
	f.ok(err)
	var changes []string
	for _, entry := range applied {
		if entry.Action != content.Unchanged {
			changes = append(changes, entry.Action+" "+entry.Path)
		}
	}
	return strings.Join(changes, ", ")
}

func TestApplyChangesOnlyWhatDiffers(t *testing.T) {
	eachStore(t, func(f fixture) {
		f.equal(f.actions(company, false), "")
		tree := files{
			"sales/orders.csv": "region,total\nSouth,2", "New/a.YML": "\uFEFFkind: report\r\nsource: z\r\ntitle: |\r\n  A\r\n  B\r\n",
			"New/z.yaml": "{kind: report, source: /Sales/orders}", "README.md": "",
			".git/config.yaml": "[", "New/~$open.xlsx": "", "__MACOSX/x.csv": "", "New/.hidden.csv": "",
		}
		const want = "created /New, created /New/a, created /New/z, updated /Sales/orders, skipped /README.md"
		f.equal(f.actions(tree, true), want)
		f.expectRight(admin, "/New", content.None)
		f.equal(f.actions(tree, false), want)
		f.equal(f.at("/New/a").Title, "A\nB\n")
		f.equal(f.at("/Sales/By region").Version, 1)
		f.expectRight(reader, "/Sales/orders", content.View)
	})
}

func TestDatasetsClaimTheirFiles(t *testing.T) {
	eachStore(t, func(f fixture) {
		f.equal(f.actions(files{
			"D/one.yaml": "{kind: dataset, file: one.csv, title: Kept}", "D/one.csv": "a",
			"D/two.yaml": "{kind: dataset, file: raw/export.txt}", "D/raw/export.txt": "b", "D/v1.2.csv": "c",
		}, false), "created /D, created /D/one, created /D/two, created /D/v1.2")
		f.equal(string(f.at("/D/two").Document), `{"file":"export.txt"}`)
		f.equal(f.actions(files{"D/one.tsv": "d"}, false), "updated /D/one")
		f.equal(string(f.at("/D/one").Document), `{"title":"Kept","file":"one.tsv"}`)
	})
}

func TestYAMLKeepsOrderAndDigits(t *testing.T) {
	eachStore(t, func(f fixture) {
		f.ok(f.apply(admin, files{"r.yaml": `---
kind: report # a comment
extra:
  zebra: &shared [00420, 12345678901234567890.10, -1.50, 2026-01-31, "7", no, true, ~, 1e3, 'it''s']
  apple: *shared
  2024: 12:30
  empty:
`}))
		const list = `["00420",12345678901234567890.10,-1.50,"2026-01-31","7","no",true,null,1e3,"it's"]`
		f.equal(string(f.at("/r").Document), `{"extra":{"zebra":`+list+`,"apple":`+list+`,"2024":"12:30","empty":null}}`)
	})
}

func TestApplyRefusesWholeAndNamesTheCause(t *testing.T) {
	laughs := "kind: report\nextra:\n  a0: &a0 [x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 12; i++ {
		laughs += fmt.Sprintf("  a%d: &a%d [%s]\n", i, i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 8)+"x")
	}
	cases := []struct{ name, text, want string }{
		{"b.yaml", "kind: report\n\nsource: nowhere", `b.yaml: line 3: it refers to "nowhere", but /nowhere does not exist`},
		{"b.yaml", "kind: report\ntitel: x", `b.yaml: line 2: unknown key "titel"`},
		{"b.yaml", "kind: report\nneeds: region", "b.yaml: line 2: needs: expected a list, not text"},
		{"b.yaml", "kind: report\ntitle: 2026", "line 2: title: expected text (put it in quotes), not a number"},
		{"b.yaml", "kind: report\ntitle: [", "b.yaml: line 2: "},
		{"b.yaml", "kind: report\ntitle: a\ntitle: b", "b.yaml: line 3: "},
		{"b.yaml", "kind: report\n---\nkind: report", "line 3: a second document"},
		{"b.yaml", "kind: chart", `line 1: "chart" is not a kind of object: use one of dataset, folder, report`},
		{"b.yaml", "", "b.yaml: say what it is"},
		{"b.yaml", "- a", "expected keys with values"},
		{"b.yaml", "kind: r\xe9port", "not UTF-8"},
		{"b.yaml", "kind: folder", "_folder.yaml"},
		{"b.yaml", "kind: report\nsource: b", "depend on itself"},
		{"b.yaml", "kind: report\naccess:\n  Sales: read", `line 3: access of Sales: "read" is not a right`},
		{"b.yaml", "kind: report\naccess: [Sales]", "line 2: access: expected keys with values"},
		{"b.yaml", "kind: report\naccess:", "line 2: access has no value"},
		{"b.yaml", "kind: dataset\nfile: ../../etc/hosts", "line 2: there is no file"},
		{"b.yaml", "extra: " + strings.Repeat("[", 5000), "nested at most"},
		{"b.yaml", strings.Repeat("k: 1\n", 20_000), "at most 10000 keys"},
		{"Personal/b.csv", "", "holds only the folders that Almanac makes"},
		{"b.yaml", laughs, "at most 1 MB"},
		{"b.yaml", strings.Repeat("#", content.MaxDocument+1), "b.yaml: a document can have at most 1 MB"},
		{"b .yaml", "kind: report", "end with a space"},
		{"Sales/_folder.yaml", "acess: {}", `Sales/_folder.yaml: line 1: unknown key "acess"`},
		{"Sales/orders.yaml", "kind: report", "/Sales/orders is a dataset, and cannot become a report"},
		{"Sales/orders.csv", "region", `Sales/orders.csv: this change would break what uses it: /Vault/Commission: there is no column "total"`},
		{"A.xlsx", "", "would both be /a"},
		{"a/inside.csv", "", "would both be /a"},
		{"../out.csv", "", "not a name inside the tree"},
	}
	eachStore(t, func(f fixture) {
		for _, c := range cases {
			err := f.apply(admin, files{"a.csv": "x", c.name: c.text})
			if fault.KindOf(err) == fault.Internal || !strings.Contains(err.Error(), c.want) {
				f.t.Errorf("%s with %.40q: got %v, want %q", c.name, c.text, err, c.want)
			}
			f.expectRight(admin, "/a", content.None)
		}
		f.refused(f.apply(admin, files{"README.md": ""}), fault.Invalid, "holds no")
		cut := io.LimitReader(contenttest.Tar(f.t, files{"a.csv": strings.Repeat("x", 2000)}), 1500)
		f.refused(errOf(f.Apply(f.ctx, admin, cut, false)), fault.Invalid, "whole")
	})
}

func TestApplyAndAccess(t *testing.T) {
	eachStore(t, func(f fixture) {
		f.ok(f.apply(editor, files{"Sales/_folder.yaml": company["Sales/_folder.yaml"], "Sales/new.csv": "x"}))
		for _, tree := range []files{
			{"Sales/_folder.yaml": "access: {Editors: manage}"},
			{"Sales/_folder.yaml": "description: no access given"},
			{"Sales/Mine.yaml": "{kind: report, access: {Everyone: view}}"},
			{"Sales/Sub/_folder.yaml": "access: {Editors: manage}"},
			{"top.csv": "x"},
		} {
			f.refused(f.apply(editor, tree), fault.Forbidden)
		}
		f.refused(f.apply(reader, files{"Sales/orders.csv": company["Sales/orders.csv"]}), fault.Forbidden)

		// A file takes back the rules that a file gave, and leaves those set in the portal.
		f.grant("/Sales/By region", content.Rules{})
		f.equal(f.actions(files{
			"Sales/By region.yaml": company["Sales/By region.yaml"], "Vault/Headcount.yaml": "{kind: report, source: salaries}",
		}, false), "updated /Vault/Headcount")
		f.expectRight(reader, "/Sales/By region", content.None)
		f.expectRight(reader, "/Vault/Headcount", content.None)
		f.equal(f.at("/Vault/Headcount").Version, 1)

		f.ok(f.apply(admin, files{"_folder.yaml": "access: {Everyone: view}", "Late/x.csv": "x"}))
		f.expectRight(outsider, "/Vault/salaries", content.View)
		f.expectRight(outsider, "/Late/x", content.View)
		f.expectRight(outsider, "/Sales", content.None)
	})
}
