package render

import (
	"fmt"
	"slices"
	"strings"

	"almanac/services/table"
)

// mostRanges keeps a rule's list of ranges well within what Excel reads.
const mostRanges = 1000

// dataBars is the cells of one column that have a bar. They become a rule of Excel's own, with the same ends.
type dataBars struct {
	low, high float64
	// longest is the length of the bar that gave the ends; a longer one gives them more exactly.
	longest float64
	rows    [][2]int // first and last of each run
}

// addBar gives the next cell a bar. A bar runs from zero, which tells what values the cell's edges stand for.
func (s *worksheet) addBar(value table.Value, look table.Look) {
	bars := &s.columnAt(s.column).bars
	if length := look.BarTo - look.BarFrom; length > bars.longest {
		span, zero := value.Float()/length, look.BarFrom
		if look.Negative {
			span, zero = -span, look.BarTo
		}
		bars.low, bars.high, bars.longest = 0-zero*span, (1-zero)*span, length
	}
	if last := len(bars.rows) - 1; last >= 0 && bars.rows[last][1] == s.row-1 {
		bars.rows[last][1] = s.row
	} else {
		bars.rows = append(bars.rows, [2]int{s.row, s.row})
	}
}

// barRules returns the rules as every spreadsheet reads them, and the extension that makes bars solid and lets them
// be negative.
func (s *worksheet) barRules() (rules, extension string) {
	var plain, extended strings.Builder
	count := 0
	for _, column := range s.columns {
		for runs := range slices.Chunk(column.bars.rows, mostRanges) {
			var ranges []string
			for _, run := range runs {
				ranges = append(ranges, fmt.Sprintf("%s%d:%[1]s%[3]d", column.letters, run[0], run[1]))
			}
			count++
			cells, id := strings.Join(ranges, " "), fmt.Sprintf("{00000000-0000-0000-%04X-%012X}", len(s.book.sheets), count)
			fmt.Fprintf(&plain, `<conditionalFormatting sqref="%s"><cfRule type="dataBar" priority="%d"><dataBar>`+
				`<cfvo type="num" val="%.12g"/><cfvo type="num" val="%.12g"/><color rgb="FF%s"/></dataBar>`+
				`<extLst><ext uri="{B025F937-C7B1-47D3-B67F-A62EFF666E3E}" `+extensionSpace+`><x14:id>%s</x14:id></ext></extLst>`+
				`</cfRule></conditionalFormatting>`, cells, count, column.bars.low, column.bars.high, hex(positiveBar), id)
			fmt.Fprintf(&extended, `<x14:conditionalFormatting xmlns:xm="http://schemas.microsoft.com/office/excel/2006/main">`+
				`<x14:cfRule type="dataBar" id="%s"><x14:dataBar minLength="0" maxLength="100" gradient="0">`+
				`<x14:cfvo type="num"><xm:f>%.12g</xm:f></x14:cfvo><x14:cfvo type="num"><xm:f>%.12g</xm:f></x14:cfvo>`+
				`<x14:negativeFillColor rgb="FF%s"/><x14:axisColor rgb="FF%s"/></x14:dataBar></x14:cfRule>`+
				`<xm:sqref>%s</xm:sqref></x14:conditionalFormatting>`, id, column.bars.low, column.bars.high, hex(negativeBar), hex(muted), cells)
		}
	}
	if count == 0 {
		return "", ""
	}
	return plain.String(), `<extLst><ext uri="{78C0D931-6437-407d-A8EE-F0AAD7539E65}" ` + extensionSpace + `><x14:conditionalFormattings>` +
		extended.String() + `</x14:conditionalFormattings></ext></extLst>`
}

const extensionSpace = `xmlns:x14="http://schemas.microsoft.com/office/spreadsheetml/2009/9/main"`
