package dataset_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"almanac/services/actor"
	"almanac/services/content"
	"almanac/services/dataset"
	"almanac/services/fault"
	"almanac/services/report"
	"almanac/services/sheet"
	"almanac/services/store"
	"almanac/services/store/storetest"
	"almanac/services/table"
)

const sales = "city,day,amount\nOslo,01/02/2026,10\nRome,03/04/2026,25\n"

var dayFirst = sheet.Options{DateOrder: sheet.DayFirst}

func TestAFileIsLoadedOnce(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s storetest.Stores) {
		f, ctx := newFixture(t, s), t.Context()
		id := f.stage("", sales)
		if asked := must(f.Preview(ctx, analyst, id, nil, time.Minute))(t); fault.FieldOf(asked.Problem) != "date_order" || len(asked.Reading.Columns) != 3 {
			t.Fatalf("got %v, want a question about dates", asked.Problem)
		}
		must(f.Preview(ctx, analyst, id, &dayFirst, time.Minute))(t)
		if again := must(f.Preview(ctx, analyst, id, nil, time.Minute))(t); again.Problem != nil || again.Rows[0].Values[1].String() != "2026-02-01" {
			t.Fatalf("the answer was not kept: %v %v", again.Problem, again.Rows)
		}
		saved := must(f.Save(ctx, analyst, id, dayFirst, dataset.Placement{FolderID: f.home, Name: "sales"}))(t)

		f.loader.Close() // any further load would fail
		document := dataset.Document{Title: "Sales", File: "renamed.csv", Options: dayFirst}
		titled := must(f.library.Save(ctx, analyst, content.Change{ID: saved.ID, BaseVersion: 1, Document: document.Encode(), Upload: saved.Upload}))(t)
		if f.count(store.DataArea) != 1 || titled.Version != 2 || string(titled.State) != string(saved.State) {
			t.Errorf("%d parts, version %d, state %s", f.count(store.DataArea), titled.Version, titled.State)
		}
	})
}

func TestOnlyItsSenderSeesAnUpload(t *testing.T) {
	f, ctx := newFixture(t, storetest.Local(t)), t.Context()
	id := f.stage("", sales)
	for _, other := range []actor.Actor{reader, actor.System} {
		_, previewErr := f.Preview(ctx, other, id, nil, time.Minute)
		_, saveErr := f.Save(ctx, other, id, dayFirst, dataset.Placement{FolderID: must(f.library.Personal(ctx, reader))(t).ID, Name: "taken"})
		if !fault.Is(previewErr, fault.NotFound) || !fault.Is(saveErr, fault.NotFound) {
			t.Errorf("%s got %v and %v", other.Name, previewErr, saveErr)
		}
	}
}

func TestTheFileIsForEditors(t *testing.T) {
	f, ctx := newFixture(t, storetest.Local(t)), t.Context()
	saved := must(f.create(sales, dayFirst))(t)
	refusals := func(want fault.Kind) {
		t.Helper()
		_, _, originalErr := f.Original(ctx, reader, saved.ID)
		_, restageErr := f.Restage(ctx, reader, saved.ID)
		_, stageErr := f.Stage(ctx, reader, dataset.Target{DatasetID: saved.ID}, "a.csv", strings.NewReader("a\n"))
		for _, err := range []error{originalErr, restageErr, stageErr} {
			if !fault.Is(err, want) {
				t.Errorf("got %v, want kind %d", err, want)
			}
		}
	}
	refusals(fault.NotFound)
	if err := f.library.SetRules(ctx, analyst, saved.ID, content.Rules{actor.Everyone: content.View}, ""); err != nil {
		t.Fatal(err)
	}
	refusals(fault.Forbidden)
}

