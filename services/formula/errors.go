package formula

import (
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"almanac/services/fault"
)

func errorAt(at int, format string, args ...any) error {
	return fault.New(fault.Invalid, "%w (at character %d)", fmt.Errorf(format, args...), at)
}

// elsewhere gives this language's name for what spreadsheets and SQL call otherwise.
var elsewhere = map[string]string{
	"total": "sum", "average": "avg", "mean": "avg", "counta": "count", "countd": "count_distinct", "distinct": "count_distinct",
	"distinctcount": "count_distinct", "iif": "if", "ifnull": "coalesce", "isnull": "coalesce", "nvl": "coalesce",
	"concatenate": "concat", "now": "today", "date_trunc": "period", "cumsum": "running_sum",
}

// habits are pieces of SQL that this language says in another way.
var habits = []struct {
	pattern *regexp.Regexp
	advice  string
}{
	{regexp.MustCompile(`(?i)\bcount\s*\(\s*\*`), "count() counts rows"},
	{regexp.MustCompile(`(?i)\bcount\s*\(\s*distinct\b`), "write count_distinct(x) to count different values"},
	{regexp.MustCompile(`(?i)\bi?like\s+'`), "use contains(text, 'part') or starts_with(text, 'start') in place of like"},
	{regexp.MustCompile(`(?i)\bcase\b.*\bwhen\b`), "use if(test, a, b) in place of case"},
}

// explainHabit returns a better error for a formula that could not be parsed, if it has one.
func explainHabit(source string, err error) error {
	for _, habit := range habits {
		if at := habit.pattern.FindStringIndex(source); at != nil {
			return errorAt(utf8.RuneCountInString(source[:at[0]])+1, "%s", habit.advice)
		}
	}
	return err
}

// suggest offers the name nearest to a wrong one, if any is near enough to be a slip.
func suggest(wrong string, names []string) string {
	const longestName = 200
	if len(wrong) > longestName {
		return ""
	}
	nearest, least := "", 2+len(wrong)/4
	for _, name := range names {
		if distance := levenshtein.ComputeDistance(strings.ToLower(wrong), strings.ToLower(name)); distance < least {
			nearest, least = name, distance
		}
	}
	if nearest == "" {
		return ""
	}
	return "; did you mean " + QuoteName(nearest) + "?"
}
