package render

import (
	"archive/zip"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/klauspost/compress/flate"
	"github.com/xuri/excelize/v2"
)

// XLSX streams a workbook: a sheet for each table, with its headings at the top, then one of charts and one about the report.
func XLSX(w io.Writer, doc Document) error { return writeWorkbook(w, doc, excelize.TotalRows) }

// workbook leaves styles, names and properties to excelize, but streams the sheets' cells into the archive itself.
// Excelize's stream writer is several times slower, spools to the system's temporary folder, and builds the
// whole archive in memory.
type workbook struct {
	frame     *excelize.File
	archive   *zip.Writer
	styles    map[cellStyle]int
	sheets    []string
	sheetRows int // the most that a sheet can hold
	doc       Document
}

func writeWorkbook(w io.Writer, doc Document, sheetRows int) error {
	if err := doc.Page.Check(); err != nil {
		return err
	}
	book := &workbook{
		frame: excelize.NewFile(), archive: zip.NewWriter(w), styles: map[cellStyle]int{},
		sheetRows: sheetRows, doc: doc,
	}
	defer func() { _ = book.frame.Close() }() // it has no temporary files to remove
	book.archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, 3) })
	for _, block := range doc.Blocks {
		if result, _ := block.tabular(); result != nil {
			if err := book.writeList(block, *result); err != nil {
				return err
			}
		}
	}
	if err := book.writeCharts(); err != nil {
		return err
	}
	if err := book.writeAbout(doc); err != nil {
		return err
	}
	return book.finish(doc.Title)
}

// addSheet registers a sheet, and returns its name and the place for its XML.
func (b *workbook) addSheet(title string) (string, io.Writer, error) {
	name := sheetName(title, b.sheets)
	var err error
	if len(b.sheets) == 0 {
		err = b.frame.SetSheetName(b.frame.GetSheetName(0), name)
	} else {
		_, err = b.frame.NewSheet(name)
	}
	if err != nil {
		return "", nil, err
	}
	b.sheets = append(b.sheets, name)
	part, err := b.archive.CreateHeader(&zip.FileHeader{
		Name: fmt.Sprintf("xl/worksheets/sheet%d.xml", len(b.sheets)), Method: zip.Deflate, Modified: b.doc.madeAt(),
	})
	return name, part, err
}

// defineName gives one of Excel's own names to a range of a sheet.
func (b *workbook) defineName(name, sheet, cells string) error {
	return b.frame.SetDefinedName(&excelize.DefinedName{Name: name, Scope: sheet, RefersTo: reference(sheet, cells)})
}

func reference(sheet, cells string) string {
	return "'" + strings.ReplaceAll(sheet, "'", "''") + "'!" + cells
}

// finish adds every part of the frame but its empty sheets.
func (b *workbook) finish(title string) error {
	made := b.doc.madeAt().UTC().Format(time.RFC3339)
	err := b.frame.SetDocProps(&excelize.DocProperties{Title: title, Creator: "Almanac", Created: made, Modified: made})
	if err != nil {
		return err
	}
	packed, err := b.frame.WriteToBuffer()
	if err != nil {
		return err
	}
	parts, err := zip.NewReader(bytes.NewReader(packed.Bytes()), int64(packed.Len()))
	if err != nil {
		return err
	}
	for _, part := range parts.File {
		if strings.HasPrefix(part.Name, "xl/worksheets/sheet") {
			continue
		}
		if err := b.archive.Copy(part); err != nil {
			return err
		}
	}
	return b.archive.Close()
}

// sheetName returns the nearest name to title that Excel allows and that is not taken.
func sheetName(title string, taken []string) string {
	words := strings.FieldsFunc(title, func(r rune) bool {
		return r == ' ' || !unicode.IsGraphic(r) || strings.ContainsRune(`:\/?*[]`, r)
	})
	title = strings.ReplaceAll(strings.Join(words, " "), "_x", " x") // Excel reads _x0041_ as "A"
	for n, suffix := 2, ""; ; n, suffix = n+1, fmt.Sprintf(" (%d)", n) {
		head, _ := cutUTF16(title, excelize.MaxSheetNameLength-len(suffix))
		name := cmp.Or(strings.Trim(head, "' "), "Report") + suffix
		same := func(other string) bool { return strings.EqualFold(name, other) }
		if !same("History") && !slices.ContainsFunc(taken, same) { // Excel keeps History for itself
			return name
		}
	}
}
