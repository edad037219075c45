package engine

import (
	"cmp"
	"fmt"
	"strings"

	"almanac/services/table"
)

// QuoteName returns name as an SQL identifier.
func QuoteName(name string) string { return `"` + strings.ReplaceAll(name, `"`, `""`) + `"` }

// QuoteText returns text as an SQL literal, for the places that take no bound value, such as a file's name.
func QuoteText(text string) string { return `'` + strings.ReplaceAll(text, `'`, `''`) + `'` }

// QuoteList returns texts as an SQL list.
func QuoteList(texts []string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = QuoteText(text)
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}

// ReadParquet returns the SQL for the rows of Parquet files, with no columns made from the names of their folders.
func ReadParquet(paths ...string) string {
	return "read_parquet(" + QuoteList(paths) + ", hive_partitioning = false)"
}

// BigintDigits is the most digits that always fit in 64 bits.
const BigintDigits = 18

// TypeOf returns DuckDB's type for a column's values.
func TypeOf(column table.Column) string {
	switch column.Type {
	case table.Integer, table.Decimal:
		if column.Type == table.Integer && column.Digits <= BigintDigits {
			return "BIGINT"
		}
		if column.Type == table.Integer {
			return fmt.Sprintf("DECIMAL(%d,0)", table.MaxDigits)
		}
		return fmt.Sprintf("DECIMAL(%d,%d)", max(cmp.Or(column.Digits, table.MaxDigits), column.Scale), column.Scale)
	case table.Float:
		return "DOUBLE"
	case table.Instant:
		return "TIMESTAMPTZ"
	case table.Boolean, table.Date, table.Time, table.Timestamp:
		return strings.ToUpper(string(column.Type))
	default:
		return "VARCHAR"
	}
}
