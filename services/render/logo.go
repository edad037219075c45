package render

import (
	"bytes"
	"image"
	_ "image/jpeg" // logos come in these two formats
	_ "image/png"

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
