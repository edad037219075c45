package render

import (
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode/utf16"
	"unicode/utf8"

	"almanac/services/table"
)

// excelDigits is how many digits of a number Excel keeps.
const excelDigits = 15

// typedColumn writes one column's values as cells of their type.
type typedColumn struct {
	table.Column
	number  *table.NumberStyle
	shown   table.Formatter
	formats map[int]string // by decimal places
}

func newTypedColumn(column table.Column) *typedColumn {
	return &typedColumn{column, column.NumberStyle(), column.Formatter(), map[int]string{}}
}

func typedColumns(columns []table.Column) (typed []*typedColumn) {
	for _, column := range columns {
		typed = append(typed, newTypedColumn(column))
	}
	return typed
}

// write adds v to the sheet's open row. What Excel would change, it adds as text.
func (c *typedColumn) write(s *worksheet, v table.Value, style cellStyle) {
	text := v.String()
	style.right = c.ShowsNumbers()
	switch {
	case v.IsNull():
		s.blank(style)
	case c.Type == table.Text:
		s.text(text, style)
	case c.Type == table.Boolean:
		style.format = "General"
		bit := "0"
		if text == "true" {
			bit = "1"
		}
		s.value(bit, ` t="b"`, style)
	case c.Format.Part != "":
		style.format = partFormat(c.Format.Part, c.shown.Text(v))
		s.value(text, "", style)
	case c.Format.Names(): // each band would need a number format, and Excel has room for about 200
		s.text(c.shown.Text(v), style)
	case c.Type.IsNumber():
		if c.Type != table.Float && exceedsExcel(text) {
			s.text(text, style)
			return
		}
		places := c.number.Places(v)
		if c.formats[places] == "" {
			c.formats[places] = numberFormat(c.number, places)
		}
		style.format = c.formats[places]
		s.value(text, "", style)
	default:
		days, quarter, ok := serialDate(c.Type, text)
		if !ok {
			s.text(text, style)
			return
		}
		style.format = dateFormat(&c.Column, quarter)
		s.value(strconv.FormatFloat(days, 'f', -1, 64), "", style)
	}
}

// exceedsExcel reports whether an exact number has more digits than Excel keeps.
func exceedsExcel(text string) bool {
	if len(text) <= excelDigits {
		return false
	}
	whole, fraction, _ := strings.Cut(text, ".")
	return len(strings.TrimLeft(whole+strings.TrimRight(fraction, "0"), "-0")) > excelDigits
}

// serialDate returns a date or a time as Excel counts it, in days, and its quarter, from 0. Excel has no dates
// before 1900 or after 9999, and those before March 1900 are a day apart in different spreadsheets.
func serialDate(typ table.Type, text string) (days float64, quarter int, ok bool) {
	const secondsPerDay, unixEpoch, firstOfMarch1900 = 24 * 60 * 60, 25569, 61
	layout := table.TimestampLayout
	switch typ {
	case table.Date:
		layout = table.DateLayout
	case table.Time:
		text = "1899-12-30T" + text
	default:
		text = strings.TrimSuffix(text, "Z")
	}
	t, err := time.Parse(layout, text)
	days = (float64(t.Unix()+unixEpoch*secondsPerDay) + float64(t.Nanosecond())/1e9) / secondsPerDay
	return days, int(t.Month()-1) / 3, err == nil && (typ == table.Time || days >= firstOfMarch1900)
}

// appendCellText escapes text for XML, and in Excel's own way (_x0001_) the characters that XML cannot hold.
func appendCellText(dst []byte, text string) []byte {
	for i, r := range text {
		switch {
		case r == '<':
			dst = append(dst, "&lt;"...)
		case r == '>':
			dst = append(dst, "&gt;"...)
		case r == '&':
			dst = append(dst, "&amp;"...)
		case r < ' ' && r != '\n' && r != '\t', r == 0xFFFE, r == 0xFFFF, r == '_' && startsEscape(text[i:]):
			dst = fmt.Appendf(dst, "_x%04X_", r)
		default:
			dst = utf8.AppendRune(dst, r)
		}
	}
	return dst
}

// startsEscape reports whether Excel could take the start of text for an escaped character.
func startsEscape(text string) bool {
	return len(text) > len("_x0000") && text[1] == 'x' && strings.Trim(text[2:6], "0123456789abcdefABCDEF") == ""
}

// cutUTF16 splits text after at most that many characters, counted as Excel counts them.
func cutUTF16(text string, most int) (head, rest string) {
	if len(text) <= most {
		return text, ""
	}
	for i, r := range text {
		if most -= utf16.RuneLen(r); most < 0 {
			return text[:i], text[i:]
		}
	}
	return text, ""
}
