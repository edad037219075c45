package studio

import (
	"slices"
)

// unjoined returns the pills that name a table which no joins connect with the rest. The rest is the largest of the
// model's connected parts that the pills name or, among equals, that of the first value.
func (d *Draft) unjoined(pills []Pill) []Pill {
	var main []string
	for _, p := range slices.Concat(d.Pills(Values), pills) {
		for _, name := range d.tablesOf(p) {
			if joined := d.joinedWith(name); len(joined) > len(main) {
				main = joined
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(pills), func(p Pill) bool {
		return p.Shelf == Sorting && p.Sorted || !slices.ContainsFunc(d.tablesOf(p), func(name string) bool { return !slices.Contains(main, name) })
	})
}

func (d *Draft) tablesOf(p Pill) (names []string) {
	e, err := d.scope.Check(p.Subject)
	if err != nil {
		return nil
	}
	for part := range e.Parts() {
		if part.Table != "" {
			names = append(names, part.Table)
		}
	}
	return names
}

// joinedWith returns a table and all that joins lead to from it, in either direction.
func (d *Draft) joinedWith(name string) []string {
	found, joins := []string{name}, d.source.Schema().Joins
	for i := 0; i < len(found); i++ {
		for _, join := range joins {
			other, touches := map[string]string{join.From.Table: join.To.Table, join.To.Table: join.From.Table}[found[i]]
			if touches && !slices.Contains(found, other) {
				found = append(found, other)
			}
		}
	}
	return found
}
