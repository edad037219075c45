package query_test

import (
	"errors"
	"fmt"
	"maps"
	"slices"
)

// The reference answers a question as the documentation words it, with loops and no SQL, and shares no code with
// the planner. Every value is a float64, a string, a bool or nil, and the numbers are small enough to be exact.

type record map[string]any

type refTable struct {
	rows []record
	open bool
}

// refJoin leads from a column of one table to the id of another.
type refJoin struct{ from, column, to string }

type refPolicy struct {
	group string
	allow term
	// attribute is the one that allow names, if any.
	attribute string
}

type world struct {
	tables   map[string]*refTable
	joins    []refJoin
	policies []refPolicy
}

// term is a formula of one joined row.
type term struct {
	text   string
	tables []string
	of     func(joined) any
}

// joined is a home row, by its place in its table, with the row of each table as seen from it.
type joined struct {
	place int
	rows  map[string]record
}

var errRefused = errors.New("the question has no answer")

type hop struct {
	refJoin
	backward bool
}

// allPaths lists every way from one table to another that visits none twice.
func (w world) allPaths(from, to string, visited ...string) (paths [][]hop) {
	if from == to {
		return [][]hop{nil}
	}
	for _, join := range w.joins {
		for next, h := range map[string]hop{join.to: {join, false}, join.from: {join, true}} {
			if (join.from == from || join.to == from) && next != from && !slices.Contains(visited, next) {
				for _, rest := range w.allPaths(next, to, append(visited, from)...) {
					paths = append(paths, append([]hop{h}, rest...))
				}
			}
		}
	}
	slices.SortFunc(paths, func(a, b []hop) int { return len(a) - len(b) })
	return paths
}

func (w world) forwardPaths(from, to string) [][]hop {
	return slices.DeleteFunc(w.allPaths(from, to), func(p []hop) bool { return slices.ContainsFunc(p, func(h hop) bool { return h.backward }) })
}

func (w world) reaches(from string, tables []string) bool {
	return !slices.ContainsFunc(tables, func(to string) bool { return len(w.forwardPaths(from, to)) == 0 })
}

func (w world) path(from, to string) ([]hop, error) {
	paths := w.forwardPaths(from, to)
	if len(paths) == 0 {
		paths = w.allPaths(from, to)
	}
	if len(paths) == 0 || len(paths) > 1 && len(paths[0]) == len(paths[1]) {
		return nil, errRefused
	}
	return paths[0], nil
}

// home returns the table, among those named or else among all, that is nearest to those named and reaches them.
func (w world) home(named []string, further bool) (string, error) {
	named = slices.Compact(slices.Sorted(slices.Values(named)))
	byDistance := map[int][]string{}
	for name := range w.tables {
		distance := 0
		if !w.reaches(name, named) || !further && !slices.Contains(named, name) {
			continue
		}
		for _, to := range named {
			distance += len(w.forwardPaths(name, to)[0])
		}
		if !slices.Contains(named, name) {
			distance += 1000
		}
		byDistance[distance] = append(byDistance[distance], name)
	}
	if len(byDistance) == 0 {
		return "", errRefused
	}
	nearest := byDistance[slices.Min(slices.Collect(maps.Keys(byDistance)))]
	if len(nearest) > 1 {
		return "", errRefused
	}
	return nearest[0], nil
}

// join left-joins from a home to some tables. Paths share their joins for as long as they are the same.
func (w world) join(home string, tables []string) ([]joined, error) {
	var all []joined
	for place, row := range w.tables[home].rows {
		all = append(all, joined{place, map[string]record{"[]": row}})
	}
	done := map[string]bool{}
	for _, name := range tables {
		hops, err := w.path(home, name)
		if err != nil {
			return nil, err
		}
		for i, h := range hops {
			if here := fmt.Sprint(hops[:i+1]); !done[here] {
				all, done[here] = w.extend(all, fmt.Sprint(hops[:i]), here, h), true
			}
		}
		for _, row := range all {
			row.rows[name] = row.rows[fmt.Sprint(hops)]
		}
	}
	return all, nil
}

func (w world) extend(all []joined, before, here string, h hop) (longer []joined) {
	own, other, target := h.column, "id", h.to
	if h.backward {
		own, other, target = other, own, h.from
	}
	for _, row := range all {
		value := row.rows[before][own]
		matches := slices.DeleteFunc(slices.Clone(w.tables[target].rows), func(r record) bool { return value == nil || r[other] != value })
		if len(matches) == 0 {
			matches = []record{nil}
		}
		for _, match := range matches {
			longer = append(longer, joined{row.place, maps.Clone(row.rows)})
			longer[len(longer)-1].rows[here] = match
		}
	}
	return longer
}

// seenBy returns the world with each table cut to the rows that a member of these groups may see.
func (w world) seenBy(groups []string, attributes map[string][]string) world {
	if len(w.policies) == 0 {
		return w
	}
	seen := world{tables: map[string]*refTable{}, joins: w.joins}
	for name, whole := range w.tables {
		seen.tables[name] = &refTable{}
		for place, row := range whole.rows {
			if slices.ContainsFunc(w.policies, func(p refPolicy) bool {
				return slices.Contains(groups, p.group) && (p.attribute == "" || attributes[p.attribute] != nil) && w.allows(p, name, place)
			}) {
				seen.tables[name].rows = append(seen.tables[name].rows, row)
			}
		}
	}
	return seen
}

func (w world) allows(p refPolicy, name string, place int) bool {
	if !w.reaches(name, p.allow.tables) {
		return w.tables[name].open
	}
	rows, _ := w.join(name, p.allow.tables)
	return p.allow.of(rows[place]) == true
}
