package render

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"almanac/services/chart/charttest"
)

func workbookPart(t *testing.T, doc Document, name string) string {
	t.Helper()
	file := written(t, XLSX, doc)
	return string(must(fs.ReadFile(must(zip.NewReader(bytes.NewReader(file), int64(len(file)))), name)))
}

func TestXLSXCrosstab(t *testing.T) {
	doc := document(crosstab(1, 1, charttest.Revenue, charttest.Change))
	book := readWorkbook(t, doc)
	contains(t, shownRows(book, "Orders"), `||2001||||||Total
||H1||H2||Total
Region|Country|Revenue|Change|Revenue|Change|Revenue|Change|Revenue|Change
Asia|A0|$1,000|1,001|$1,002|1,003|$1,004|1,005|$1,006|1,007
Asia total||$2,000|`, "4,007\nTotal||$5,000|")
	var merged []string
	for _, cells := range must(book.GetMergeCells("Orders")) {
		merged = append(merged, cells[0])
	}
	equal(t, strings.Join(merged, " "), "C1:H1 I1:J1 C2:D2 E2:F2 G2:H2 I2:J2")
	equal(t, must(book.GetPanes("Orders")).TopLeftCell, "C4")
	equal(t, must(book.GetCellValue("Orders", "C4", excelize.Options{RawCellValue: true})), "1000")
	bold := func(cell string) bool { return must(book.GetStyle(must(book.GetCellStyle("Orders", cell)))).Font.Bold }
	equal(t, [2]bool{bold("F4"), bold("G4")}, [2]bool{false, true})
	contains(t, string(written(t, CSV, doc)), "the long form")

	book = readWorkbook(t, document(oneAxis()...))
	equal(t, shownRows(book, "Orders")+"\n"+shownRows(book, "Orders (2)"), "2026|(blank)|Total\n1|2|3\nRegion|Change\nAsia|4\nTotal|4")
}

func TestXLSXColoursAndBars(t *testing.T) {
	book := readWorkbook(t, document(styled()))
	fill := func(cell string) string {
		return fmt.Sprint(must(book.GetStyle(must(book.GetCellStyle("Orders", cell)))).Fill.Color)
	}
	equal(t, fill("B2")+fill("B3"), "["+hex(tints["red"])+"][]")
	rule := must(book.GetConditionalFormats("Orders"))["C2:C4"][0]
	equal(t, fmt.Sprintln(rule.Type, rule.MinValue, rule.MaxValue, rule.BarSolid), "data_bar -50 150 true\n")
}

func TestXLSXCharts(t *testing.T) {
	doc := document(sampleChart("combo"), sampleChart("heatmap"), sampleChart("scatter"))
	book := readWorkbook(t, doc)
	equal(t, strings.Join(book.GetSheetList(), " "), "combo heatmap scatter Charts About")
	contains(t, shownRows(book, "combo"), "Month|Revenue|Margin\nJan 2026|$100,000|37.0%")
	contains(t, shownRows(book, "Charts"), "||Apr 2026|$250,000|36.0%\n||May 2026\n||Jun 2026", "||Tents|Revenue|Margin|Change\n||Americas|$164,689|")
	contains(t, workbookPart(t, doc, "xl/charts/chart1.xml"), "barChart>", "lineChart>", "!$D$3:$D$14", "!$E$3:$E$14", "1F5F8B")
	contains(t, workbookPart(t, document(sampleChart("area")), "xl/charts/chart1.xml"), "barChart>") // it has gaps
	contains(t, workbookPart(t, doc, "xl/charts/chart2.xml"), "bubbleChart>")
	contains(t, workbookPart(t, doc, "xl/worksheets/_rels/sheet4.xml.rels"), `Id="rId1"`, "drawing1.xml")
}

func TestXLSXPageSetUp(t *testing.T) {
	grouped := crosstab(1, 1, charttest.Change)
	grouped.PageBreak = true
	book := readWorkbook(t, setUp(grouped))
	layout, lines := must(book.GetPageLayout("Orders")), must(book.GetHeaderFooter("Orders"))
	equal(t, fmt.Sprintln(*layout.Size, *layout.Orientation, *must(book.GetPageMargins("Orders")).Left), "1 landscape 0.787\n")
	equal(t, lines.OddHeader+" "+lines.OddFooter, "&LR&&D Orders&RYear: 2026 &L9 Mar 2026&CSecret&R&P/&N")
	equal(t, len(must(book.GetPictures("About", "C1"))), 1)
	contains(t, workbookPart(t, setUp(grouped), "xl/worksheets/sheet1.xml"), `<rowBreaks count="1" manualBreakCount="1"><brk id="4" `)
}
