package modeller

import (
	"context"

	"almanac/services/actor"
	"almanac/services/fault"
	"almanac/services/formula"
	"almanac/services/model"
	"almanac/services/query"
	"almanac/services/table"
)

const rowsSampled = 10

// Seen is what the draft's policies would allow a reader.
type Seen struct {
	// Counts has the number of rows of each table.
	Counts map[string]int64
	// Rows are the first of the table that is Sampled.
	Sampled string
	Shape   table.Shape
	Rows    []table.Row
}

// SeenBy applies the draft's policies to a reader. It samples the named table, or else the first.
func (e *Editor) SeenBy(ctx context.Context, reader actor.Actor, tableName string) (seen Seen, err error) {
	if e.Problems.Within(Policies) > 0 {
		return seen, fault.New(fault.Invalid, "rows can be shown once no policy has a problem")
	}
	d := e.sound
	d.Policies = e.Document.Policies
	source, err := e.service.answers.OpenDraftAs(ctx, e.who, reader, d)
	if err != nil {
		return seen, err
	}
	counts, err := inParallel(ctx, d.Tables, func(ctx context.Context, t model.Table) (int64, error) {
		count := "count()"
		if len(d.Tables) > 1 {
			count = "count(" + formula.QuoteName(t.Name) + ")"
		}
		_, rows, err := e.service.read(ctx, source, query.Query{Measures: query.Items(count)})
		if len(rows) == 0 {
			return 0, err
		}
		return countOf(rows[0].Values[0]), nil
	})
	if err != nil {
		return seen, err
	}
	sampled := d.Tables[max(tableIndex(d.Tables, tableName), 0)]
	seen = Seen{Counts: map[string]int64{}, Sampled: sampled.Name}
	for i, t := range d.Tables {
		seen.Counts[t.Name] = counts[i]
	}
	sample := query.Query{Detail: true, Limit: new(int64(rowsSampled))}
	for _, column := range e.Data(sampled).Columns {
		sample.Dimensions = append(sample.Dimensions, query.Item{Formula: Written(sampled.Name, column.Name), Label: column.Name})
	}
	seen.Shape, seen.Rows, err = e.service.read(ctx, source, sample)
	return seen, err
}
