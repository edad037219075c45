package render

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"almanac/services/fault"
)

// sheetBytes keeps a sheet's XML well under 4 GB, past which Excel rejects an archive that was streamed.
const sheetBytes = 3 << 30

// sheetSetup is what a sheet must say before its first row.
type sheetSetup struct {
	widths []int
	// So many rows and columns are frozen. They are repeated in print.
	headingRows, headingColumns int
	filtered                    bool
	// levels is the depth of the outline. A group folds into the row below it, unless foldsUp.
	levels  int
	foldsUp bool
}

// worksheet streams one sheet's XML. Cells are added to the open row from left to right; endRow reports any error.
type worksheet struct {
	sheetSetup
	book    *workbook
	name    string
	out     io.Writer
	pending []byte
	size    int64
	err     error

	row       int    // the open row, from 1
	rowNumber []byte // the same, as text
	column    int    // the next cell, from 0
	columns   []sheetColumn
	overflow  []string // the rest of the open row's over-long texts

	merged     []string
	breaks     []int // the last row of each page that must end
	hasDrawing bool  // in the frame's sheet of the same name
}

// sheetColumn remembers the last style in a column, which the next cell nearly always shares.
type sheetColumn struct {
	letters string
	style   cellStyle
	styleID string
	bars    dataBars
}

func (b *workbook) openSheet(title string, setup sheetSetup) (*worksheet, error) {
	name, out, err := b.addSheet(title)
	if err != nil {
		return nil, err
	}
	s := &worksheet{sheetSetup: setup, book: b, name: name, out: out}
	s.printf(xml.Header+`<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main" `+
		`xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships">`+
		`<sheetPr><outlinePr summaryBelow="%t"/><pageSetUpPr fitToPage="1"/></sheetPr>`+
		`<sheetViews><sheetView showGridLines="%t" tabSelected="%t" workbookViewId="0">`,
		!setup.foldsUp, setup.headingRows > 0, len(b.sheets) == 1)
	if corner := s.columnAt(setup.headingColumns).letters; setup.headingColumns > 0 {
		s.printf(`<pane xSplit="%d" ySplit="%d" topLeftCell="%s%d" activePane="bottomRight" state="frozen"/>`,
			setup.headingColumns, setup.headingRows, corner, setup.headingRows+1)
	} else if setup.headingRows > 0 {
		s.printf(`<pane ySplit="%d" topLeftCell="A%d" activePane="bottomLeft" state="frozen"/>`, setup.headingRows, setup.headingRows+1)
	}
	s.printf(`</sheetView></sheetViews><sheetFormatPr defaultRowHeight="15" outlineLevelRow="%d"/><cols>`, setup.levels)
	for i, width := range setup.widths {
		s.printf(`<col min="%d" max="%[1]d" width="%d" customWidth="1"/>`, i+1, width)
	}
	s.printf(`</cols><sheetData>`)
	return s, nil
}

func (s *worksheet) printf(format string, args ...any) {
	s.pending = fmt.Appendf(s.pending, format, args...)
}

func (s *worksheet) isFull() bool { return s.row >= s.book.sheetRows || s.size > sheetBytes }

// startRow opens the next row, at that level of the outline, and tall enough for that many lines of text.
func (s *worksheet) startRow(level, lines int) {
	const lineHeight = 15
	s.row++
	s.column, s.rowNumber = 0, strconv.AppendInt(s.rowNumber[:0], int64(s.row), 10)
	s.pending = append(append(s.pending, `<row r="`...), s.rowNumber...)
	if level > 0 {
		s.pending = strconv.AppendInt(append(s.pending, `" outlineLevel="`...), int64(level), 10)
	}
	if lines > 1 {
		s.printf(`" customHeight="1" ht="%d`, min(lines*lineHeight, excelize.MaxRowHeight))
	}
	s.pending = append(s.pending, `">`...)
}

func (s *worksheet) endRow() error {
	for i, part := range s.overflow {
		s.column = s.overflowColumn(i)
		s.inlineText(part, cellStyle{})
	}
	s.overflow = s.overflow[:0]
	s.pending = append(s.pending, "</row>"...)
	if len(s.pending) >= bufferSize {
		s.flush()
	}
	return s.err
}

func (s *worksheet) flush() {
	n, err := s.out.Write(s.pending)
	s.pending, s.size, s.err = s.pending[:0], s.size+int64(n), cmp.Or(s.err, err)
}

