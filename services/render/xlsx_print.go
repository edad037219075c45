package render

import (
	"cmp"
	"fmt"
	"strings"
)

// mostBreaks is how many page breaks Excel allows on a sheet.
const mostBreaks = 1023

// breakPage starts a new page, in print, at the next row.
func (s *worksheet) breakPage() {
	if len(s.breaks) < mostBreaks && s.row > s.headingRows {
		s.breaks = append(s.breaks, s.row)
	}
}

// writePrinting sets the sheet on paper as the document's Page says.
func (s *worksheet) writePrinting() {
	const portraitWidth, millimetresPerInch, runningRoom = 90, 25.4, 0.3 // characters; inches
	doc, orientation := s.book.doc, portrait
	if sum(s.widths) > portraitWidth {
		orientation = landscape
	}
	if margin := doc.Page.Margin / millimetresPerInch; margin > 0 {
		s.printf(`<pageMargins left="%.3f" right="%.3[1]f" top="%.3f" bottom="%.3[2]f" header="%.3[1]f" footer="%.3[1]f"/>`, margin, margin+runningRoom)
	}
	pagesAcross, repeated := 1, fmt.Sprint("$1:$", s.headingRows)
	if s.headingColumns > 0 {
		pagesAcross += sum(s.widths) / (2 * portraitWidth)
		repeated = "$A:$" + s.columnAt(s.headingColumns-1).letters + "," + reference(s.name, repeated)
	}
	if s.headingRows > 0 {
		s.err = cmp.Or(s.err, s.book.defineName("_xlnm.Print_Titles", s.name, repeated))
	}
	s.printf(`<pageSetup paperSize="%d" orientation="%s" fitToWidth="%d" fitToHeight="0"/>`,
		doc.Page.paper().code, cmp.Or(doc.Page.Orientation, orientation), pagesAcross)
	header, footer := doc.Page.runningLines()
	sheetName := ""
	if doc.Page.Footer == "" {
		sheetName = "&amp;L&amp;A"
	}
	s.printf(`<headerFooter><oddHeader>%s</oddHeader><oddFooter>%s%s</oddFooter></headerFooter>`,
		runningCode(doc, header), sheetName, runningCode(doc, footer))
	if len(s.breaks) > 0 {
		s.printf(`<rowBreaks count="%d" manualBreakCount="%[1]d">`, len(s.breaks))
		for _, row := range s.breaks {
			s.printf(`<brk id="%d" max="16383" man="1"/>`, row)
		}
		s.printf(`</rowBreaks>`)
	}
}

// runningCode writes a header or a footer in Excel's codes, all of which start with an ampersand.
func runningCode(doc Document, parts [3]string) (xml []byte) {
	const (
		longestPart = 80                 // the whole may have 255 characters
		page, pages = "\uFFF9", "\uFFFA" // reserved for a program's own use, so that no text is taken for them
	)
	codes := strings.NewReplacer(page, "&P", pages, "&N", "&", "&&")
	for i, template := range parts {
		code := ""
		for _, letter := range doc.expand(template, page, pages) {
			longer := code + codes.Replace(string(letter))
			if _, rest := cutUTF16(longer, longestPart); rest != "" {
				break
			}
			code = longer
		}
		if code != "" {
			xml = appendCellText(xml, "&"+"LCR"[i:i+1]+code)
		}
	}
	return xml
}
