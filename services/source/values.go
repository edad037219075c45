package source

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"strconv"
	"unicode/utf8"

	"almanac/services/fault"
	"almanac/services/table"
)

// rowReader turns a database's texts into canonical ones, with one allocation for a row.
type rowReader struct {
	columns []table.Column
	readers []valueReader
	values  []table.Value
	ends    []int
	text    []byte
}

// valueReader appends the canonical form of raw. Its error completes the sentence "the column holds X, which…".
type valueReader func(dst, raw []byte) ([]byte, error)

func newRowReader(columns []table.Column) *rowReader {
	r := &rowReader{columns: columns, values: make([]table.Value, len(columns)), ends: make([]int, len(columns))}
	for _, column := range columns {
		r.readers = append(r.readers, readerOf(column))
	}
	return r
}

func readerOf(column table.Column) valueReader {
	switch column.Type {
	case table.Integer, table.Decimal:
		return func(dst, raw []byte) ([]byte, error) { return appendExact(dst, raw, column.Scale) }
	case table.Float:
		return appendFloat
	case table.Boolean:
		return appendBoolean
	case table.Date:
		return appendDate
	case table.Time:
		return appendTime
	case table.Timestamp:
		return appendTimestamp
	case table.Instant:
		return appendInstant
	default:
		return appendText
	}
}

func (r *rowReader) read(row [][]byte) (_ []table.Value, err error) {
	if len(row) != len(r.columns) {
		return nil, fault.New(fault.Invalid, "the database gave %d columns where it had %d; refresh the dataset", len(row), len(r.columns))
	}
	text := r.text[:0]
	for i, raw := range row {
		if raw != nil {
			if text, err = r.readers[i](text, raw); err != nil {
				return nil, fault.New(fault.Invalid, "column %q holds %.60q, which %w", r.columns[i].Name, raw, err)
			}
		}
		r.ends[i] = len(text)
	}
	r.text = text
	all, start := string(text), 0
	for i, end := range r.ends {
		r.values[i] = table.Null
		if row[i] != nil {
			r.values[i], start = table.ValueOf(all[start:end]), end
		}
	}
	return r.values, nil
}

// mend ends the message about a value that only its owner can say what to do with.
const mend = "; correct it, or replace it in a SQL dataset"

var (
	errNotNumber  = errors.New("is not a finite number" + mend)
	errNotBoolean = errors.New("is neither true nor false" + mend)
	errNotText    = errors.New("is not text in UTF-8" + mend)
)

func appendText(dst, raw []byte) ([]byte, error) {
	if !utf8.Valid(raw) {
		return nil, errNotText
	}
	return append(dst, raw...), nil
}

func appendBoolean(dst, raw []byte) ([]byte, error) {
	switch string(raw) {
	case "t", "true", "1":
		return append(dst, "true"...), nil
	case "f", "false", "0":
		return append(dst, "false"...), nil
	}
	return nil, errNotBoolean
}

func appendFloat(dst, raw []byte) ([]byte, error) {
	f, err := strconv.ParseFloat(string(raw), 64)
	if err != nil || math.IsNaN(f) || math.IsInf(f, 0) {
		return nil, errNotNumber
	}
	return table.AppendFloat(dst, f), nil
}

func appendExact(dst, raw []byte, scale int) ([]byte, error) {
	negative := len(raw) > 0 && raw[0] == '-'
	if negative {
		raw = raw[1:]
	}
	whole, fraction := raw[:digitsIn(raw)], raw[:0]
	if rest := raw[len(whole):]; len(rest) > 0 {
		if fraction = rest[1:]; rest[0] != '.' || digitsIn(fraction) < len(fraction) {
			return nil, errNotNumber
		}
	}
	if len(whole)+len(fraction) == 0 {
		return nil, errNotNumber
	}
	whole, fraction = bytes.TrimLeft(whole, "0"), bytes.TrimRight(fraction, "0")
	switch {
	case len(fraction) > scale:
		return nil, fmt.Errorf("has more than the column's %d digits after its point; refresh the dataset, or round it in a SQL dataset", scale)
	case len(whole)+scale > table.MaxDigits:
		return nil, fmt.Errorf("needs more than the %d digits that a number can have; round it, or cast it to a float, in a SQL dataset", table.MaxDigits)
	case negative && len(whole)+len(fraction) > 0:
		dst = append(dst, '-')
	}
	if dst = append(dst, whole...); len(whole) == 0 {
		dst = append(dst, '0')
	}
	if scale > 0 {
		dst = append(append(dst, '.'), fraction...)
		for range scale - len(fraction) {
			dst = append(dst, '0')
		}
	}
	return dst, nil
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// digitsIn counts the digits that text starts with.
func digitsIn(text []byte) (n int) {
	for n < len(text) && isDigit(text[n]) {
		n++
	}
	return n
}
