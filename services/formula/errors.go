package formula

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"

	"almanac/services/fault"
)

func errorAt(at int, format string, args ...any) error {
	return fault.New(fault.Invalid, "%w (at character %d)", fmt.Errorf(format, args...), at)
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
