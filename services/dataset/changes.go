package dataset

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"

	"almanac/services/table"
)

// ColumnChange is a column that new rows add (Before is ""), lack (After is "") or give another type.
type ColumnChange struct {
	Name          string
	Before, After table.Type
}

func changesBetween(before, after []table.Column) (changes []ColumnChange) {
	for _, old := range before {
		if at := table.ColumnIndex(after, old.Name); at < 0 {
			changes = append(changes, ColumnChange{Name: old.Name, Before: old.Type})
		} else if after[at].Type != old.Type {
			changes = append(changes, ColumnChange{old.Name, old.Type, after[at].Type})
		}
	}
	for _, column := range after {
		if table.ColumnIndex(before, column.Name) < 0 {
			changes = append(changes, ColumnChange{Name: column.Name, After: column.Type})
		}
	}
	return changes
}

func describeChanges(before, after []table.Column) string {
	var all []string
	for _, c := range changesBetween(before, after) {
		switch {
		case c.Before == "":
			all = append(all, fmt.Sprintf("column %q is new", c.Name))
		case c.After == "":
			all = append(all, fmt.Sprintf("column %q is gone", c.Name))
		default:
			all = append(all, fmt.Sprintf("column %q was %s and is now %s", c.Name, c.Before, c.After))
		}
	}
	return strings.Join(all, "; ")
}

func describeLoad(before, now state) string {
	note := "Rows: " + humanize.Comma(now.Rows) + ", from " + humanize.Comma(before.Rows)
	if now.Live != nil {
		note = "The columns were read again"
	} else if now.ID == before.ID {
		note = "Nothing has changed"
	}
	if changes := describeChanges(before.Columns, now.Columns); changes != "" {
		note += "; " + changes
	}
	return note + "."
}
