package studio

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"almanac/services/fault"
	"almanac/services/formula"
	"almanac/services/query"
	"almanac/services/table"
)

// Shelf is one of the draft's lists of formulas.
type Shelf string

// The shelves.
const (
	Groups      Shelf = "groups"
	Columns     Shelf = "columns"
	Totals      Shelf = "totals"
	Filters     Shelf = "filters"      // of the whole report
	ListFilters Shelf = "list-filters" // of this list alone
	Sorting     Shelf = "sorting"
)

// items returns a shelf, or nil if there is no such shelf.
func (d *Draft) items(shelf Shelf) *[]query.Item {
	list := d.List()
	return map[Shelf]*[]query.Item{
		Groups: &list.Groups, Columns: &list.Dimensions, Totals: &list.Measures,
		Filters: &d.Filters, ListFilters: &list.Filters, Sorting: &list.Sort,
	}[shelf]
}

// Chip is one formula on a shelf.
type Chip struct {
	query.Item
	Shelf Shelf
	Index int
	Title string
	// Field is the one column that the formula is, or is a period or an aggregate of; Variant says which.
	Field   table.Column
	Variant string
	// Subject is the formula of that column, or of the calculation that is aggregated.
	Subject     string
	subjectType table.Type
	// Type is "" for a formula that is wrong.
	Type       table.Type
	Descending bool
	Problem    error
}

// promptedScope lets formulas read the prompts. A wrong prompt shows in the preview.
func (d *Draft) promptedScope() formula.Scope {
	scope := d.scope
	settings, _ := d.Settings(scope, nil)
	scope.Prompts = d.Question(*d.List(), settings).Prompts
	return scope
}

// Chips describes a shelf.
func (d *Draft) Chips(shelf Shelf) (chips []Chip) {
	scope := d.promptedScope()
	for i, item := range *cmp.Or(d.items(shelf), &[]query.Item{}) {
		chip := Chip{Item: item, Shelf: shelf, Index: i}
		text := item.Formula
		if shelf == Sorting {
			text, chip.Descending = query.SortKey(text)
		}
		if e, err := scope.Check(text); err != nil && shelf != Sorting { // which may name a label
			chip.Problem = err
		} else if err == nil {
			chip.Title, chip.Type = formula.Heading(e), e.Type
			chip.describe(e)
		}
		chip.Title = cmp.Or(item.Label, chip.Title, text)
		chips = append(chips, chip)
	}
	return chips
}

var errGone = fault.New(fault.Invalid, "that is no longer in the report")

// Chip returns one chip, which a page that is out of date may no longer find.
func (d *Draft) Chip(shelf Shelf, index int) (Chip, error) {
	chips := d.Chips(shelf)
	if index < 0 || index >= len(chips) {
		return Chip{}, errGone
	}
	return chips[index], nil
}

var call = regexp.MustCompile(`(?s)^\s*\w+\s*\((.*)\)\s*$`)

func (c *Chip) describe(e *formula.Expr) {
	switch {
	case e.Op == formula.FieldOp:
		c.Field = e.Column
	case len(e.Args) == 0:
	case e.Op == "period" && e.Args[0].Op == formula.FieldOp:
		c.Field, c.Variant = e.Args[0].Column, e.Args[1].Value.String()
	case e.IsAggregate() && e.Args[0].Op == formula.FieldOp:
		c.Field, c.Variant = e.Args[0].Column, e.Op
	case e.IsAggregate() && call.MatchString(c.Formula):
		c.Subject, c.subjectType, c.Variant = call.FindStringSubmatch(c.Formula)[1], e.Args[0].Type, e.Op
	}
	if c.Field.Name != "" {
		c.Subject, c.subjectType = written(c.Field, ""), c.Field.Type
	}
}

// Variants lists the aggregates or the periods that the chip can change to. "" is the field itself.
func (c Chip) Variants() []string {
	switch {
	case c.Subject == "" || c.Shelf == Sorting || c.Shelf == Filters || c.Shelf == ListFilters:
		return nil
	case c.Shelf == Totals && c.subjectType.IsNumber():
		return []string{"sum", "avg", "median", "min", "max", "count", "count_distinct"}
	case c.Shelf == Totals:
		return []string{"count", "count_distinct", "min", "max"}
	case c.subjectType == table.Date:
		return append([]string{""}, formula.Periods[1:]...)
	case c.subjectType.HasDate():
		return append([]string{""}, formula.Periods...)
	}
	return nil
}

// CanBeTotalled reports whether the chip is a column of numbers, which may move to the totals as their sum.
func (c Chip) CanBeTotalled() bool { return c.Shelf == Columns && c.Type.IsNumber() }

func written(field table.Column, variant string) string {
	return varied(formula.QuoteName(field.Name), variant)
}

func varied(subject, variant string) string {
	switch {
	case variant == "":
		return subject
	case slices.Contains(formula.Periods, variant):
		return fmt.Sprintf("period(%s, '%s')", subject, variant)
	default:
		return fmt.Sprintf("%s(%s)", variant, subject)
	}
}

// Uses returns the fields that the list shows, on their own or as a period or an aggregate.
func (d *Draft) Uses() map[string]bool {
	used := map[string]bool{}
	for _, chip := range d.shown() {
		used[chip.Field.Name] = true
	}
	return used
}

func (d *Draft) shown() []Chip {
	return slices.Concat(d.Chips(Groups), d.Chips(Columns), d.Chips(Totals))
}

// add puts a formula at the end of a shelf, unless it is there.
func (d *Draft) add(shelf Shelf, item query.Item) {
	if items := d.items(shelf); !slices.Contains(*items, item) {
		*items = append(*items, item)
	}
}

func (d *Draft) remove(chip Chip) {
	items := d.items(chip.Shelf)
	*items = slices.Delete(*items, chip.Index, chip.Index+1)
	d.List().StopSortingBy(chip.Formula)
	if chip.Label != "" {
		d.List().StopSortingBy(chip.Label)
	}
}

// replace changes a chip's item, and the sort keys that named it follow.
func (d *Draft) replace(chip Chip, item query.Item) {
	(*d.items(chip.Shelf))[chip.Index] = item
	for i, key := range d.List().Sort {
		if text, descending := query.SortKey(key.Formula); text == chip.Formula || text == chip.Label {
			d.List().Sort[i].Formula = query.SortItem(item.Formula, descending)
		}
	}
}
