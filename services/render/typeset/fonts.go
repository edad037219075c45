// Package typeset turns text in any script into glyphs, and those glyphs into small TrueType fonts for a PDF.
package typeset

import (
	"bytes"
	"cmp"
	_ "embed"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"
	"github.com/go-text/typesetting/fontscan"
)

// Weight is how heavy text is.
type Weight int

// The weights.
const (
	Regular Weight = iota
	Bold
)

// Inter, the portal's typeface, unmodified from the npm package @expo-google-fonts/inter 0.4.3.
var (
	//go:embed inter/Inter_400Regular.ttf
	interRegular []byte
	//go:embed inter/Inter_600SemiBold.ttf
	interBold []byte
)

// Fonts finds a font for each character: the built-in one, else one that was named, else one of the system's.
// It reads no file until a character needs it, and is safe for concurrent use.
type Fonts struct {
	named     []string
	builtIn   [2]func() (*font.Font, error)
	fallbacks func() [2][]*fallback // by weight, best first
}

// NewFonts takes font files (TTF, OTF, TTC, WOFF) and folders of them, to be tried in order.
func NewFonts(paths []string) *Fonts {
	return newFonts(paths, func() []string {
		folders, _ := fontscan.DefaultFontDirectories(log.New(io.Discard, "", 0)) // a system may have none
		return folders
	})
}

func newFonts(named []string, system func() []string) *Fonts {
	f := &Fonts{named: named}
	for weight, file := range [][]byte{interRegular, interBold} {
		f.builtIn[weight] = sync.OnceValues(func() (*font.Font, error) { return parseFont(bytes.NewReader(file), 0) })
	}
	f.fallbacks = sync.OnceValue(func() (ranked [2][]*fallback) {
		chosen, found := scan(named), scan(system())
		for _, weight := range []Weight{Regular, Bold} {
			slices.SortStableFunc(found, func(a, b *fallback) int { return cmp.Compare(a.misfit(weight), b.misfit(weight)) })
			ranked[weight] = slices.Concat(chosen, found)
		}
		return ranked
	})
	return f
}

// Check reports a named path that holds no font.
func (f *Fonts) Check() error {
	for _, path := range f.named {
		if _, err := os.Stat(path); err != nil {
			return err
		}
		if len(scan([]string{path})) == 0 {
			return fmt.Errorf("%s holds no font that can be read: use a TTF, OTF, TTC or WOFF file", path)
		}
	}
	return nil
}

// listing yields the built-in font, then those that say they have r, best first.
func (f *Fonts) listing(r rune, weight Weight) iter.Seq[*font.Font] {
	return func(yield func(*font.Font) bool) {
		if builtIn, err := f.builtIn[weight](); err == nil && !yield(builtIn) {
			return
		}
		for _, candidate := range f.fallbacks()[weight] {
			if _, listed := candidate.characters.Lookup(r); !listed {
				continue
			}
			if found, err := candidate.load(); err == nil && !yield(found) {
				return
			}
		}
	}
}

// fallback is a font on disk, of which only the name and the list of characters have been read.
type fallback struct {
	font.Description
	characters font.Cmap
	load       func() (*font.Font, error)
}

// misfit is low for a font that looks like the built-in one at that weight.
func (f *fallback) misfit(weight Weight) (points int) {
	family, aspect := strings.ToLower(f.Family), f.Aspect
	for _, fault := range []bool{ // the worst first
		aspect.Style != font.StyleNormal,
		!strings.Contains(family, "sans") || strings.Contains(family, "mono"),
		(aspect.Weight >= font.WeightSemibold) != (weight == Bold),
		aspect.Stretch != font.StretchNormal,
		aspect.Weight != font.WeightNormal && aspect.Weight != font.WeightBold,
	} {
		if points *= 2; fault {
			points++
		}
	}
	return points
}

// scan lists the fonts at or under paths. What cannot be read as a font is passed over.
func scan(paths []string) (found []*fallback) {
	for _, root := range paths {
		root, _ = filepath.EvalSymlinks(root)
		_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				found = append(found, scanFile(path)...)
			}
			return nil
		})
	}
	return found
}

func scanFile(path string) (found []*fallback) {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	loaders, _ := opentype.NewLoaders(file)
	for index, loader := range loaders {
		raw, _ := loader.RawTable(opentype.MustNewTag("cmap"))
		table, _, err := tables.ParseCmap(raw)
		if err != nil {
			continue
		}
		characters, _, err := font.ProcessCmap(table, tables.FPNone)
		description, _ := font.Describe(loader, nil)
		if err != nil || strings.Contains(description.Family, "LastResort") { // macOS's font of placeholders
			continue
		}
		found = append(found, &fallback{description, characters, sync.OnceValues(func() (*font.Font, error) {
			return loadFont(path, index)
		})})
	}
	return found
}

func loadFont(path string, index int) (*font.Font, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return parseFont(file, index)
}

// parseFont reads one font of a file, which may be a collection.
func parseFont(file opentype.Resource, index int) (*font.Font, error) {
	loaders, err := opentype.NewLoaders(file)
	if err != nil {
		return nil, err
	}
	if index >= len(loaders) {
		return nil, fs.ErrNotExist
	}
	return font.NewFont(loaders[index])
}
