package sheet

import (
	"maps"
	"slices"
	"strings"

	"almanac/services/fault"
	"almanac/services/table"
)

// The orders of day, month and year. YearFirst is never guessed: it is for years of two digits.
const (
	DayFirst   = "dmy"
	MonthFirst = "mdy"
	YearFirst  = "ymd"
)

// Options override guesses. What is left at zero is guessed.
type Options struct {
	// Sheet is a workbook's sheet, or the key of a list in a JSON object.
	Sheet    string `json:"sheet,omitempty"`
	Encoding string `json:"encoding,omitempty"`
	// Separator is one character, or "tab".
	Separator string `json:"separator,omitempty"`
	// Decimal is "." or ",".
	Decimal string `json:"decimal,omitempty"`
	// HeaderRow counts a text file's lines or a sheet's rows from 1. With 0, the file has no header.
	HeaderRow *int `json:"header_row,omitempty"`
	// LastRow is counted as HeaderRow is. Nothing up to it is taken for a total or a note.
	LastRow int `json:"last_row,omitempty"`
	// DateOrder settles the columns whose dates read either way.
	DateOrder string                `json:"date_order,omitempty"`
	Types     map[string]table.Type `json:"types,omitempty"`
}

// Check returns an error for an option that no file could have.
func (o Options) Check() error {
	if _, known := encodingNamed(o.Encoding); o.Encoding != "" && !known {
		return fault.InField("encoding", "encoding %q is not known; use a name such as utf-8, windows-1252 or shift_jis", o.Encoding)
	}
	switch separator := o.separator(); {
	case len(separator) > 1 || strings.ContainsAny(separator, "\"\r\n"):
		return fault.InField("separator", `separator %q must be "tab" or one ASCII character other than a quote`, o.Separator)
	case o.Decimal != "" && o.Decimal != "." && o.Decimal != ",":
		return fault.InField("decimal", `decimal %q must be "." or ","`, o.Decimal)
	case !slices.Contains([]string{"", DayFirst, MonthFirst, YearFirst}, o.DateOrder):
		return fault.InField("date_order", "date_order %q must be dmy, mdy or ymd", o.DateOrder)
	case o.HeaderRow != nil && *o.HeaderRow < 0:
		return fault.InField("header_row", "header_row counts from 1; use 0 for a file without a header")
	case o.LastRow < 0:
		return fault.InField("last_row", "last_row counts from 1")
	case o.LastRow > 0 && o.HeaderRow != nil && o.LastRow < *o.HeaderRow:
		return fault.InField("last_row", "last_row %d comes before header_row %d", o.LastRow, *o.HeaderRow)
	}
	for _, name := range slices.Sorted(maps.Keys(o.Types)) {
		if !slices.Contains(table.Types, o.Types[name]) {
			return fault.InField("types", "column %q cannot be of type %q; the types are %v", name, o.Types[name], table.Types)
		}
	}
	return nil
}

// CheckTypes returns an error if Types names a column that is not among columns.
func (o Options) CheckTypes(columns []table.Column) error {
	for _, name := range slices.Sorted(maps.Keys(o.Types)) {
		if table.ColumnIndex(columns, name) < 0 {
			return fault.InField("types", "types names the column %q, which the file does not have", name)
		}
	}
	return nil
}

// TypeOf returns the type chosen for a column, or "". Names ignore case.
func (o Options) TypeOf(column string) table.Type {
	for name, chosen := range o.Types {
		if strings.EqualFold(name, column) {
			return chosen
		}
	}
	return ""
}

func (o Options) separator() string {
	if strings.EqualFold(o.Separator, "tab") || o.Separator == `\t` {
		return "\t"
	}
	return o.Separator
}
