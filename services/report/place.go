package report

import (
	"fmt"
	"net/url"
	"strings"

	"almanac/services/fault"
	"almanac/services/table"
)

// Place is something that a reader has clicked: a dimension's value to drill down, or a number to drill through.
type Place struct {
	// Block is counted in the report, and Column in the block's result.
	Block, Column int
	// Down and Across are the values of the leading dimensions of each axis. The others are totalled over.
	Down, Across []table.Value
}

// A place is written as "block.column", then each value after the mark of its axis: 0.2~France~!*2026. A page thus
// holds each line's and each column's part once, and the browser joins them.
const (
	DownMark   = '~'
	AcrossMark = '*'
	nullText   = "!"
)

var escapeValue = strings.NewReplacer("%", "%25", "~", "%7E", "*", "%2A", "!", "%21", "\n", "%0A", "\r", "%0D", "\x00", "%00")

// WriteValues returns one axis of a place.
func WriteValues(mark byte, values []table.Value) string {
	var text strings.Builder
	for _, value := range values {
		text.WriteByte(mark)
		if value.IsNull() {
			text.WriteString(nullText)
		} else {
			text.WriteString(escapeValue.Replace(value.String()))
		}
	}
	return text.String()
}

// String is the opposite of ParsePlace.
func (p Place) String() string {
	return fmt.Sprintf("%d.%d%s%s", p.Block, p.Column, WriteValues(DownMark, p.Down), WriteValues(AcrossMark, p.Across))
}

// MarshalText is String.
func (p Place) MarshalText() ([]byte, error) { return []byte(p.String()), nil }

// UnmarshalText is ParsePlace.
func (p *Place) UnmarshalText(text []byte) (err error) {
	*p, err = ParsePlace(string(text))
	return err
}

var errNoSuchPlace = fault.New(fault.Invalid, "this address drills into something that the report does not show")

// ParsePlace reads a place from an address.
func ParsePlace(text string) (p Place, err error) {
	across := strings.Split(text, string(AcrossMark))
	down := strings.Split(across[0], string(DownMark))
	if _, err := fmt.Sscanf(down[0], "%d.%d", &p.Block, &p.Column); err != nil || p.Block < 0 || p.Column < 0 {
		return p, errNoSuchPlace
	}
	if p.Down, err = readValues(down[1:]); err == nil {
		p.Across, err = readValues(across[1:])
	}
	return p, err
}

func readValues(texts []string) (values []table.Value, err error) {
	for _, text := range texts {
		plain, err := url.PathUnescape(text)
		switch {
		case err != nil:
			return nil, errNoSuchPlace
		case text == nullText:
			values = append(values, table.Null)
		default:
			values = append(values, table.ValueOf(plain))
		}
	}
	return values, nil
}
