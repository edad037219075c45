package query

import (
	"slices"

	"almanac/services/engine"
	"almanac/services/fault"
	"almanac/services/formula"
	"almanac/services/table"
)

// Plan is a checked question, ready to run.
type Plan struct {
	// SQL gives the shape's columns, then each row's table.Row.Rolled.
	SQL   string
	Args  []table.Value
	Shape table.Shape
	// QuickHead is true when Head gives its rows much sooner than SQL gives any.
	QuickHead bool
	// Sortable says which columns an Order may name.
	Sortable []bool
	// KeepsOrder is true when a running sum would no longer run if a reader rearranged the rows.
	KeepsOrder bool
	// SortedBy is the column that decides the order of the rows within a group, if one does.
	SortedBy *Order

	question  *bound
	relations string
	result    statement
}

type planner struct {
	*compiler
	*bound
	*graph     // which both of those have
	shape      table.Shape
	aggregates []*formula.Expr
	branches   []branch
	// home is the table whose rows a detail query lists.
	home string
	// unshown are values of a source row that a detail query sorts by and does not show.
	unshown []*formula.Expr
	// depth is how many leading dimensions keep their rows together.
	depth int
	// levels are the totals to compute, shown or not, and totalJoins bring them beside the rows that need them.
	levels     []level
	totalJoins []string
	// keys order the rows for running_sum and for the limit.
	keys orderKeys
}

// Compile checks a question and plans it. Every error is the asker's, and says where it is.
func Compile(question Question, source Source) (Plan, error) {
	b, err := bind(question, source)
	if err != nil {
		return Plan{}, err
	}
	return b.compile(false)
}

func (b *bound) compile(readable bool) (Plan, error) {
	c, err := newCompiler(b.Source, readable)
	if err != nil {
		return Plan{}, fault.New(fault.Invalid, "%w", err)
	}
	p := newPlanner(c, b)
	own, result := p.write()
	if c.err != nil {
		return Plan{}, fault.New(fault.Invalid, "%w", c.err)
	}
	relations := with(append(c.rankedRelations(), own...))
	return Plan{
		SQL:        relations + result.String(),
		Args:       c.args,
		Shape:      p.shape,
		Sortable:   mapped(b.shown(), sortable),
		SortedBy:   p.sortedBy(),
		KeepsOrder: b.Limit != nil && p.uses("running_sum"),
		// A long list's time goes on sorting it, which its first rows can do without.
		QuickHead: b.Detail && b.Limit == nil && !p.uses("running_sum", "rank"),
		question:  b,
		relations: relations,
		result:    result,
	}, nil
}

// FirstRows plans the first rows of a dataset as they were loaded, with every column.
func FirstRows(columns []table.Column, parts []string, count int64) Plan {
	names := mapped(columns, func(column table.Column) string { return engine.QuoteName(column.Name) })
	result := statement{columns: append(names, "0"), from: engine.ReadParquet(parts...), limit: &count}
	shape := table.Shape{Columns: slices.Clone(columns), Dimensions: len(columns)}
	for i := range shape.Columns {
		shape.Columns[i].Heading = shape.Columns[i].Name
	}
	return Plan{SQL: result.String(), Shape: shape, result: result}
}

func newPlanner(c *compiler, b *bound) *planner {
	p := &planner{compiler: c, bound: b, graph: c.graph, depth: b.Groups}
	p.shape = table.Shape{
		Columns: b.columns, Dimensions: len(b.dimensions), Groups: b.Groups, Across: b.Across, Totals: b.Totals,
		Cut: b.Limit != nil || len(b.having) > 0,
	}
	p.aggregates = findAggregates(nil, b.measures...)
	shown := len(p.aggregates)
	p.aggregates = findAggregates(p.aggregates, b.having...)
	for _, key := range b.order {
		p.aggregates = findAggregates(p.aggregates, key.Expr)
		if key.Level == formula.PerRow && !slices.ContainsFunc(b.dimensions, key.Same) {
			p.unshown = append(p.unshown, key.Expr)
		}
	}
	p.findBranches(shown)
	if b.Detail && len(p.branches) > 1 { // the total of another table has its rows that no listed row leads to
		p.shape.Cut = true
	}
	if b.Across > 0 {
		p.depth = p.shape.Down()
	} else if b.Totals && !b.GrandOnly {
		p.depth = max(len(b.dimensions)-1, 0)
	}
	if b.Totals {
		p.findTotals()
	}
	return p
}

// write returns the relations that the result reads, and the result.
func (p *planner) write() ([]string, statement) {
	switch {
	case p.err != nil:
		return nil, statement{}
	case p.isPlain():
		return nil, p.plain()
	}
	result := p.result() // first, because it finds which totals are needed
	return p.relations(), result
}

func (p *planner) uses(functions ...string) bool {
	return slices.ContainsFunc(p.measures, func(e *formula.Expr) bool { return e.Uses(functions...) }) ||
		slices.ContainsFunc(p.order, func(key sortKey) bool { return key.Uses(functions...) })
}

// DimensionOf returns the index of the dimension that a formula is, or -1.
func (p Plan) DimensionOf(text string) int {
	e, err := p.question.Check(text)
	if err != nil {
		return -1
	}
	return slices.IndexFunc(p.question.dimensions, e.Same)
}

// Readable returns the SQL as people are shown it, with values in place and tables by name. It is never run.
func (p Plan) Readable() string {
	readable, _ := p.question.compile(true) // it has compiled once
	return readable.SQL
}

// Count returns SQL for the number of rows, totals counted.
func (p Plan) Count() string {
	if p.Shape.Dimensions > 0 && p.QuickHead {
		p.result.orderBy = nil
	}
	return p.relations + "SELECT count(*) FROM " + p.result.nested()
}

// Head returns SQL for the first rows only, totals counted.
func (p Plan) Head(rows int) string {
	if p.result.limit == nil || *p.result.limit > int64(rows) {
		p.result.limit = new(int64(rows))
	}
	return p.relations + p.result.String()
}
