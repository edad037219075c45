package sheet

import (
	"regexp"
	"strings"
)

// errorValue is a spreadsheet's error in any language: #DIV/0!, #NAME?, #WERT!, #N/A, #N/D.
var errorValue = regexp.MustCompile(`^#([¡¿]?[\pL/0]+[!?]|(?i:n/?[abdv]|н/д))$`)

// isMissing reports whether text stands for no value, where a number or a date belongs.
func isMissing(text string) bool {
	const longest = 16
	if len(text) > longest {
		return false
	}
	switch strings.ToLower(text) {
	case "na", "n/a", "n.a.", "n.a", "n/d", "nan", "nat", "<na>", "null", "(null)", "none", "nil", `\n`, "missing", "(blank)",
		"-", "--", "---", "–", "—", "−", ".", "..", "...", "…", ":", "?", "0000-00-00":
		return true
	}
	return isInfinite(text) || (strings.HasPrefix(text, "#") && errorValue.MatchString(text))
}

// isInfinite is true of what programs write for a division by zero, which is null here too.
func isInfinite(text string) bool {
	text = strings.TrimLeft(text, "+-")
	return text == "∞" || strings.EqualFold(text, "inf") || strings.EqualFold(text, "infinity")
}
