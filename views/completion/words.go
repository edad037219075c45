// Package completion is the input for a formula, which offers names and functions as one types. A page that may
// show one lists "completion" in its CSS and its JS.
package completion

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"almanac/services/formula"
)

// word is something that can be offered.
type word struct {
	// Text is what is put into the formula.
	Text  string `json:"text"`
	Kind  string `json:"kind"`
	Label string `json:"label,omitempty"`
	Usage string `json:"usage,omitempty"`
	About string `json:"about,omitempty"`
}

// wordsOf lists the measures, fields, tables and prompts that are not hidden, then the functions.
func wordsOf(scope formula.Scope) (words []word) {
	for _, m := range scope.Measures {
		if !m.Hidden {
			words = append(words, word{Text: formula.QuoteName(m.Name), Kind: "measure", Label: m.Label, About: m.Description})
		}
	}
	for _, t := range scope.Tables {
		for _, f := range t.Fields {
			if !t.Hidden && !f.Hidden {
				kind := cmp.Or(string(f.Type), "calculated")
				words = append(words, word{Text: scope.Written(t.Name, f.Name), Kind: kind, Label: f.Label, About: f.Description})
			}
		}
	}
	for _, t := range scope.Tables {
		if len(scope.Tables) > 1 && !t.Hidden {
			words = append(words, word{Text: formula.QuoteName(t.Name), Kind: "table", Label: t.Label, About: t.Description})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(scope.Prompts)) {
		words = append(words, word{Text: ":" + formula.QuoteName(name), Kind: "prompt"})
	}
	for _, name := range formula.Functions() {
		if usage, about := formula.Help(name); strings.HasPrefix(usage, name+"(") {
			words = append(words, word{Text: name, Kind: "function", Usage: usage, About: about})
		}
	}
	return words
}
