package studio

import (
	"cmp"
	"context"
	"slices"

	"almanac/services/fault"
	"almanac/services/query"
	"almanac/services/report"
	"almanac/services/table"
)

// Action is a kind of change.
type Action string

// The actions, each with the parts of a Change that it reads.
const (
	Toggle       Action = "toggle"        // Field: show it where it suits, or stop showing it
	Place        Action = "place"         // Field, Shelf
	CountRows    Action = "count"         // nothing
	AddAll       Action = "all"           // nothing
	Suggest      Action = "suggest"       // nothing
	Remove       Action = "remove"        // Shelf, Index
	Move         Action = "move"          // Shelf, Index, and Value: earlier, later or another shelf
	Vary         Action = "vary"          // Shelf, Index, and Value: one of the chip's variants
	SortBy       Action = "sort"          // Index of a result's column, and Value: "desc" or nothing
	Summarise    Action = "summarise"     // Value: "true" or nothing
	AddPrompt    Action = "prompt"        // Field
	RemovePrompt Action = "remove-prompt" // Value: its name
	RemoveBlock  Action = "remove-block"  // nothing
)

// Change is one click in the studio.
type Change struct {
	Action Action `json:"action"`
	Field  string `json:"field,omitempty"`
	Shelf  Shelf  `json:"shelf,omitempty"`
	Index  int    `json:"index,omitempty"`
	Value  string `json:"value,omitempty"`
}

// Apply makes a change.
func (d *Draft) Apply(ctx context.Context, change Change) error {
	defer d.settle()
	switch change.Action {
	case Toggle, Place, AddPrompt:
		return d.changeField(change)
	case Remove, Move, Vary:
		return d.changeChip(change)
	case Suggest:
		return d.suggest(ctx)
	case CountRows:
		d.add(Totals, query.Item{Formula: "count()"})
	case AddAll:
		used := d.Uses()
		for _, field := range d.source.Columns {
			if !used[field.Name] {
				d.place(field, naturalShelf(field))
			}
		}
	case SortBy:
		d.sortBy(query.Order{Column: change.Index, Descending: change.Value == "desc"})
	case RemoveBlock:
		d.Blocks = slices.Delete(d.Blocks, d.Block, d.Block+1)
		*d = *Open(d.source, d.Document, d.Block)
	case Summarise:
		d.Summary = change.Value == "true"
	case RemovePrompt:
		d.Prompts = slices.DeleteFunc(d.Prompts, func(prompt report.Prompt) bool { return prompt.Name == change.Value })
	default:
		return fault.New(fault.Invalid, "the studio has no action %q", change.Action)
	}
	return nil
}

// sortBy keeps the order of the groups and that of the rows apart: choosing one leaves the other as it is.
func (d *Draft) sortBy(order query.Order) {
	list := d.List()
	if order.Column < len(list.Groups) {
		list.SortFirstBy(order)
		return
	}
	ofGroups := slices.DeleteFunc(list.Sort, func(item query.Item) bool {
		key, _ := query.SortKey(item.Formula)
		return !slices.ContainsFunc(list.Groups, func(group query.Item) bool { return key == group.Formula || key == group.Label })
	})
	list.Sort = nil
	list.SortFirstBy(order)
	list.Sort = append(ofGroups, list.Sort...)
}

// Field returns one of the dataset's columns.
func (d *Draft) Field(name string) (table.Column, error) {
	i := slices.IndexFunc(d.source.Columns, func(column table.Column) bool { return column.Name == name })
	if i < 0 {
		return table.Column{}, fault.New(fault.Invalid, "the dataset has no column %q", name)
	}
	return d.source.Columns[i], nil
}

func (d *Draft) changeField(change Change) error {
	field, err := d.Field(change.Field)
	switch {
	case err != nil:
		return err
	case change.Action == AddPrompt:
		d.addPrompt(field)
	case change.Action == Toggle && d.Uses()[field.Name]:
		for _, chip := range slices.Backward(d.shown()) {
			if chip.Field.Name == field.Name {
				d.remove(chip)
			}
		}
	case change.Action == Toggle:
		d.place(field, naturalShelf(field))
	case slices.Contains([]Shelf{Groups, Columns, Totals}, change.Shelf):
		d.place(field, change.Shelf)
	}
	return nil
}

func (d *Draft) place(field table.Column, shelf Shelf) {
	variant := ""
	if shelf == Totals {
		variant = naturalAggregate(field)
	} else if shelf == Groups && field.Type.HasDate() {
		variant = "month"
	}
	item := query.Item{Formula: written(field, variant)}
	// A heading and a column of the same thing would say it twice.
	if other, ok := map[Shelf]Shelf{Groups: Columns, Columns: Groups}[shelf]; ok {
		*d.items(other) = slices.DeleteFunc(*d.items(other), func(there query.Item) bool { return there.Formula == item.Formula })
	}
	d.add(shelf, item)
}

func (d *Draft) changeChip(change Change) error {
	chip, err := d.Chip(change.Shelf, change.Index)
	if err != nil {
		return err
	}
	items, to := *d.items(chip.Shelf), chip.Index+map[string]int{"earlier": -1, "later": 1}[change.Value]
	switch other := Shelf(change.Value); {
	case change.Action == Remove:
		d.remove(chip)
	case change.Action == Vary && slices.Contains(chip.Variants(), change.Value):
		// Its label and format were chosen for what it was.
		d.replace(chip, query.Item{Formula: varied(chip.Subject, change.Value)})
	case change.Action == Move && other == Totals && chip.CanBeTotalled():
		d.remove(chip)
		d.add(Totals, query.Item{Formula: varied(cmp.Or(chip.Subject, chip.Formula), "sum"), Label: chip.Label, Format: chip.Format})
	case change.Action == Move && (other == Groups || other == Columns):
		*d.items(chip.Shelf) = slices.Delete(items, chip.Index, chip.Index+1)
		d.add(other, chip.Item)
	case change.Action == Move && to >= 0 && to < len(items):
		items[chip.Index], items[to] = items[to], items[chip.Index]
	}
	return nil
}
