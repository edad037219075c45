// Package download sends a run's output as a file, for the portal and the API alike.
package download

import (
	"cmp"
	"mime"
	"net/http"
	"strings"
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
	return output.Write(r.Context(), w, format)
}

func fileName(title string) string {
	words := strings.FieldsFunc(title, func(r rune) bool { return !unicode.IsPrint(r) || strings.ContainsRune(` /\:*?"<>|`, r) })
	name := []rune(strings.Trim(strings.Join(words, " "), ". "))
	return cmp.Or(string(name[:min(len(name), 80)]), "report")
}
