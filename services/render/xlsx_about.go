package render

import (
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

// writeAbout adds a sheet for all that would be in the way above a list: the title, prompts, dates, figures and text.
func (b *workbook) writeAbout(doc Document) error {
	const labelsWidth = 28
	s, err := b.openSheet("About", sheetSetup{widths: []int{labelsWidth, widestText}})
	if err != nil {
		return err
	}
	addRow := func(label string, lines int, value func()) {
		s.startRow(0, max(lines, wrappedLines(label, labelsWidth)))
		s.text(label, cellStyle{emphasis: strong, wrap: true})
		value()
		_ = s.endRow() // close reports it
	}
	addText := func(label, text string) {
		text = strings.TrimSpace(text)
		addRow(label, wrappedLines(text, widestText), func() { s.text(text, cellStyle{wrap: true}) })
	}
	s.startRow(0, 2)
	s.text(doc.Title, cellStyle{emphasis: titleRow})
	_ = s.endRow()
	s.row++
	for _, fact := range slices.Concat(doc.Prompts, doc.dates()) {
		addText(fact.Label, fact.Value)
	}
	for _, block := range doc.Blocks {
		if block.Text != "" {
			s.row++
			addText(block.Title, plainText(block.Text))
		}
		if !block.isFigure() {
			continue
		}
		figures, err := block.figures()
		if err != nil {
			return err
		}
		s.row++
		for _, f := range figures {
			addRow(f.label, 1, func() { newTypedColumn(f.column).write(s, f.value, cellStyle{fill: tints[f.tint]}) })
		}
	}
	if err := s.addLogo("C1"); err != nil {
		return err
	}
	return s.close(0)
}

func (s *worksheet) addLogo(cell string) error {
	const pixelsPerPoint = 2
	l, err := readLogo(s.book.doc.Logo)
	if err != nil || l.png == nil {
		return err
	}
	width, _ := l.fit(logoWidth*pixelsPerPoint, logoHeight*pixelsPerPoint)
	s.hasDrawing = true
	return s.book.frame.AddPictureFromBytes(s.name, cell, &excelize.Picture{Extension: ".png", File: l.png, Format: &excelize.GraphicOptions{
		AltText: "Logo", ScaleX: width / l.width, ScaleY: width / l.width, Positioning: "oneCell",
	}})
}

// wrappedLines estimates the lines that text takes in a column. Not every spreadsheet fits a row to its text.
func wrappedLines(text string, width int) (lines int) {
	for paragraph := range strings.SplitSeq(text, "\n") {
		lines += 1 + characterWidth([]byte(paragraph))/width
	}
	return lines
}
