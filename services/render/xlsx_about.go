package render

import (
	"slices"
	"strings"
)

// writeAbout adds a sheet for all that would be in the way above a list: the title, prompts, dates, figures and text.
func (b *workbook) writeAbout(doc Document) error {
	s, err := b.openSheet("About", sheetSetup{widths: []int{28, widestText}})
	if err != nil {
		return err
	}
	addRow := func(label string, emphasis emphasis, value func()) {
		s.startRow(0)
		s.text(label, cellStyle{emphasis: emphasis, wrap: value != nil})
		if value != nil {
			value()
		}
		_ = s.endRow() // close reports it
	}
	addText := func(label, text string) {
		addRow(label, strong, func() { s.text(strings.TrimSpace(text), cellStyle{wrap: true}) })
	}
	addRow(doc.Title, titleRow, nil)
	s.row++
	for _, fact := range slices.Concat(doc.Prompts, doc.dates()) {
		addText(fact.Label, fact.Value)
	}
	for _, block := range doc.Blocks {
		if block.Text != "" {
			s.row++
			addText(block.Title, block.Text)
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
			addRow(f.label, strong, func() { newTypedColumn(f.column).write(s, f.value, ordinary) })
		}
	}
	return s.close(0)
}
