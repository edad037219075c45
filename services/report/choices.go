package report

import (
	"context"
	"slices"
	"strings"

	"almanac/services/actor"
	"almanac/services/answers"
	"almanac/services/content"
	"almanac/services/fault"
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
	asked, narrow := SplitSearch(report.settings[index].Column, strings.TrimSpace(search))
	c := &chooser{opened: report, index: index, search: asked}
	err = c.gather(ctx)
	c.found = narrow(c.found)
	choices := Choices{Setting: report.settings[index], More: len(c.found) > MaxChoices}
	for _, value := range c.found[:min(len(c.found), MaxChoices)] {
		choices.Offered = append(choices.Offered, value.String())
	}
	return choices, err
}

// SplitSearch returns the text to look for in a query of a column's values, and what then narrows its answer. The
// engine knows the parts of a date only by number, so those few are all fetched, and found by what people read.
func SplitSearch(column table.Column, search string) (asked string, narrow func([]table.Value) []table.Value) {
	if column.Format.Part == "" || search == "" {
		return search, func(values []table.Value) []table.Value { return values }
	}
	finder := NewFinder(search, table.Shape{Columns: []table.Column{column}})
	return "", func(values []table.Value) []table.Value {
		return slices.DeleteFunc(values, func(value table.Value) bool { return !finder.InCell(0, value) })
	}
}

// FieldValues lists in order the first values of a field that hold the search text, from the rows that a question keeps.
func FieldValues(ctx context.Context, source *answers.Source, within query.Question, field, search string, most int) ([]table.Value, error) {
	within.Dimensions, within.Values = query.Items(field), &query.Values{Field: field, Search: search, Most: most}
	rows, err := source.Read(ctx, within)
	return firstColumn(rows), err
}

func firstColumn(rows []table.Row) (values []table.Value) {
	for _, row := range rows {
		values = append(values, row.Values[0])
	}
	return values
}
