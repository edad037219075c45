package dataset

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"almanac/services/content"
	"almanac/services/fault"
	"almanac/services/runs"
	"almanac/services/sheet"
)

// The modes of a dataset from a connection. A decoded document has "" for Extract.
const (
	Extract = "extract"
	Direct  = "direct"
)

// MaxInputs is the most datasets that one SQL dataset can read.
const MaxInputs = 50

// Document is what the author of a dataset wrote. It has a File, a Connection or Inputs.
type Document struct {
	Title       string `json:"title,omitempty"`
	Description string `json:"description,omitempty"`
	// File is the name of the uploaded file.
	File string `json:"file,omitempty"`
	sheet.Options

	Connection string `json:"connection,omitempty"`
	Table      string `json:"table,omitempty"`
	// Inputs are other datasets, by the names that SQL knows them by.
	Inputs map[string]string `json:"inputs,omitempty"`
	SQL    string            `json:"sql,omitempty"`
	Mode   string            `json:"mode,omitempty"`
	// Cache is how long a live answer may be reused, such as "5m".
	Cache       string         `json:"cache,omitempty"`
	Incremental *Incremental   `json:"incremental,omitempty"`
	Schedule    *runs.Schedule `json:"schedule,omitempty"`
}

// Incremental has a refresh read only the rows whose Column is at or past the highest loaded, and replace those of
// the same Key.
type Incremental struct {
	Column string   `json:"column"`
	Key    []string `json:"key"`
}

// Decode reads and checks a dataset's document.
func Decode(document json.RawMessage) (Document, error) {
	var d Document
	if err := content.Decode(document, &d); err != nil {
		return d, err
	}
	err := cmp.Or(d.checkOrigin(), d.checkRefresh(), d.Check())
	if d.Mode == Extract {
		d.Mode = ""
	}
	return d, err
}

func (d Document) checkOrigin() error {
	fromFile, fromDatabase, fromInputs := d.File != "", d.Connection != "", len(d.Inputs) > 0
	switch {
	case !fromFile && !fromDatabase && !fromInputs:
		return fault.New(fault.Invalid, "a dataset needs a file, a connection, or inputs with sql")
	case fromFile && (fromDatabase || fromInputs) || fromDatabase && fromInputs:
		return fault.New(fault.Invalid, "a dataset has only one of file, connection and inputs; to join them, make each a dataset and name those as inputs")
	case !fromDatabase && d.Table != "":
		return fault.InField("table", "a table needs a connection")
	case fromFile && d.SQL != "":
		return fault.InField("sql", "sql needs a connection or inputs, not a file")
	case !fromFile && string(content.Encode(d.Options)) != "{}":
		return fault.New(fault.Invalid, "sheet, types and the other ways of reading are for a file; use sql to change other rows")
	case d.Table != "" && d.SQL != "":
		return fault.InField("sql", "give a table or sql, not both")
	case !fromFile && d.Table == "" && strings.TrimSpace(d.SQL) == "":
		return fault.InField("sql", "write the sql that selects the rows")
	case len(d.Inputs) > MaxInputs:
		return fault.InField("inputs", "a dataset can have at most %d inputs", MaxInputs)
	}
	seen := map[string]bool{"": true}
	for _, name := range d.InputNames() {
		if seen[strings.ToLower(name)] {
			return fault.InField("inputs", "each input needs a name of its own, and %q is not one", name)
		}
		seen[strings.ToLower(name)] = true
	}
	return nil
}

func (d Document) checkRefresh() error {
	switch cache, err := time.ParseDuration(cmp.Or(d.Cache, "0s")); {
	case d.Mode != "" && (d.Connection == "" || d.Mode != Extract && d.Mode != Direct):
		return fault.InField("mode", "mode is extract or direct, and only for a dataset from a connection")
	case d.Cache != "" && d.Mode != Direct:
		return fault.InField("cache", "cache is only for mode: direct")
	case err != nil || cache < 0:
		return fault.InField("cache", "%.40q is not a length of time: write 30s, 5m or 2h", d.Cache)
	case d.Incremental != nil && (d.Connection == "" || d.Mode == Direct):
		return fault.InField("incremental", "only an extract from a connection can be incremental")
	case d.Incremental != nil && d.Incremental.Column == "":
		return fault.InField("incremental.column", "name the column that shows which rows are new")
	case d.Incremental != nil && len(d.Incremental.Key) == 0:
		return fault.InField("incremental.key", "name the key that tells one row from another")
	case d.Schedule != nil && (d.File != "" || d.Mode == Direct):
		return fault.InField("schedule", "only an extract or a SQL dataset can have a schedule")
	case d.Schedule != nil:
		_, err := d.Schedule.Times(time.Now(), 1)
		return err
	}
	return nil
}

// Encode returns the document in canonical form.
func (d Document) Encode() json.RawMessage { return content.Encode(d) }

// InputNames returns the names of the inputs in order.
func (d Document) InputNames() []string { return slices.Sorted(maps.Keys(d.Inputs)) }

// References returns the connection or the inputs.
func (d Document) References() []string {
	if d.Connection != "" {
		return []string{d.Connection}
	}
	return slices.Collect(maps.Values(d.Inputs))
}

// recipe stands for all in the document that decides the rows.
func (d Document) recipe(upload string) string {
	return hashOf(upload, Document{
		File: strings.ToLower(path.Ext(d.File)), Options: d.Options,
		Connection: d.Connection, Table: d.Table, Inputs: d.Inputs, SQL: d.SQL, Mode: d.Mode,
	})
}

func hashOf(values ...any) string {
	hash := sha256.Sum256(content.Encode(values))
	return fmt.Sprintf("%x", hash[:16])
}
