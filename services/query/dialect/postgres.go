package dialect

import (
	"almanac/services/engine"
	"almanac/services/table"
)

var postgres = &Dialect{
	Title: "PostgreSQL", Numbered: true, GroupingSets: true, NullsLast: true, ExactEquality: true, MaxScale: table.MaxDigits,
	quote: `"`,
	TypeOf: func(column table.Column) string {
		if column.Type == table.Float {
			return "DOUBLE PRECISION"
		}
		return engine.TypeOf(column)
	},
	forms: map[string]string{
		"same":    "ARRAY[{0}] = ARRAY[{1}]", // which it can hash, unlike IS NOT DISTINCT FROM
		"null":    "CAST(NULL AS {0})",
		"shared":  "{0} AS MATERIALIZED {1}",
		"inline":  "{0} AS NOT MATERIALIZED {1}",
		"operand": "CAST({0} AS NUMERIC)", // a declared width would be checked on every row
		"float %": "({0} - {1} * trunc({0} / {1}))",

		"exact": `({0} COLLATE "C")`,
		// "C" knows only ASCII's cases, and ICU has rules of its own for these letters.
		"lower": `lower(translate({0}, 'Σİ', 'σi') COLLATE "und-x-icu")`,
		"upper": `upper(replace({0}, 'ß', 'ẞ') COLLATE "und-x-icu")`,
		"trim":  "btrim({0}, {1})",

		"year":    "CAST(date_part('year', {0}) AS INTEGER)",
		"quarter": "CAST(date_part('quarter', {0}) AS INTEGER)",
		"month":   "CAST(date_part('month', {0}) AS INTEGER)",
		"day":     "CAST(date_part('day', {0}) AS INTEGER)",
		"hour":    "CAST(date_part('hour', {0}) AS INTEGER)",
		"minute":  "CAST(date_part('minute', {0}) AS INTEGER)",
		"weekday": "CAST(date_part('isodow', {0}) AS INTEGER)",
		"add":     "({1} + {2} * INTERVAL '1 {0}')",
		"elapsed": "trunc(extract(epoch FROM CAST({2} AS TIMESTAMP) - CAST({1} AS TIMESTAMP)) / extract(epoch FROM INTERVAL '1 {0}'))",

		"min of boolean": "bool_and({0})",
		"max of boolean": "bool_or({0})",
		"percentile":     "percentile_cont({1}) WITHIN GROUP (ORDER BY {0})",
	},
}
