package render

import "almanac/services/table"

// headingRows counts a table's rows of headings. With one measure, a crosstab's last banner stands in place of its title.
func headingRows(shape table.Shape) int {
	switch pivot := shape.Pivot; {
	case pivot == nil:
		return 1
	case pivot.Measures == 1:
		return max(len(pivot.Dimensions), 1)
	default:
		return len(pivot.Dimensions) + 1
	}
}

// writeBanners writes the rows of a crosstab's banners, each merged over its columns.
func (l *sheetList) writeBanners() error {
	for _, banner := range l.Pivot.Banners() {
		l.sheet.startRow(0, 1)
		last := l.sheet.row == l.setup.headingRows
		style := cellStyle{emphasis: upperHeadings}
		if last {
			style.emphasis = crosstabHeadings
		}
		for _, column := range l.Columns[:l.Dimensions] {
			if last {
				l.sheet.text(column.Title(), style)
			} else {
				l.sheet.blank(style)
			}
		}
		for _, span := range banner {
			if style.right, style.centre = span.Columns == 1, span.Columns > 1; style.centre {
				l.sheet.merge(span.Columns)
			}
			l.sheet.text(span.Label, style)
			for range span.Columns - 1 {
				l.sheet.blank(style)
			}
		}
		if err := l.sheet.endRow(); err != nil {
			return err
		}
	}
	return nil
}

// isTotalColumn reports whether a column is under a crosstab's head that is a total.
func (l *sheetList) isTotalColumn(column int) bool {
	return l.Pivot != nil && column >= l.Dimensions && l.Pivot.Heads[(column-l.Dimensions)/l.Pivot.Measures].Rolled > 0
}

// fitBanners widens columns that are too narrow for the banners above them.
func fitBanners(shape table.Shape, widths []int) {
	const margin = 3
	for _, banner := range shape.Pivot.Banners() {
		under := widths[shape.Dimensions:]
		for _, span := range banner {
			needs := min(characterWidth([]byte(span.Label)), widestText) + margin
			for i := range under[:span.Columns] {
				under[i] = max(under[i], (needs+span.Columns-1)/span.Columns)
			}
			under = under[span.Columns:]
		}
	}
}
