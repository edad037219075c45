package chart

// Colour is 0xRRGGBB.
type Colour uint32

// White is the colour of paper.
const White Colour = 0xffffff

// Palette is a set of colours for series that are easy to tell apart.
type Palette [12]Colour

// The palettes for a light and for a dark background.
var (
	Light = Palette{0x1f5f8b, 0xe08a2e, 0x3c9d8b, 0x8a63b0, 0xc9524a, 0x7b8794, 0x6fb1dc, 0xd9b93c, 0x5b8a3a, 0xd887b3, 0x8c5f3c, 0x39425a}
	Dark  = Palette{0x5ba3d6, 0xe89c4a, 0x4fb8a4, 0xa888cc, 0xdf746c, 0x8f9aa7, 0xb0d8f2, 0xe3ca5f, 0x7fb05a, 0xe5a3c6, 0xb3835c, 0x6573a6}
)

// Colour returns that of a series. Those past the palette's last are paler, then darker, so that none repeats.
func (p Palette) Colour(index int) Colour {
	switch colour := p[index%len(p)]; index / len(p) {
	case 0:
		return colour
	case 1:
		return colour.Over(White, 0.5)
	default:
		return colour.Over(0, 0.6)
	}
}

// Over returns how the colour looks on a background, at an opacity from 0 to 1.
func (c Colour) Over(background Colour, opacity float64) (mixed Colour) {
	for _, shift := range [...]int{16, 8, 0} {
		mixed |= Colour(float64(c>>shift&0xff)*opacity+float64(background>>shift&0xff)*(1-opacity)+0.5) << shift
	}
	return mixed
}
