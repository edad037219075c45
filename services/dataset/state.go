package dataset

import (
	"encoding/json"
	"slices"
	"time"

	"almanac/services/content"
	"almanac/services/sheet"
	"almanac/services/store"
)

// state is a dataset's content.Object.State: what one load made.
type state struct {
	Data
	// Reading has only notes, unless the rows came from a file.
	Reading sheet.Reading `json:"reading,omitzero"`
	// ID stays the same through a refresh that finds nothing new.
	ID     string `json:"id,omitempty"`
	Recipe string `json:"recipe,omitempty"`
	// Sizes are the rows in each part of an extract.
	Sizes []int64 `json:"sizes,omitempty"`
	// Database is the source.Database.Account that an extract was read with.
	Database string `json:"database,omitempty"`
	// Inputs are what a SQL dataset read.
	Inputs inputStamps `json:"inputs,omitzero"`
	// CopyOf are the ids of the dataset that this is a copy of, and of that one's originals, while it reads what they did.
	CopyOf []string `json:"copy_of,omitempty"`
}

// origins returns the ids of the datasets whose rows these are, or were made from.
func (st state) origins() []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(st.Inputs.Origins, st.CopyOf))))
}

func stateOf(object *content.Object) (saved state, err error) {
	if object != nil {
		err = json.Unmarshal(object.State, &saved)
	}
	return saved, err
}

// stamped marks rows that have just been read by the document's recipe.
func (st state) stamped(d Document, upload string) state {
	st.Recipe, st.LoadedAt = d.recipe(upload), time.Now().UTC()
	if st.ID == "" {
		st.ID = store.NewID()
	}
	return st
}

// ReadingOf tells how a dataset's rows were read. The columns and the count of rows are in DataOf.
func ReadingOf(object content.Object) (sheet.Reading, error) {
	saved, err := stateOf(&object)
	return saved.Reading, err
}
