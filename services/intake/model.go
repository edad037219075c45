package intake

import (
	"context"
	"slices"

	"almanac/services/actor"
	"almanac/services/modeller"
	"almanac/services/query"
)

// Model begins a model of an intake's datasets, with the keys and joins that their database declares. It returns the
// draft's id, and the foreign keys between them that could not become joins.
func (s *Service) Model(ctx context.Context, who actor.Actor, in Intake) (draftID string, leftOut []query.Join, err error) {
	var ids []string
	var keys []query.End
	var joins []query.Join
	taken := in.Taken()
	for _, item := range taken {
		ids, keys = append(ids, item.DatasetID), append(keys, query.End{Table: item.DatasetID, Columns: item.Key})
		for _, key := range item.References {
			if to := slices.IndexFunc(taken, func(t Item) bool { return t.Schema == key.ToSchema && t.Name == key.ToTable }); to >= 0 {
				joins = append(joins, query.Join{
					From: query.End{Table: item.DatasetID, Columns: key.Columns}, To: query.End{Table: taken[to].DatasetID, Columns: key.ToColumns},
				})
			}
		}
	}
	if draftID, err = s.Modeller.Begin(ctx, who, "", ids); err != nil {
		return "", nil, err
	}
	_, err = s.Modeller.Change(ctx, who, draftID, func(e *modeller.Editor) (err error) {
		leftOut, err = e.Declare(ctx, keys, joins)
		return err
	})
	return draftID, leftOut, err
}
