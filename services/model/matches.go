package model

import (
	"context"
	"fmt"

	"almanac/services/formula"
	"almanac/services/query"
	"almanac/services/table"
)

// findComplete says, by the stamp of each join, whether every row finds its match. It asks only what known does not say.
func (b Built) findComplete(ctx context.Context, known map[string]bool) (map[string]bool, error) {
	found := map[string]bool{}
	for _, join := range b.Joins {
		stamp := b.stampOf(join)
		if complete, ok := known[stamp]; ok {
			found[stamp] = complete
			continue
		}
		q := query.Query{
			Measures: query.Items("count(" + formula.QuoteName(join.From.Table) + ")"),
			Filters:  query.Items(formula.QuoteName(join.To.Table) + "." + formula.QuoteName(join.To.Columns[0]) + " is null"),
		}
		rows, err := b.read(ctx, q, query.Source{Scope: b.Scope, Storage: b.Storage, Joins: []query.Join{join}})
		if err != nil {
			return nil, err
		}
		found[stamp] = rows[0].Values[0] == table.ValueOf("0")
	}
	return found, nil
}

// stampOf covers the zone, which decides the day that an instant is joined to.
func (b Built) stampOf(join query.Join) string {
	from, to := b.Storage[join.From.Table].Parts, b.Storage[join.To.Table].Parts
	return stamp(fmt.Sprintf("%q %q %q", join.From.Columns, join.To.Columns, b.Zone), from, to)
}
