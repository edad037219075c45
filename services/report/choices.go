package report

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"almanac/services/actor"
	"almanac/services/answers"
	"almanac/services/content"
	"almanac/services/fault"
	"almanac/services/formula"
	"almanac/services/query"
	"almanac/services/table"
)

// MaxChoices is the most values that a prompt offers at once; a search finds the others.
const MaxChoices = 200

// Choices are values that a prompt can take.
type Choices struct {
	Setting
	Offered []string
	More    bool
}

// Choices lists the values of a prompt's field that hold the search text. Its reader may have no right to the
// dataset, so they come only from rows that pass the report's own filters, and the prompts before this one.
func (s *Service) Choices(ctx context.Context, who actor.Actor, object content.Object, name string, params Params, search string) (Choices, error) {
	report, err := s.open(ctx, who, object, params)
	if err != nil {
		return Choices{}, err
	}
	index := report.Prompts.Index(name)
	if index < 0 || !report.settings[index].Listed {
		return Choices{}, fault.New(fault.NotFound, "this report has no prompt %q with a field", name)
	}
	c := &chooser{opened: report, index: index, search: strings.TrimSpace(search)}
	err = c.gather(ctx)
	choices := Choices{Setting: report.settings[index], More: len(c.found) > MaxChoices}
	for _, value := range c.found[:min(len(c.found), MaxChoices)] {
		choices.Offered = append(choices.Offered, value.String())
	}
	return choices, err
}

// FieldValues lists in order the first values of a field that hold the search text, from the rows that a question keeps.
func FieldValues(ctx context.Context, source *answers.Source, within query.Question, field, search string, most int) (values []table.Value, err error) {
	within.Dimensions, within.Limit = query.Items(field), new(int64(most))
	if search != "" {
		if e, err := source.Scope().Check(field); err == nil && e.Op == formula.FieldOp { // which may lack its quotes
			field = source.Scope().Written(e.Table, e.Name)
		}
		within.Filters = slices.Concat(within.Filters, query.Items(fmt.Sprintf("contains(concat(%s), %s)", field, formula.QuoteText(search))))
	}
	rows, err := source.Read(ctx, within)
	for _, row := range rows {
		values = append(values, row.Values[0])
	}
	return values, err
}
