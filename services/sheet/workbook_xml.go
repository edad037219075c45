package sheet

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"almanac/services/fault"
)

// maxIndexBytes bounds the parts that are decoded whole: the list of sheets, the styles and the like.
const maxIndexBytes = 128 << 20

func (b *workbook) openPart(name string, limit uint64) (io.ReadCloser, error) {
	switch part := b.parts[name]; {
	case part == nil:
		return nil, fmt.Errorf("%s is missing", name)
	case part.UncompressedSize64 > limit:
		return nil, fault.New(fault.TooLarge, "%s in the workbook unpacks to more than %d MB; save the sheet as CSV", name, limit>>20)
	default:
		return part.Open()
	}
}

func (b *workbook) decode(name string, into any) error {
	part, err := b.openPart(name, maxIndexBytes)
	if err != nil {
		return err
	}
	defer part.Close()
	return xml.NewDecoder(part).Decode(into)
}

// scan calls visit at the start of each element of a part, except those that visit itself reads past.
func (b *workbook) scan(name string, limit uint64, visit func(*xml.Decoder, xml.StartElement) error) error {
	part, err := b.openPart(name, limit)
	if err != nil {
		return err
	}
	defer part.Close()
	decoder := xml.NewDecoder(part)
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if start, ok := token.(xml.StartElement); ok {
			err = visit(decoder, start)
		}
		if err != nil {
			return err
		}
	}
}

// content is what a cell or a shared string holds.
type content struct {
	text       string
	hasFormula bool
	hasValue   bool
}

// readContent reads to the end of the element that has just started.
func readContent(decoder *xml.Decoder) (found content, err error) {
	var text []byte
	for depth, inText := 1, false; depth > 0; {
		token, err := decoder.Token()
		if err != nil {
			return content{}, err
		}
		switch token := token.(type) {
		case xml.StartElement:
			name := token.Name.Local
			found.hasFormula = found.hasFormula || name == "f"
			inText = name == "v" || name == "t"
			found.hasValue = found.hasValue || inText
			if name != "rPh" { // a guide to pronunciation, not part of the text
				depth++
			} else if err := decoder.Skip(); err != nil {
				return content{}, err
			}
		case xml.EndElement:
			depth, inText = depth-1, false
		case xml.CharData:
			if inText {
				text = append(text, token...)
			}
		}
	}
	found.text = string(text)
	return found, nil
}

func attribute(element xml.StartElement, name string) string {
	for _, attr := range element.Attr {
		if attr.Name.Local == name {
			return attr.Value
		}
	}
	return ""
}

var escapedCharacter = regexp.MustCompile(`_x[0-9A-Fa-f]{4}_`)

// cleanXML is clean for a workbook's text, where _x000D_ stands for a character that XML cannot hold.
func cleanXML(text string) string {
	if strings.Contains(text, "_x") {
		text = escapedCharacter.ReplaceAllStringFunc(text, func(escape string) string {
			code, _ := strconv.ParseUint(escape[2:6], 16, 16)
			return string(rune(code))
		})
	}
	return clean(text)
}
