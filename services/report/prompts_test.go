package report_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"almanac/services/actor"
	"almanac/services/query"
	"almanac/services/report"
)

const cascading = `prompts: {country: {field: customer.country, required: true}, city: {field: customer.city}, item: {field: sale.item}}
blocks: [{type: chart, dimensions: [year(sale.day)], measures: [revenue]}]`

func TestARequiredPromptIsAskedForFirst(t *testing.T) {
	s := shop(t, cascading)
	err := refusal(s, staff, report.Request{Params: report.Params{"city": {"Lyon"}}})
	refused(t, err, `needs a value for its prompt "country"`)
	if unanswered, ok := errors.AsType[*report.Unanswered](err); !ok || unanswered.Request().Params["city"][0] != "Lyon" {
		t.Errorf("the other values were not kept: %v", err)
	}
	s.Must(refusal(s, staff, report.Request{Params: report.Params{"country": {""}}}))
}

func TestListsFollowThePromptsBeforeThem(t *testing.T) {
	s := shop(t, cascading)
	offered := func(who actor.Actor, name string, params report.Params) string {
		choices, err := s.Reports.Choices(t.Context(), who, s.Object(who, "/R"), name, params, "")
		s.Must(err)
		return strings.Join(choices.Offered, ",")
	}
	chosen := report.Params{"country": {"France"}, "city": {"Lyon"}, "item": {"rope"}}
	same(t, offered(staff, "country", chosen), "France,Peru,Spain,")
	same(t, offered(staff, "city", chosen), "Lyon,Paris")
	same(t, offered(staff, "item", chosen), "tent")
	same(t, offered(rep, "city", nil), "Lyon,Paris,Vigo")

	source, err := s.Answers.Open(t.Context(), rep, "/Shop")
	s.Must(err)
	values, err := report.FieldValues(t.Context(), source, query.Question{}, "customer.city", "O", 10)
	s.Must(err)
	same(t, fmt.Sprint(values), "[Lyon Vigo]")
}

func TestChangingAPromptDropsWhatNoLongerFitsAndSaysSo(t *testing.T) {
	s := shop(t, cascading)
	request := report.Request{Params: report.Params{"country": {"Peru", "Spain"}, "city": {"Lyon", "Vigo"}, "item": {"tent", ""}}}
	same(t, len(s.Run(staff, "/R", request).Dropped), 0)
	request.Changed = "country"
	output := s.Run(staff, "/R", request)
	same(t, fmt.Sprint(output.Request().Params), "map[city:[Vigo] country:[Peru Spain] item:[]]")
	same(t, fmt.Sprint(output.Dropped[0].Values, output.Dropped[1].Values, len(output.Settings[2].Values)), "[Lyon] [tent] 1")
}
