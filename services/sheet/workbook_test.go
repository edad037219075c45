package sheet_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"almanac/services/sheet"
	"almanac/services/table"
)

const first = "Sheet1"

// workbook has rows on its first sheet, and whatever edit then does to it.
func workbook(t *testing.T, rows [][]any, edit func(*excelize.File) error) string {
	t.Helper()
	book := excelize.NewFile()
	err := fill(book, first, rows)
	if edit != nil {
		err = errors.Join(err, edit(book))
	}
	saved, saveErr := book.WriteToBuffer()
	if err := errors.Join(err, saveErr); err != nil {
		t.Fatal(err)
	}
	return saved.String()
}

func fill(book *excelize.File, name string, rows [][]any) error {
	_, err := book.NewSheet(name)
	for i, row := range rows {
		err = errors.Join(err, book.SetSheetRow(name, fmt.Sprint("A", i+1), &row))
	}
	return err
}

// formats gives the cells of row 2 these number formats.
func formats(codes ...string) func(*excelize.File) error {
	return func(book *excelize.File) (err error) {
		for i, code := range codes {
			style, styleErr := book.NewStyle(&excelize.Style{CustomNumFmt: &code})
			at := string(rune('A'+i)) + "2"
			err = errors.Join(err, styleErr, book.SetCellStyle(first, at, at, style))
		}
		return err
	}
}

func TestWorkbook(t *testing.T) {
	cities := [][]any{{"city", "amount"}, {"Oslo", 10}, {"Rome", 25}, {"Lima", 7}}
	covered := workbook(t, [][]any{{"Read me first"}}, func(book *excelize.File) error { return fill(book, "Data", cities) })
	check(t, []example{
		{name: "stored values", table: "a:date|b:timestamp|c:boolean|d:decimal|e:decimal|f:text / 2026-01-31|2026-01-31T18:05:00|true|274.66|1.234|007",
			content: workbook(t, [][]any{{"a", "b", "c", "d", "e", "f"},
				{time.Date(2026, 1, 31, 0, 0, 0, 0, time.UTC), time.Date(2026, 1, 31, 18, 5, 0, 0, time.UTC), true, nil, 1.234, "007"}},
				func(book *excelize.File) error { return book.SetCellDefault(first, "D2", "274.65999999999997") })},
		{name: "formats", table: "a:time|b:text|c:text|d:date|e:integer|f:integer / 18:00:00|36:00:00|00420|2026-02-01|46054|3",
			content: workbook(t, [][]any{{"a", "b", "c", "d", "e", "f"}, {0.75, 1.5, 420, 46054, 46054, 3}},
				formats("h:mm AM/PM", "[h]:mm", "00000", "[$-409]mmm\\-yy", `#,##0 [$CHF];[Red]-#,##0`, `0 "days"`))},
		{name: "masks, and day 0", table: "a:text|b:text|c:text / 012-34-5678|02134-0001|",
			content: workbook(t, [][]any{{"a", "b", "c"}, {12345678, 21340001, 0}}, formats(`000\-00\-0000`, `00000"-"0000`, "yyyy-mm-dd"))},
		{name: "merged headings over text", leftOut: "2 extra heading", table: "name:text|home city:text|home land:text / Ana|Oslo|NO / Bob|Rome|IT",
			content: workbook(t, [][]any{{"name", "home"}, {nil, "city", "land"}, {"Ana", "Oslo", "NO"}, {"Bob", "Rome", "IT"}}, func(book *excelize.File) error {
				return errors.Join(book.MergeCell(first, "A1", "A2"), book.MergeCell(first, "B1", "C1"))
			})},
		{name: "1904", table: "a:date / 1904-01-11", content: workbook(t, [][]any{{"a"}, {10}}, func(book *excelize.File) error {
			return errors.Join(formats("yyyy-mm-dd")(book), book.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: new(true)}))
		})},
		{name: "cover sheet", content: covered, table: pairsTable, note: `only "Data" was read`},
		{name: "hidden sheet", table: pairsTable, note: `only "Data" was read`,
			content: workbook(t, [][]any{{"key", "rate"}, {"a", 1}, {"b", 2}}, func(book *excelize.File) error {
				err := fill(book, "Data", cities)
				book.SetActiveSheet(1)
				return errors.Join(err, book.SetSheetVisible(first, false))
			})},
		{name: "merged headings", leftOut: "1 title", table: "city:text|2025 net:integer|2025 tax:integer|2026 net:integer|2026 tax:integer / Oslo|10|2|30|6 / Rome|25|5|40|8",
			content: workbook(t, [][]any{{"city", 2025, nil, 2026}, {nil, "net", "tax", "net", "tax"}, {"Oslo", 10, 2, 30, 6}, {"Rome", 25, 5, 40, 8}}, func(book *excelize.File) error {
				return errors.Join(book.MergeCell(first, "A1", "A2"), book.MergeCell(first, "B1", "C1"), book.MergeCell(first, "D1", "E1"))
			})},
		{name: "mixed currencies", table: "a:integer / 1 / 2", note: "mixes currencies",
			content: workbook(t, [][]any{{"a"}, {1}, {2}}, func(book *excelize.File) error {
				euros, err := book.NewStyle(&excelize.Style{CustomNumFmt: new(`0 "€"`)})
				return errors.Join(err, formats(`"$"0`)(book), book.SetCellStyle(first, "A3", "A3", euros))
			})},
		{name: "chosen sheet", content: covered, options: sheet.Options{Sheet: "sheet1"}, table: "Read me first:text"},
		{name: "no such sheet", content: covered, options: sheet.Options{Sheet: "Sales"}, refusal: `"Sheet1" "Data"`},
		{name: "offset, with a remark beside", leftOut: "1 blank", table: "city:text|amount:integer|column_5:text / Oslo|10| / Rome|25|check / Lima|7|",
			content: workbook(t, [][]any{{}, {nil, "city", "amount"}, {nil, "Oslo", 10}, {nil, "Rome", 25, nil, "check"}, {nil, "Lima", 7}}, nil)},
		{name: "merged labels reach each row, and merged numbers do not", table: "city:text|item:text|fee:integer / Oslo|tent|5 / Oslo|pack|",
			content: workbook(t, [][]any{{"city", "item", "fee"}, {"Oslo", "tent", 5}, {nil, "pack"}}, func(book *excelize.File) error {
				return errors.Join(book.MergeCell(first, "A2", "A3"), book.MergeCell(first, "C2", "C3"))
			})},
		{name: "a marked table, with a row typed below it", table: pairsTable, leftOut: "1 title, 6 note",
			content: workbook(t, append(append([][]any{{"by", "hand"}}, cities...), []any{"Ask"}), func(book *excelize.File) error {
				return book.AddTable(first, &excelize.Table{Range: "A2:B4"})
			})},
		{name: "formula without a result", refusal: `row 3 of column "amount" has a formula`,
			content: workbook(t, [][]any{{"city", "amount"}, {"Oslo", 10}, {"Rome"}}, func(book *excelize.File) error { return book.SetCellFormula(first, "B3", "B2*2") })},
		{name: "total without a result", table: pairsTable, leftOut: "5 total",
			content: workbook(t, append(cities, []any{"Total"}), func(book *excelize.File) error { return book.SetCellFormula(first, "B5", "SUM(B2:B4)") })},
		{name: "empty", content: workbook(t, nil, nil), refusal: "empty"},
		{name: "cut short", content: covered[:len(covered)/2], refusal: "damaged"},
		{name: "sheet cut short", content: repack(t, workbook(t, cities, nil), func(xml string) string { return strings.Split(xml, `<row r="4"`)[0] }), refusal: "damaged"},
		{name: "ODS", content: archive(t, &zip.FileHeader{Name: "content.xml"}), refusal: "save the workbook as XLSX"},
		{name: "too large unpacked", content: archive(t, &zip.FileHeader{Name: "xl/a.xml", UncompressedSize64: sheet.MaxUnpackedBytes + 1}), refusal: "more than 4 GB"},
	})
}

