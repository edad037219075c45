// Package model is the kind of object that joins datasets, and names measures and row policies over them.
package model

import (
	"encoding/json"
	"slices"
	"strings"

	"almanac/services/content"
	"almanac/services/formula"
	"almanac/services/query"
	"almanac/services/table"
)

// Kind is the name of models in the library.
const Kind = "model"

// The limits of a model.
const (
	MaxTables   = 200
	MaxJoins    = 500
	MaxFormulas = 2000 // measures, calculated fields, hierarchies and policies together
)

// Document is a model as its author wrote it.
type Document struct {
	Title       string `json:"title,omitempty"`
	Description string `json:"description,omitempty"`
	formula.Calendar
	Tables      Tables         `json:"tables"`
	Joins       []Join         `json:"joins,omitempty"`
	Measures    Measures       `json:"measures,omitempty"`
	Hierarchies Hierarchies    `json:"hierarchies,omitempty"`
	Policies    []query.Policy `json:"policies,omitempty"`
}

// Table is a dataset under a name.
type Table struct {
	Name    string `json:"-"`
	Dataset string `json:"dataset"`
	Key     Names  `json:"key,omitempty"`
	Open    bool   `json:"open,omitempty"`
	formula.About
	Fields Fields `json:"fields,omitempty"`
}

// Field describes one of a dataset's columns or, with a Formula, adds a calculated one.
type Field struct {
	Name    string `json:"-"`
	Formula string `json:"formula,omitempty"`
	formula.About
	Format table.Format `json:"format,omitzero"`
}

// Join leads from many rows to one. Each side is columns of one table, written as table.column.
type Join struct {
	From Names `json:"from"`
	To   Names `json:"to"`
}

// Decode reads a model's document.
func Decode(document json.RawMessage) (Document, error) {
	var d Document
	err := content.Decode(document, &d)
	return d, err
}

// Encode returns the document in canonical form.
func (d Document) Encode() json.RawMessage { return content.Encode(d) }

// Datasets lists the references to datasets, each once.
func (d Document) Datasets() (references []string) {
	for _, t := range d.Tables {
		if !slices.Contains(references, t.Dataset) {
			references = append(references, t.Dataset)
		}
	}
	return references
}

// Names is a list that is written as plain text when it has one member.
type Names []string

// MarshalJSON writes the shortest form.
func (n Names) MarshalJSON() ([]byte, error) {
	if len(n) == 1 {
		return content.Encode(n[0]), nil
	}
	return content.Encode([]string(n)), nil
}

// UnmarshalJSON reads either form.
func (n *Names) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		data = []byte("[" + string(data) + "]")
	}
	return content.Decode(data, (*[]string)(n))
}

func (n Names) String() string { return strings.Join(n, ", ") }

// These lists are written as maps by name, whose order is kept.
type (
	// Tables are a model's tables.
	Tables []Table
	// Fields are what a model says of a table's fields.
	Fields []Field
	// Measures are a model's measures. One that is only a formula may be written as that.
	Measures []formula.Measure
	// Hierarchies are a model's hierarchies. One without a label may be written as its levels.
	Hierarchies []query.Hierarchy
)

func tableName(t *Table) *string               { return &t.Name }
func fieldName(f *Field) *string               { return &f.Name }
func measureName(m *formula.Measure) *string   { return &m.Name }
func hierarchyName(h *query.Hierarchy) *string { return &h.Name }

// MarshalJSON writes the map.
func (t Tables) MarshalJSON() ([]byte, error) { return content.MarshalByName(t, tableName) }

// MarshalJSON writes the map.
func (f Fields) MarshalJSON() ([]byte, error) { return content.MarshalByName(f, fieldName) }

// MarshalJSON writes the map.
func (m Measures) MarshalJSON() ([]byte, error) { return content.MarshalByName(m, measureName) }

// MarshalJSON writes the map.
func (h Hierarchies) MarshalJSON() ([]byte, error) { return content.MarshalByName(h, hierarchyName) }

// UnmarshalJSON reads the map.
func (t *Tables) UnmarshalJSON(data []byte) (err error) {
	*t, err = content.UnmarshalByName(data, "table", "dataset", tableName)
	return err
}

// UnmarshalJSON reads the map.
func (f *Fields) UnmarshalJSON(data []byte) (err error) {
	*f, err = content.UnmarshalByName(data, "field", "", fieldName)
	return err
}

// UnmarshalJSON reads the map.
func (m *Measures) UnmarshalJSON(data []byte) (err error) {
	*m, err = content.UnmarshalByName(data, "measure", "formula", measureName)
	return err
}

// UnmarshalJSON reads the map.
func (h *Hierarchies) UnmarshalJSON(data []byte) (err error) {
	*h, err = content.UnmarshalByName(data, "hierarchy", "levels", hierarchyName)
	return err
}
