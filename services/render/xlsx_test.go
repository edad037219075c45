package render

import (
	"bytes"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/xuri/excelize/v2"
	"pgregory.net/rapid"

	"almanac/services/table"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func readWorkbook(t *testing.T, doc Document) *excelize.File {
	t.Helper()
	return must(excelize.OpenReader(bytes.NewReader(written(t, XLSX, doc))))
}

// shownRows returns a sheet as Excel would show it, with bars between cells.
func shownRows(book *excelize.File, sheet string) string {
	var rows []string
	for _, cells := range must(book.GetRows(sheet)) {
		rows = append(rows, strings.Join(cells, "|"))
	}
	return strings.Join(rows, "\n")
}

func outlineLevels(book *excelize.File, rows int) (levels string) {
	for i := range rows {
		levels += fmt.Sprint(must(book.GetRowOutlineLevel("Orders", i+1)))
	}
	return levels
}

func TestXLSXGroupedList(t *testing.T) {
	book := readWorkbook(t, document(orders()))
	equal(t, shownRows(book, "Orders"), `Region|Country|Order|Date|Revenue|Row type
Europe|France|SO-1|3 Mar 2026|$1,450.65|Detail
Europe|France|SO-2||-$0.65|Detail
Europe|France total|||$1,450.00|Subtotal
Europe||SO-3|7 Mar 2026|$50.00|Detail
Europe|(blank) total|||$50.00|Subtotal
Europe total||||$1,500.00|Subtotal

Total||||$1,500.00|Total`)
	equal(t, outlineLevels(book, 9), "022121000")
	panes := must(book.GetPanes("Orders"))
	equal(t, panes.Freeze && panes.YSplit == 1, true)
	equal(t, must(book.GetColWidth("Orders", "E")) > float64(len("$1,500.00")), true)
	equal(t, slices.ContainsFunc(book.GetDefinedName(), func(n excelize.DefinedName) bool {
		return n.RefersTo == "'Orders'!$A$1:$F$7"
	}), true)
}

func TestXLSXGroupsWithoutTotalsFoldIntoHeadings(t *testing.T) {
	shape := table.Shape{Columns: ordersShape.Columns[1:3], Dimensions: 2, Groups: 1}
	book := readWorkbook(t, document(block(shape, row(0, "France", "SO-1"), row(0, "Spain", "SO-2"))))
	equal(t, shownRows(book, "Orders"), "Country|Order|Row type\nFrance||Heading\nFrance|SO-1|Detail\nSpain||Heading\nSpain|SO-2|Detail")
	equal(t, outlineLevels(book, 5), "00101")
}

func TestXLSXCellsAreTypedUnlessExcelWouldChangeThem(t *testing.T) {
	const number, text = excelize.CellTypeUnset, excelize.CellTypeInlineString
	for _, c := range []struct {
		column            table.Column
		value, raw, shown string
		typ               excelize.CellType
	}{
		{table.Column{Type: table.Integer}, "999999999999999", "999999999999999", "999999999999999", number},
		{table.Column{Type: table.Integer}, "9007199254740995", "9007199254740995", "9007199254740995", text},
		{table.Column{Type: table.Decimal, Scale: 2}, "-12345678901234.56", "-12345678901234.56", "-12345678901234.56", text},
		{table.Column{Type: table.Decimal, Scale: 20}, "0.50000000000000000000", "0.50000000000000000000", "0.50", number},
		{table.Column{Type: table.Float, Measure: true}, "5.651941747572816", "5.651941747572816", "5.65", number},
		{table.Column{Type: table.Float, Measure: true}, "0.00042", "0.00042", "0.00042", number},
		{table.Column{Type: table.Float, Format: table.Format{Percent: true}}, "0.421", "0.421", "42.1%", number},
		{table.Column{Type: table.Boolean}, "true", "1", "TRUE", excelize.CellTypeBool},
		{table.Column{Type: table.Text}, "=2+3", "=2+3", "=2+3", text},
		{table.Column{Type: table.Text}, "00420", "00420", "00420", text},
		{table.Column{Type: table.Date}, "1900-03-01", "61", "1 Mar 1900", number},
		{table.Column{Type: table.Date}, "1899-12-31", "1899-12-31", "1899-12-31", text},
		{table.Column{Type: table.Date}, "10000-01-01", "10000-01-01", "10000-01-01", text},
		{table.Column{Type: table.Date, Format: table.Format{Date: "quarter"}}, "2026-04-01", "46113", "Q2 2026", number},
		{table.Column{Type: table.Time}, "18:00:00", "0.75", "18:00:00", number},
		{table.Column{Type: table.Timestamp}, "2026-03-03T06:00:00", "46084.25", "3 Mar 2026 06:00:00", number},
		{table.Column{Type: table.Instant}, "2026-03-03T12:00:00Z", "46084.5", "3 Mar 2026 12:00:00 UTC", number},
	} {
		book := readWorkbook(t, document(list([]table.Column{c.column}, row(0, c.value))))
		equal(t, must(book.GetCellValue("Orders", "A2", excelize.Options{RawCellValue: true})), c.raw)
		equal(t, must(book.GetCellValue("Orders", "A2")), c.shown)
		equal(t, must(book.GetCellType("Orders", "A2")), c.typ)
		equal(t, must(book.GetCellFormula("Orders", "A2")), "")
	}
}

func TestXLSXKeepsEveryCharacter(t *testing.T) {
	pieces := []string{"_x0041_", "_x005F", "_", "x", "\x00", "\x1b", "\r", "\n", "\t", " ", "<", "&", "]]>", "\uffff", "😀", "é"}
	rapid.Check(t, func(r *rapid.T) {
		text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 12).Draw(r, "pieces"), "")
		if got := must(readWorkbook(t, document(notes(text))).GetCellValue("Orders", "A2")); got != text {
			r.Fatalf("got %q, want %q", got, text)
		}
	})
}

