package query

import (
	"cmp"
	"fmt"
	"strings"
)

// statement is one SELECT. The names that the planner gives its columns are never a user's: d0 is the first
// dimension, x0 a value of a source row, i0 part of its identity, a0 an aggregate,
// m0 a measure and k0 a sort key.
type statement struct {
	columns []string
	from    string
	where   string
	groupBy string
	having  string
	qualify string
	orderBy []string
	limit   *int64
}

func (s statement) String() string {
	var sql strings.Builder
	clause := func(keyword, text string) {
		if text != "" {
			sql.WriteString(keyword + text)
		}
	}
	clause("SELECT ", cmp.Or(strings.Join(s.columns, ", "), "1"))
	clause("\nFROM ", s.from)
	clause("\nWHERE ", s.where)
	clause("\nGROUP BY ", s.groupBy)
	clause("\nHAVING ", s.having)
	clause("\nQUALIFY ", s.qualify)
	clause("\nORDER BY ", strings.Join(s.orderBy, ", "))
	if s.limit != nil {
		fmt.Fprintf(&sql, "\nLIMIT %d", *s.limit)
	}
	return sql.String()
}

func (s statement) nested() string { return "(" + s.String() + ")" }

func (s *statement) add(sql, prefix string, index int) {
	s.columns = append(s.columns, sql+" AS "+name(prefix, index))
}

// addAll adds a column for each value, and returns their names.
func (s *statement) addAll(values []string, prefix string) []string {
	for i, sql := range values {
		s.add(sql, prefix, i)
	}
	return names(prefix, len(values))
}

func name(prefix string, index int) string { return fmt.Sprintf("%s%d", prefix, index) }

func names(prefix string, count int) []string {
	all := make([]string, count)
	for i := range all {
		all[i] = name(prefix, i)
	}
	return all
}
