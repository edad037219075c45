package source

import (
	"bytes"
	"errors"
	"time"

	"almanac/services/table"
)

// These read the ISO forms that every product writes in a UTC session. They work on the text, because dates fill long
// extracts and package time takes several times as long.

var (
	errNotDate = errors.New("is not a date in the years 1 to 9999" + mend)
	errNotTime = errors.New("is not a time of day" + mend)
	errTooFine = errors.New("is finer than a microsecond; cast it to a precision of 6 in a SQL dataset")
	errZone    = errors.New("has a time zone that the column cannot hold" + mend)
)

const dateSize = len(table.DateLayout)

func appendDate(dst, raw []byte) ([]byte, error) {
	if len(raw) == dateSize && isDate(raw) {
		return append(dst, raw...), nil
	}
	dst, err := appendTimestamp(dst, raw)
	date, isMidnight := bytes.CutSuffix(dst, []byte("T00:00:00"))
	if err != nil || !isMidnight {
		return nil, errNotDate
	}
	return date, nil
}

func appendTime(dst, raw []byte) ([]byte, error) {
	if len(raw) > dateSize && raw[4] == '-' { // a driver's time.Time, on a day that means nothing
		raw = raw[dateSize+1:]
	}
	dst, rest, err := appendClock(dst, raw)
	if err == nil && len(rest) > 0 {
		return nil, errNotTime
	}
	return dst, err
}

func appendTimestamp(dst, raw []byte) ([]byte, error) {
	dst, zone, err := appendDateAndClock(dst, raw)
	if err == nil && !isUTC(zone) {
		return nil, errZone
	}
	return dst, err
}

func appendInstant(dst, raw []byte) ([]byte, error) {
	local, zone, err := appendDateAndClock(dst, raw)
	if err != nil || isUTC(zone) {
		return append(local, 'Z'), err
	}
	for _, layout := range []string{"-07", "-07:00", "-07:00:00"} {
		t, err := time.Parse(table.TimestampLayout+layout, string(local[len(dst):])+string(zone))
		if t = t.UTC(); err == nil && t.Year() >= 1 && t.Year() <= 9999 {
			return t.AppendFormat(dst, table.InstantLayout), nil
		}
	}
	return nil, errNotDate
}

func isUTC(zone []byte) bool { return len(zone) == 0 || string(zone) == "+00" || string(zone) == "Z" }

func appendDateAndClock(dst, raw []byte) (_, zone []byte, err error) {
	if len(raw) < dateSize || !isDate(raw) || bytes.HasSuffix(raw, []byte("BC")) {
		return nil, nil, errNotDate
	}
	dst = append(append(dst, raw[:dateSize]...), 'T')
	if len(raw) == dateSize {
		return append(dst, "00:00:00"...), nil, nil
	}
	if raw[dateSize] != ' ' && raw[dateSize] != 'T' {
		return nil, nil, errNotDate
	}
	return appendClock(dst, raw[dateSize+1:])
}

func appendClock(dst, raw []byte) (_, rest []byte, err error) {
	if !hasPair(raw, 0, 0, 23) || !hasPair(raw, 3, ':', 59) {
		return nil, nil, errNotTime
	}
	if !hasPair(raw, 6, ':', 59) {
		return append(append(dst, raw[:5]...), ":00"...), raw[5:], nil
	}
	dst, rest = append(dst, raw[:8]...), raw[8:]
	if len(rest) == 0 || rest[0] != '.' {
		return dst, rest, nil
	}
	end := 1 + digitsIn(rest[1:])
	fraction := bytes.TrimRight(rest[:end], ".0")
	if len(fraction) > len(".999999") {
		return nil, nil, errTooFine
	}
	return append(dst, fraction...), rest[end:], nil
}

func isDate(raw []byte) bool {
	if !hasPair(raw, 0, 0, 99) || !hasPair(raw, 2, 0, 99) || !hasPair(raw, 5, '-', 12) || !hasPair(raw, 8, '-', 31) {
		return false
	}
	year, month, day := pair(raw, 0)*100+pair(raw, 2), pair(raw, 5), pair(raw, 8)
	return min(year, month, day) > 0 && (day <= 28 || time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC).Day() == day)
}

// hasPair reports whether there are two digits at an index, after a separator unless that is 0.
func hasPair(raw []byte, at int, separator byte, most int) bool {
	return at+1 < len(raw) && (separator == 0 || raw[at-1] == separator) && isDigit(raw[at]) && isDigit(raw[at+1]) && pair(raw, at) <= most
}

func pair(raw []byte, at int) int { return int(raw[at]-'0')*10 + int(raw[at+1]-'0') }
