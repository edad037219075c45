package studio_test

import (
	"slices"
	"testing"

	"almanac/services/fault"
	"almanac/services/query"
	"almanac/services/report"
	"almanac/services/report/studio"
)

func TestAConditionKeepsItsRowsAndReopensAsItWasMade(t *testing.T) {
	f := open(t, "/orders")
	f.place("", "count()")
	for _, c := range []struct {
		subject, test string
		values        []string
		blank         bool
		reading, rows string
	}{
		{region, "is one of", []string{"It's south"}, false, "It's south", "60"},
		{"Note", "is one of", []string{"Note 1", "", "1, '2'"}, true, "Note 1, (empty text) and 2 more", "80"},
		{"Note", "is not one of", []string{"x) or (true"}, false, "not x) or (true", "80"},
		{"Note", "is not one of", []string{"Note 1"}, true, "not Note 1, (blank)", "40"},
		{"Note", "contains", []string{"') or ('"}, false, "contains ') or ('", "0"},
		{"Note", "does not contain", []string{"note"}, false, "does not contain note", "80"},
		{"Note", "is blank", nil, false, "is blank", "40"},
		{"Amount", "is between", []string{"-1.5", "9"}, false, "-1.5 to 9", "10"},
		{"Amount", "is between", []string{"", "4"}, false, "up to 4", "5"},
		{"bin(Amount, 10)", "is one of", []string{"10", "20"}, false, "10 to 19, 20 to 29", "20"},
		{"Amount > 9", "is one of", []string{"false"}, false, "No", "10"},
		{"Day", "is between", []string{"2026-03-01", ""}, false, "from 1 Mar 2026", "20"},
		{"Day", "is in the period", []string{"next 3 days"}, false, "Next 3 days", "0"},
		{"sum(Amount) where Amount < 3", "is more than", []string{"2"}, false, "more than 2", "120"},
	} {
		subject, err := f.Subject(c.subject)
		f.Must(err)
		f.Block().Filters = nil
		f.Must(f.SetCondition(studio.Pill{}, studio.Filters, studio.Condition{Subject: subject, Test: c.test, Values: c.values, Blank: c.blank}))
		p := f.Pills(studio.Filters)[0]
		if got := p.Condition; got == nil || got.Formula != subject.Formula || got.Test != c.test || !slices.Equal(got.Values, c.values) || got.Blank != c.blank || p.Reading != c.reading {
			t.Errorf("%s reads %q and reopens as %+v", p.Formula, p.Reading, got)
		}
		f.shows(c.rows)
	}
}

func TestAFilterThatSaysMoreThanItsEditorCanStaysAFormula(t *testing.T) {
	f := open(t, "/orders")
	f.Must(f.SetPrompt(report.Prompt{Label: "least", Type: "integer", Default: report.Values{"1"}}))
	for text, isSimple := range map[string]bool{
		"Amount>0": true, "note IN ('a','b')": true, "Day >= today()": false, "Amount > :least": false, "Note = user.name": false,
		"Amount > 1 + 1": false, "Amount > 1 or Amount < 0": false, "not Amount > 1": false, "Amount > 1 and Amount < 5": false,
	} {
		f.Block().Filters = query.Items(text)
		if p := f.Pills(studio.Filters)[0]; p.Problem != nil || (p.Condition != nil) != isSimple {
			t.Errorf("%s reopens as %+v", text, p)
		}
	}
}

func TestAWrongConditionIsRefusedBesideItsInput(t *testing.T) {
	f := open(t, "/orders")
	for _, c := range [][]string{
		{"value", "Amount", "is more than", "1 or true"}, {"value", "Note", "contains", ""}, {"list", "Note", "is one of"},
		{"range", "Amount", "is between", "10", "9"}, {"range", "Day", "is between", "", ""}, {"period", "Day", "is in the period", "soon"}, {"test", "Note", "is between"},
	} {
		subject, err := f.Subject(c[1])
		f.Must(err)
		err = f.SetCondition(studio.Pill{}, studio.Filters, studio.Condition{Subject: subject, Test: c[2], Values: c[3:]})
		if fault.FieldOf(err) != c[0] || len(f.Block().Filters) > 0 {
			t.Errorf("%v gave %v", c, err)
		}
	}
}
