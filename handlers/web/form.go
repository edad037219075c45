package web

import (
	"net/url"
	"strconv"
	"strings"

	"almanac/services/fault"
	"almanac/services/table"
)

// Number reads a field that holds a whole number from 0, or nothing.
func Number[N int | int64](form url.Values, field string) (*N, error) {
	text := strings.TrimSpace(form.Get(field))
	if text == "" {
		return nil, nil
	}
	n, err := strconv.ParseUint(text, 10, 31)
	if err != nil {
		return nil, fault.InField(field, "%s must be a whole number, not %.20q", strings.ReplaceAll(field, "_", " "), text)
	}
	return new(N(n)), nil
}

// Ordinal reads a field that counts from 1, such as a page's number.
func Ordinal(form url.Values, field string, otherwise int) (int, error) {
	n, err := Number[int](form, field)
	switch {
	case n == nil:
		return otherwise, err
	case *n == 0:
		return 0, fault.InField(field, "%s must be a whole number from 1", field)
	}
	return *n, nil
}

// Lines reads a field that holds one value on each line.
func Lines(form url.Values, field string) (values []string) {
	for line := range strings.Lines(form.Get(field)) {
		if line = strings.TrimSpace(line); line != "" {
			values = append(values, line)
		}
	}
	return values
}

// Format reads the inputs of ui.FormatFields.
func Format(form url.Values) (format table.Format, err error) {
	format = table.Format{Currency: strings.ToUpper(strings.TrimSpace(form.Get("currency"))), Percent: form.Has("percent"), Date: form.Get("date")}
	if separated, err := strconv.ParseBool(form.Get("thousands")); err == nil {
		format.Thousands = &separated
	}
	format.Decimals, err = Number[int](form, "decimals")
	return format, err
}