// columnAt returns the column with that index, from 0.
func (s *worksheet) columnAt(i int) *sheetColumn {
	for len(s.columns) <= i {
		letters, err := excelize.ColumnNumberToName(len(s.columns) + 1)
		if err != nil {
			s.err = fault.New(fault.TooLarge, "a row needs more than Excel's %d columns: choose CSV", excelize.MaxColumns)
		}
		s.columns = append(s.columns, sheetColumn{letters: letters})
	}
	return &s.columns[i]
}

// startCell leaves the cell's tag open, for more attributes.
func (s *worksheet) startCell(style cellStyle) {
	column := s.columnAt(s.column)
	if column.styleID == "" || column.style != style {
		id, err := s.book.styleID(style)
		column.style, column.styleID, s.err = style, strconv.Itoa(id), cmp.Or(s.err, err)
	}
	s.pending = append(append(append(s.pending, `<c r="`...), column.letters...), s.rowNumber...)
	s.pending = append(append(append(s.pending, `" s="`...), column.styleID...), '"')
	s.column++
}

func (s *worksheet) blank(style cellStyle) {
	if style.emphasis == ordinary && style.fill == 0 {
		s.column++
		return
	}
	s.startCell(style)
	s.pending = append(s.pending, "/>"...)
}

// value adds a number, or with the attribute t="b" a boolean.
func (s *worksheet) value(number, attribute string, style cellStyle) {
	s.startCell(style)
	s.pending = append(append(append(append(s.pending, attribute...), "><v>"...), number...), "</v></c>"...)
}

// text adds a cell that no spreadsheet evaluates. Text that is too long for one goes on to the right of the
// table, and each part says where the next is.
func (s *worksheet) text(text string, style cellStyle) {
	style.wrap = style.wrap || strings.Contains(text, "\n")
	if _, rest := cutUTF16(text, excelize.TotalCellChars); rest == "" {
		s.inlineText(text, style)
		return
	}
	const roomForNote = 40
	var parts []string
	for text != "" {
		var part string
		if part, text = cutUTF16(text, excelize.TotalCellChars-roomForNote); text != "" {
			next := s.columnAt(s.overflowColumn(len(s.overflow) + len(parts)))
			part += fmt.Sprintf(" [continues in %s%d]", next.letters, s.row)
		}
		parts = append(parts, part)
	}
	s.inlineText(parts[0], style)
	s.overflow = append(s.overflow, parts[1:]...)
}

// overflowColumn leaves no gap after the table, so that sorting it moves a row's overflow too.
func (s *worksheet) overflowColumn(part int) int { return len(s.widths) + part }

func (s *worksheet) inlineText(text string, style cellStyle) {
	s.startCell(style)
	s.pending = append(s.pending, ` t="inlineStr"><is><t`...)
	if strings.TrimSpace(text) != text || style.wrap {
		s.pending = append(s.pending, ` xml:space="preserve"`...)
	}
	s.pending = append(appendCellText(append(s.pending, '>'), text), "</t></is></c>"...)
}

// merge joins that many cells of the open row, from the next.
func (s *worksheet) merge(cells int) {
	s.merged = append(s.merged, fmt.Sprintf(`<mergeCell ref="%s%d:%s%[2]d"/>`, s.columnAt(s.column).letters, s.row, s.columnAt(s.column+cells-1).letters))
}

// close ends the sheet. A list gets a filter on its rows down to lastFiltered.
func (s *worksheet) close(lastFiltered int) error {
	s.printf("</sheetData>")
	if s.filtered {
		last := s.columnAt(len(s.widths) - 1).letters
		s.printf(`<autoFilter ref="A1:%s%d"/>`, last, lastFiltered)
		s.err = cmp.Or(s.err, s.book.defineName("_xlnm._FilterDatabase", s.name, fmt.Sprintf("$A$1:$%s$%d", last, lastFiltered)))
	}
	if len(s.merged) > 0 {
		s.printf("<mergeCells>%s</mergeCells>", strings.Join(s.merged, ""))
	}
	rules, extension := s.barRules()
	s.printf("%s", rules)
	s.writePrinting()
	if s.hasDrawing {
		s.printf(`<drawing r:id="rId1"/>`) // the sheet's only relationship
	}
	s.printf("%s</worksheet>", extension)
	s.flush()
	return s.err
}
