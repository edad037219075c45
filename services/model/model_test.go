package model_test

import (
	"os"
	"strings"
	"testing"

	"almanac/services/actor"
	"almanac/services/content"
	"almanac/services/engine/duck"
	"almanac/services/fault"
	"almanac/services/model"
	"almanac/services/query"
	"almanac/services/report"
	"almanac/services/report/reporttest"
)

func TestMain(m *testing.M) {
	duck.ServeIfChild()
	os.Exit(m.Run())
}

const (
	tables = `kind: model
tables:
  region: {dataset: region, key: id, fields: {name: {label: Region}}}
  sale: sale
joins:
  - {from: sale.Region ID, to: region.id}
`
	measures = "measures:\n  total: sum(sale.amount)\n"
	policies = "policies:\n  - {groups: [Reps], allow: region.name in user.regions}\n"
)

var (
	north  = actor.Actor{ID: "n", Name: "north", Groups: []string{"Everyone", "Reps"}, Attributes: map[string][]string{"regions": {"North"}}}
	editor = actor.Actor{ID: "e", Name: "editor", Groups: []string{"Everyone", "Editors"}}
)

func shop(t *testing.T, document string) reporttest.Stack {
	return reporttest.New(t, map[string]string{
		"S/_folder.yaml": "access: {Everyone: view, Editors: edit}",
		"S/region.csv":   "id,name,code\n1,North,\n2,South,\n",
		"S/sale.csv":     "Region ID,amount\n1,1\n1,2\n2,4\n3,8\n",
		"S/Shop.yaml":    document,
		"S/Total.yaml":   "kind: report\nsource: Shop\nblocks: [{type: list, dimensions: [region.name], measures: [total]}]",
	})
}

func total(s reporttest.Stack, who actor.Actor) string {
	source, err := s.Answers.Open(s.Context(), who, "/S/Shop")
	if err != nil {
		return err.Error()
	}
	rows, err := source.Read(s.Context(), query.Question{Query: query.Query{Measures: query.Items("total")}})
	s.Must(err)
	return rows[0].Values[0].String()
}

func TestWrongModelsAreRefusedWithTheCause(t *testing.T) {
	s := shop(t, tables+measures)
	with := func(from, to string) string { return strings.Replace(tables+measures, from, to, 1) }
	for want, document := range map[string]string{
		`table region: its key: the dataset has no column "idd"; did you mean id?`:   with("key: id", "key: idd"),
		`its key Region ID must be unique, but more than one row has "1"`:            with("sale: sale", "sale: {dataset: sale, key: [region id]}"),
		`its key code must be unique, but more than one row has (blank)`:             with("key: id", "key: code"),
		`table sale: a join leads to Region ID, which must be unique`:                with("from: sale.Region ID, to: region.id", "to: sale.Region ID, from: region.id"),
		`the dataset has no column "nam"; did you mean name?`:                        with("name: {label", "nam: {label"),
		`cannot be joined to itself`:                                                 with("sale.Region ID", "region.id"),
		`the same number of columns`:                                                 with("to: region.id", "to: [region.id, region.name]"),
		`must be a column of a dataset`:                                              with("region.id}", "region.id + 1}"),
		`has this join already`:                                                      tables + "  - {from: sale.Region ID, to: region.id}\n" + measures,
		`cannot be called "user"`:                                                    with("sale: sale", "sale: sale\n  User: sale"),
		`more than one table is called "Sale"`:                                       with("sale: sale", "sale: sale\n  Sale: sale"),
		`table sale: /S/Total is a report, not a dataset`:                            "kind: model\ntables: {sale: Total}",
		`measure total: sale has no column "amont"; did you mean sale.amount? (at`:   with("sale.amount", "sale.amont"),
		`measure total: amount has a value on every row`:                             with("sum(sale.amount)", "sale.amount"),
		`total is defined in terms of itself`:                                        with("sum(sale.amount)", "other\n  other: total + 1"),
		`the format "date" is for dates`:                                             with("sum(sale.amount)", "{formula: sum(amount), format: {date: month}}"),
		`field region.n: it names sale, which region does not reach`:                 with("name: {label: Region}", "n: {formula: sale.amount}"),
		`holds an aggregate, so it must be a measure`:                                with("name: {label: Region}", "n: {formula: count(sale)}"),
		`hierarchy place: a hierarchy needs at least two levels`:                     tables + "hierarchies: {place: [region.name]}",
		`no many-to-one path leads from region to sale, so the policy cannot choose`: tables + "policies: [{groups: [A], allow: sale.amount > 1}]",
		`policy 1: a policy must be a condition on rows`:                             tables + "policies: [{groups: [A], allow: count(sale) > 1}]",
		`policy 1: there is no prompt "who"`:                                         tables + `policies: [{groups: [A], allow: "region.name = :who"}]`,
		`a policy needs at least one group`:                                          tables + "policies: [{allow: true}]",
		`"Mars/Olympus" is not a time zone`:                                          tables + "zone: Mars/Olympus",
		`table sale: unknown key "keys"`:                                             with("sale: sale", "sale: {dataset: sale, keys: [a]}"),
	} {
		if err := s.Apply(map[string]string{"S/Bad.yaml": document}); !fault.Is(err, fault.Invalid) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v\nwant %s", err, want)
		}
	}
	s.Must(s.Apply(map[string]string{"S/Good.yaml": with("to: region.id", "to: region.code")})) // blanks match nothing, so they may repeat
}

