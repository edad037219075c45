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
	clause("\nORDER BY ", strings.Join(s.orderBy, ", "))
	if s.limit != nil {
		fmt.Fprintf(&sql, "\nLIMIT %d", *s.limit)
	}
	return sql.String()
}

func (s statement) nested() string { return "(" + s.String() + ")" }

// derived returns the statement as it stands in the FROM of another.
func (s statement) derived() string { return derived(s.nested()) }

func derived(relation string) string { return relation + " AS t" }

// keeping returns the rows of a relation that pass a test which holds a window function.
func keeping(from, name, test string) string {
	tested := statement{columns: []string{"t.*", test + " AS " + name}, from: from}
	return statement{columns: []string{"*"}, from: tested.derived(), where: name}.derived()
}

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

// names lists what the statement's columns are called: the last word of each.
func (s statement) names() []string {
	return mapped(s.columns, func(column string) string { return column[strings.LastIndex(column, " ")+1:] })
}

func name(prefix string, index int) string { return fmt.Sprintf("%s%d", prefix, index) }

func names(prefix string, count int) []string {
	all := make([]string, count)
	for i := range all {
		all[i] = name(prefix, i)
	}
	return all
}
