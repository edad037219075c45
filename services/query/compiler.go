package query

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"almanac/services/engine"
	"almanac/services/query/dialect"
	"almanac/services/table"
)

// compiler is what the statements of one plan share. It notes the first error and carries on, so that what writes
// SQL need return none.
type compiler struct {
	*graph
	permission
	dialect *dialect.Dialect
	// readable writes SQL for people: values in place, and tables by their names.
	readable bool
	args     []table.Value
	places   map[typedValue]int
	rankings []ranking
	planners int
	err      error
}

type typedValue struct {
	value table.Value
	as    string
}

func newCompiler(source Source, readable bool) *compiler {
	c := &compiler{graph: newGraph(source), dialect: dialect.For(source.Product), readable: readable, places: map[typedValue]int{}}
	c.permission, c.err = source.permission()
	return c
}

func (c *compiler) fail(err error) { c.err = cmp.Or(c.err, err) }

func (c *compiler) refuse(what string) {
	c.fail(fmt.Errorf("%s cannot do %s exactly; leave that out, or extract the data", c.dialect.Title, what))
}

// maxSQL bounds one operation's SQL, which grows by a factor at each level where a form repeats an argument.
const maxSQL = 8 << 20

// form writes one of the dialect's operations.
func (c *compiler) form(operation string, args ...string) string {
	sql, ok := c.dialect.Write(operation, args...)
	switch {
	case !ok:
		c.refuse(operation)
	case len(sql) > maxSQL:
		c.fail(errors.New("a formula has too many parts; split it up"))
	default:
		return sql
	}
	return "NULL"
}

func (c *compiler) typeName(column table.Column) string {
	if column.Scale > c.dialect.MaxScale {
		c.refuse(fmt.Sprintf("numbers with more than %d decimal places", c.dialect.MaxScale))
	}
	return c.dialect.TypeOf(column)
}

func (c *compiler) cast(sql string, to table.Column) string {
	return "CAST(" + sql + " AS " + c.typeName(to) + ")"
}

// literal binds a value. Equal values get one mark, so that the database sees equal expressions as equal.
func (c *compiler) literal(value table.Value, column table.Column) string {
	switch {
	case value.IsNull():
		return c.cast("NULL", column)
	case column.Type == table.Boolean:
		return strings.ToUpper(strconv.FormatBool(value.String() == "true"))
	case c.readable && column.Type.IsNumber():
		return value.String()
	case c.readable && column.Type == table.Text:
		return engine.QuoteText(value.String())
	case c.readable:
		return c.cast(engine.QuoteText(c.dialect.Bound(value, column.Type).String()), column)
	}
	key := typedValue{value, c.typeName(column)}
	if c.places[key] == 0 {
		c.args = append(c.args, c.dialect.Bound(value, column.Type))
		c.places[key] = len(c.args)
	}
	return c.cast(fmt.Sprintf("\x00%d\x00", c.places[key]), column)
}

// Statement is SQL with its bound values.
type Statement struct {
	SQL  string
	Args []table.Value
	// Columns are what it gives.
	Columns []table.Column
}

var mark = regexp.MustCompile("\x00[0-9]+\x00")

// finish turns the marks that literal left into the dialect's own, and binds only the values that the SQL still has.
// After the columns given, every statement has one of whole numbers.
func (c *compiler) finish(sql string, columns []table.Column) Statement {
	s, numbers := Statement{Columns: append(slices.Clip(columns), table.Column{Type: table.Integer})}, map[string]string{}
	s.SQL = mark.ReplaceAllStringFunc(sql, func(found string) string {
		place, _ := strconv.Atoi(strings.Trim(found, "\x00"))
		switch {
		case place < 1 || place > len(c.args): // part of somebody's name, which the database will refuse
			return found
		case !c.dialect.Numbered:
			s.Args = append(s.Args, c.args[place-1])
			return "?"
		case numbers[found] == "":
			s.Args = append(s.Args, c.args[place-1])
			numbers[found] = fmt.Sprint("$", len(s.Args))
		}
		return numbers[found]
	})
	return s
}
