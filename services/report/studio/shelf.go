package studio

import (
	"cmp"
	"slices"

	"almanac/services/fault"
	"almanac/services/formula"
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
		d.Block().Styles = slices.DeleteFunc(d.Block().Styles, p.has)
	}
}

// replace changes a pill's item, and the sort keys and the styles that named it follow.
func (d *Draft) replace(p Pill, item query.Item) {
	b := d.Block()
	if (*d.items(p.Shelf))[p.Index] = item; p.Shelf.IsFilter() {
		return
	}
	for i, key := range b.Sort {
		if _, descending := query.SortKey(key.Formula); sortsBy(key, p.Item) {
			b.Sort[i].Formula = query.SortItem(item.Formula, descending)
		}
	}
	for i, style := range b.Styles {
		if p.has(style) {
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

// place puts a field on a shelf in the form that suits it there, or moves it there if it is shown in that form.
func (d *Draft) place(text string, shelf Shelf, at int) error {
	e, err := d.scope.Check(text)
	if err != nil {
		return fault.New(fault.Invalid, "%w", err)
	}
	shelf, text = cmp.Or(shelf, d.naturalShelf(e)), d.canonical(text, e)
	if shelf == Values && e.Level == formula.PerRow {
		text = naturalAggregate(e).pattern.of(text)
	} else if e.Op == formula.FieldOp && e.Type.HasDate() && (shelf != Rows || !d.Block().Detail) {
		text = month.pattern.of(text)
	}
	for _, there := range d.Pills(Groups, Rows, Columns, Values) {
		if there.asArgument() == text {
			return d.move(there, shelf, at)
		}
	}
	if err := shelf.admits(e); err != nil {
		return err
	}
	d.insert(shelf, at, query.Item{Formula: text})
	return nil
}

// admits refuses a measure as a dimension. Anything else can be given a form that suits.
func (s Shelf) admits(e *formula.Expr) error {
	switch {
	case s == Values:
		return nil
	case !s.IsDimension():
		return fault.New(fault.Invalid, "there is no shelf %q for fields", s)
	case s.refusal(e) != nil:
		return fault.InField(string(s), "%w", s.refusal(e))
	}
	return nil
}

// move puts a pill before the one that is now at a place. Onto or off the values, it gains or loses its aggregate.
func (d *Draft) move(p Pill, shelf Shelf, at int) error {
	if (p.Shelf == Values) != (shelf == Values) {
		e, err := d.scope.Check(p.Subject)
		if err != nil {
			return fault.New(fault.Invalid, "%w", err)
		} else if err := shelf.admits(e); err != nil {
			return err
		}
		d.remove(p)
		return d.place(p.Subject, shelf, at)
	}
	if shelf != Values && (!shelf.IsDimension() || !p.Shelf.IsDimension()) {
		return errGone
	}
	if d.takeOff(p); p.Shelf == shelf && p.Index < at {
		at--
	}
	d.insert(shelf, at, p.Item)
	return nil
}

// Write puts a typed formula in place of a pill, or adds it to the shelf of one that has no formula. A calculation
// goes among the values if it is an aggregate, and not if it is not. Nothing changes if it is wrong.
func (d *Draft) Write(p Pill, item query.Item) error {
	if d.Block().Type == report.Text {
		return errText
	}
	e, err := d.scope.Check(item.Formula)
	if err != nil {
		return fault.InField("formula", "%w", err)
	}
	if err := item.Format.Check(e.Type); err != nil {
		return fault.InField("style", "%w", err)
	}
	home := p.Shelf
	if e.Level > formula.PerRow {
		home = Values
	} else if !home.IsDimension() && (home != Values || e.Level == formula.PerRow) {
		home = Rows
	}
	return d.edit(func() error {
		d.put(p, home, item)
		return nil
	})
}

func (d *Draft) put(old Pill, shelf Shelf, item query.Item) {
	if old.Formula != "" && old.Shelf == shelf {
		d.replace(old, item)
		return
	} else if old.Formula != "" {
		d.remove(old)
	}
	d.insert(shelf, last, item)
}
