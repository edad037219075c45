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
	choices := c.found.choices()
	choices.Setting = report.settings[index]
	return choices, err
}

// FieldValues lists the values of a field that hold the search text, for somebody who may ask the source anything.
func FieldValues(ctx context.Context, source *answers.Source, field, search string) (Choices, error) {
	var found offer
	err := found.read(ctx, source, query.Question{}, field, strings.TrimSpace(search), MaxChoices)
	return found.choices(), err
}

// offer is distinct values, in the order in which they were found.
type offer []table.Value

func (o *offer) take(value table.Value) {
	if !slices.Contains(*o, value) {
		*o = append(*o, value)
	}
}

// read takes a field's values from the rows that a question keeps: one more than most, if there are that many.
func (o *offer) read(ctx context.Context, source *answers.Source, question query.Question, field, search string, most int) error {
	question.Dimensions, question.Limit = query.Items(field), new(int64(most+1))
	if search != "" {
		if e, err := source.Scope().Check(field); err == nil && e.Op == formula.FieldOp { // which may lack its quotes
			field = source.Scope().Written(e.Table, e.Name)
		}
		question.Filters = query.Items(fmt.Sprintf("contains(concat(%s), %s)", field, formula.QuoteText(search)))
	}
	rows, err := source.Read(ctx, question)
	for _, row := range rows {
		o.take(row.Values[0])
	}
	return err
}

func (o *offer) choices() Choices {
	choices := Choices{More: len(*o) > MaxChoices}
	for _, value := range (*o)[:min(len(*o), MaxChoices)] {
		choices.Offered = append(choices.Offered, value.String())
	}
	return choices
}
