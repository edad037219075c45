// Package dataset is the kind of object that holds rows: it loads a file, a database's rows or the result of SQL into
// Parquet parts, and refreshes them.
package dataset

import (
	"encoding/json"
	"fmt"
	"time"

	"almanac/services/content"
	"almanac/services/fault"
	"almanac/services/table"
)

// Kind is the name under which datasets are registered with the library.
const Kind = "dataset"

// Data is the rows of one version of a dataset.
type Data struct {
	Columns []table.Column `json:"columns"`
	// Parts are the storage keys of its Parquet files, which never change.
	Parts    []string  `json:"parts"`
	Rows     int64     `json:"rows"`
	LoadedAt time.Time `json:"loaded_at"`
	// Live is set, in place of Parts and Rows, when the rows stay in their database.
	Live *Live `json:"live,omitempty"`
}

// Live says where the rows of a dataset with `mode: direct` are.
type Live struct {
	// Connection is the id of the connection.
	Connection string `json:"connection"`
	// Relation is the rows as SQL in the database's dialect.
	Relation string `json:"relation"`
	// Cache is how long an answer may be reused; 0 is not at all.
	Cache time.Duration `json:"cache,omitempty"`
}

// DataOf returns the data of a dataset that was fetched whole, not as part of a listing.
func DataOf(object content.Object) (Data, error) {
	if object.Kind != Kind {
		return Data{}, fault.New(fault.Invalid, "%s is a %s, not a dataset", object.Path, object.Kind)
	}
	var data Data
	if err := json.Unmarshal(object.State, &data); err != nil {
		return Data{}, fmt.Errorf("state of dataset %s: %w", object.ID, err)
	}
	return data, nil
}
