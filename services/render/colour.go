package render

import "fmt"

// colour is 0xRRGGBB.
type colour uint32

// The portal's colours.
const (
	ink      colour = 0x1c2330
	muted    colour = 0x646b78
	accent   colour = 0x1f5f8b
	desk     colour = 0xf6f5f1
	hairline colour = 0xe4e2db
)

func (c colour) hex() string { return fmt.Sprintf("%06X", uint32(c)) }
