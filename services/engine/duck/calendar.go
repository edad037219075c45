package duck

import (
	"math"
	"time"

	"almanac/services/table"
)

const secondsPerDay = 24 * 60 * 60

// DuckDB's infinite dates and timestamps have no ISO 8601 form, and become null.

func appendDate(dst []byte, days int32) []byte {
	if days == math.MaxInt32 || days == -math.MaxInt32 {
		return nil
	}
	day := time.Unix(int64(days)*secondsPerDay, 0).UTC()
	year, month, date := day.Date()
	if year < 1000 || year > 9999 {
		return day.AppendFormat(dst, table.DateLayout)
	}
	// By hand, because dates fill long lists and AppendFormat takes five times as long.
	return appendPair(append(appendPair(append(appendPair(appendPair(dst, year/100), year%100), '-'), int(month)), '-'), date)
}

func appendPair(dst []byte, n int) []byte { return append(dst, byte('0'+n/10), byte('0'+n%10)) }

func appendTime(dst []byte, micros int64) []byte {
	return time.UnixMicro(micros).UTC().AppendFormat(dst, table.TimeLayout)
}

func appendTimestamp(dst []byte, micros int64) []byte {
	if micros == math.MaxInt64 || micros == -math.MaxInt64 {
		return nil
	}
	return time.UnixMicro(micros).UTC().AppendFormat(dst, table.TimestampLayout)
}

func appendInstant(dst []byte, micros int64) []byte {
	if dst = appendTimestamp(dst, micros); dst == nil {
		return nil
	}
	return append(dst, 'Z')
}
