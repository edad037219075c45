package query

import (
	"fmt"
	"strings"

	"almanac/services/formula"
	"almanac/services/table"
)

var textColumn = table.Column{Type: table.Text}

// exact makes text compare, group and sort by its code points, and leaves other types alone.
func (c *compiler) exact(sql string, t table.Type) string {
	if t != table.Text {
		return sql
	}
	return c.form("exact", sql)
}

func (c *compiler) asText(sql string, t table.Type) string {
	if t == table.Text {
		return sql
	}
	return c.exact(c.form("text of "+string(t), sql), table.Text)
}

func (w writer) inCase(op string, e *formula.Expr) string {
	return w.exact(w.form(op, w.value(e)), table.Text)
}

func (w writer) text(e *formula.Expr) string {
	switch args := e.Args; e.Op {
	case "upper", "lower":
		return w.inCase(e.Op, args[0])
	case "position", "contains", "starts_with", "ends_with":
		return w.form(e.Op, w.inCase("lower", args[0]), w.inCase("lower", args[1]))
	case "trim":
		return w.form(e.Op, w.value(args[0]), w.exact(w.literal(table.ValueOf(" \t\n\r\u00a0"), textColumn), table.Text))
	case "concat":
		return w.exact(w.form(e.Op, strings.Join(mapped(args, w.textOf), ", ")), table.Text)
	case "left", "right":
		return w.form(e.Op, w.value(args[0]), w.atLeast(0, args[1]))
	case "substring":
		if len(args) == 2 {
			return w.form("rest", w.value(args[0]), w.atLeast(1, args[1]))
		}
		return w.form(e.Op, w.value(args[0]), w.atLeast(1, args[1]), w.atLeast(0, args[2]))
	case "split_part":
		whole, separator, place := w.value(args[0]), "nullif("+w.value(args[1])+", '')", "nullif("+w.narrowed(args[2])+", 0)"
		return w.form("part or empty", whole, separator, place, w.form(e.Op, whole, separator, place))
	default:
		return w.form(e.Op, w.values(args)...)
	}
}

func (w writer) textOf(e *formula.Expr) string {
	if e.Type == "" {
		return w.literal(table.Null, textColumn)
	}
	return w.asText(w.value(e), e.Type)
}

// atLeast bounds a count or a place, below which the databases disagree.
func (w writer) atLeast(least int, e *formula.Expr) string {
	if e.Op == formula.LiteralOp && e.Value.Float() >= float64(least) {
		return w.narrowed(e)
	}
	return w.form("at least", w.narrowed(e), fmt.Sprint(least))
}
