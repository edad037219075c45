package studio

import (
	"cmp"
	"slices"

	"almanac/services/query"
	"almanac/services/report"
)

// Shelf is one of the draft's lists of formulas.
type Shelf string

// The shelves.
const (
	Groups        Shelf = "groups" // the rows of a list that are headings
	Rows          Shelf = "rows"
	Columns       Shelf = "columns"
	Values        Shelf = "values"
	Filters       Shelf = "filters"
	ReportFilters Shelf = "report-filters"
	Sorting       Shelf = "sorting"
)

// IsDimension reports whether the shelf's formulas tell the result's rows apart.
func (s Shelf) IsDimension() bool { return s == Groups || s == Rows || s == Columns }

// IsFilter reports whether the shelf holds conditions.
func (s Shelf) IsFilter() bool { return s == Filters || s == ReportFilters }

func (d *Draft) items(shelf Shelf) *[]query.Item {
	switch b := d.Block(); {
	case shelf == Groups:
		return &b.Groups
	case shelf == Rows && b.Type == report.Crosstab:
		return &b.Rows
	case shelf == Rows:
		return &b.Dimensions
	case shelf == Columns:
		return &b.Columns
	case shelf == Values:
		return &b.Measures
	case shelf == Filters:
		return &b.Filters
	case shelf == ReportFilters:
		return &d.Filters
	case shelf == Sorting:
		return &b.Sort
	}
	return new([]query.Item)
}

// Count returns how many pills are on a shelf.
func (d *Draft) Count(shelf Shelf) int { return len(*d.items(shelf)) }

// last is a place after all that are on a shelf.
const last = query.MaxItems

// insert gives the block the type that has such a shelf.
func (d *Draft) insert(shelf Shelf, at int, item query.Item) {
	switch kind := d.Block().Type; {
	case shelf == Columns:
		d.become(report.Crosstab)
	case shelf == Groups, shelf == Rows && kind == report.Figure:
		d.become(report.List)
	}
	items := d.items(shelf)
	*items = slices.Insert(*items, min(at, len(*items)), item)
}

func (d *Draft) takeOff(p Pill) {
	items := d.items(p.Shelf)
	*items = slices.Delete(*items, p.Index, p.Index+1)
}

// remove also drops the sort keys and the styles that named the pill.
func (d *Draft) remove(p Pill) {
	if d.takeOff(p); p.Shelf == Values || p.Shelf.IsDimension() {
		d.unsort(p)
		left := d.Pills(Groups, Rows, Columns, Values)
		d.Block().Styles = slices.DeleteFunc(d.Block().Styles, func(style report.Style) bool {
			return !slices.ContainsFunc(left, func(p Pill) bool { return p.has(style) })
		})
	}
}

// replace changes a pill's item, and the sort keys and the styles that named it follow.
func (d *Draft) replace(p Pill, item query.Item) {
	b := d.Block()
	if (*d.items(p.Shelf))[p.Index] = item; p.Shelf.IsFilter() {
		return
	}
	for i, key := range b.Sort {
		if _, descending := query.SortKey(key.Formula); sortsBy(key, p.Item) && !sortsBy(key, item) {
			b.Sort[i].Formula = query.SortItem(item.Formula, descending)
		}
	}
	for i, style := range b.Styles {
		if p.has(style) && (item.Formula != p.Formula || item.Label != p.Label) {
			b.Styles[i].Column = cmp.Or(item.Label, item.Formula)
		}
	}
}

func (d *Draft) unsort(p Pill) {
	d.Block().Sort = slices.DeleteFunc(d.Block().Sort, func(key query.Item) bool { return sortsBy(key, p.Item) })
}

// sortBy keeps the order of headings apart from that of the lines: choosing one leaves the other as it is.
func (d *Draft) sortBy(p Pill, descending bool) {
	b, key := d.Block(), query.Item{Formula: query.SortItem(p.Formula, descending)}
	headings := slices.Concat(b.Groups, b.Rows[:max(len(b.Rows)-1, 0)], b.Columns)
	if d.unsort(p); slices.Contains(headings, p.Item) {
		b.Sort = slices.Insert(b.Sort, 0, key)
		return
	}
	b.Sort = append(slices.DeleteFunc(b.Sort, func(other query.Item) bool {
		return !slices.ContainsFunc(headings, func(heading query.Item) bool { return sortsBy(other, heading) })
	}), key)
}
