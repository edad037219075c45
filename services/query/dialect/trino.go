package dialect

import (
	"almanac/services/engine"
	"almanac/services/table"
)

var trino = &Dialect{
	Title: "Trino", GroupingSets: true, NullsLast: true, ExactEquality: true, MaxScale: table.MaxDigits,
	quote: `"`, TypeOf: trinoType,
	moment: func(text string, t table.Type) string {
		if t == table.Instant {
			return spaced(text) + " UTC"
		}
		return spaced(text)
	},
	forms: map[string]string{
		"is true":     "coalesce({0}, FALSE)",
		"is not true": "(NOT coalesce({0}, FALSE))",
		// It can hash only the first test.
		"same":     "coalesce(CAST({0} AS VARCHAR), '') = coalesce(CAST({1} AS VARCHAR), '') AND {0} IS NOT DISTINCT FROM {1}",
		"least":    "",
		"greatest": "",

		"replace":    "CASE WHEN {1} = '' AND {2} IS NOT NULL THEN {0} ELSE replace({0}, {1}, {2}) END",
		"left":       "substr({0}, 1, {1})",
		"right":      "reverse(substr(reverse({0}), 1, {1}))",
		"split_part": "element_at(split({0}, {1}), {2})",

		"text of time":      `regexp_replace(CAST(CAST({0} AS TIME(6)) AS VARCHAR), '\.?0*$')`,
		"text of timestamp": `regexp_replace(CAST(CAST({0} AS TIMESTAMP(6)) AS VARCHAR), '\.?0*$')`,
		"text of instant":   `(regexp_replace(CAST(CAST(at_timezone({0}, 'UTC') AS TIMESTAMP(6)) AS VARCHAR), '\.?0*$') || '+00')`,

		"weekday":       "day_of_week({0})",
		"add":           "date_add('{0}', {2}, {1})",
		"elapsed":       "date_diff('{0}', {1}, {2})",
		"to wall clock": "CAST(at_timezone({0}, {1}) AS TIMESTAMP(6))",
		"to instant":    "with_timezone({0}, {1})",

		"sum of integer": "sum(CAST({0} AS DECIMAL(38,0)))",
		// Its own percentiles are estimates. This one sorts the values, and reads between the two nearest.
		"percentile": "transform(ARRAY[array_sort(array_agg({0}) FILTER (WHERE {0} IS NOT NULL))], v -> transform(ARRAY[(cardinality(v) - 1) * CAST({1} AS DOUBLE)], " +
			"i -> v[CAST(floor(i) AS BIGINT) + 1] + (i - floor(i)) * (v[CAST(ceil(i) AS BIGINT) + 1] - v[CAST(floor(i) AS BIGINT) + 1]))[1])[1]",
	},
}

func trinoType(column table.Column) string {
	switch column.Type {
	case table.Time:
		return "TIME(6)"
	case table.Timestamp:
		return "TIMESTAMP(6)"
	case table.Instant:
		return "TIMESTAMP(6) WITH TIME ZONE"
	default:
		return engine.TypeOf(column)
	}
}
