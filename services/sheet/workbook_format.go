package sheet

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/nfp"

	"almanac/services/table"
)

// numberFormat is what a cell's format says about the meaning of its number.
type numberFormat struct {
	date, clock bool
	elapsed     bool // hours go on past 24
	unit        unit
	mask        string // of a code, such as 00000 or 000-00-0000
}

// builtInFormat returns a code with the meaning of a format that workbooks know by number. The built-in currency
// formats take their sign from the reader's computer, so they tell nothing.
func builtInFormat(id int) string {
	switch {
	case id == 9 || id == 10:
		return "0%"
	case id == 46:
		return "[h]:mm"
	case (id >= 18 && id <= 21) || id == 32 || id == 33 || id == 45 || id == 47:
		return "h:mm"
	case (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58):
		return "yyyy-mm-dd"
	}
	return ""
}

func (b *workbook) readStyles(root string) error {
	parts, err := b.related(root, "styles")
	if len(parts) == 0 || b.parts[parts[0].Target] == nil {
		return err
	}
	type format struct {
		ID   int    `xml:"numFmtId,attr"`
		Code string `xml:"formatCode,attr"`
	}
	var styles struct {
		Custom []format `xml:"numFmts>numFmt"`
		Cells  []format `xml:"cellXfs>xf"`
	}
	if err := b.decode(parts[0].Target, &styles); err != nil {
		return err
	}
	byID := map[int]numberFormat{}
	for _, custom := range styles.Custom {
		byID[custom.ID] = parseNumberFormat(custom.Code)
	}
	for _, style := range styles.Cells {
		if _, known := byID[style.ID]; !known {
			byID[style.ID] = parseNumberFormat(builtInFormat(style.ID))
		}
		b.formats = append(b.formats, byID[style.ID])
	}
	return nil
}

var (
	literalMarks = strings.NewReplacer(`\`, "", `"`, "")
	codeMask     = regexp.MustCompile(`^00{1,37}(-0{1,9}){0,9}$`)
)

// fillMask writes digits as the sheet shows them, with their leading zeros.
func fillMask(mask, digits string) string {
	filled := []byte(mask)
	for i := len(filled) - 1; digits != ""; i-- {
		if filled[i] == '0' {
			filled[i], digits = digits[len(digits)-1], digits[:len(digits)-1]
		}
	}
	return string(filled)
}

func parseNumberFormat(code string) (format numberFormat) {
	if mask := literalMarks.Replace(code); codeMask.MatchString(mask) {
		return numberFormat{mask: mask}
	}
	parser := nfp.NumberFormatParser()
	sections := parser.Parse(code)
	if len(sections) == 0 {
		return format
	}
	var literal strings.Builder
	months := false
	for _, token := range sections[0].Items {
		switch value := strings.ToLower(token.TValue); token.TType {
		case nfp.TokenTypePercent:
			format.unit = percent
		case nfp.TokenTypeElapsedDateTimes:
			format.elapsed = true
		case nfp.TokenTypeDateTimes:
			format.clock = format.clock || strings.ContainsAny(value, "hs")
			format.date = format.date || strings.ContainsAny(value, "yd")
			months = months || strings.HasPrefix(value, "m")
		case nfp.TokenTypeLiteral:
			literal.WriteString(token.TValue)
		case nfp.TokenTypeCurrencyLanguage:
			for _, part := range token.Parts {
				if part.Token.TType == nfp.TokenSubTypeCurrencyString {
					literal.WriteString(part.Token.TValue)
				}
			}
		}
	}
	format.date = format.date || (months && !format.clock && !format.elapsed)
	if format.unit == noUnit {
		format.unit = currencyOf[strings.Trim(literal.String(), " \u00a0()-+")]
	}
	return format
}

// cell returns the cell that a stored number stands for. Dates and times become ISO 8601 text.
func (f numberFormat) cell(text string, from1904 bool) cell {
	value, err := strconv.ParseFloat(text, 64)
	dated := value >= 0 && value <= lastSerial
	switch {
	case err != nil || math.IsNaN(value) || math.IsInf(value, 0):
		return cell{text: text}
	case value == 0 && f.date && !f.clock && !from1904: // a formula that found an empty cell; there is no day 0
		return cell{}
	case dated && f.elapsed:
		seconds := int64(math.Round(value * 86400))
		return cell{text: fmt.Sprintf("%02d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)}
	case dated && f.clock && value < 1:
		return cell{text: fromSerial(value, from1904).Format(table.TimeLayout)}
	case dated && (f.date || f.clock):
		return cell{text: strings.TrimSuffix(fromSerial(value, from1904).Format(table.TimestampLayout), "T00:00:00")}
	case len(text) <= strings.Count(f.mask, "0") && allDigits(text):
		return cell{text: fillMask(f.mask, text)}
	case !allDigits(strings.TrimPrefix(text, "-")):
		text = withoutNoise(value)
	}
	return cell{text: text, unit: f.unit, origin: stored}
}

// withoutNoise writes 274.65999999999997 as the 274.66 that Excel shows, and keeps the digits of a true fraction.
func withoutNoise(value float64) string {
	if shown := strconv.FormatFloat(value, 'e', 14, 64); strings.Contains(shown, "000e") && math.Abs(value) < 1e15 {
		value, _ = strconv.ParseFloat(shown, 64)
	}
	if size := math.Abs(value); size != 0 && (size < 1e-20 || size >= 1e21) {
		return strconv.FormatFloat(value, 'e', -1, 64)
	}
	return strconv.FormatFloat(value, 'f', -1, 64)
}

const lastSerial = 2957003 // the end of the year 9999 when counting from 1904

// fromSerial returns the moment that a spreadsheet stores as a count of days, to the millisecond.
func fromSerial(days float64, from1904 bool) time.Time {
	switch {
	case from1904:
		days += 1462
	case days < 60: // Excel counts a 29 February 1900
		days++
	}
	return time.UnixMilli(int64(math.Round((days - 25569) * 86400e3))).UTC()
}
