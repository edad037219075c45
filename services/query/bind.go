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
	*graph
	columns    []table.Column
	dimensions []*formula.Expr
	measures   []*formula.Expr
	where      []*formula.Expr // on source rows
	having     []*formula.Expr // on the result's ordinary rows
	placed     []*formula.Expr // on those that are left, by their rank or share
	order      []sortKey
	// own is order without the reader's column.
	own []sortKey
	// ranked is how many of the filters on rows a top() ranks under.
	ranked int
	// lag moves every row of the question, when it lists those behind a number of an earlier period.
	lag *lag
}

// upTo returns the question with only its first filters on rows.
func (b *bound) upTo(filters int) *bound { return &bound{graph: b.graph, where: b.where[:filters]} }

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

func newBound(question Question, source Source) *bound {
	source.Prompts = question.Prompts
	return &bound{Question: question, graph: newGraph(source)}
}

func bind(question Question, source Source) (*bound, error) {
	b := newBound(question, source)
	for _, step := range []func() error{
		b.checkOutline, b.bindColumns, b.bindFilters, b.bindSelections, b.putRankingsLast, b.bindMatches,
		b.bindValues, b.checkMeasures, b.bindBehind, b.bindSort,
	} {
		if err := step(); err != nil {
			return nil, fault.New(fault.Invalid, "%w", err)
		}
	}
	return b, nil
}

// CheckSelections reports what is wrong with the values given for a question's prompts.
func CheckSelections(question Question, scope formula.Scope) error {
	if err := newBound(question, Source{Scope: scope}).bindSelections(); err != nil {
		return fault.New(fault.Invalid, "%w", err)
	}
	return nil
}

func (b *bound) checkOutline() error {
	switch {
	case len(b.Dimensions)+len(b.Measures) == 0:
		return errors.New("a query needs at least one dimension or measure")
	case len(b.Dimensions)+len(b.Measures)+len(b.Filters)+len(b.Sort) > MaxItems:
		return fmt.Errorf("a query may have at most %d dimensions, measures, filters and sort keys", MaxItems)
	case b.Detail && len(b.Dimensions) == 0:
		return errors.New("a query with detail needs at least one dimension")
	case b.Across < 0 || b.Across > len(b.Dimensions) || b.Across > 0 && b.Detail:
		return errors.New("a crosstab summarises, so it cannot have detail")
	case b.Totals && (!b.GrandOnly || b.Across > 0) && (len(b.Dimensions)-b.Across+1)*(b.Across+1) > MaxTotals || b.Groups > MaxTotals:
		return fmt.Errorf("a query may have at most %d levels of totals; use fewer dimensions", MaxTotals)
	case b.Limit != nil && *b.Limit < 0:
		return errors.New("limit cannot be negative")
	}
	return nil
}

// each checks items, and says which one an error is in.
func (b *bound) each(role string, items []Item, use func(Item, *formula.Expr) error) error {
	for _, item := range items {
		e, err := b.Check(item.Formula)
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

// checkMeasures finds the faults that depend on the rest of the question, while it can still say where they are.
func (b *bound) checkMeasures() error {
	for i, e := range b.measures {
		if err := b.checkMeasure(e); err != nil {
			return inItem("measure", b.Measures[i], err)
		}
	}
	for _, e := range b.placed {
		if err := b.checkMeasure(e); err != nil {
			return fmt.Errorf("in a filter: %w", err)
		}
	}
	return nil
}

func (b *bound) checkMeasure(e *formula.Expr) error {
	for part := range e.Parts() {
		if part.Level == formula.OverResult && slices.ContainsFunc(part.By, func(by *formula.Expr) bool { return !slices.ContainsFunc(b.dimensions, by.Same) }) {
			return fmt.Errorf("after its measure, %s takes only dimensions of the query", part.Op)
		}
	}
	for _, aggregate := range findAggregates(nil, e) {
		if _, err := b.branchOf(aggregate); err != nil {
			return err
		}
	}
	return nil
}

// putRankingsLast lets a top() in a filter rank under all the filters that have none.
func (b *bound) putRankingsLast() error {
	ranks := func(e *formula.Expr) int { return map[bool]int{true: 1}[e.Uses("top")] }
	slices.SortStableFunc(b.where, func(x, y *formula.Expr) int { return ranks(x) - ranks(y) })
	return nil
}

func (b *bound) addColumn(item Item, e *formula.Expr, measure bool) error {
	column := e.Column
	column.Type, column.Measure, column.Rate = cmp.Or(e.Type, table.Text), measure, measure && growth(e) == 0
	column.Name = cmp.Or(item.Label, strings.TrimSpace(item.Formula))
	if item.Label == "" && e.Op == formula.FieldOp && strings.EqualFold(column.Name, `"`+strings.ReplaceAll(e.Name, `"`, `""`)+`"`) {
		column.Name = e.Name
	}
	if item.Label == "" && e.Named != "" && strings.HasPrefix(column.Name, `"`) {
		column.Name = e.Named
	}
	column.Heading = cmp.Or(item.Label, formula.Heading(e), column.Name)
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
		case e.Uses("running_sum"): // or a reader's sort would change which rows there are
			return errors.New("a running sum depends on the order of the rows, so it cannot choose them; filter on rank or share")
		case e.Level == formula.OverResult:
			b.placed = append(b.placed, test)
		case e.Level == formula.PerGroup:
			b.having = append(b.having, test)
		default:
			b.where = append(b.where, test)
		}
		return nil
	})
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
			e, err = b.Check(text)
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
	return b.checkMeasure(e)
}
