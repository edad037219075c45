package dataset

import (
	"encoding/json"
	"path"
	"strings"

	"almanac/services/content"
	"almanac/services/fault"
	"almanac/services/sheet"
)

// Document is what the author of a dataset wrote.
type Document struct {
	Title       string `json:"title,omitempty"`
	Description string `json:"description,omitempty"`
	// File is the name of the uploaded file.
	File string `json:"file"`
	sheet.Options
}

// Decode reads and checks a dataset's document.
func Decode(document json.RawMessage) (Document, error) {
	var d Document
	if err := content.Decode(document, &d); err != nil {
		return d, err
	}
	if d.File == "" {
		return d, fault.New(fault.Invalid, "a dataset needs a file")
	}
	return d, d.Check()
}

// Encode returns the document in canonical form.
func (d Document) Encode() json.RawMessage {
	encoded, _ := json.Marshal(d) // it holds only text and numbers
	return encoded
}

// recipe is all that decides the rows of a dataset: equal recipes give equal rows.
func (d Document) recipe(upload string) string {
	return upload + string(Document{File: strings.ToLower(path.Ext(d.File)), Options: d.Options}.Encode())
}
