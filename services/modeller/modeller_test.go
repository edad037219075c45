package modeller_test

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"almanac/services/actor"
	"almanac/services/content/contenttest"
	"almanac/services/engine/duck"
	"almanac/services/fault"
	"almanac/services/formula"
	"almanac/services/model"
	"almanac/services/modeller"
	"almanac/services/report/reporttest"
	"almanac/services/store/storetest"
)

func TestMain(m *testing.M) {
	duck.ServeIfChild()
	os.Exit(m.Run())
}

var admin = actor.System

type fixture struct {
	reporttest.Stack
	*modeller.Service
}

func start(t *testing.T, files map[string]string) fixture {
	stack := reporttest.New(t, files)
	return fixture{stack, modeller.New(stack.Library, stack.Answers, storetest.Local(t).Shared)}
}

func (f fixture) open(id string) *modeller.Editor {
	f.Helper()
	e, err := f.Open(f.Context(), admin, id)
	f.Must(err)
	return e
}

func (f fixture) change(id string, edit func(*modeller.Editor) error) *modeller.Editor {
	f.Helper()
	e, err := f.Change(f.Context(), admin, id, edit)
	f.Must(err)
	return e
}

const shopModel = `kind: model
title: Shop
week_start: monday
zone: Europe/Oslo
fiscal_year_start: 4
access: {Editors: edit, Reps: view}
tables:
  sale:
    dataset: sale
    key: [id]
    fields:
      net: {label: "<Net>", format: {currency: EUR, thousands: false, decimals: 0}}
      gross: {formula: net * 2, hidden: true}
  shop: {dataset: shop, open: true, key: id, description: "Two\nlines"}
joins: [{from: sale.shop_id, to: SHOP.id}]
measures:
  net: sum(net)
  mean: {formula: "net / count(sale) + 0 * sum(gross where shop.town != 'sale.net')", format: {decimals: 1}}
hierarchies: {place: {label: Place, levels: [shop.town, sale.id]}}
policies: [{groups: [Reps], allow: sale.net > 0 and shop.town in user.towns}]
`

func shop(t *testing.T) (fixture, string) {
	f := start(t, map[string]string{
		"sale.csv": "id,shop_id,net\n1,1,10\n2,1,20\n3,2,30\n", "shop.csv": "id,town\n1,Oslo\n2,Bergen\n",
		"Sales.yaml": shopModel,
	})
	return f, f.Object(admin, "/Sales").ID
}

func TestSavingAModelUnchangedMakesNoVersion(t *testing.T) {
	f, id := shop(t)
	e := f.open(id)
	saved, err := e.Save(t.Context(), modeller.Saving{})
	f.Must(err)
	if e.IsChanged() || len(e.Problems) > 0 || saved.Version != 1 {
		t.Errorf("version %d has the problems %v", saved.Version, e.Problems)
	}
}

func TestRenamingRewritesTheWholeModel(t *testing.T) {
	f, id := shop(t)
	f.change(id, func(e *modeller.Editor) error {
		sale, _ := e.Table("sale")
		sale.Name = "my sales"
		return e.SetTable(t.Context(), "sale", sale)
	})
	f.change(id, func(e *modeller.Editor) error {
		return e.SetMeasure(t.Context(), "net", formula.Measure{Name: "takings", Formula: "sum(net)"})
	})
	e := f.change(id, func(e *modeller.Editor) error {
		return e.SetField(t.Context(), "my sales", "gross", model.Field{Name: "double", Formula: "net * 2"})
	})
	d := e.Document
	got := []string{d.Joins[0].From[0], d.Measures[1].Formula, d.Hierarchies[0].Levels[1], d.Policies[0].Allow.Formula}
	want := []string{
		`"my sales".shop_id`, `takings / count("my sales") + 0 * sum("my sales".double where shop.town != 'sale.net')`,
		`"my sales".id`, `"my sales".net > 0 and shop.town in user.towns`,
	}
	values, err := e.Evaluate(t.Context(), "mean")
	if !slices.Equal(got, want) || len(e.Problems) > 0 || err != nil || values["mean"].Text != "20.0" {
		t.Errorf("got %q, with the problems %v and the values %v, %v", got, e.Problems, values, err)
	}
}

