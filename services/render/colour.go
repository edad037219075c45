package render

import (
	"fmt"

	"almanac/services/chart"
	"almanac/services/table"
)

type colour = chart.Colour

// The portal's colours.
const (
	ink      colour = 0x1c2330
	muted    colour = 0x646b78
	accent   colour = 0x1f5f8b
	desk     colour = 0xf6f5f1
	hairline colour = 0xe4e2db

	positiveBar, negativeBar colour = 0xb9d1e3, 0xeec1bb
)

// tints are the backgrounds that rules give to cells.
var tints = map[table.Colour]colour{"red": 0xf8dcd8, "amber": 0xfaebc6, "green": 0xd5eddf, "blue": 0xdae8f3, "grey": 0xe6e6e4}

func hex(c colour) string { return fmt.Sprintf("%06X", uint32(c)) }
