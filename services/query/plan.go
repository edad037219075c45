package query

import (
	"slices"
	"strconv"

	"almanac/services/fault"
	"almanac/services/formula"
	"almanac/services/table"
)

// Plan is a checked question, ready to run.
type Plan struct {
	// Statement gives the shape's columns, then each row's table.Row.Rolled.
	Statement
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
	compiler  *compiler
	relations string
	result    statement
}

type planner struct {
	*compiler
	*bound
	*graph // which both of those have
	// lines and totals name its two relations.
	lines, totals string
	shape         table.Shape
	aggregates    []*formula.Expr
	branches      []branch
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
	c := newCompiler(b.Source, readable)
	p := newPlanner(c, b)
	own, result := p.write()
	if c.err != nil {
		return Plan{}, fault.New(fault.Invalid, "%w", c.err)
	}
	relations := with(append(c.rankedRelations(), own...))
	return Plan{
		Statement:  c.finish(relations+result.String(), p.shape.Columns),
		Shape:      p.shape,
		Sortable:   mapped(b.shown(), sortable),
		SortedBy:   p.sortedBy(),
		KeepsOrder: b.Limit != nil && p.uses("running_sum"),
		// A long list's time goes on sorting it, which its first rows can do without.
		QuickHead: b.Detail && b.Limit == nil && !p.uses("running_sum", "rank"),
		question:  b,
		compiler:  c,
		relations: relations,
		result:    result,
	}, nil
}

// FirstRows plans the first rows of a source's only table, in the order in which they are stored, with every column.
func FirstRows(source Source, count int64) Plan {
	c := newCompiler(source, false)
	t, result, shape := c.newTree(source.Tables[0].Name), statement{limit: &count}, table.Shape{}
	for _, field := range source.Tables[0].Fields {
		field.Heading = field.Name
		result.columns, shape.Columns = append(result.columns, t.column(t.home(), field.Name)), append(shape.Columns, field.Column)
	}
	result.columns, shape.Dimensions = append(result.columns, "0"), len(shape.Columns)
	result = t.rows(result, nil)
	return Plan{Statement: c.finish(result.String(), shape.Columns), Shape: shape, compiler: c, result: result}
}

func newPlanner(c *compiler, b *bound) *planner {
	p := &planner{compiler: c, bound: b, graph: c.graph, depth: b.Groups}
	p.lines, p.totals, c.planners = name("_lines", c.planners), name("_totals", c.planners), c.planners+1
	p.shape = table.Shape{
		Columns: b.columns, Dimensions: len(b.dimensions), Groups: b.Groups, Across: b.Across, Totals: b.Totals,
		Cut: b.Limit != nil || len(b.having)+len(b.placed) > 0,
	}
	p.aggregates = findAggregates(nil, b.measures...)
	shown := len(p.aggregates)
	p.aggregates = findAggregates(p.aggregates, slices.Concat(b.having, b.placed)...)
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
	return slices.ContainsFunc(slices.Concat(p.measures, p.placed), func(e *formula.Expr) bool { return e.Uses(functions...) }) ||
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

// Count returns a statement for the number of rows, totals counted.
func (p Plan) Count() Statement {
	if p.Shape.Dimensions > 0 && p.QuickHead {
		p.result.orderBy = nil
	}
	return p.compiler.finish(p.relations+"SELECT count(*) FROM "+p.result.derived(), nil)
}

// Head returns a statement for the first rows only, totals counted.
func (p Plan) Head(rows int) Statement {
	if p.result.limit == nil || *p.result.limit > int64(rows) {
		p.result.limit = new(int64(rows))
	}
	return p.compiler.finish(p.relations+p.result.String(), p.Shape.Columns)
}

// Unpack turns the rows that the plan's Statement or Head gives into those of its Shape.
func (p Plan) Unpack(raw table.Rows) table.Rows {
	width := len(p.Shape.Columns)
	return func(yield func(table.Row, error) bool) {
		for row, err := range raw {
			if err == nil {
				row.Rolled, err = strconv.Atoi(row.Values[width].String())
				row.Values = row.Values[:width]
			}
			if !yield(row, err) || err != nil {
				return
			}
		}
	}
}
