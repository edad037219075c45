package answers_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"almanac/services/actor"
	"almanac/services/engine/duck"
	"almanac/services/fault"
	"almanac/services/query"
	"almanac/services/report"
	"almanac/services/report/reporttest"
	"almanac/services/source"
	"almanac/services/source/sourcetest"
)

func TestMain(m *testing.M) {
	duck.ServeIfChild()
	os.Exit(m.Run())
}

const (
	direct = "kind: dataset\nconnection: db\nmode: direct\ntable: "
	model  = `kind: model
tables: {region: {dataset: region, key: id}, sale: sale}
joins: [{from: sale.region_id, to: region.id}]
measures: {total: sum(amount)}
policies: [{groups: [Reps], allow: region.name in user.regions}]
`
)

var north = actor.Actor{ID: "n", Name: "north", Groups: []string{"Everyone", "Reps"}, Attributes: map[string][]string{"regions": {"North"}}}

func shop(t *testing.T, db sourcetest.DB, connection, cache string) reporttest.Stack {
	db.Exec(t, "CREATE TABLE region (id integer, name varchar(9))", "INSERT INTO region VALUES (1, 'North'), (2, 'north')",
		"CREATE TABLE sale (region_id integer, amount decimal(5, 2))", "INSERT INTO sale VALUES (1, 1.25), (2, 2), (3, 4)")
	return reporttest.New(t, map[string]string{
		"S/_folder.yaml": "access: {Everyone: view}",
		"S/db.yaml":      fmt.Sprintf("kind: connection\nurl: %q\n%s", db.URL, connection),
		"S/region.yaml":  direct + "region\n" + cache,
		"S/sale.yaml":    direct + "sale\n" + cache,
		"S/Shop.yaml":    model,
		"S/Total.yaml":   "kind: report\nsource: Shop\nblocks: [{type: figure, measures: [total]}]",
	})
}

func total(s reporttest.Stack, who actor.Actor) string {
	opened, err := s.Answers.Open(s.Context(), who, "/S/Shop")
	if err != nil {
		return err.Error()
	}
	rows, err := opened.Read(s.Context(), query.Question{Query: query.Query{Measures: query.Items("total")}})
	if err != nil {
		return err.Error()
	}
	return rows[0].Values[0].String()
}

// shown returns the report's figure, and its age.
func shown(s reporttest.Stack, who actor.Actor) (string, time.Time) {
	output := s.Run(who, "/S/Total", report.Request{})
	rows, err := s.Answers.Stored(output.Parts[0].Key)
	s.Must(err)
	defer rows.Close()
	for row, err := range rows.Rows(0, 1) {
		s.Must(err)
		return row.Values[0].String(), output.DataAsOf
	}
	return "", output.DataAsOf
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("it never came about that " + what)
		}
	}
}

func TestALiveModelGivesTheRowsOfTheMomentUnderItsPolicies(t *testing.T) {
	sourcetest.Each(t, func(t *testing.T, db sourcetest.DB) {
		s := shop(t, db, "", "")
		before, _ := shown(s, north)
		db.Exec(t, "INSERT INTO sale VALUES (1, 8)")
		after, _ := shown(s, north)
		if got := fmt.Sprintln(before, after, total(s, north), total(s, actor.System)); got != "1.25 9.25 9.25 15.25\n" {
			t.Errorf("the totals are %s", got)
		}
	})
}

func TestACachedAnswerLastsItsTimeAndSaysItsAge(t *testing.T) {
	db := sourcetest.New(t, source.Postgres)
	s := shop(t, db, "", "cache: 1h")
	first, asOf := shown(s, actor.System)
	db.Exec(t, "INSERT INTO sale VALUES (1, 8)")
	again, stillAsOf := shown(s, actor.System)
	if got := fmt.Sprintln(first, again, total(s, north)); got != "7.25 7.25 9.25\n" || !stillAsOf.Equal(asOf) {
		t.Errorf("the totals are %s as of %v and %v", got, asOf, stillAsOf)
	}
	db.Exec(t, "INSERT INTO sale VALUES (1, 16)")
	if fromDisk, fromMemory := total(s, actor.System), total(s, north); fromDisk != "7.25" || fromMemory != "9.25" {
		t.Errorf("the cache gave %s and %s", fromDisk, fromMemory)
	}

	s.Must(s.Apply(map[string]string{"S/region.yaml": direct + "region\ncache: 1s"})) // the shortest time counts
	if got := total(s, north); got != "25.25" {
		t.Errorf("under a new time, the total is %s", got)
	}
	db.Exec(t, "INSERT INTO sale VALUES (1, 32)")
	eventually(t, "the answer expired", func() bool { return total(s, north) == "57.25" })
}

func TestCachedAnswersStayWithTheirCredentials(t *testing.T) {
	db := sourcetest.New(t, source.Postgres)
	login := "rep_" + strings.ToLower(db.Stamp[:8])
	db.Exec(t, `CREATE ROLE "`+login+`" LOGIN PASSWORD 'quince'`)
	s := shop(t, db, fmt.Sprintf("credentials: [{group: Small, user: %q, password: quince}]", login), "cache: 1h")
	db.Exec(t, "GRANT SELECT ON region, sale TO PUBLIC", "ALTER TABLE sale ENABLE ROW LEVEL SECURITY", "CREATE POLICY small ON sale USING (amount < 3)")
	small := actor.Actor{ID: "s", Name: "small", Groups: []string{"Administrators", "Small"}}
	if all, own := total(s, actor.System), total(s, small); all != "7.25" || own != "3.25" {
		t.Errorf("the totals are %s and %s", all, own)
	}
}

func TestALiveKeyThatComesToRepeatStopsTheModel(t *testing.T) {
	db := sourcetest.New(t, source.Postgres)
	s := shop(t, db, "", "")
	db.Exec(t, "INSERT INTO region VALUES (2, 'South')")
	if err := s.Apply(map[string]string{"S/Second.yaml": model}); !fault.Is(err, fault.Invalid) || !strings.Contains(err.Error(), `more than one row has "2"`) {
		t.Errorf("saving gave %v", err)
	}
	eventually(t, "the model was refused", func() bool { return strings.Contains(total(s, north), "more than one row has the same value") })
	db.Exec(t, "DELETE FROM region WHERE name = 'South'")
	eventually(t, "it answered again", func() bool { return total(s, north) == "1.25" })
}

func TestALiveDatasetJoinsOnlyItsOwnDatabase(t *testing.T) {
	s := shop(t, sourcetest.New(t, source.Postgres), "", "")
	err := s.Apply(map[string]string{"S/plan.csv": "id\n1\n", "S/Mixed.yaml": "kind: model\ntables: {plan: plan, sale: sale}"})
	if !fault.Is(err, fault.Invalid) || !strings.Contains(err.Error(), "sale is queried live in its database, and plan is not in that database; to join them, extract") {
		t.Errorf("got %v", err)
	}
}
