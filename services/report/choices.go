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
// dataset, so they come only from rows that pass the report's own filters, and the other prompts.
func (s *Service) Choices(ctx context.Context, who actor.Actor, object content.Object, name string, params Params, search string) (Choices, error) {
	report, err := s.open(ctx, who, object, params)
	if err != nil {
		return Choices{}, err
	}
	index := report.Prompts.Index(name)
	if index < 0 || !report.settings[index].Listed {
		return Choices{}, fault.New(fault.NotFound, "this report has no prompt %q with a field", name)
	}
	choices := Choices{Setting: report.settings[index]}
	c := &chooser{opened: report, prompt: report.Prompts[index], search: strings.TrimSpace(search)}
	if err := c.gather(ctx); err != nil {
		return Choices{}, err
	}
	for _, value := range c.found[:min(len(c.found), MaxChoices)] {
		choices.Offered = append(choices.Offered, value.String())
	}
	choices.More = len(c.found) > MaxChoices
	return choices, nil
}

// chooser gathers the values to offer for one prompt.
type chooser struct {
	opened
	prompt Prompt
	search string
	found  []table.Value
}

func (c *chooser) gather(ctx context.Context) error {
	// A headcount of everybody beside a list of one's own rows must not put everybody's values on offer.
	drawnOn := Figure
	if slices.ContainsFunc(c.Blocks, func(block Block) bool { return block.Type == List }) {
		drawnOn = List
	}
	var filters [][]query.Item
	for _, block := range c.Blocks {
		if block.Type != drawnOn {
			continue
		}
		answer, err := c.source.Ask(c.unprompted(c.Question(block, c.settings)))
		if err != nil {
			return err
		}
		// A top ten of customers, or one without small groups, has hidden the other names on purpose.
		if column := answer.DimensionOf(c.prompt.Field); column >= 0 && answer.Shape.Cut && !c.seesSource() {
			if err := c.takeShown(answer.Stream(ctx), column); err != nil {
				return err
			}
		} else {
			filters = append(filters, c.Question(block, nil).Filters)
		}
	}
	if len(filters) == 0 {
		return nil
	}
	return c.takeWithin(ctx, filters)
}

// unprompted takes the prompt's own values out of a question, or they would be the only ones on offer.
func (c *chooser) unprompted(question query.Question) query.Question {
	question.Selections = slices.DeleteFunc(question.Selections, func(s query.Selection) bool { return s.Name == c.prompt.Name })
	return question
}

func (c *chooser) takeShown(result table.Result, column int) error {
	search := strings.ToLower(c.search)
	for row, err := range result.Rows {
		if err != nil || len(c.found) > MaxChoices {
			return err
		}
		if value := row.Values[column]; row.Rolled == 0 && strings.Contains(strings.ToLower(value.String()), search) {
			c.take(value)
		}
	}
	return nil
}

// takeWithin takes the values in the source rows that pass all the filters of any one list.
func (c *chooser) takeWithin(ctx context.Context, filters [][]query.Item) error {
	question, field := c.unprompted(c.prompted(c.settings)), c.prompt.Field
	question.Dimensions, question.Limit, question.Within = query.Items(field), new(int64(MaxChoices+1)), filters
	if c.search != "" {
		if e, err := c.source.Scope().Check(field); err == nil && e.Op == formula.FieldOp { // which may lack its quotes
			field = c.source.Scope().Written(e.Table, e.Name)
		}
		question.Filters = query.Items(fmt.Sprintf("contains(concat(%s), %s)", field, formula.QuoteText(c.search)))
	}
	rows, err := c.source.Read(ctx, question)
	for _, row := range rows {
		c.take(row.Values[0])
	}
	return err
}

func (c *chooser) take(value table.Value) {
	if !slices.Contains(c.found, value) {
		c.found = append(c.found, value)
	}
}
