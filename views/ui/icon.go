package ui

import (
	"context"
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/a-h/templ"

	"almanac/static"
)

var iconMarkup sync.Map // by name

// Icon draws one of the Lucide icons that scripts/vendor.sh lists. It is decoration: name the control that holds it.
// An unknown name fails the whole page.
func Icon(name string) templ.Component {
	return templ.ComponentFunc(func(_ context.Context, w io.Writer) error {
		markup, err := loadIcon(name)
		if err != nil {
			return err
		}
		_, err = io.WriteString(w, markup)
		return err
	})
}

// loadIcon keeps only the file's shapes; the style sheet gives the strokes.
func loadIcon(name string) (string, error) {
	if markup, ok := iconMarkup.Load(name); ok {
		return markup.(string), nil
	}
	file, err := static.Files.ReadFile("vendor/lucide/" + name + ".svg")
	if err != nil {
		return "", fmt.Errorf("icon %q is not listed in scripts/vendor.sh: %w", name, err)
	}
	_, element, _ := strings.Cut(string(file), "<svg")
	_, shapes, _ := strings.Cut(element, ">")
	shapes = strings.ReplaceAll(strings.Join(strings.Fields(shapes), " "), "> <", "><")
	markup := `<svg class="icon" viewBox="0 0 24 24" aria-hidden="true">` + shapes
	iconMarkup.Store(name, markup)
	return markup, nil
}
