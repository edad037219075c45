package report

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"almanac/services/actor"
	"almanac/services/content"
	"almanac/services/fault"
	"almanac/services/formula"
	"almanac/services/query"
)

// MaxChoices is the most values that a prompt offers at once; a search finds the others.
const MaxChoices = 200

// Choices are values that a prompt can take.
type Choices struct {
	Setting
	Offered []string
	More    bool
}

// Choices lists the values of a prompt's field that hold the search text. They come only from rows that pass the
// report's own filters, which its reader may have no other right to, and the other prompts.
func (s *Service) Choices(ctx context.Context, who actor.Actor, object content.Object, name string, params Params, search string) (Choices, error) {
	report, err := s.open(ctx, who, object, params)
	if err != nil {
		return Choices{}, err
	}
	index := report.Prompts.Index(name)
	if index < 0 || !report.settings[index].Listed {
		return Choices{}, fault.New(fault.NotFound, "this report has no prompt %q with a field", name)
	}
	choices, field := Choices{Setting: report.settings[index]}, report.Prompts[index].Field
	question := report.prompted(report.settings)
	for i := range question.Selections {
		if question.Selections[i].Name == name {
			question.Selections[i].Values = nil
		}
	}
	question.Dimensions, question.Limit = query.Items(field), new(int64(MaxChoices+1))
	// A headcount of everybody beside a list of one's own rows must not put everybody's values on offer.
	drawnOn := Figure
	if slices.ContainsFunc(report.Blocks, func(block Block) bool { return block.Type == List }) {
		drawnOn = List
	}
	for _, block := range report.Blocks {
		if block.Type == drawnOn {
			question.Within = append(question.Within, report.Question(block, nil).Filters)
		}
	}
	if len(question.Within) == 0 {
		return choices, nil
	}
	if search = strings.TrimSpace(search); search != "" {
		if choices.Column.Name != "" {
			field = formula.QuoteName(choices.Column.Name)
		}
		question.Filters = query.Items(fmt.Sprintf("contains(concat(%s), %s)", field, formula.QuoteText(search)))
	}
	_, rows, err := report.source.Read(ctx, question)
	for _, row := range rows[:min(len(rows), MaxChoices)] {
		choices.Offered = append(choices.Offered, row.Values[0].String())
	}
	choices.More = len(rows) > MaxChoices
	return choices, err
}