func TestARefusedEditNamesItsInputAndKeepsNothing(t *testing.T) {
	f, id := shop(t)
	ctx := t.Context()
	measure := func(was, name, text, currency string) func(*modeller.Editor) error {
		m := formula.Measure{Name: name, Formula: text}
		m.Format.Currency = currency
		return func(e *modeller.Editor) error { return e.SetMeasure(ctx, was, m) }
	}
	join := func(from, to string) func(*modeller.Editor) error {
		return func(e *modeller.Editor) error {
			return e.SetJoin(ctx, "", model.Join{From: []string{from}, To: []string{to}})
		}
	}
	rename := func(name string, key ...string) func(*modeller.Editor) error {
		return func(e *modeller.Editor) error {
			sale, _ := e.Table("sale")
			sale.Name, sale.Key = name, key
			return e.SetTable(ctx, "sale", sale)
		}
	}
	for _, c := range []struct {
		edit         func(*modeller.Editor) error
		input, words string
	}{
		{measure("", "NET", "count(sale)", ""), "name", "more than one measure"},
		{measure("", "", "count(sale)", ""), "name", "needs a name"},
		{measure("net", "net", "mean", ""), "formula", "in terms of itself"},
		{measure("", "town", "max(shop.town)", "EUR"), "format", "for numbers"},
		{join("shop.id", "sale.shop_id"), "columns", `more than one row has "1"`},
		{join("sale.shop_id", "shop.id"), "columns", "this join already"},
		{rename("Shop"), "name", "more than one table"},
		{rename("user"), "name", "whoever asks"},
		{rename("sale", "shop_id"), "key", `more than one row has "1"`},
		{func(e *modeller.Editor) error {
			return e.SetField(ctx, "shop", "", model.Field{Name: "Town", Formula: "1"})
		}, "name", "has a column"},
	} {
		if _, err := f.Change(ctx, admin, id, c.edit); fault.FieldOf(err) != c.input || !strings.Contains(fault.Message(err), c.words) {
			t.Errorf("wanted %q beside %s, and got %v beside %q", c.words, c.input, err, fault.FieldOf(err))
		}
	}
	if f.open(id).IsChanged() {
		t.Error("a refused edit was kept")
	}
}

func TestWhatNamedARemovedTableIsAProblemUntilThatIsUndone(t *testing.T) {
	f, id := shop(t)
	e := f.change(id, func(e *modeller.Editor) error { return e.RemoveTable(t.Context(), "shop") })
	if got := slices.Sorted(maps.Keys(e.Problems)); !slices.Equal(got, []string{"hierarchies.place", "measures.mean", "policies.0"}) {
		t.Errorf("the problems are %v", e.Problems)
	}
	if _, err := e.Save(t.Context(), modeller.Saving{Force: true}); !fault.Is(err, fault.Invalid) {
		t.Errorf("saving gave %v", err)
	}
	e, err := f.Undo(t.Context(), admin, id)
	if f.Must(err); e.IsChanged() {
		t.Errorf("undoing left %s", e.Document.Encode())
	}
}

func TestADraftIsItsAuthorsAndShowsOnlyWhatTheyMayView(t *testing.T) {
	f, id := shop(t)
	f.change(id, func(e *modeller.Editor) error { return e.RemoveMeasure(t.Context(), "mean") })
	if _, err := f.Open(t.Context(), contenttest.User("rep", "Reps"), id); !fault.Is(err, fault.Forbidden) {
		t.Errorf("a reader got %v", err)
	}
	editor := contenttest.User("editor", "Editors")
	e, err := f.Open(t.Context(), editor, id)
	f.Must(err)
	values, err := e.Evaluate(t.Context(), "net")
	suggested, suggestErr := e.Suggest(t.Context())
	if e.IsChanged() || e.Problems.Within("tables") != 2 || len(values)+suggested.Count() > 0 || err != nil || suggestErr != nil {
		t.Errorf("an editor who may view no dataset has the problems %v and the values %v: %v, %v", e.Problems, values, err, suggestErr)
	}
	if _, err := f.Begin(t.Context(), editor, "", []string{f.Object(admin, "/sale").ID}); !fault.Is(err, fault.NotFound) {
		t.Errorf("beginning on a hidden dataset gave %v", err)
	}
}

func TestRowsAreCountedAsAReaderWouldSeeThem(t *testing.T) {
	f, id := shop(t)
	rep := contenttest.User("rep", "Reps")
	for towns, want := range map[string]int64{"Oslo": 2, "Oslo Bergen": 3, "": 0} {
		rep.Attributes = map[string][]string{"towns": strings.Fields(towns)}
		if seen, err := f.open(id).SeenBy(t.Context(), rep, ""); err != nil || seen.Counts["sale"] != want || len(seen.Rows) != int(want) {
			t.Errorf("with %q: %v, %v", towns, seen, err)
		}
	}
}

func TestANewerVersionIsReplacedOnlyOnceItHasBeenSeen(t *testing.T) {
	f, id := shop(t)
	f.change(id, func(e *modeller.Editor) error { return e.RemoveMeasure(t.Context(), "mean") })
	for _, title := range []string{"Second", "Third"} {
		f.Must(f.Apply(map[string]string{"Sales.yaml": "kind: model\ntitle: " + title + "\ntables: {sale: sale}"}))
	}
	for _, over := range []int{0, 2} {
		if _, err := f.open(id).Save(t.Context(), modeller.Saving{Over: over}); !fault.Is(err, fault.Conflict) {
			t.Errorf("saving over version %d gave %v", over, err)
		}
	}
	if saved, err := f.open(id).Save(t.Context(), modeller.Saving{Over: 3}); err != nil || saved.Title != "Shop" || f.open(id).IsChanged() {
		t.Errorf("got %q, %v", saved.Title, err)
	}
}
