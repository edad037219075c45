package formula

import (
	"errors"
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

// definitionError is a fault in the formula behind a name.
type definitionError struct {
	name  string
	cause error
}

func (e definitionError) Error() string { return fmt.Sprintf("in %s: %v", e.name, e.cause) }
func (e definitionError) Unwrap() error { return e.cause }

// WithoutName returns the fault in a measure's or a field's own formula, given the error of checking its name.
func WithoutName(err error) error {
	if inner, ok := errors.AsType[definitionError](err); ok {
		return inner.cause
	}
	return err
}

// elsewhere gives this language's name for what spreadsheets and SQL call otherwise.
var elsewhere = map[string]string{
	"total": "sum", "average": "avg", "mean": "avg", "counta": "count", "countd": "count_distinct", "distinct": "count_distinct",
	"distinctcount": "count_distinct", "iif": "if", "ifnull": "coalesce", "isnull": "coalesce", "nvl": "coalesce",
	"concatenate": "concat", "now": "today", "date_trunc": "period", "cumsum": "running_sum",
	"len": "length", "mid": "substring", "substr": "substring", "substitute": "replace", "instr": "position", "find": "position",
	"ceiling": "ceil", "pow": "power", "stdev": "stddev", "quantile": "percentile", "percentile_cont": "percentile",
	"dateadd": "date_add", "datediff": "date_diff", "dayofweek": "weekday", "lag": "previous", "sameperiodlastyear": "last_year",
}

// habits are pieces of SQL that this language says in another way.
var habits = []struct {
	pattern *regexp.Regexp
	advice  string
}{
	{regexp.MustCompile(`(?i)\b(sum|count|average)_?ifs?\s*\(`), "write sum(x where test), or count(table where test)"},
	{regexp.MustCompile(`(?i)\bcount\s*\(\s*\*`), "count() counts rows"},
	{regexp.MustCompile(`(?i)\bcount\s*\(\s*distinct\b`), "write count_distinct(x) to count different values"},
	{regexp.MustCompile(`(?i)\bi?like\s+'`), "use contains(text, 'part') or starts_with(text, 'start') in place of like"},
	{regexp.MustCompile(`(?i)\bfilter\s*\(\s*where\b`), "write sum(x where test) to aggregate only some rows"},
	{regexp.MustCompile(`(?i)\binterval\s+['\d]`), "write date + 30 for days, or date_add(date, 1, 'month')"},
	{regexp.MustCompile(`(?i)\)\s*over\s*\(`), "use running_sum, share, rank or previous in place of over"},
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

// candidate is something that a wrong name may have been meant for, and how to write that.
type candidate struct{ name, written string }

// Suggest returns "; did you mean …?" with the name nearest to a wrong one, or "" if none is near enough to be a slip.
func Suggest(wrong string, names []string) string {
	return offer(wrong, mapped(names, func(name string) candidate { return candidate{name, QuoteName(name)} }))
}

func offer(wrong string, candidates []candidate) string {
	const longestName = 200
	if len(wrong) > longestName {
		return ""
	}
	nearest, least := "", 2+len(wrong)/4
	for _, c := range candidates {
		if distance := levenshtein.ComputeDistance(strings.ToLower(wrong), strings.ToLower(c.name)); distance < least && c.name != "" {
			nearest, least = c.written, distance
		}
	}
	if nearest == "" {
		return ""
	}
	return "; did you mean " + nearest + "?"
}
