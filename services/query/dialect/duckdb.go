package dialect

import (
	"almanac/services/engine"
	"almanac/services/table"
)

var duckDB = &Dialect{
	Title: "DuckDB", Numbered: true, GroupingSets: true, NullsLast: true, ExactEquality: true, MaxScale: table.MaxDigits,
	quote: `"`, TypeOf: engine.TypeOf,
	forms: map[string]string{
		"shared":        "{0} AS MATERIALIZED {1}",
		"inline":        "{0} AS NOT MATERIALIZED {1}",
		"whole operand": "{0}", // a dataset's are 64 bits wide already
		"round float":   "round({0}, {1})",
		"upper":         "upper({0})",
		"contains":      "contains({0}, {1})",
		"ends_with":     "ends_with({0}, {1})",
		"concat":        "concat({0})",
		"text of float": "CAST({0} AS VARCHAR)",
		"weekday":       "isodow({0})",
		"add":           "({1} + to_{0}s({2}))",
		"elapsed":       "date_sub('{0}', {1}, {2})",
		"sum of float":  "fsum({0})",
		"percentile":    "quantile_cont({0}, {1})",
	},
}
