package query

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"almanac/services/fault"
	"almanac/services/formula"
	"almanac/services/table"
)

// bound is a question with every formula checked.
type bound struct {
	Question
	scope      formula.Scope
	columns    []table.Column
	dimensions []*formula.Expr
	measures   []*formula.Expr
	where      []*formula.Expr // on source rows
	having     []*formula.Expr // on the result's ordinary rows
	order      []sortKey
	// own is order without the reader's column.
	own []sortKey
}

type sortKey struct {
	*formula.Expr
	descending bool
}

var direction = regexp.MustCompile(`(?is)^(.*\S)\s+(asc|desc)\s*$`)

// SortKey splits an item of Sort into its formula and its direction.
func SortKey(item string) (key string, descending bool) {
	if parts := direction.FindStringSubmatch(item); parts != nil {
		return parts[1], strings.EqualFold(parts[2], "desc")
	}
	return item, false
}

// SortItem is the opposite of SortKey.
func SortItem(key string, descending bool) string {
	if descending {
		return key + " desc"
	}
	return key
}

func bind(question Question, scope formula.Scope) (*bound, error) {
	scope.Prompts = question.Prompts
	b := &bound{Question: question, scope: scope}
	for _, step := range []func() error{b.checkOutline, b.bindColumns, b.bindFilters, b.bindSelections, b.bindWithin, b.bindSort} {
		if err := step(); err != nil {
			return nil, fault.New(fault.Invalid, "%w", err)
		}
	}
	return b, nil
}

func (b *bound) checkOutline() error {
	switch {
	case len(b.Dimensions)+len(b.Measures) == 0:
		return errors.New("a query needs at least one dimension or measure")
	case len(b.Dimensions)+len(b.Measures)+len(b.Filters)+len(b.Sort) > MaxItems:
		return fmt.Errorf("a query may have at most %d dimensions, measures, filters and sort keys", MaxItems)
	case b.Detail && len(b.Dimensions) == 0:
		return errors.New("a query with detail needs at least one dimension")
	case b.Limit != nil && *b.Limit < 0:
		return errors.New("limit cannot be negative")
	}
	return nil
}

// each checks items, and says which one an error is in.
func (b *bound) each(role string, items []Item, use func(Item, *formula.Expr) error) error {
	for _, item := range items {
		e, err := b.scope.Check(item.Formula)
		if err == nil {
			err = use(item, e)
		}
		if err != nil {
			return inItem(role, item, err)
		}
	}
	return nil
}

func inItem(role string, item Item, err error) error {
	return fmt.Errorf("%s “%.80s”: %w", role, item.Formula, err)
}

func (b *bound) bindColumns() error {
	err := b.each("dimension", b.Dimensions, func(item Item, e *formula.Expr) error {
		if e.Level > formula.PerRow {
			return errors.New("this is an aggregate, so it belongs among the measures")
		}
		b.dimensions = append(b.dimensions, e)
		return b.addColumn(item, e, false)
	})
	if err != nil {
		return err
	}
	return b.each("measure", b.Measures, func(item Item, e *formula.Expr) error {
		if e.Level == formula.PerRow {
			return formula.NeedsAggregate(e)
		}
		b.measures = append(b.measures, e)
		return b.addColumn(item, e, true)
	})
}

func (b *bound) addColumn(item Item, e *formula.Expr, measure bool) error {
	column := e.Column
	column.Type, column.Measure = cmp.Or(e.Type, table.Text), measure
	column.Name = cmp.Or(item.Label, strings.TrimSpace(item.Formula))
	if item.Label == "" && e.Op == formula.FieldOp && column.Name[0] == '"' {
		column.Name = e.Name
	}
	column.Heading = cmp.Or(item.Label, Heading(e), column.Name)
	if item.Format != (table.Format{}) {
		column.Format = item.Format
	}
	b.columns = append(b.columns, column)
	return item.Format.Check(column.Type)
}

func (b *bound) bindFilters() error {
	return b.each("filter", b.Filters, func(_ Item, e *formula.Expr) error {
		test, err := formula.Apply("and", e)
		switch {
		case err != nil:
			return errors.New("a filter must be a condition, such as amount > 0")
		case e.Level == formula.OverResult:
			return errors.New("running_sum, share and rank come after the filters; use sort and limit to keep the top rows")
		case e.Level == formula.PerGroup:
			b.having = append(b.having, test)
		default:
			b.where = append(b.where, test)
		}
		return nil
	})
}

func (b *bound) bindWithin() error {
	var alternatives []*formula.Expr
	for _, filters := range b.Within {
		inner := &bound{Question: Question{Query: Query{Filters: filters}}, scope: b.scope}
		if err := inner.bindFilters(); err != nil {
			return err
		}
		all, err := formula.Apply("and", inner.where...)
		if err != nil {
			return err
		}
		alternatives = append(alternatives, all)
	}
	return b.keepAny(alternatives)
}

func (b *bound) keepAny(alternatives []*formula.Expr) error {
	if len(alternatives) == 0 {
		return nil
	}
	either, err := formula.Apply("or", alternatives...)
	b.where = append(b.where, either)
	return err
}

func (b *bound) shown() []*formula.Expr { return slices.Concat(b.dimensions, b.measures) }

func (b *bound) bindSort() error {
	if b.Order != nil {
		if b.Order.Column < 0 || b.Order.Column >= len(b.columns) {
			return fmt.Errorf("there is no column %d to sort by", b.Order.Column+1)
		}
		if err := b.addSortKey(b.shown()[b.Order.Column], b.Order.Descending); err != nil {
			return err
		}
	}
	readers := len(b.order)
	for _, item := range b.Sort {
		text, descending := SortKey(item.Formula)
		if b.labelled(item.Formula) != nil { // a column may be called "Item desc"
			text, descending = item.Formula, false
		}
		e, err := b.labelled(text), error(nil)
		if e == nil {
			e, err = b.scope.Check(text)
		}
		if err == nil {
			err = b.addSortKey(e, descending)
		}
		if err != nil {
			return inItem("sort", item, err)
		}
	}
	b.own = b.order[readers:]
	return nil
}

// labelled returns the column of the result that has this name.
func (b *bound) labelled(name string) *formula.Expr {
	name = strings.TrimSpace(name)
	i := slices.IndexFunc(b.columns, func(c table.Column) bool { return c.Name == name || `"`+c.Name+`"` == name })
	if i < 0 {
		return nil
	}
	return b.shown()[i]
}

func sortable(e *formula.Expr) bool { return e.Op == "rank" || !e.Uses("rank", "running_sum") }

func (b *bound) addSortKey(e *formula.Expr, descending bool) error {
	switch {
	case !sortable(e):
		return errors.New("this depends on the order of the rows, so it cannot set it")
	case e.Op == "rank":
		e, descending = e.Args[0], !descending
	case e.Level == formula.PerRow && !b.Detail && !slices.ContainsFunc(b.dimensions, e.Same):
		return fmt.Errorf("this is not one of the dimensions: %w", formula.NeedsAggregate(e))
	}
	if e.Level != formula.Constant {
		b.order = append(b.order, sortKey{e, descending})
	}
	return nil
}
