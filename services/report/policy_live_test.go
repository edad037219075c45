package report_test

import (
	"strings"
	"testing"

	"almanac/services/actor"
	"almanac/services/fault"
	"almanac/services/query"
	"almanac/services/report/reporttest"
	"almanac/services/source"
	"almanac/services/source/sourcetest"
)

func TestADatabasesErrorDoesNotQuoteARowThatAPolicyHides(t *testing.T) {
	db := sourcetest.New(t, source.Postgres)
	db.Exec(t, "CREATE TABLE pay (region text, amount text)", "INSERT INTO pay VALUES ('north', '1'), ('south', 'Ada: 90,000')")
	s := reporttest.New(t, map[string]string{
		"Shop.yaml": "kind: connection\nurl: " + db.URL,
		"pay.yaml":  "kind: dataset\nconnection: Shop\nmode: direct\nsql: select region, cast(amount as int) as amount from pay",
		"m.yaml": "kind: model\naccess: {Everyone: view}\ntables: {pay: {dataset: pay}}\n" +
			"policies: [{groups: [Everyone], allow: \"upper(trim(pay.region)) in ('NORTH', 'EAST', 'WEST')\"}]",
	})
	said := func(who actor.Actor) string {
		opened, err := s.Answers.Open(t.Context(), who, "/m")
		s.Must(err)
		_, err = opened.Read(t.Context(), query.Question{Query: query.Query{Measures: query.Items("count(pay)"), Filters: query.Items("pay.amount = 1")}})
		if err == nil {
			return ""
		}
		return fault.Message(err)
	}
	if message := said(actor.Actor{ID: "reader", Groups: []string{actor.Everyone}}); strings.Contains(message, "Ada") {
		t.Error(message)
	}
	if message := said(actor.System); !strings.Contains(message, "Ada") {
		t.Errorf("an administrator is told %q", message)
	}
}
