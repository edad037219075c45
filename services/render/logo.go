package render

import (
	"bytes"
	"image"
	_ "image/jpeg" // for image.Decode
	"image/png"

	"golang.org/x/image/draw"

	"almanac/services/fault"
)

// The largest logo.
const (
	MaxLogoBytes = 1 << 20
	maxLogoSide  = 4000
)

// CheckLogo reports why a file cannot be a document's logo.
func CheckLogo(file []byte) error {
	_, err := decodeLogo(file)
	return err
}

// logo is a picture in the one form that every writer takes. The zero logo is none.
type logo struct {
	png           []byte
	width, height float64
}

// readLogo also shrinks the picture to what print can show.
func readLogo(file []byte) (logo, error) {
	const mostPixelsAcross, mostPixelsDown = 800, 200
	if len(file) == 0 {
		return logo{}, nil
	}
	picture, err := decodeLogo(file)
	if err != nil {
		return logo{}, err
	}
	l := logo{width: float64(picture.Bounds().Dx()), height: float64(picture.Bounds().Dy())}
	l.width, l.height = l.fit(min(l.width, mostPixelsAcross), mostPixelsDown)
	small := image.NewNRGBA(image.Rect(0, 0, max(int(l.width), 1), max(int(l.height), 1)))
	draw.BiLinear.Scale(small, small.Bounds(), picture, picture.Bounds(), draw.Src, nil)
	var encoded bytes.Buffer
	err = png.Encode(&encoded, small)
	l.png = encoded.Bytes()
	return l, err
}

// fit returns the logo's size in that much room.
func (l logo) fit(width, height float64) (float64, float64) {
	if l.width == 0 {
		return 0, 0
	}
	scale := min(width/l.width, height/l.height)
	return l.width * scale, l.height * scale
}

func decodeLogo(file []byte) (image.Image, error) {
	size, format, err := image.DecodeConfig(bytes.NewReader(file))
	switch {
	case len(file) > MaxLogoBytes:
		return nil, fault.InField("logo", "the logo is larger than %d MB", MaxLogoBytes>>20)
	case err != nil || format != "png" && format != "jpeg":
		return nil, fault.InField("logo", "the logo must be a PNG or JPEG picture")
	case max(size.Width, size.Height) > maxLogoSide || min(size.Width, size.Height) < 1:
		return nil, fault.InField("logo", "the logo is %d by %d pixels, and each side must be from 1 to %d", size.Width, size.Height, maxLogoSide)
	}
	picture, _, err := image.Decode(bytes.NewReader(file))
	if err != nil {
		return nil, fault.InField("logo", "the logo is damaged: %v", err)
	}
	return picture, nil
}
