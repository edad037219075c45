package model

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"path/filepath"

	"almanac/services/content"
	"almanac/services/table"
)

// state is what a saved model knows of its datasets.
type state struct {
	// Columns, by dataset, let a report be checked against the model alone.
	Columns map[string][]table.Column `json:"columns"`
	// Unique has the stamps of its keys, as they were checked.
	Unique []string `json:"unique,omitempty"`
	// Complete says, by a join's stamp, whether every row found its match.
	Complete map[string]bool `json:"complete,omitempty"`
}

func stateOf(object *content.Object) (saved state) {
	if object != nil {
		_ = json.Unmarshal(object.State, &saved) // without it, everything is checked again
	}
	return saved
}

// stamp stands for a claim about the rows of some tables. It goes by the names of their files, which never change and
// stay the same when the data folder moves.
func stamp(claim string, tables ...[]string) string {
	hash := sha256.New()
	_, _ = fmt.Fprint(hash, claim)
	for i, parts := range tables {
		for _, part := range parts {
			_, _ = fmt.Fprintf(hash, " %d %q", i, filepath.Base(part))
		}
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:16])
}
