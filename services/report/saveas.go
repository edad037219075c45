package report

import (
	"context"
	"slices"

	"almanac/services/actor"
	"almanac/services/content"
	"almanac/services/fault"
	"almanac/services/query"
)

// SaveAs saves a new report that opens as this one does under the request: its prompt values become defaults,
// and its sorting stays, except where that would change which rows a limit keeps.
func (s *Service) SaveAs(ctx context.Context, who actor.Actor, object content.Object, request Request, folderID, name string) (content.Object, error) {
	report, err := s.open(ctx, who, object, request.Params)
	if err != nil {
		return content.Object{}, err
	}
	if !report.seesSource() {
		return content.Object{}, fault.New(fault.Forbidden, "saving a report of your own needs the right to view its source, and you may only run this one")
	}
	for i, setting := range report.settings {
		report.Prompts[i].Default = setting.Values
	}
	for i := range report.Blocks {
		if order, ok := request.Orders[i]; ok && len(request.Drill) == 0 && report.Blocks[i].Limit == nil {
			report.Blocks[i].SortFirstBy(order)
		}
	}
	report.Title = ""
	return s.library.Save(ctx, who, content.Change{ParentID: folderID, Name: name, Kind: Kind, Original: &object, Document: report.ByID().Encode()})
}

// MayViewSource reports whether the actor may view the report's source, as they must to save one like it.
func (s *Service) MayViewSource(ctx context.Context, who actor.Actor, object content.Object) bool {
	report, err := s.openSource(ctx, who, object)
	return err == nil && report.seesSource()
}

// SortFirstBy puts one of the block's columns before its other sort keys.
func (b *Block) SortFirstBy(order query.Order) {
	columns := b.Shown()
	if order.Column < 0 || order.Column >= len(columns) {
		return
	}
	key := columns[order.Column].Formula
	b.StopSortingBy(key)
	b.Sort = append(query.Items(query.SortItem(key, order.Descending)), b.Sort...)
}

// StopSortingBy removes a formula or a label from the block's sort keys.
func (b *Block) StopSortingBy(key string) {
	b.Sort = slices.DeleteFunc(b.Sort, func(item query.Item) bool {
		text, _ := query.SortKey(item.Formula)
		return text == key || item.Formula == key
	})
}
