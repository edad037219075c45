package studio

import (
	"slices"

	"almanac/services/fault"
	"almanac/services/report"
)

// arrange changes which blocks there are, their order, or which is being edited.
func (d *Draft) arrange(c Change) error {
	switch at := min(c.index(), len(d.Blocks)-1); c.Action {
	case AddBlock:
		if !slices.Contains(report.Types, c.Value) {
			return fault.New(fault.Invalid, "there is no type of block %q", c.Value)
		}
		return d.AddBlock(report.Block{Type: c.Value})
	case CopyBlock:
		// By way of its text, so that the two share no list.
		twin, err := report.Decode(report.Document{Blocks: []report.Block{*d.Block()}}.Encode())
		if err != nil {
			return err
		}
		return d.AddBlock(twin.Blocks[0])
	case OpenBlock:
		d.At = at
	case MoveBlock:
		d.Blocks, d.At = moved(d.Blocks, d.At, at), at
	default:
		d.Blocks = slices.Delete(d.Blocks, d.At, d.At+1)
		*d = *Open(d.source, d.Document, d.At)
	}
	return nil
}

// AddBlock puts a block after the one being edited, and opens it.
func (d *Draft) AddBlock(block report.Block) error {
	if len(d.Blocks) >= report.MaxBlocks {
		return fault.New(fault.Invalid, "a report may have at most %d blocks", report.MaxBlocks)
	}
	d.At++
	d.Blocks = slices.Insert(d.Blocks, d.At, block)
	return nil
}

func moved[T any](all []T, from, to int) []T {
	one := all[from]
	return slices.Insert(slices.Delete(all, from, from+1), to, one)
}
