package demo

import (
	"bytes"
	"image"
	"image/color"
	"image/png"

	"golang.org/x/image/vector"
)

// logo draws the company's two peaks, as a PNG.
func logo() ([]byte, error) {
	const width, height = 300, 160
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	peak := func(x, rise float32, ink color.NRGBA) {
		shape := vector.NewRasterizer(width, height)
		shape.MoveTo(x-0.75*rise, height)
		shape.LineTo(x, height-rise)
		shape.LineTo(x+0.75*rise, height)
		shape.ClosePath()
		shape.Draw(picture, picture.Bounds(), image.NewUniform(ink), image.Point{})
	}
	peak(215, 110, color.NRGBA{R: 0xe0, G: 0x8a, B: 0x2e, A: 0xff})
	peak(120, 160, color.NRGBA{R: 0x1f, G: 0x5f, B: 0x8b, A: 0xff})
	var file bytes.Buffer
	err := png.Encode(&file, picture)
	return file.Bytes(), err
}
