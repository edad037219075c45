package render

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"almanac/services/table"
)

const (
	// deepestOutline is the most levels that Excel can fold.
	deepestOutline = 7
	// widestText is the widest that text makes a column, in characters.
	widestText = 60
)

// rowTypes fill the last column of a grouped list, so that a filter or a pivot table can leave the totals out.
var rowTypes = [...]string{table.Detail: "Detail", table.Heading: "Heading", table.Subtotal: "Subtotal", table.GrandTotal: "Total"}

func hasRowTypes(shape table.Shape) bool { return shape.Groups > 0 && shape.Pivot == nil }

// sheetList writes a result as Excel's own Subtotal command would leave it: groups are columns, filled in on
// every row, and each folds into the total below it.
type sheetList struct {
	table.Shape
	book         *workbook
	block        Block
	setup        sheetSetup
	typed        []*typedColumn
	sheet        *worksheet
	lastFiltered int
	// totalColumns marks those of a crosstab that are totals.
	totalColumns []bool
}

func (b *workbook) writeList(block Block, result table.Result) error {
	widths, err := sheetWidths(result)
	if err != nil {
		return err
	}
	l := &sheetList{Shape: result.Shape, book: b, block: block, typed: typedColumns(result.Columns)}
	l.setup = sheetSetup{widths: widths, headingRows: headingRows(l.Shape), filtered: l.Pivot == nil, levels: min(l.Groups, deepestOutline), foldsUp: !l.Totals}
	if l.Pivot != nil {
		l.setup.headingColumns = l.Dimensions
	}
	for i := range l.Columns {
		l.totalColumns = append(l.totalColumns, l.isTotalColumn(i))
	}
	if err := l.nextSheet(); err != nil {
		return err
	}
	for line, err := range lines(result) {
		if err == nil {
			err = l.write(line)
		}
		if err != nil {
			return err
		}
	}
	return l.sheet.close(l.lastFiltered)
}

func (l *sheetList) nextSheet() (err error) {
	if l.sheet != nil {
		if err := l.sheet.close(l.lastFiltered); err != nil {
			return err
		}
	}
	if l.sheet, err = l.book.openSheet(cmp.Or(l.block.Title, l.book.doc.Title), l.setup); err != nil {
		return err
	}
	emphasis := columnHeadings
	if l.Pivot != nil {
		if err := l.writeBanners(); err != nil || l.sheet.row == l.setup.headingRows {
			return err
		}
		emphasis = crosstabHeadings
	}
	l.sheet.startRow(0, 1)
	for _, column := range l.Columns {
		l.sheet.text(column.Title(), cellStyle{emphasis: emphasis, right: column.ShowsNumbers()})
	}
	if hasRowTypes(l.Shape) {
		l.sheet.text("Row type", cellStyle{emphasis: columnHeadings})
	}
	l.lastFiltered = l.sheet.row
	return l.sheet.endRow()
}

func (l *sheetList) write(line table.Line) error {
	emphasis := ordinary
	switch line.Kind {
	case table.Detail:
	case table.Heading:
		if l.block.PageBreak && line.Depth == 0 {
			l.sheet.breakPage()
		}
		if l.Totals { // a group needs a heading only when it has no total to fold into
			return nil
		}
		emphasis = strong
	case table.Subtotal:
		emphasis = subtotal
	case table.GrandTotal:
		emphasis = grandTotal
		if l.setup.filtered {
			l.sheet.row++ // an empty row keeps it out of sorts, filters and pivot tables
		}
	}
	if l.sheet.isFull() {
		if err := l.nextSheet(); err != nil {
			return err
		}
	}
	l.sheet.startRow(min(line.Depth, deepestOutline), 1)
	for i, column := range l.typed {
		switch {
		case line.Kind != table.Detail && i == line.Depth:
			l.sheet.text(line.Label, cellStyle{emphasis: emphasis})
		case line.Kind == table.Heading && i > line.Depth:
			column.write(l.sheet, table.Null, cellStyle{emphasis: emphasis})
		case line.Kind == table.Detail && l.Pivot != nil && line.Values[i].IsNull() && NamesBlank(l.Shape, i): // a list's nulls stay empty, for filters
			l.sheet.text(table.Blank, l.styleOf(i, &line, emphasis))
		default:
			column.write(l.sheet, line.Values[i], l.styleOf(i, &line, emphasis))
		}
	}
	if hasRowTypes(l.Shape) {
		l.sheet.text(rowTypes[line.Kind], cellStyle{emphasis: emphasis})
	}
	if line.Kind != table.GrandTotal {
		l.lastFiltered = l.sheet.row
	}
	return l.sheet.endRow()
}

// styleOf returns the style of the next cell, and notes its data bar.
func (l *sheetList) styleOf(column int, line *table.Line, emphasis emphasis) cellStyle {
	style := cellStyle{emphasis: emphasis}
	if l.totalColumns[column] {
		style.emphasis, style.fill = max(emphasis, strong), desk
	}
	if l.block.Style != nil && line.Kind != table.Heading {
		look := l.block.Style(column, line.Values[column], line.Kind != table.Detail)
		style.fill = cmp.Or(tints[look.Colour], style.fill)
		if look.BarTo > look.BarFrom {
			l.sheet.addBar(line.Values[column], look)
		}
	}
	return style
}

// sheetWidths reads every row, because Excel shows a number that is too wide for its column as ####.
func sheetWidths(result table.Result) ([]int, error) {
	const filterButton, margin, excelsWidest = 3, 2, 255
	formats, widths := table.Formatters(result.Columns), make([]int, len(result.Columns))
	var shown []byte
	for row, err := range result.Rows {
		if err != nil {
			return nil, err
		}
		for i, value := range row.Values {
			shown = formats[i](shown[:0], value)
			widths[i] = max(widths[i], characterWidth(shown))
			if typ := result.Columns[i].Type; typ.IsNumber() && typ != table.Float { // it may have to be text
				widths[i] = max(widths[i], len(value.String()))
			}
		}
	}
	for i, column := range result.Columns {
		if slices.Contains([]table.Type{table.Time, table.Timestamp, table.Instant}, column.Type) {
			widths[i] += len(":00")
		}
		if i < result.Groups {
			widths[i] += len(" total")
		}
		if column.Type == table.Text {
			widths[i] = min(widths[i], widestText)
		}
		named := min(characterWidth([]byte(column.Title())), widestText) + filterButton
		widths[i] = min(max(widths[i]+widths[i]/8, named, len("FALSE"))+margin, excelsWidest) // bold is wider
	}
	if result.Pivot != nil {
		fitBanners(result.Shape, widths)
	}
	if hasRowTypes(result.Shape) {
		widths = append(widths, len("Row type")+filterButton+margin)
	}
	return widths, nil
}

// characterWidth counts characters, and twice those that take three bytes or more, as Chinese does.
func characterWidth(text []byte) int {
	count := utf8.RuneCount(text)
	if len(text) > 2*count {
		return 2 * count
	}
	return count
}
