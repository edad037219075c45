package query

import "almanac/services/fault"

// Reaches reports whether many-to-one joins lead from one table to another.
func (s Source) Reaches(from, to string) bool { return newGraph(s).reaches(from, to) }

// Ties returns an error for each table that another reaches by two equally short many-to-one paths. A question that
// needs such a path is refused.
func (s Source) Ties() (ties []error) {
	g := newGraph(s)
	for _, from := range s.Tables {
		for _, to := range s.Tables {
			if paths := g.shortest(search{from: from.Name})[to.Name]; len(paths) > 1 {
				_, err := g.path(from.Name, to.Name)
				ties = append(ties, fault.New(fault.Invalid, "%w", err))
			}
		}
	}
	return ties
}
