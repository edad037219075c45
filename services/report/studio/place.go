package studio

import (
	"cmp"
	"slices"

	"almanac/services/fault"
	"almanac/services/formula"
	"almanac/services/query"
	"almanac/services/report"
)

// place puts a field on a shelf in a form that suits it there. If it is shown in all of those, it is moved there.
func (d *Draft) place(text string, shelf Shelf, at int) error {
	e, err := d.scope.Check(text)
	if err != nil {
		return fault.New(fault.Invalid, "%w", err)
	}
	shelf, text = cmp.Or(shelf, d.naturalShelf(e)), d.canonical(text, e)
	if err := shelf.admits(e); err != nil {
		return err
	}
	shown, there := d.Pills(Groups, Rows, Columns, Values), -1
	for _, form := range d.naturalForms(e, shelf) {
		item := query.Item{Formula: form.pattern.of(text)}
		if there = slices.IndexFunc(shown, func(p Pill) bool { return p.asArgument() == item.Formula }); there < 0 {
			d.insert(shelf, at, item)
			return nil
		}
	}
	if (shown[there].Shelf == Values) != (shelf == Values) { // it is there by mistake, and says so
		return nil
	}
	return d.move(shown[there], shelf, at)
}

// admits refuses a measure as a dimension. Anything else can be given a form that suits.
func (s Shelf) admits(e *formula.Expr) error {
	switch {
	case s == Values:
		return nil
	case !s.IsDimension():
		return fault.New(fault.Invalid, "there is no shelf %q for fields", s)
	case s.refusal(e) != nil:
		return fault.InField(string(s), "%w", s.refusal(e))
	}
	return nil
}

// move puts a pill before the one that is now at a place. Onto or off the values, it gains or loses its aggregate.
func (d *Draft) move(p Pill, shelf Shelf, at int) error {
	if (p.Shelf == Values) != (shelf == Values) {
		e, err := d.scope.Check(p.Subject)
		if err != nil {
			return fault.New(fault.Invalid, "%w", err)
		} else if err := shelf.admits(e); err != nil {
			return err
		}
		d.remove(p)
		return d.place(p.Subject, shelf, at)
	}
	if shelf != Values && (!shelf.IsDimension() || !p.Shelf.IsDimension()) {
		return errGone
	}
	if d.takeOff(p); p.Shelf == shelf && p.Index < at {
		at--
	}
	d.insert(shelf, at, p.Item)
	return nil
}

// Write puts a typed formula in place of a pill, or adds it to the shelf of one that has no formula. A calculation
// goes among the values if it is an aggregate, and not if it is not. Nothing changes if it is wrong.
func (d *Draft) Write(p Pill, item query.Item) error {
	if d.Block().Type == report.Text {
		return errText
	}
	e, err := d.scope.Check(item.Formula)
	if err != nil {
		return fault.InField("formula", "%w", err)
	}
	if err := item.Format.Check(e.Type); err != nil {
		return fault.InField("format", "%w", err)
	}
	home := p.Shelf
	if e.Level > formula.PerRow {
		home = Values
	} else if !home.IsDimension() && (home != Values || e.Level == formula.PerRow) {
		home = Rows
	}
	return d.edit(func() error {
		d.put(p, home, item)
		return nil
	})
}

func (d *Draft) put(old Pill, shelf Shelf, item query.Item) {
	if old.Formula != "" && old.Shelf == shelf {
		d.replace(old, item)
		return
	} else if old.Formula != "" {
		d.remove(old)
	}
	d.insert(shelf, last, item)
}
