package query

import (
	"fmt"
	"slices"
	"strings"

	"almanac/services/engine"
	"almanac/services/formula"
	"almanac/services/table"
)

// tree is the FROM of one statement: a home table, left-joined along each path that its formulas take. It grows as
// they are written, so it has only the tables that they need.
type tree struct {
	*compiler
	nodes []*node // the home first, and each after its parent
	// uncut is true for the joins along which a policy is judged.
	uncut bool
	// numbered is true when the home needs its rows numbered, for want of a key.
	numbered bool
}

// node is one table in a tree. A table that two paths cross in different ways has two.
type node struct {
	table, alias string
	parent       *node
	step         step
	// lag is set where the step is taken from a moved date, so that a table of dates follows it.
	lag *lag
}

func (c *compiler) newTree(home string) *tree {
	return &tree{compiler: c, nodes: []*node{{table: home, alias: c.dialect.Quote(home)}}}
}

func (t *tree) home() *node { return t.nodes[0] }

// reach returns the node of a table as seen from another, and joins what lies between.
func (t *tree) reach(from *node, table string) *node { return t.reachMoved(from, table, nil) }

// reachMoved is reach for a formula that sees a date moved. One that does not gets a join of its own.
func (t *tree) reachMoved(from *node, table string, l *lag) *node {
	steps, err := t.path(from.table, table)
	t.fail(err)
	for _, next := range steps {
		moved := l.along(next)
		i := slices.IndexFunc(t.nodes, func(n *node) bool { return n.parent == from && n.step == next && n.lag == moved })
		if i < 0 {
			_, to := next.ends()
			alias := t.unused(to.Table, func(name string) bool {
				return slices.ContainsFunc(t.nodes, func(n *node) bool { return strings.EqualFold(n.alias, t.dialect.Quote(name)) })
			})
			i, t.nodes = len(t.nodes), append(t.nodes, &node{to.Table, alias, from, next, moved})
		}
		from = t.nodes[i]
	}
	return from
}

// unused returns a name that is not taken, quoted.
func (c *compiler) unused(name string, taken func(string) bool) string {
	free := name
	for i := 2; taken(free); i++ {
		free = fmt.Sprintf("%s_%d", name, i)
	}
	return c.dialect.Quote(free)
}

// spareColumn returns a name for a column that the planner adds to a table.
func (c *compiler) spareColumn(table, name string) string {
	described, _ := c.Table(table)
	return c.unused(name, func(name string) bool { _, has := described.Field(name); return has })
}

// multiplies reports whether a home row can appear more than once.
func (t *tree) multiplies() bool {
	return slices.ContainsFunc(t.nodes, func(n *node) bool { return n.step.backward })
}

// identity returns what tells the home's rows apart.
func (t *tree) identity() []string {
	home := t.home()
	if key := t.Storage[home.table].Key; len(key) > 0 {
		return mapped(key, func(name string) string { return t.exact(t.column(home, name), t.typeOf(home.table, name)) })
	}
	t.numbered = true
	return []string{home.alias + "." + t.spareColumn(home.table, "row")}
}

func (t *tree) column(n *node, name string) string { return n.alias + "." + t.dialect.Quote(name) }

func (n *node) named(relation string) string {
	if relation == n.alias {
		return relation
	}
	return relation + " AS " + n.alias
}

// ifJoined makes a value null where the node's join found no row.
func (t *tree) ifJoined(n *node, sql string) string {
	if n.parent == nil {
		return sql
	}
	_, to := n.step.ends()
	return fmt.Sprintf("CASE WHEN %s IS NOT NULL THEN %s END", t.column(n, to.Columns[0]), sql)
}

// rows finishes a statement that reads the tree. Call it once all else in the statement is written.
func (t *tree) rows(s statement, conditions []condition) statement {
	var tests []string
	if policy := t.homePolicy(); policy != "" {
		tests = append(tests, policy)
	}
	for _, c := range conditions {
		if c.mayFail {
			c.sql = t.onlyOnPermitted(c.sql)
		}
		tests = append(tests, c.sql)
	}
	s.from, s.where = t.from(), strings.Join(tests, "\n  AND ")
	return s
}

func (t *tree) from() string {
	var sql strings.Builder
	for _, n := range t.nodes {
		relation := t.permittedRows(n)
		if n.parent != nil {
			fmt.Fprintf(&sql, "\n%s %s ON %s", t.joinWord(n), n.named(relation), t.on(n))
			continue
		}
		if t.numbered {
			relation = fmt.Sprintf("(SELECT t.*, row_number() OVER () AS %s FROM %s)", t.spareColumn(n.table, "row"), derived(relation))
		}
		sql.WriteString(n.named(relation))
	}
	return sql.String()
}

// joinWord is always LEFT JOIN for people, because whether a join is complete depends on rows that they may not see.
func (t *tree) joinWord(n *node) string {
	for ; n.parent != nil; n = n.parent {
		if t.readable || !n.step.Complete || n.step.backward || n.lag != nil || t.cutsApart(n) {
			return "LEFT JOIN"
		}
	}
	return "JOIN"
}

func (t *tree) on(n *node) string {
	many, one := n.parent, n
	if n.step.backward {
		many, one = one, many
	}
	pairs := make([]string, len(n.step.From.Columns))
	for i, name := range n.step.From.Columns {
		target := n.step.To.Columns[i]
		from, to := t.column(many, name), t.column(one, target)
		if n.lag != nil {
			from = t.moved(from, n.lag)
		}
		switch a, b := t.typeOf(many.table, name), t.typeOf(one.table, target); {
		case a != b && b == table.Text:
			from = t.asText(from, a)
		case a != b && a == table.Text:
			to = t.asText(to, b)
		case a != b && b == table.Date:
			from = t.cast(t.onWallClock(from, a), dateColumn)
		case a == table.Text && !t.dialect.ExactEquality && n == one: // the joined table's column stays bare, for its index
			from = t.exact(from, a)
		case a == table.Text && !t.dialect.ExactEquality:
			to = t.exact(to, b)
		}
		pairs[i] = from + " = " + to
	}
	return strings.Join(pairs, " AND ")
}

func (s Source) typeOf(tableName, column string) table.Type {
	described, _ := s.Table(tableName)
	field, _ := described.Field(column)
	return field.Type
}

// stored returns all the rows of a table.
func (c *compiler) stored(table string) string {
	switch storage := c.Storage[table]; {
	case c.readable:
		return c.dialect.Quote(table)
	case c.Product != "":
		return storage.Relation
	default:
		return engine.ReadParquet(storage.Parts...)
	}
}

// condition is a filter, written.
type condition struct {
	sql     string
	mayFail bool
}

// infallible are the operations that no value can make fail, unless they compare numbers that no one type holds.
var infallible = []string{
	formula.LiteralOp, "and", "or", "not", "=", "<", "<=", ">", ">=", "between", "during", "in", "is null",
	"contains", "starts_with", "ends_with", "upper", "lower", "year", "month", "period",
}

func mayFail(e *formula.Expr) bool {
	safe := e.Op == formula.FieldOp || e.Op == formula.ConvertOp && e.Type.HasDate() || slices.Contains(infallible, e.Op)
	whole, scale := 0, 0
	for _, arg := range e.Args {
		whole, scale = max(whole, arg.Digits-arg.Scale), max(scale, arg.Scale)
	}
	return !safe || whole+scale > table.MaxDigits || slices.ContainsFunc(e.Args, mayFail)
}
