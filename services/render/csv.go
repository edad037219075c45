package render

import (
	"bufio"
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"almanac/services/fault"
	"almanac/services/table"
)

// byteOrderMark makes Excel read the file as UTF-8.
const byteOrderMark = "\ufeff"

// CSV streams the ordinary rows of the document's first result, unformatted, under one row of column names.
func CSV(w io.Writer, doc Document) error {
	first := slices.IndexFunc(doc.Blocks, func(b Block) bool { return b.Result != nil })
	if first < 0 {
		return fault.New(fault.Invalid, "this report has only text, and so no rows for a CSV file: choose PDF")
	}
	result := doc.Blocks[first].Result
	out := bufio.NewWriterSize(w, bufferSize)
	line := []byte(byteOrderMark)
	for i, column := range result.Columns {
		line = appendCSVText(appendComma(line, i), column.Name)
	}
	if _, err := out.Write(append(line, "\r\n"...)); err != nil {
		return err
	}
	for row, err := range result.Rows {
		if err != nil {
			return err
		}
		if row.Rolled > 0 {
			continue
		}
		line = appendCSVRow(line[:0], result.Columns, row.Values)
		if _, err := out.Write(line); err != nil {
			return err
		}
	}
	return out.Flush()
}

func appendCSVRow(line []byte, columns []table.Column, values []table.Value) []byte {
	for i, value := range values {
		line = appendComma(line, i)
		if columns[i].Type == table.Text && !value.IsNull() {
			line = appendCSVText(line, value.String())
		} else {
			line = append(line, value.String()...)
		}
	}
	if len(line) == 0 { // readers skip an empty line, and the row would be lost
		line = append(line, `""`...)
	}
	return append(line, "\r\n"...)
}

// appendCSVText does what package csv would, but keeps a field's line breaks as they are, and also quotes the
// semicolons and tabs on which some spreadsheets split a line.
func appendCSVText(line []byte, text string) []byte {
	if looksLikeFormula(text) {
		text = "'" + text
	}
	plain := text != ""
	for i := 0; plain && i < len(text); i++ {
		c := text[i]
		plain = c >= ' ' && c != '"' && c != ',' && c != ';'
	}
	if plain {
		return append(line, text...)
	}
	return append(append(append(line, '"'), strings.ReplaceAll(text, `"`, `""`)...), '"')
}

func looksLikeFormula(text string) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(text, unicode.IsSpace))
	switch first {
	case '=', '+', '-', '@', '＝', '＋', '－', '＠':
		return true
	}
	return strings.HasPrefix(text, "\t") || strings.HasPrefix(text, "\r")
}

// appendComma appends the comma that goes before item i of a list.
func appendComma(dst []byte, i int) []byte {
	if i > 0 {
		return append(dst, ',')
	}
	return dst
}
