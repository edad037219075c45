package render

import (
	"slices"

	"github.com/xuri/excelize/v2"

	"almanac/services/chart"
)

// nativeCharts describes a chart to Excel: as two, if it is a combination. series has the cells of each.
func nativeCharts(title string, c chart.Chart, series []excelize.ChartSeries) (charts []*excelize.Chart) {
	for i, own := range c.Series {
		if own.Scale == len(charts) {
			charts = append(charts, nativeChart(title, c, own))
		}
		shade := solid(chart.Light.Colour(i))
		series[i].Fill, series[i].Marker = shade, excelize.ChartMarker{Symbol: "circle", Size: 4, Fill: shade}
		switch own.Mark {
		case chart.Line, chart.Area:
			series[i].Line = excelize.LineOptions{Type: excelize.LineSolid, Width: 1.75, Fill: shade}
		case chart.Scatter:
			series[i].Line.Type, series[i].Marker.Size = excelize.LineNone, 7
		case chart.Pie:
			for at := range c.Categories {
				series[i].DataPoint = append(series[i].DataPoint, excelize.ChartDataPoint{Index: at, Fill: solid(chart.Light.Colour(at))})
			}
		}
		charts[own.Scale].Series = append(charts[own.Scale].Series, series[i])
	}
	return charts
}

// nativeChart is for the series of one axis, of which first is the first.
func nativeChart(title string, c chart.Chart, first chart.Series) *excelize.Chart {
	native := &excelize.Chart{
		Type:         nativeType(c, first.Mark),
		Title:        excelize.ChartTitle{Paragraph: []excelize.RichTextRun{{Text: title, Font: &excelize.Font{Bold: true, Size: 12, Color: hex(ink)}}}},
		Dimension:    excelize.ChartDimension{Width: chartWidth, Height: chartHeight},
		Format:       excelize.GraphicOptions{AltText: c.Summary},
		VaryColors:   new(c.Chart == chart.Pie),
		ShowBlanksAs: "gap",
		HoleSize:     55,
		BubbleSize:   40,
		PlotArea:     excelize.ChartPlotArea{ShowVal: c.ShowValues},
		XAxis:        excelize.ChartAxis{ReverseOrder: c.Horizontal, TickLabelPosition: excelize.ChartTickLabelLow},
		YAxis:        excelize.ChartAxis{Secondary: first.Scale > 0, MajorGridLines: first.Scale == 0, NumFmt: excelize.ChartNumFmt{SourceLinked: true}},
	}
	native.XAxis.Font.Color, native.YAxis.Font.Color = hex(muted), hex(muted)
	if c.JoinGaps {
		native.ShowBlanksAs = "span"
	}
	if c.Legend() == nil {
		native.Legend.Position = "none"
	}
	if c.Chart != chart.Pie {
		scale := c.Scales[first.Scale]
		native.YAxis.Minimum, native.YAxis.Maximum = &scale.Min, &scale.Max
		native.YAxis.MajorUnit = (scale.Max - scale.Min) / float64(len(scale.Ticks)-1)
	}
	return native
}

func nativeType(c chart.Chart, mark string) excelize.ChartType {
	switch {
	case mark == chart.Line:
		return excelize.Line
	case mark == chart.Pie:
		return excelize.Doughnut
	case c.Sized():
		return excelize.Bubble
	case mark == chart.Scatter:
		return excelize.Scatter
	}
	plain, stacked := excelize.Col, excelize.ColStacked
	hasGaps := slices.ContainsFunc(c.Series, func(s chart.Series) bool { return len(s.Points) < len(c.Categories) })
	switch {
	case mark == chart.Area && hasGaps: // Excel's areas fall to zero at a gap
		plain = excelize.Line
	case mark == chart.Area:
		plain, stacked = excelize.Area, excelize.AreaStacked
	case c.Horizontal:
		plain, stacked = excelize.Bar, excelize.BarStacked
	}
	if c.Stacked {
		return stacked
	}
	return plain
}
