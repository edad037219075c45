package report

import (
	"context"
	"slices"
	"strings"

	"almanac/services/formula"
	"almanac/services/query"
	"almanac/services/table"
)

// chooser gathers the values to offer for one prompt.
type chooser struct {
	opened
	index  int
	search string
	// among, if set, are the only values to look for.
	among []string
	found []table.Value
}

func (c *chooser) gather(ctx context.Context) error {
	// A headcount of everybody beside a list of one's own rows must not put everybody's values on offer.
	hasRows := func(block Block) bool { return len(block.Shown()) > len(block.Measures) }
	anyHasRows, field := slices.ContainsFunc(c.Blocks, hasRows), c.Prompts[c.index].Field
	var filters [][]query.Item
	for _, block := range c.Blocks {
		if block.Type == Text || anyHasRows && !hasRows(block) {
			continue
		}
		answer, err := c.source.Ask(c.cascaded(c.Question(block, c.settings)))
		if err != nil {
			return err
		}
		// A top ten of customers, or one without small groups, has hidden the other names on purpose.
		if column := answer.DimensionOf(field); column >= 0 && answer.Shape.Cut && !c.seesSource() {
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
	question := c.cascaded(c.prompted(c.settings))
	question.Within, question.Selections = filters, append(question.Selections, query.Selection{Field: field, Values: c.among})
	values, err := FieldValues(ctx, c.source, question, field, c.search, c.most()+1)
	for _, value := range values {
		c.take(value)
	}
	return err
}

func (c *chooser) take(value table.Value) {
	if !slices.Contains(c.found, value) {
		c.found = append(c.found, value)
	}
}

func (c *chooser) most() int { return max(MaxChoices, len(c.among)) }

// cascaded keeps the selections of the earlier prompts only, so that a city never keeps its reader from another country.
func (c *chooser) cascaded(question query.Question) query.Question {
	question.Selections = slices.DeleteFunc(question.Selections, func(s query.Selection) bool { return c.Prompts.Index(s.Name) >= c.index })
	return question
}

func (c *chooser) takeShown(result table.Result, column int) error {
	search := strings.ToLower(c.search)
	for row, err := range result.Rows {
		if err != nil || len(c.found) > c.most() {
			return err
		}
		value := row.Values[column]
		if row.Rolled == 0 && strings.Contains(strings.ToLower(value.String()), search) &&
			(c.among == nil || slices.ContainsFunc(c.among, func(given string) bool { return c.is(value, given) })) {
			c.take(value)
		}
	}
	return nil
}

// is reports whether a value of the prompt's field is the one that was given.
func (c *chooser) is(value table.Value, given string) bool {
	if value.IsNull() || given == "" {
		return value.IsNull() && given == ""
	}
	t := c.settings[c.index].Column.Type
	literal, err := formula.Given(t, given)
	return err == nil && compare(t, value.String(), literal.Value.String()) == 0
}

// dropStale takes from each prompt after the changed one the values that its list would no longer offer, and returns
// them. Dates neither drop nor are dropped: a period with no rows is an answer, where a city in another country is not.
func (o *opened) dropStale(ctx context.Context, changed string) (dropped []Setting, err error) {
	cause := o.Prompts.Index(changed)
	if cause < 0 || o.settings[cause].Column.Type.HasDate() {
		return nil, nil
	}
	for i := cause + 1; i < len(o.settings); i++ {
		setting := &o.settings[i]
		c := &chooser{opened: *o, index: i, among: slices.DeleteFunc(slices.Clone(setting.Values), setting.isRange)}
		if !setting.Listed || setting.Column.Type.HasDate() || len(c.among) == 0 {
			continue
		}
		if err := c.gather(ctx); err != nil {
			return nil, err
		}
		stale := *setting
		stale.Values = slices.DeleteFunc(c.among, func(given string) bool {
			return slices.ContainsFunc(c.found, func(value table.Value) bool { return c.is(value, given) })
		})
		if len(stale.Values) > 0 {
			dropped = append(dropped, stale)
			setting.Values = slices.DeleteFunc(slices.Clone(setting.Values), func(value string) bool { return slices.Contains(stale.Values, value) })
		}
	}
	return dropped, nil
}
