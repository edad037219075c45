package modeller

import (
	"context"
	"slices"

	"almanac/services/fault"
	"almanac/services/query"
	"almanac/services/table"
)

// Declare takes the keys and joins that a database declares. Their ends name datasets by id, in place of tables.
// It returns the joins that it left out: those that do not fit the columns, or that would give a table a second
// path to another, or one back to itself.
func (e *Editor) Declare(ctx context.Context, keys []query.End, joins []query.Join) (leftOut []query.Join, err error) {
	names := map[string]string{}
	for i, t := range e.Document.Tables {
		names[t.Dataset] = t.Name
		isAbsent := func(column string) bool { return table.ColumnIndex(e.Data(t).Columns, column) < 0 }
		for _, key := range keys {
			if key.Table == t.Dataset && !slices.ContainsFunc(key.Columns, isAbsent) {
				e.Document.Tables[i].Key = key.Columns
			}
		}
	}
	if err := e.examine(ctx); err != nil {
		return nil, err
	}
	schema := e.Schema
	var taken []query.Join
	for _, join := range joins {
		join.From.Table, join.To.Table = names[join.From.Table], names[join.To.Table]
		if join.From.Table == join.To.Table || schema.Reaches(join.To.Table, join.From.Table) || addsTie(schema, join) {
			leftOut = append(leftOut, join)
			continue
		}
		schema.Joins, taken = append(slices.Clip(schema.Joins), join), append(taken, join)
	}
	first := len(e.Document.Joins)
	for _, join := range taken {
		e.Document.Joins = append(e.Document.Joins, joinOf(join))
	}
	if err := e.examine(ctx); err != nil {
		return nil, err
	}
	for i, join := range slices.Backward(taken) {
		if fault.Is(e.Problems[Part(Joins, first+i)], fault.Invalid) {
			e.Document.Joins, leftOut = slices.Delete(e.Document.Joins, first+i, first+i+1), append(leftOut, join)
		}
	}
	return leftOut, e.examine(ctx)
}
