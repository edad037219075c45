package sheet

import "strings"

// parseBoolean reads true and false, and in a column that is known to hold them, yes, no, 1 and 0.
func parseBoolean(text string, chosen bool) (value, ok bool) {
	if len(text) > len("false") {
		return false, false
	}
	if chosen {
		switch strings.ToLower(text) {
		case "yes", "y", "t", "1":
			return true, true
		case "no", "n", "f", "0":
			return false, true
		}
	}
	value = strings.EqualFold(text, "true")
	return value, value || strings.EqualFold(text, "false")
}
