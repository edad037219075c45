// Package download sends a run's output as a file, for the portal and the API alike.
package download

import (
	"cmp"
	"mime"
	"net/http"
	"slices"
	"strings"
	"time"
	"unicode"

	"almanac/handlers/web"
	"almanac/services/report"
)

// Run waits for one of the user's runs to end, and writes it in a format. An inline file is for the browser to show.
func Run(w http.ResponseWriter, r *http.Request, reports *report.Service, id, extension string, inline bool) error {
	format, err := report.FormatOf(extension)
	if err != nil {
		return err
	}
	output, err := reports.Await(r.Context(), web.Actor(r), id, report.AllPages)
	if err != nil {
		return err
	}
	defer output.Close()
	disposition := "attachment"
	if inline && extension == "pdf" {
		disposition = "inline"
		w.Header().Set("Content-Security-Policy", "frame-ancestors 'none'") // the pages' policy would block the browser's PDF viewer
	}
	w.Header().Set("Content-Type", format.MediaType)
	w.Header().Set("Content-Disposition", mime.FormatMediaType(disposition, map[string]string{"filename": fileName(output.Title) + "." + extension}))
	return output.Write(r.Context(), impatient{w}, format)
}

// impatient gives up on a client that has stopped reading, which would otherwise keep a long PDF's turn for ever.
type impatient struct{ w http.ResponseWriter }

func (i impatient) Write(p []byte) (written int, err error) {
	const piece, patience = 256 << 10, time.Minute
	control := http.NewResponseController(i.w)
	defer func() { _ = control.SetWriteDeadline(time.Time{}) }()
	for part := range slices.Chunk(p, piece) {
		if err := control.SetWriteDeadline(time.Now().Add(patience)); err != nil {
			return written, err
		}
		n, err := i.w.Write(part)
		if written += n; err != nil {
			return written, err
		}
	}
	return written, nil
}

func fileName(title string) string {
	words := strings.FieldsFunc(title, func(r rune) bool { return !unicode.IsPrint(r) || strings.ContainsRune(` /\:*?"<>|`, r) })
	name := []rune(strings.Trim(strings.Join(words, " "), ". "))
	return cmp.Or(string(name[:min(len(name), 80)]), "report")
}
