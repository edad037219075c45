package table

import (
	"strings"
	"time"
)

// appendDate appends a date, a timestamp or an instant, down to unit, or whole when unit is "". It cuts the
// canonical text up, which is many times quicker than package time and holds any year.
func appendDate(dst []byte, text, unit string) []byte {
	date, clock, _ := strings.Cut(text, "T")
	split := len(date) - len("-01-31")
	if split < 1 || date[split] != '-' || date[split+3] != '-' {
		return append(dst, text...)
	}
	year, day := date[:split], date[split+4:]
	month := time.Month((date[split+1]-'0')*10 + date[split+2] - '0')
	switch unit {
	case "year":
	case "quarter":
		dst = append(dst, 'Q', byte('1'+(month-1)/3), ' ')
	case "month":
		dst = append(append(dst, month.String()[:3]...), ' ')
	default:
		dst = append(append(dst, strings.TrimPrefix(day, "0")...), ' ')
		dst = append(append(dst, month.String()[:3]...), ' ')
	}
	dst = append(dst, year...)
	if unit != "" || clock == "" {
		return dst
	}
	clock, utc := strings.CutSuffix(clock, "Z")
	dst = appendClock(append(dst, ' '), clock)
	if utc {
		dst = append(dst, " UTC"...)
	}
	return dst
}

// appendClock appends a time of day, with seconds only when it has some.
func appendClock(dst []byte, clock string) []byte {
	return append(dst, strings.TrimSuffix(clock, ":00")...)
}