func TestWorkbookFormatsGiveUnits(t *testing.T) {
	content := workbook(t, [][]any{{"a", "b", "c"}, {1.25, 12.5, 3}}, formats("0.0%", `_("$"* #,##0.00_);_("$"* \(#,##0.00\)`, `#,##0.00\ [$€-407]`))
	got := read(t, "", content, sheet.Options{})
	for i, want := range []table.Format{{Percent: true}, {Currency: "USD"}, {Currency: "EUR"}} {
		if got.Columns[i].Format != want {
			t.Errorf("column %d has %+v, want %+v", i, got.Columns[i].Format, want)
		}
	}
	if got.rows[0][0] != "1.25" {
		t.Errorf("125%% became %s", got.rows[0][0])
	}
}

func archive(t *testing.T, part *zip.FileHeader) string {
	t.Helper()
	var saved bytes.Buffer
	writer := zip.NewWriter(&saved)
	_, err := writer.CreateRaw(part)
	if err := errors.Join(err, writer.Close()); err != nil {
		t.Fatal(err)
	}
	return saved.String()
}

func repack(t *testing.T, content string, edit func(xml string) string) string {
	t.Helper()
	reader, err := zip.NewReader(strings.NewReader(content), int64(len(content)))
	if err != nil {
		t.Fatal(err)
	}
	var saved bytes.Buffer
	writer := zip.NewWriter(&saved)
	for _, part := range reader.File {
		from, _ := part.Open()
		xml, _ := io.ReadAll(from)
		to, _ := writer.Create(part.Name)
		_, err = io.WriteString(to, edit(string(xml)))
	}
	if err := errors.Join(err, writer.Close()); err != nil {
		t.Fatal(err)
	}
	return saved.String()
}
