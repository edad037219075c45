package render

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/xuri/excelize/v2"

	"almanac/services/chart"
)

const (
	// The charts stand in the first column, and the values that they draw start in the third.
	chartColumnWidth, valueColumnWidth, firstValueColumn = 104, 18, 2
	chartWidth, chartHeight, rowsPerChart                = 720, 380, 20
)

// chartSheet has Excel's own charts, and beside them their values in the form that it needs.
type chartSheet struct {
	*worksheet
	drawn int
}

// writeCharts adds a sheet if any block has a chart of a kind that Excel has too.
func (b *workbook) writeCharts() error {
	var sheet chartSheet
	for _, block := range b.doc.Blocks {
		if !block.hasChart() || block.Chart.Chart == chart.Heatmap {
			continue
		}
		c, err := block.buildChart()
		if err == nil && sheet.worksheet == nil {
			err = sheet.open(b)
		}
		if err == nil {
			err = sheet.add(cmp.Or(block.Title, c.Summary), c)
		}
		if err != nil {
			return err
		}
	}
	if sheet.worksheet == nil {
		return nil
	}
	return sheet.close(0)
}

func (s *chartSheet) open(book *workbook) (err error) {
	widths := append([]int{chartColumnWidth, 2, 2 * valueColumnWidth}, slices.Repeat([]int{valueColumnWidth}, chart.MaxSeries)...)
	if s.worksheet, err = book.openSheet("Charts", sheetSetup{widths: widths}); err != nil {
		return err
	}
	return book.frame.SetColWidth(s.name, "A", "A", chartColumnWidth) // by which it finds the cell where a chart ends
}

// addRow writes a label, and then any values.
func (s *chartSheet) addRow(label string, emphasis emphasis, rest func()) {
	s.startRow(0, 1)
	s.column = firstValueColumn
	s.text(label, cellStyle{emphasis: emphasis})
	if rest != nil {
		rest()
	}
	_ = s.endRow() // close reports it
}

func (s *chartSheet) addHeadings(first string, others []string) {
	s.addRow(first, crosstabHeadings, func() {
		for _, heading := range others {
			s.text(heading, cellStyle{emphasis: crosstabHeadings, right: true})
		}
	})
}

// cells refers to some rows of a column of values, counted from that of the labels.
func (s *chartSheet) cells(column, firstRow, lastRow int) string {
	return reference(s.name, fmt.Sprintf("$%s$%d:$%[1]s$%[3]d", s.columnAt(firstValueColumn+column).letters, firstRow, lastRow))
}

func (s *chartSheet) add(title string, c blockChart) error {
	defer func() { s.row++ }()
	s.addRow(title, strong, nil)
	if c.refusal != "" {
		s.addRow(c.refusal, ordinary, nil)
		return nil
	}
	var series []excelize.ChartSeries
	if c.Chart.Chart == chart.Scatter {
		series = s.addPoints(c.Chart)
	} else {
		series = s.addGrid(c.Chart)
	}
	charts := nativeCharts(title, c.Chart, series)
	s.hasDrawing, s.drawn = true, s.drawn+1
	return s.book.frame.AddChart(s.name, fmt.Sprint("A", 1+rowsPerChart*(s.drawn-1)), charts[0], charts[1:]...)
}

// addGrid writes a row for each category, and a column for each series.
func (s *chartSheet) addGrid(c chart.Chart) (all []excelize.ChartSeries) {
	var names []string
	top, bottom, left := s.row+1, s.row+1+len(c.Categories), make([][]chart.Point, len(c.Series))
	for i, series := range c.Series {
		names, left[i] = append(names, series.Name), series.Points
		all = append(all, excelize.ChartSeries{Name: s.cells(i+1, top, top), Categories: s.cells(0, top+1, bottom), Values: s.cells(i+1, top+1, bottom)})
	}
	s.addHeadings(c.Axis, names)
	typed := typedColumns(c.Measures)
	for at, category := range c.Categories {
		s.addRow(category, ordinary, func() {
			for i, points := range left {
				if len(points) == 0 || points[0].At != at {
					s.column++
					continue
				}
				point := points[0]
				typed[len(typed)-len(point.Values)+point.Column].write(s.worksheet, point.Values[point.Column], cellStyle{})
				left[i] = points[1:]
			}
		})
	}
	return all
}

// addPoints writes a row for each of a scatter's points.
func (s *chartSheet) addPoints(c chart.Chart) (all []excelize.ChartSeries) {
	var measures []string
	for _, measure := range c.Measures {
		measures = append(measures, measure.Title())
	}
	typed := typedColumns(c.Measures)
	for _, series := range c.Series {
		s.addHeadings(series.Name, measures)
		top := s.row
		for _, point := range series.Points {
			s.addRow(c.Categories[point.At], ordinary, func() {
				for i, value := range point.Values[len(point.Values)-len(typed):] {
					typed[i].write(s.worksheet, value, cellStyle{})
				}
			})
		}
		if s.row == top {
			s.row++ // an empty row for it to refer to
		}
		native := excelize.ChartSeries{Name: s.cells(0, top, top), Categories: s.cells(1, top+1, s.row), Values: s.cells(2, top+1, s.row)}
		if c.Sized() {
			native.Sizes = s.cells(3, top+1, s.row)
		}
		all = append(all, native)
	}
	return all
}
