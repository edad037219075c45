package query

import (
	"cmp"
	"fmt"

	"almanac/services/engine"
	"almanac/services/table"
)

// compiler is what the statements of one plan share. It notes the first error and carries on, so that what writes
// SQL need return none.
type compiler struct {
	*graph
	permission
	// readable writes SQL for people: values in place, and tables by their names.
	readable bool
	args     []table.Value
	places   map[table.Value]int
	rankings []ranking
	err      error
}

func newCompiler(source Source, readable bool) (*compiler, error) {
	allowed, err := source.permission()
	return &compiler{graph: newGraph(source), permission: allowed, readable: readable, places: map[table.Value]int{}}, err
}

func (c *compiler) fail(err error) { c.err = cmp.Or(c.err, err) }

// literal binds a value. Equal values get one number, so that DuckDB sees equal expressions as equal.
func (c *compiler) literal(value table.Value, column table.Column) string {
	switch {
	case value.IsNull():
		return cast("NULL", column)
	case c.readable && (column.Type.IsNumber() || column.Type == table.Boolean):
		return value.String()
	case c.readable && column.Type == table.Text:
		return engine.QuoteText(value.String())
	case c.readable:
		return engine.TypeOf(column) + " " + engine.QuoteText(value.String())
	case c.places[value] == 0:
		c.args = append(c.args, value)
		c.places[value] = len(c.args)
	}
	return cast(fmt.Sprintf("$%d", c.places[value]), column)
}
