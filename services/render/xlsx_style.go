package render

import (
	"strings"

	"github.com/xuri/excelize/v2"

	"almanac/services/table"
)

// emphasis is how a row stands out.
type emphasis uint8

const (
	ordinary emphasis = iota
	strong
	columnHeadings
	// A crosstab's headings have no filter buttons, and only their last row is ruled off.
	crosstabHeadings
	upperHeadings
	subtotal
	grandTotal
	titleRow
)

// cellStyle is all that can differ between the looks of two cells.
type cellStyle struct {
	format              string // Excel's code for a number format; "" is text
	emphasis            emphasis
	right, centre, wrap bool
	fill                colour // 0 is none
}

// styleID returns the style's index in the workbook, and adds the style when it is new.
func (b *workbook) styleID(style cellStyle) (int, error) {
	if id, known := b.styles[style]; known {
		return id, nil
	}
	const textFormat, thin, double = 49, 1, 6
	look := &excelize.Style{
		NumFmt:    textFormat,
		Font:      &excelize.Font{Family: "Calibri", Size: 11, Bold: style.emphasis != ordinary},
		Alignment: &excelize.Alignment{Horizontal: "left", Vertical: "top", WrapText: style.wrap},
	}
	if style.format != "" {
		look.NumFmt, look.CustomNumFmt = 0, &style.format
	}
	if style.right {
		look.Alignment.Horizontal = "right"
	}
	if style.centre {
		look.Alignment.Horizontal = "center"
	}
	if style.fill != 0 {
		look.Fill = solid(style.fill)
	}
	switch style.emphasis {
	case ordinary, strong:
	case upperHeadings:
		look.Fill = solid(desk)
		look.Border = []excelize.Border{{Type: "left", Color: hex(hairline), Style: thin}}
	case columnHeadings, crosstabHeadings:
		look.Fill = solid(desk)
		look.Border = []excelize.Border{{Type: "bottom", Color: hex(ink), Style: thin}}
		if style.right && style.emphasis == columnHeadings {
			look.Alignment.Indent = 2 // clear of the filter's button
		}
	case subtotal:
		look.Border = []excelize.Border{{Type: "top", Color: hex(muted), Style: thin}}
	case grandTotal:
		look.Border = []excelize.Border{{Type: "top", Color: hex(ink), Style: thin}, {Type: "bottom", Color: hex(ink), Style: double}}
	case titleRow:
		look.Font.Size = 16
	}
	id, err := b.frame.NewStyle(look)
	b.styles[style] = id
	return id, err
}

func solid(c colour) excelize.Fill {
	return excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{hex(c)}}
}

// numberFormat returns Excel's code for showing a number as style does, with that many decimals.
func numberFormat(style *table.NumberStyle, places int) string {
	code := "0"
	if style.Thousands {
		code = "#,##0"
	}
	switch {
	case places == table.Scientific:
		return "0.00E+00"
	case places > 0:
		code += "." + strings.Repeat("0", min(places, table.MaxDecimals))
	}
	if style.Symbol != "" {
		code = `"` + style.Symbol + `"` + code
	}
	if style.Percent {
		code += "%"
	}
	return code
}

// partFormat returns Excel's code for showing a part of a date by its name. The cell keeps the number, and sorts by it.
func partFormat(part table.Part, name string) string {
	if part == table.FiscalYear {
		return `"` + table.FiscalYearMark + `"0`
	}
	return `"` + name + `"`
}

// quarterFormats stand in for the code that Excel lacks.
var quarterFormats = [4]string{`"Q1 "yyyy`, `"Q2 "yyyy`, `"Q3 "yyyy`, `"Q4 "yyyy`}

// dateFormat returns Excel's code for showing a value of a date or time column, which falls in that quarter, from 0.
func dateFormat(column *table.Column, quarter int) string {
	switch unit := column.Format.Date; {
	case column.Type == table.Time:
		return "hh:mm:ss"
	case unit == "year":
		return "yyyy"
	case unit == "quarter":
		return quarterFormats[quarter]
	case unit == "month":
		return "mmm yyyy"
	case unit == "iso" && column.Type == table.Date:
		return "yyyy-mm-dd"
	case unit == "iso":
		return "yyyy-mm-dd hh:mm:ss"
	case unit == "day" || column.Type == table.Date:
		return "d mmm yyyy"
	case column.Type == table.Instant:
		return `d mmm yyyy hh:mm:ss" UTC"`
	}
	return "d mmm yyyy hh:mm:ss"
}
