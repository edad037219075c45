package studio

import (
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"

	"almanac/services/formula"
	"almanac/services/query"
	"almanac/services/table"
)

// Pill is one formula on a shelf.
type Pill struct {
	query.Item
	Shelf Shelf
	Index int
	Title string
	// Type is "" for a formula that is wrong, and Problem says why.
	Type    table.Type
	Problem error
	// Subject is what the formula is an aggregate, a period, a band or a top of, or what it filters by. Failing that, it
	// is the formula.
	Subject     string
	SubjectType table.Type
	// Variant names the form that it takes of its subject. Band and Top are set for those forms.
	Variant, Band string
	Top           Top
	// Sorted is true if the block is sorted by it, and for a sort key that it is of a column that is shown.
	Sorted, Descending bool
	// Condition is set for a filter that its editor can show, and Reading then says what passes.
	Condition *Condition
	Reading   string
}

// Spot names the pill in a request. It outlasts a change that was still on its way when the pill was clicked.
func (p Pill) Spot() string { return fmt.Sprintf("%s.%d.%s", p.Shelf, p.Index, p.mark()) }

func (p Pill) mark() string {
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(p.Formula+"\n"+p.Label)))
}

// Pill is the opposite of Spot.
func (d *Draft) Pill(spot string) (Pill, error) {
	shelf, _, _ := strings.Cut(spot, ".")
	pills := d.Pills(Shelf(shelf))
	at := slices.IndexFunc(pills, func(p Pill) bool { return p.Spot() == spot })
	if at < 0 {
		at = slices.IndexFunc(pills, func(p Pill) bool { return strings.HasSuffix(spot, p.mark()) })
	}
	if at < 0 {
		return Pill{}, errGone
	}
	return pills[at], nil
}

// Pills describes some shelves, one after the other.
func (d *Draft) Pills(shelves ...Shelf) (pills []Pill) {
	for _, shelf := range shelves {
		for i, item := range *d.items(shelf) {
			pills = append(pills, d.describe(Pill{Item: item, Shelf: shelf, Index: i}))
		}
	}
	return pills
}

func (d *Draft) describe(p Pill) Pill {
	text := p.Formula
	if p.Shelf == Sorting {
		text, p.Descending = query.SortKey(text)
		p.Sorted = slices.ContainsFunc(d.Block().Shown(), func(shown query.Item) bool { return sortsBy(p.Item, shown) })
	} else if at := slices.IndexFunc(d.Block().Sort, func(key query.Item) bool { return sortsBy(key, p.Item) }); at >= 0 {
		_, p.Descending = query.SortKey(d.Block().Sort[at].Formula)
		p.Sorted = true
	}
	e, err := d.scope.Check(text)
	if p.Title, p.Subject = cmp.Or(p.Label, text), text; err != nil {
		if p.Shelf != Sorting { // which may name a label
			p.Problem = err
		}
		return p
	}
	p.Title, p.Type, p.Problem = cmp.Or(p.Label, formula.Heading(e), text), e.Type, p.Shelf.refusal(e)
	p.Subject, p.SubjectType = d.canonical(text, e), e.Type
	if p.Shelf.IsFilter() {
		d.readFilter(&p)
	} else if e.Named == "" && e.Op != formula.FieldOp {
		d.readVariant(&p)
	}
	return p
}

func sortsBy(key, shown query.Item) bool {
	text, _ := query.SortKey(key.Formula)
	return text == shown.Formula || key.Formula == shown.Formula || shown.Label != "" && (text == shown.Label || text == `"`+shown.Label+`"`)
}

// refusal says why a formula cannot be on the shelf.
func (s Shelf) refusal(e *formula.Expr) error {
	switch {
	case s.IsFilter() && e.Type != table.Boolean:
		return errors.New("a filter must be a condition, such as amount > 0")
	case s.IsDimension() && e.Level > formula.PerRow:
		return fmt.Errorf("%s sums up many rows, so it belongs among the values", cmp.Or(formula.Heading(e), "this"))
	case s == Values && e.Level == formula.PerRow:
		return formula.NeedsAggregate(e)
	}
	return nil
}
