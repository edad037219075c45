package studio

import (
	"context"

	"almanac/services/query"
	"almanac/services/report"
	"almanac/services/table"
)

// ValuesOf returns the first values of a subject that hold the search text, among the rows that the author may see.
// more is true if there are others.
func (d *Draft) ValuesOf(ctx context.Context, subject Subject, search string) (values []table.Value, more bool, err error) {
	question := query.Question{Prompts: d.scope.Prompts}
	question.Filters = query.Items(blanks[1].of(subject.Formula, nil))
	asked, narrow := report.SplitSearch(subject.Column, search)
	values, err = report.FieldValues(ctx, d.source, question, subject.Formula, asked, report.MaxChoices+1)
	values = narrow(values)
	return values[:min(len(values), report.MaxChoices)], len(values) > report.MaxChoices, err
}
