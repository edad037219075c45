package studio

import (
	"context"
	"slices"
	"strconv"

	"almanac/services/fault"
	"almanac/services/report"
)

// Action is a kind of change.
type Action string

// The actions, each with the parts of a Change that it reads.
const (
	Toggle  Action = "toggle"  // Field: show it where it suits, or stop showing it
	Place   Action = "place"   // Field, Shelf, and Value: the index before which it goes, if not last
	AddAll  Action = "all"     // nothing
	Suggest Action = "suggest" // nothing

	Remove    Action = "remove"    // Spot
	Move      Action = "move"      // Spot, then as Place
	Vary      Action = "vary"      // Spot, and Value: the name of a Variant
	Calculate Action = "calculate" // Spot, and Value: the name of a Quick
	Sort      Action = "sort"      // Spot, and Value: "asc", "desc" or nothing

	ShowAs Action = "show"   // Value: a type of block
	Draw   Action = "draw"   // Value: a kind of chart, or nothing
	Flip   Action = "switch" // Value: the name of a Switch

	OpenBlock   Action = "open-block"   // Value: its index
	AddBlock    Action = "add-block"    // Value: its type
	CopyBlock   Action = "copy-block"   // nothing
	MoveBlock   Action = "move-block"   // Value: its new index
	RemoveBlock Action = "remove-block" // nothing

	AddPrompt    Action = "add-prompt"    // Field, or the Spot of a pill
	MovePrompt   Action = "move-prompt"   // Spot: its name, and Value: its new index
	RemovePrompt Action = "remove-prompt" // Spot: its name
)

// Change is one click or drop in the studio.
type Change struct {
	Action             Action
	Field, Spot, Value string
	Shelf              Shelf
}

func (c Change) index() int {
	if at, err := strconv.Atoi(c.Value); err == nil {
		return max(at, 0)
	}
	return last
}

var errText = fault.New(fault.Invalid, "this block is text; open or add a block of data first")

// Apply makes a change. An error that belongs beside a shelf has that as its field.
func (d *Draft) Apply(ctx context.Context, c Change) error {
	switch c.Action {
	case OpenBlock, AddBlock, CopyBlock, MoveBlock, RemoveBlock:
		return d.arrange(c)
	case AddPrompt, MovePrompt, RemovePrompt:
		defer d.readPrompts()
		return d.changePrompts(c)
	}
	if d.Block().Type == report.Text {
		return errText
	}
	return d.edit(func() error { return d.changeBlock(ctx, c) })
}

func (d *Draft) changeBlock(ctx context.Context, c Change) error {
	switch c.Action {
	case Toggle:
		return d.toggle(c.Field)
	case Place:
		return d.place(c.Field, c.Shelf, c.index())
	case AddAll:
		return d.addAll()
	case Suggest:
		return d.suggest(ctx)
	case Remove, Move, Vary, Calculate, Sort:
		return d.changePill(c)
	case ShowAs:
		return d.showAs(c.Value)
	case Draw:
		return d.draw(c.Value)
	case Flip:
		return d.flip(c.Value)
	}
	return fault.New(fault.Invalid, "the studio has no action %q", c.Action)
}

func (d *Draft) toggle(field string) error {
	shown := slices.DeleteFunc(d.Pills(Groups, Rows, Columns, Values), func(p Pill) bool { return p.Subject != field && p.Formula != field })
	if len(shown) == 0 {
		return d.place(field, "", last)
	}
	for _, p := range slices.Backward(shown) {
		d.remove(p)
	}
	return nil
}

func (d *Draft) changePill(c Change) error {
	p, err := d.Pill(c.Spot)
	switch {
	case err != nil:
		return err
	case c.Action == Remove:
		d.remove(p)
	case p.Shelf != Values && !p.Shelf.IsDimension():
		return errGone
	case c.Action == Move:
		return d.move(p, c.Shelf, c.index())
	case c.Action == Vary:
		return d.vary(p, c.Value)
	case c.Action == Calculate:
		return d.calculate(p, c.Value)
	case c.Value == "":
		d.unsort(p)
	default:
		d.sortBy(p, c.Value == "desc")
	}
	return nil
}
