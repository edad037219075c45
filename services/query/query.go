// Package query turns a question about a model or a dataset into SQL. It does no I/O. It applies row policies, but checks
// no right to the source.
package query

import (
	"bytes"
	"encoding/json"

	"almanac/services/formula"
	"almanac/services/table"
)

// The limits of one query.
const (
	MaxItems  = 2000   // dimensions, measures, filters and sort keys together
	MaxValues = 10_000 // given for one prompt
	MaxTotals = 200    // levels of totals
)

// Query is a question as users write it, less its source.
type Query struct {
	Dimensions []Item `json:"dimensions,omitempty"`
	Measures   []Item `json:"measures,omitempty"`
	Filters    []Item `json:"filters,omitempty"`
	Sort       []Item `json:"sort,omitempty"`
	Limit      *int64 `json:"limit,omitempty"`
	Totals     bool   `json:"totals,omitempty"`
	Detail     bool   `json:"detail,omitempty"`
}

// Item is a formula, with a name and a format if it has them. It is written as plain text when it has neither.
type Item struct {
	Formula string       `json:"formula"`
	Label   string       `json:"label,omitempty"`
	Format  table.Format `json:"format,omitzero"`
}

type itemObject Item

// Items returns formulas as plain items.
func Items(formulas ...string) []Item {
	items := make([]Item, len(formulas))
	for i, text := range formulas {
		items[i].Formula = text
	}
	return items
}

// MarshalJSON writes the shortest form.
func (i Item) MarshalJSON() ([]byte, error) {
	if i.Label == "" && i.Format == (table.Format{}) {
		return json.Marshal(i.Formula)
	}
	return json.Marshal(itemObject(i))
}

// UnmarshalJSON reads either form, and the bare numbers and booleans that YAML makes of 2020 and true.
func (i *Item) UnmarshalJSON(data []byte) error {
	*i = Item{}
	switch data[0] {
	case '{':
		decoder := json.NewDecoder(bytes.NewReader(data))
		decoder.DisallowUnknownFields()
		return decoder.Decode((*itemObject)(i))
	case '"', '[':
		return json.Unmarshal(data, &i.Formula)
	default:
		i.Formula = string(data)
		return nil
	}
}

// Question is a query with what a report and its reader add to it.
type Question struct {
	Query
	// Groups is how many leading dimensions are headings. At least one dimension must follow them.
	Groups int
	// GrandOnly leaves out all totals but those of the groups and the grand total.
	GrandOnly bool
	// Across is how many of the last dimensions are a crosstab's columns. There are then totals on both axes, a sort
	// by a measure orders the lines by their totals, and a limit counts lines.
	Across int
	// Prompts are what :name stands for.
	Prompts map[string]formula.Prompt
	// Selections keep the rows that have one of the values given.
	Selections []Selection
	// Matches are where a reader has drilled down to, step by step. A top() in one ranks under the earlier steps.
	Matches [][]Match
	Behind  *Behind
	Values  *Values
	// Order comes before the query's own sort, but has no say in which rows a limit keeps.
	Order *Order
}

// Selection is the values given for a prompt's field. "" is null, and for anything but text a..b is a range
// with both ends included, either of which may be left out. For dates, a period such as "last month" is one too.
type Selection struct {
	Name   string
	Field  string
	Values []string
}

// Order sorts by one of the result's columns, counted from 0.
type Order struct {
	Column     int  `json:"column"`
	Descending bool `json:"descending,omitempty"`
}
