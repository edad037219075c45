package render

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"almanac/services/fault"
)

// Page is how a document is set on paper. The zero Page is A4, turned if a table needs it.
type Page struct {
	// Size is a4, a3, letter or legal.
	Size string `json:"size,omitempty"`
	// Orientation is portrait or landscape.
	Orientation string `json:"orientation,omitempty"`
	// Margin is in millimetres, on every side.
	Margin float64 `json:"margin,omitempty"`
	// Header and Footer are a line on every page. "|" parts it into left and right, or left, centre and right.
	Header string `json:"header,omitempty"`
	Footer string `json:"footer,omitempty"`
}

const (
	leastMargin, mostMargin = 5, 50
	longestRunningLine      = 200
	portrait, landscape     = "portrait", "landscape"
)

// paperSize is in points, and has a code in Excel.
type paperSize struct {
	short, long float64
	code        int
}

var paperSizes = map[string]paperSize{
	"a4": {595.28, 841.89, 9}, "a3": {841.89, 1190.55, 8}, "letter": {612, 792, 1}, "legal": {612, 1008, 5},
}

var (
	placeholder  = regexp.MustCompile(`\{[^{}]*\}`)
	placeholders = []string{"{title}", "{page}", "{pages}", "{date}", "{time}", "{prompts}"}
)

// Check reports what is wrong with the set-up.
func (p Page) Check() error {
	switch _, known := paperSizes[p.Size]; {
	case p.Size != "" && !known:
		return fault.InField("size", "%q is not a page size: use a4, a3, letter or legal", p.Size)
	case !slices.Contains([]string{"", portrait, landscape}, p.Orientation):
		return fault.InField("orientation", "%q is not an orientation: use portrait or landscape", p.Orientation)
	case p.Margin != 0 && !(p.Margin >= leastMargin && p.Margin <= mostMargin):
		return fault.InField("margin", "the margin must be from %d to %d millimetres, not %v", leastMargin, mostMargin, p.Margin)
	}
	if err := checkRunningLine("header", p.Header); err != nil {
		return err
	}
	return checkRunningLine("footer", p.Footer)
}

func checkRunningLine(field, line string) error {
	switch {
	case utf8.RuneCountInString(line) > longestRunningLine:
		return fault.InField(field, "the %s is longer than %d characters", field, longestRunningLine)
	case strings.Count(line, "|") > 2:
		return fault.InField(field, "the %s has more than three parts: write it as left | centre | right", field)
	}
	for _, name := range placeholder.FindAllString(line, -1) {
		if !slices.Contains(placeholders, name) {
			return fault.InField(field, "the %s cannot have %s: use %s", field, name, strings.Join(placeholders, ", "))
		}
	}
	return nil
}

func (p Page) paper() paperSize { return paperSizes[cmp.Or(p.Size, "a4")] }

// runningLines returns the left, centre and right of the header and the footer. Pages are always numbered.
func (p Page) runningLines() (header, footer [3]string) {
	header, footer = threeParts(p.Header), threeParts(p.Footer)
	if !strings.Contains(p.Header+p.Footer, "{page}") {
		if footer[2] != "" {
			footer[2] += "  ·  "
		}
		footer[2] += "Page {page} of {pages}"
	}
	return header, footer
}

func threeParts(line string) (three [3]string) {
	parts := strings.SplitN(line, "|", len(three))
	if len(parts) == 2 {
		parts = []string{parts[0], "", parts[1]}
	}
	for i, part := range parts {
		three[i] = strings.Join(strings.Fields(part), " ")
	}
	return three
}

// expand fills a header's or a footer's placeholders in.
func (d Document) expand(template, page, pages string) string {
	return placeholder.ReplaceAllStringFunc(template, func(name string) string {
		switch name {
		case "{page}":
			return page
		case "{pages}":
			return pages
		case "{date}":
			return d.madeAt().Format("2 Jan 2006")
		case "{time}":
			return d.madeAt().Format("15:04 MST")
		case "{prompts}":
			return strings.Join(strings.Fields(joinFacts(": ", d.Prompts...)), " ")
		}
		return d.Title
	})
}

func (d Document) madeAt() time.Time { return cmp.Or(d.Made, time.Now()) }