func TestReplacingNamesWhatWouldBreak(t *testing.T) {
	f, ctx := newFixture(t, storetest.Local(t)), t.Context()
	options := sheet.Options{DateOrder: sheet.DayFirst, LastRow: 2, Types: map[string]table.Type{"amount": table.Decimal}}
	saved := must(f.create(sales, options))(t)
	must(f.library.Save(ctx, analyst, content.Change{ParentID: f.home, Name: "By city", Kind: report.Kind, Document: []byte(
		`{"source": "` + content.ByID(saved.ID) + `", "blocks": [{"type": "list", "dimensions": ["city"], "measures": ["sum(amount)"]}]}`)}))(t)

	id := f.stage(saved.ID, strings.Replace(sales, "amount", "sum", 1))
	preview := must(f.Preview(ctx, analyst, id, nil, time.Minute))(t)
	if preview.Problem != nil || preview.Reading.Rows != 2 {
		t.Fatalf("the date order must carry over, and the last row not: %d rows, %v", preview.Reading.Rows, preview.Problem)
	}
	if want := []dataset.ColumnChange{{Name: "amount", Before: table.Decimal}, {Name: "sum", After: table.Integer}}; !slices.Equal(preview.Changes, want) {
		t.Errorf("changes are %v", preview.Changes)
	}
	_, refusal := f.Save(ctx, analyst, id, preview.Document.Options, dataset.Placement{})
	for _, err := range []error{preview.Refusal, refusal} {
		if _, broken := errors.AsType[*content.Breakage](err); !broken || !strings.Contains(err.Error(), "By city") || !strings.Contains(err.Error(), "amount") {
			t.Errorf("got %v, want the report and the column named", err)
		}
	}
	if now := must(f.library.GetByID(ctx, analyst, saved.ID))(t); now.Version != 1 {
		t.Errorf("version %d after a refusal", now.Version)
	}
	if forced := must(f.Save(ctx, analyst, id, preview.Document.Options, dataset.Placement{Force: true}))(t); forced.Version != 2 {
		t.Errorf("version %d after forcing", forced.Version)
	}
}

func TestANewerVersionIsNotOverwrittenUnawares(t *testing.T) {
	f, ctx := newFixture(t, storetest.Local(t)), t.Context()
	saved := must(f.create("n\n1\n", sheet.Options{}))(t)
	slow, quick := f.stage(saved.ID, "n\n2\n"), f.stage(saved.ID, "n\n3\n")
	must(f.Save(ctx, analyst, quick, sheet.Options{}, dataset.Placement{}))(t)
	if _, err := f.Save(ctx, analyst, slow, sheet.Options{}, dataset.Placement{}); !fault.Is(err, fault.Conflict) {
		t.Fatalf("got %v, want a conflict", err)
	}
	if got := f.stored(must(f.Save(ctx, analyst, slow, sheet.Options{}, dataset.Placement{}))(t)); got != "n:integer / 2" {
		t.Errorf("the second attempt stored %s", got)
	}
}

func TestASlowLoadOutlivesItsRequestAndCanBeStopped(t *testing.T) {
	f := newFixture(t, storetest.Local(t))
	must(f.create("n\n0\n", sheet.Options{}))(t)
	loader := f.loader.PID()
	if err := syscall.Kill(loader, syscall.SIGSTOP); loader == 0 || err != nil { // the surest slow load
		t.Fatal(err)
	}
	kept, dropped := f.stage("", "n\n1\n"), f.stage("", "n\n2\n")
	ask := func(id string, patience time.Duration) dataset.Preview {
		request, leave := context.WithCancel(t.Context())
		defer leave()
		return must(f.Preview(request, analyst, id, nil, patience))(t)
	}
	if first, again := ask(kept, 0), ask(kept, 0); first.Loading == nil || again.Loading == nil || first.Loading.ID != again.Loading.ID {
		t.Fatalf("the runs are %v and %v", first.Loading, again.Loading)
	}
	ask(dropped, 0)
	if err := errors.Join(f.Discard(t.Context(), analyst, dropped), syscall.Kill(loader, syscall.SIGCONT)); err != nil {
		t.Fatal(err)
	}
	if done := ask(kept, time.Minute); len(done.Rows) != 1 || f.count(store.DataArea) != 2 {
		t.Errorf("%d rows, and %d parts", len(done.Rows), f.count(store.DataArea))
	}
}

func TestAColumnWithoutValuesKeepsItsType(t *testing.T) {
	f, ctx := newFixture(t, storetest.Local(t)), t.Context()
	saved := must(f.create("day,debit,credit,at,paid\n2026-01-15,5,7.50,10:30,true\n", sheet.Options{}))(t)
	const columns = "day:date|debit:integer|credit:decimal|at:time|paid:boolean"
	for _, next := range [][2]string{
		{"2026-02-15,5,,,\n", columns + " / 2026-02-15|5|∅|∅|∅"},
		{"", columns},
		{"2026-03-15,5,none yet,10:30,true\n", strings.Replace(columns, "decimal", "text", 1) + " / 2026-03-15|5|none yet|10:30:00|true"},
	} {
		id := f.stage(saved.ID, "day,debit,credit,at,paid\n"+next[0])
		preview := must(f.Preview(ctx, analyst, id, nil, time.Minute))(t)
		got := f.stored(must(f.Save(ctx, analyst, id, preview.Document.Options, dataset.Placement{}))(t))
		if got != next[1] || (len(preview.Changes) > 0) != strings.Contains(got, "text") {
			t.Errorf("got %s with changes %v, want %s", got, preview.Changes, next[1])
		}
	}
}
