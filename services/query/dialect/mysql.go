package dialect

import (
	"fmt"
	"strings"
	"time"

	"almanac/services/engine"
	"almanac/services/table"
)

var (
	mySQL   = ofMySQLFamily("MySQL", "utf8mb4_0900_bin", 30)
	mariaDB = ofMySQLFamily("MariaDB", "utf8mb4_nopad_bin", table.MaxDigits)
)

// ofMySQLFamily takes the collation that goes by code points and does not ignore trailing spaces.
func ofMySQLFamily(title, collation string, maxScale int) *Dialect {
	const clock = "TRIM(TRAILING '.' FROM TRIM(TRAILING '0' FROM CAST(CAST({0} AS %s(6)) AS CHAR)))"
	return &Dialect{
		Title: title, MaxScale: maxScale, quote: "`", TypeOf: mySQLType, Offset: mySQLOffset,
		moment: func(text string, _ table.Type) string { return spaced(text) },
		forms: map[string]string{
			"same":         "{0} <=> {1}",
			"least":        "",
			"greatest":     "",
			"small":        "CAST({0} AS SIGNED)",
			"nearly whole": "(round({0}) * 1e0)", // or it and all that is made from it keep a fixed number of places

			"exact":       "(CONVERT({0} USING utf8mb4) COLLATE " + collation + ")",
			"lower":       "lower(replace({0}, 'ẞ', 'ß'))",
			"length":      "char_length({0})",
			"trim":        "regexp_replace({0}, concat('^[', {1}, ']+|[', {1}, ']+$'), '')",
			"position":    "locate({1}, {0})",
			"contains":    "(locate({1}, {0}) > 0)",
			"starts_with": "(left({0}, char_length({1})) = {1})",
			"ends_with":   "(right({0}, char_length({1})) = {1})",
			"split_part": "CASE WHEN abs({2}) <= 1 + (char_length({0}) - char_length(replace({0}, {1}, ''))) / char_length({1}) " +
				"THEN substring_index(substring_index({0}, {1}, {2}), {1}, -sign({2})) END",

			"text of integer":   "CAST({0} AS CHAR)",
			"text of decimal":   "CAST({0} AS CHAR)",
			"text of date":      "CAST({0} AS CHAR)",
			"text of time":      fmt.Sprintf(clock, "TIME"),
			"text of timestamp": fmt.Sprintf(clock, "DATETIME"),
			"text of instant":   "concat(" + fmt.Sprintf(clock, "DATETIME") + ", '+00')",

			"weekday":          "(weekday({0}) + 1)",
			"start of week":    "(date({1}) - INTERVAL weekday({1}) DAY)",
			"start of month":   "(date({1}) - INTERVAL (day({1}) - 1) DAY)",
			"start of quarter": "(date({1}) - INTERVAL (day({1}) - 1) DAY - INTERVAL ((month({1}) - 1) % 3) MONTH)",
			"start of year":    "(date({1}) - INTERVAL (dayofyear({1}) - 1) DAY)",
			"add":              "({1} + INTERVAL ({2}) {0})",
			"elapsed":          "timestampdiff({0}, {1}, {2})",
			"to wall clock":    "({0} + INTERVAL {1} SECOND)",
			"to instant":       "({0} - INTERVAL {1} SECOND)",
		},
	}
}

func mySQLType(column table.Column) string {
	switch column.Type {
	case table.Integer, table.Decimal:
		if column.Type == table.Integer && column.Digits <= engine.BigintDigits {
			return "SIGNED"
		}
		return fmt.Sprintf("DECIMAL(65,%d)", column.Scale) // the widest, because a cast clips what does not fit
	case table.Float:
		return "DOUBLE"
	case table.Boolean:
		return "SIGNED"
	case table.Date:
		return "DATE"
	case table.Time:
		return "TIME(6)"
	case table.Timestamp, table.Instant:
		return "DATETIME(6)"
	default:
		return "CHAR"
	}
}

func spaced(moment string) string {
	return strings.TrimSuffix(strings.Replace(moment, "T", " ", 1), "Z")
}

// mySQLOffset looks the moment up among the zone's changes. CONVERT_TZ gives null on a server without zone tables.
func mySQLOffset(zone, moment string, onWallClock bool) string {
	const lastYear = 2200
	place, _ := time.LoadLocation(zone) // the model has checked it
	at := time.Date(1, 1, 2, 0, 0, 0, 0, time.UTC).In(place)
	_, offset := at.Zone()
	changes, offsets := []byte{}, fmt.Append(nil, offset)
	for at.Year() < lastYear {
		_, end := at.ZoneBounds()
		if end.IsZero() {
			break
		} else if !end.After(at) { // as on the last day of a leap year, where a zone goes by rules
			end = at.Add(24 * time.Hour)
		}
		at = end
		if _, next := at.Zone(); next != offset {
			change := at.Unix()
			if offset = next; onWallClock {
				change += int64(offset)
			}
			changes, offsets = fmt.Append(changes, ",", change), fmt.Append(offsets, ",", offset)
		}
	}
	if len(changes) == 0 {
		return "(" + string(offsets) + ")"
	}
	return fmt.Sprintf("CAST(elt(1 + interval(to_seconds(%s) - to_seconds('1970-01-01')%s), %s) AS SIGNED)", moment, changes, offsets)
}
