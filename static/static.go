// Package static holds the portal's style sheets, scripts, fonts and icons, and serves them.
package static

import (
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"fmt"
	"io/fs"
	"net/http"
	"strings"
	"sync"
)

// Prefix starts the address of every file.
const Prefix = "/static/"

// Files is everything that is served.
//
//go:embed css js vendor favicon.svg
var Files embed.FS

// version is a hash of all the files together, so that relative imports between them stay within one version.
var version = sync.OnceValue(func() string {
	sum := sha256.New()
	err := fs.WalkDir(Files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := Files.ReadFile(name)
		_, _ = fmt.Fprintf(sum, "%s %d ", name, len(content))
		sum.Write(content)
		return err
	})
	if err != nil {
		panic(err) // embedded files cannot fail to read
	}
	return hex.EncodeToString(sum.Sum(nil)[:6])
})

// URL returns the address of a file such as "css/base.css". It changes when any file does.
func URL(name string) string { return Prefix + version() + "/" + name }

// Serve answers a request for an address that URL made.
func Serve(w http.ResponseWriter, r *http.Request) {
	asked, name, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, Prefix), "/")
	if info, err := fs.Stat(Files, name); err != nil || info.IsDir() {
		http.NotFound(w, r)
		return
	}
	if asked == version() {
		w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
	} else {
		// A page from before an upgrade gets today's file, which must not be kept under the old address.
		w.Header().Set("Cache-Control", "no-store")
	}
	http.ServeFileFS(w, r, Files, name)
}
