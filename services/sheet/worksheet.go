package sheet

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// area is a range of cells: rows count from 1, and its first column from 0.
type area struct{ left, top, bottom int }

func parseArea(ref string) area {
	from, to, _ := strings.Cut(ref, ":")
	left, top := parseReference(from)
	_, bottom := parseReference(to)
	return area{left, top, bottom}
}

// parseReference turns "C7" into column 2 and row 7.
func parseReference(ref string) (column, line int) {
	for ref != "" && ref[0] >= 'A' && ref[0] <= 'Z' {
		column, ref = min(column*26+int(ref[0]-'A')+1, 1<<20), ref[1:]
	}
	line, _ = strconv.Atoi(ref)
	return column - 1, line
}

// readSheet passes each row that has a value to add, and returns the ranges that are merged over several rows.
func (b *workbook) readSheet(part string, add func(line int, cells []cell) error) (merges []area, err error) {
	var cells []cell
	line, column := 0, -1
	flush := func() error {
		if len(cells) == 0 {
			return nil
		}
		return add(line, cells)
	}
	err = b.scan(part, MaxUnpackedBytes, func(decoder *xml.Decoder, start xml.StartElement) error {
		switch start.Name.Local {
		case "row":
			err := flush()
			given, _ := strconv.ParseInt(attribute(start, "r"), 10, 32)
			cells, line, column = cells[:0], max(int(given), line+1), -1
			return err
		case "c":
			if given, _ := parseReference(attribute(start, "r")); given >= 0 {
				column = given
			} else {
				column++
			}
			c, err := b.readCell(decoder, start)
			if err != nil || c.text == "" {
				return err
			}
			if column >= MaxColumns {
				return errTooWide("row", line)
			}
			cells = put(cells, column, c)
		case "mergeCell":
			if merge := parseArea(attribute(start, "ref")); merge.left >= 0 && merge.bottom > merge.top {
				merges = append(merges, merge)
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return merges, flush()
}

func (b *workbook) readCell(decoder *xml.Decoder, start xml.StartElement) (cell, error) {
	content, err := readContent(decoder)
	switch kind := attribute(start, "t"); {
	case err != nil:
		return cell{}, err
	case content.text == "" && content.hasFormula && (kind != "str" || !content.hasValue):
		return cell{text: "=", origin: uncomputed}, nil
	case content.text == "":
		return cell{}, nil
	case kind == "s":
		index, err := strconv.Atoi(strings.TrimSpace(content.text))
		if err != nil || index < 0 || index >= len(b.strings) {
			return cell{}, fmt.Errorf("the text of cell %s is missing", attribute(start, "r"))
		}
		return cell{text: b.strings[index]}, nil
	case kind == "b":
		return cell{text: strconv.FormatBool(content.text == "1" || content.text == "true")}, nil
	case kind != "" && kind != "n":
		return cell{text: cleanXML(content.text)}, nil
	}
	var format numberFormat
	if style, _ := strconv.Atoi(attribute(start, "s")); style >= 0 && style < len(b.formats) {
		format = b.formats[style]
	}
	return format.cell(clean(content.text), b.from1904), nil
}

// fillMerged gives a label that is merged over several rows to each of them. A number stays in its first row
// alone, or sums would count it again.
func fillMerged(source rows, merges []area) rows {
	slices.SortFunc(merges, func(a, b area) int { return cmp.Compare(a.top, b.top) })
	type label struct {
		area
		cell
	}
	return func(yield func(row, error) bool) {
		var open []label
		ahead := merges
		for row, err := range source {
			open = slices.DeleteFunc(open, func(l label) bool { return l.bottom < row.line })
			for _, l := range open {
				row.cells = put(row.cells, l.left, l.cell)
			}
			for ; len(ahead) > 0 && ahead[0].top <= row.line; ahead = ahead[1:] {
				if c := row.at(ahead[0].left); ahead[0].top == row.line && c.text != "" && c.origin == typed {
					open = append(open, label{ahead[0], c})
				}
			}
			if !yield(row, err) {
				return
			}
		}
	}
}
