package studio

import (
	"context"
	"fmt"

	"almanac/services/formula"
	"almanac/services/query"
	"almanac/services/report"
	"almanac/services/table"
)

// ValuesOf returns the first values of a subject that hold the search text, among the rows that the author may see.
// more is true if there are others.
func (d *Draft) ValuesOf(ctx context.Context, subject Subject, search string) (values []table.Value, more bool, err error) {
	question := query.Question{Prompts: d.scope.Prompts}
	question.Dimensions, question.Limit = query.Items(subject.Formula), new(int64(report.MaxChoices+1))
	question.Filters = query.Items(blanks[1].of(subject.Formula, nil))
	if search != "" {
		question.Filters = query.Items(fmt.Sprintf("contains(concat(%s), %s)", subject.Formula, formula.QuoteText(search)))
	}
	rows, err := d.source.Read(ctx, question)
	for _, row := range rows[:min(len(rows), report.MaxChoices)] {
		values = append(values, row.Values[0])
	}
	return values, len(rows) > report.MaxChoices, err
}
