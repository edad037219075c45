package dialect

// standard has the forms that most databases share. Those that give a condition may give null for false.
var standard = map[string]string{
	"=":           "({0} = {1})",
	"<":           "({0} < {1})",
	"<=":          "({0} <= {1})",
	">":           "({0} > {1})",
	">=":          "({0} >= {1})",
	"between":     "({0} BETWEEN {1} AND {2})",
	"during":      "({0} BETWEEN {1} AND {2})",
	"is null":     "({0} IS NULL)",
	"is true":     "({0} IS TRUE)",
	"is not true": "({0} IS NOT TRUE)",
	"same":        "{0} IS NOT DISTINCT FROM {1}", // in a join
	"nullif":      "nullif({0}, {1})",
	"null":        "NULL", // of the type {0}, as a column of a union
	"least":       "least({0})",
	"greatest":    "greatest({0})",
	// For a database whose own give null if any value is.
	"least of two":    "coalesce(least({0}, {1}), {0}, {1})",
	"greatest of two": "coalesce(greatest({0}, {1}), {0}, {1})",

	// A relation of a WITH that is to be worked out once, and one that is only another name.
	"shared": "{0} AS {1}",
	"inline": "{0} AS {1}",

	"negate":        "(- {0})",
	"abs":           "abs({0})",
	"operand":       "CAST({0} AS {1})", // of exact arithmetic, in which it must not overflow
	"whole operand": "CAST({0} AS {1})",
	"small":         "CAST({0} AS INTEGER)",
	"at least":      "CASE WHEN {0} < {1} THEN {1} ELSE {0} END",
	"nudged":        "({0} * CASE WHEN abs({0}) < {1} THEN 1.0000000000000009e0 ELSE 1e0 END)",
	"%":             "({0} % {1})",
	"float %":       "({0} % {1})",
	"sqrt":          "sqrt(CASE WHEN {0} >= 0 THEN {0} END)",
	"power":         "CASE WHEN {0} >= 0 OR {1} = floor({1}) THEN power({0}, {1}) END",
	// Half away from zero, to {1} places: {2} and {3} are the powers of ten to multiply and to divide by.
	"round float":  "CASE WHEN abs({0}) < 4e15 / {2} * {3} THEN sign({0}) * floor(abs({0}) * {2} / {3} + 5e-1) / {2} * {3} ELSE {0} END",
	"nearly whole": "round({0})", // a float that is off by far less than a half

	"exact":         "{0}", // text that compares, groups and sorts by code point
	"lower":         "lower({0})",
	"upper":         "upper(replace({0}, 'ß', 'ẞ'))",
	"length":        "length({0})",
	"trim":          "trim({0}, {1})",
	"replace":       "replace({0}, {1}, {2})",
	"position":      "strpos({0}, {1})",
	"contains":      "(strpos({0}, {1}) > 0)",
	"starts_with":   "starts_with({0}, {1})",
	"ends_with":     "starts_with(reverse({0}), reverse({1}))",
	"left":          "left({0}, {1})",
	"right":         "right({0}, {1})",
	"substring":     "substr({0}, {1}, {2})",
	"rest":          "substr({0}, {1})",
	"split_part":    "split_part({0}, {1}, {2})",
	"part or empty": "CASE WHEN {0} IS NOT NULL AND {1} IS NOT NULL AND {2} IS NOT NULL THEN coalesce({3}, '') END",
	"concat":        "concat_ws('', {0})",

	"text of integer":   "CAST({0} AS VARCHAR)",
	"text of decimal":   "CAST({0} AS VARCHAR)",
	"text of boolean":   "CASE WHEN {0} THEN 'true' WHEN NOT {0} THEN 'false' END",
	"text of date":      "CAST({0} AS VARCHAR)",
	"text of time":      "CAST({0} AS VARCHAR)",
	"text of timestamp": "CAST({0} AS VARCHAR)",
	"text of instant":   "CAST({0} AS VARCHAR)",

	"year":    "year({0})",
	"quarter": "quarter({0})",
	"month":   "month({0})",
	"day":     "day({0})",
	"hour":    "hour({0})",
	"minute":  "minute({0})",
	// A unit, as {0}, is one of a few fixed words.
	"start of day":     "CAST({1} AS DATE)",
	"start of week":    startOf,
	"start of month":   startOf,
	"start of quarter": startOf,
	"start of year":    startOf,
	"either way":       "CASE WHEN {0} <= {1} THEN {2} ELSE -{3} END",
	"to wall clock":    "timezone({1}, {0})",
	"to instant":       "timezone({1}, {0})",

	"sum of integer": "sum({0})",
	"sum of decimal": "sum({0})",
	"sum of float":   "sum({0})",
	"min of boolean": "min({0})",
	"max of boolean": "max({0})",
}

const startOf = "CAST(date_trunc('{0}', {1}) AS DATE)"