func TestXLSXLongTextContinues(t *testing.T) {
	long := []string{strings.Repeat("😀é", 25_000), strings.Repeat("b", 32_768), strings.Repeat("é", 32_767)}
	columns := slices.Repeat([]table.Column{{Name: "note", Type: table.Text}}, 3)
	book := readWorkbook(t, document(list(columns, row(0, long...))))
	note := regexp.MustCompile(`(?s)^(.*?)(?: \[continues in (\w+)\])?$`)
	for i, cell := range []string{"A2", "B2", "C2"} {
		whole := ""
		for cell != "" {
			part := note.FindStringSubmatch(must(book.GetCellValue("Orders", cell)))
			equal(t, len(utf16.Encode([]rune(part[0]))) <= excelize.TotalCellChars, true)
			whole, cell = whole+part[1], part[2]
		}
		equal(t, whole == long[i], true)
	}
}

func TestXLSXContinuesOnAnotherSheet(t *testing.T) {
	threeRows := func(w io.Writer, doc Document) error { return writeWorkbook(w, doc, 3) }
	book := must(excelize.OpenReader(bytes.NewReader(written(t, threeRows, document(orders())))))
	equal(t, strings.Join(book.GetSheetList(), ", "), "Orders, Orders (2), Orders (3), Orders (4), About")
	const headings = "Region|Country|Order|Date|Revenue|Row type\n"
	equal(t, shownRows(book, "Orders (2)"), headings+"Europe|France total|||$1,450.00|Subtotal\nEurope||SO-3|7 Mar 2026|$50.00|Detail")
	equal(t, shownRows(book, "Orders (4)"), headings+"Total||||$1,500.00|Total")
}

func TestXLSXSheetNames(t *testing.T) {
	var blocks []Block
	for _, title := range []string{"'P/L [2026]: what's new?'", "history", "***", "about", "Sheet1", strings.Repeat("😀", 20), strings.Repeat("😀", 21)} {
		b := notes("x")
		b.Title = title
		blocks = append(blocks, b)
	}
	equal(t, strings.Join(readWorkbook(t, document(blocks...)).GetSheetList(), ", "),
		"P L 2026 what's new, history (2), Report, about, Sheet1, "+strings.Repeat("😀", 15)+", "+strings.Repeat("😀", 13)+" (2), About (2)")
}

func TestXLSXAbout(t *testing.T) {
	total := block(table.Shape{Columns: ordersShape.Columns[4:]}, row(0, "1500.00"))
	doc := document(Block{Title: "Note", Text: "Net of returns.\n"}, total)
	doc.Prompts, doc.Made = []Prompt{{"Region", "=Europe"}}, time.Date(2026, 3, 3, 6, 0, 0, 0, time.UTC)
	equal(t, shownRows(readWorkbook(t, doc), "About"),
		"Orders\n\nRegion|=Europe\nRun on|3 Mar 2026 06:00 UTC\n\nNote|Net of returns.\n\nRevenue|$1,500.00")
}

func TestXLSXAboutShowsAllOfAText(t *testing.T) {
	book := readWorkbook(t, document(Block{Text: strings.Repeat("Net of returns. ", 10) + "\n\nIn dollars."}))
	equal(t, must(book.GetRowHeight("About", 4)), 4*15)
}

func TestXLSXNamesPartsAndBands(t *testing.T) {
	shape := table.Shape{Dimensions: 3, Columns: []table.Column{
		{Name: "Year", Type: table.Integer, Format: table.Format{Part: table.FiscalYear}},
		{Name: "Month", Type: table.Integer, Format: table.Format{Part: table.Month}},
		{Name: "Units", Type: table.Integer, Format: table.Format{Band: table.Band{Width: "50", Whole: true}}},
	}}
	book := readWorkbook(t, document(block(shape, row(0, "2026", "2", "50"))))
	equal(t, shownRows(book, "Orders"), "Year|Month|Units\nFY2026|February|50 to 99")
	equal(t, must(book.GetCellValue("Orders", "B2", excelize.Options{RawCellValue: true})), "2")
}