func TestADocumentKeepsItsOrderAndItsVersion(t *testing.T) {
	s := shop(t, tables+"measures: {z: count(sale), total: sum(amount)}\n"+policies)
	saved := s.Object(actor.System, "/S/Shop")
	d, err := model.Decode(saved.Document)
	s.Must(err)
	if d.Measures[0].Name != "z" || d.Tables[0].Fields[0].Label != "Region" || string(d.Encode()) != string(saved.Document) {
		t.Errorf("it was saved as %s", saved.Document)
	}
}

func TestAChangeThatWouldBreakAReportSaysSo(t *testing.T) {
	s := shop(t, tables+measures)
	for want, files := range map[string]map[string]string{
		`/S/Total: measure “total”`:    {"S/Shop.yaml": tables},
		`/S/Shop: measure total: sale`: {"S/sale.csv": "Region ID,sum\n1,1\n"},
		`more than one row has "2"`:    {"S/region.csv": "id,name\n1,North\n2,South\n2,West\n"},
		`/S/Total: dimension`:          {"S/region.csv": "id,title\n1,North\n"}, // the model only labels that column
	} {
		if err := s.Apply(files); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if got := total(s, north); got != "15" {
		t.Errorf("after the refusals, the total is %s", got)
	}
}

func TestAKeyThatCameToRepeatUnseenGivesNoNumber(t *testing.T) {
	s := shop(t, tables+measures+policies)
	id := s.Object(actor.System, "/S/Shop").ID
	s.Must(s.Library.Delete(s.Context(), actor.System, id))
	s.Must(s.Apply(map[string]string{"S/region.csv": "id,name\n1,North\n77,South\n77,West\n"}))
	_, err := s.Library.Restore(s.Context(), actor.System, id, "")
	s.Must(err)
	if got := total(s, editor); !strings.Contains(got, `more than one row has "77"`) {
		t.Errorf("an editor got %s", got)
	}
	if got := total(s, north); !strings.Contains(got, "must be unique") || strings.Contains(got, "77") {
		t.Errorf("a reader got %s", got)
	}
}

func TestPoliciesCloseTheDatasets(t *testing.T) {
	s := shop(t, tables+measures)
	opens := func(who actor.Actor) bool {
		_, err := s.Answers.Open(s.Context(), who, "/S/sale")
		listed, listErr := s.Library.OfKind(s.Context(), who, "dataset")
		s.Must(listErr)
		if (err == nil) != (len(listed) > 0) {
			t.Errorf("opening gave %v, but %d are listed", err, len(listed))
		}
		return err == nil
	}
	if !opens(north) {
		t.Error("with no policies, the folder's view should open the dataset")
	}
	s.Must(s.Apply(map[string]string{"S/Shop.yaml": tables + measures + policies}))
	if opens(north) || !opens(editor) || total(s, north) != "3" || total(s, editor) != "" || total(s, actor.System) != "15" {
		t.Errorf("with policies, the totals are %q, %q and %q", total(s, north), total(s, editor), total(s, actor.System))
	}
	s.Must(s.Library.Delete(s.Context(), actor.System, s.Object(actor.System, "/S/Shop").ID))
	if opens(north) {
		t.Error("putting the model in the bin opened its datasets")
	}
	s.Must(s.Library.SetRules(s.Context(), actor.System, s.Object(actor.System, "/S/sale").ID, content.Rules{"Reps": content.View}, ""))
	if !opens(north) {
		t.Error("a grant on the dataset itself should open it")
	}
}

func TestAViewerCannotCloseOrCopyTheirWayToTheRows(t *testing.T) {
	s := shop(t, tables+measures)
	own, err := s.Library.Personal(s.Context(), north)
	s.Must(err)
	save := func(name, document string) error {
		_, err := s.Library.Save(s.Context(), north, content.Change{ParentID: own.ID, Name: name, Kind: model.Kind, Document: []byte(document)})
		return err
	}
	if err := save("Closing", `{"tables": {"sale": "/S/sale"}, "policies": [{"groups": ["Reps"], "allow": "true"}]}`); !fault.Is(err, fault.Forbidden) {
		t.Errorf("a viewer's policies gave %v", err)
	}
	s.Must(s.Apply(map[string]string{"S/Shop.yaml": tables + measures + policies}))
	if err := save("Open", `{"tables": {"sale": "/S/sale"}}`); err == nil {
		t.Error("a viewer made a model of a closed dataset")
	}
}

func TestARunEndsWithThePermissionThatItBeganUnder(t *testing.T) {
	s := shop(t, tables+measures+policies)
	run := s.Run(north, "/S/Total", report.Request{})
	moved := north
	moved.Attributes = map[string][]string{"regions": {"South"}}
	if _, err := s.Reports.Await(s.Context(), moved, run.ID, 1); !fault.Is(err, fault.Gone) {
		t.Errorf("after a move to another region, the old run gave %v", err)
	}
	s.Must(s.Apply(map[string]string{"S/sale.csv": "Region ID,amount\n1,5\n"}))
	output, err := s.Reports.Await(s.Context(), north, run.ID, 1)
	s.Must(err) // new data alone leaves a run as it was
	output.Close()
	s.Must(s.Apply(map[string]string{"S/Shop.yaml": tables + measures + strings.Replace(policies, "Reps", "Others", 1)}))
	if _, err := s.Reports.Await(s.Context(), north, run.ID, 1); !fault.Is(err, fault.Gone) {
		t.Errorf("after the policy went, the old run gave %v", err)
	}
}

func TestAJoinIsInnerOnlyWhileEveryRowHasItsMatch(t *testing.T) {
	s := shop(t, tables+measures)
	check := func(inner bool, want string) {
		t.Helper()
		source, err := s.Answers.Open(s.Context(), north, "/S/Shop")
		s.Must(err)
		answer, err := source.Ask(query.Question{Query: query.Query{Dimensions: query.Items("region.name"), Measures: query.Items("total"), Totals: true}})
		s.Must(err)
		rows, err := answer.First(s.Context(), 10)
		s.Must(err)
		if got := rows[len(rows)-1].Values[1].String(); got != want || strings.Contains(answer.SQL, "\nJOIN") != inner {
			t.Errorf("the total is %s, want %s, from %s", got, want, answer.SQL)
		}
	}
	check(false, "15")
	s.Must(s.Apply(map[string]string{"S/sale.csv": "Region ID,amount\n1,1\n2,2\n"}))
	check(true, "3")
	s.Must(s.Apply(map[string]string{"S/sale.csv": "Region ID,amount\n1,1\n2,2\n,4\n"}))
	check(false, "7")
	s.Must(s.Apply(map[string]string{"S/sale.csv": "Region ID,amount\n1,1\n2,8\n"}))
	id := s.Object(actor.System, "/S/Shop").ID
	s.Must(s.Library.Delete(s.Context(), actor.System, id))
	s.Must(s.Apply(map[string]string{"S/region.csv": "id,name\n1,North\n"})) // unseen by the model
	_, err := s.Library.Restore(s.Context(), actor.System, id, "")
	s.Must(err)
	check(false, "9")
}
