package query

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"almanac/services/formula"
)

// step is a join, taken from its many side to its one side or, backward, the other way.
type step struct {
	*Join
	backward bool
}

func (s step) ends() (from, to End) {
	if s.backward {
		return s.To, s.From
	}
	return s.From, s.To
}

type path []step

func (p path) multiplies() bool {
	return slices.ContainsFunc(p, func(s step) bool { return s.backward })
}

// String names the columns too, because two joins may link the same tables.
func (p path) String() string {
	steps := mapped(p, func(s step) string {
		from, to := s.ends()
		return fmt.Sprintf("%s.%s → %s", from.Table, strings.Join(from.Columns, "+"), to.Table)
	})
	return strings.Join(steps, ", ")
}

// graph finds the ways between a source's tables.
type graph struct {
	Source
	searched map[search]map[string][]path
}

type search struct {
	from     string
	backward bool
}

func newGraph(source Source) *graph { return &graph{source, map[search]map[string][]path{}} }

// shortest returns the shortest path to each table that can be reached, and a second one where there is a tie.
func (g *graph) shortest(s search) map[string][]path {
	if known := g.searched[s]; known != nil {
		return known
	}
	found := map[string][]path{s.from: {nil}}
	for queue := []string{s.from}; len(queue) > 0; queue = queue[1:] {
		for i := range g.Joins {
			for _, next := range []step{{&g.Joins[i], false}, {&g.Joins[i], true}} {
				from, to := next.ends()
				if from.Table != queue[0] || next.backward && !s.backward {
					continue
				}
				if found[to.Table] == nil {
					queue = append(queue, to.Table)
				}
				for _, before := range found[from.Table] {
					if there := found[to.Table]; there == nil || len(there) == 1 && len(there[0]) == len(before)+1 {
						found[to.Table] = append(there, append(slices.Clip(before), next))
					}
				}
			}
		}
	}
	g.searched[s] = found
	return found
}

// reaches reports whether many-to-one steps lead from one table to each of the others.
func (g *graph) reaches(from string, others ...string) bool {
	found := g.shortest(search{from: from})
	return !slices.ContainsFunc(others, func(to string) bool { return found[to] == nil })
}

// path returns the shortest path made of many-to-one steps, or else the shortest of all.
func (g *graph) path(from, to string) (path, error) {
	switch found := g.shortest(search{from, !g.reaches(from, to)})[to]; len(found) {
	case 0:
		return nil, fmt.Errorf("no joins lead from %s to %s", from, to)
	case 1:
		return found[0], nil
	default:
		return nil, fmt.Errorf("two paths from %s to %s are equally short: (%s) and (%s); put a dataset in the model under a second name, one for each path",
			from, to, found[0], found[1])
	}
}

// tablesOf lists the tables that formulas name, each once. The tables behind a calculated field are its own affair.
func tablesOf(all ...*formula.Expr) (tables []string) {
	for _, e := range all {
		for part := range e.Parts() {
			if part.Table != "" && !slices.Contains(tables, part.Table) {
				tables = append(tables, part.Table)
			}
		}
	}
	return tables
}

// homeOf returns the table whose rows an aggregate counts.
func (g *graph) homeOf(aggregate *formula.Expr) (string, error) {
	if len(g.Tables) == 1 {
		return g.Tables[0].Name, nil
	}
	named := tablesOf(aggregate)
	switch homes := g.reachingAll(named, named); {
	case len(named) == 0:
		return "", fmt.Errorf("in a model, %s must name a table or one of its columns, as in count(%s)", aggregate.Op, formula.QuoteName(g.Tables[0].Name))
	case len(homes) == 0:
		return "", fmt.Errorf("%s names %s, and none of them reaches the others by many-to-one joins; aggregate each apart", aggregate.Op, listed(named))
	case len(homes) > 1:
		return "", fmt.Errorf("%s could count the rows of either %s or %s, which are joined both ways", aggregate.Op, homes[0], homes[1])
	default:
		return homes[0], nil
	}
}

// nearestHome returns the table that has one row for each row of a list of these tables' columns.
func (g *graph) nearestHome(named []string) (string, error) {
	if len(g.Tables) == 1 {
		return g.Tables[0].Name, nil
	} else if len(named) == 0 {
		return "", errors.New("this names no column, so there is no table to take its rows from")
	}
	homes := g.reachingAll(named, named)
	if len(homes) == 0 {
		homes = g.reachingAll(mapped(g.Tables, func(t formula.Table) string { return t.Name }), named)
	}
	distance := func(home string) (steps int) {
		for _, to := range named {
			steps += len(g.shortest(search{from: home})[to][0])
		}
		return steps
	}
	slices.SortStableFunc(homes, func(a, b string) int { return distance(a) - distance(b) })
	switch {
	case len(homes) == 0:
		return "", fmt.Errorf("no table reaches all of %s by many-to-one joins, so their columns cannot be listed together; summarise with a measure, or leave one out", listed(named))
	case len(homes) > 1 && distance(homes[0]) == distance(homes[1]):
		return "", fmt.Errorf("both %s and %s link %s; add a column or a measure of the one that you mean", homes[0], homes[1], listed(named))
	}
	return homes[0], nil
}

func (g *graph) reachingAll(candidates, named []string) []string {
	return slices.DeleteFunc(slices.Clone(candidates), func(from string) bool { return !g.reaches(from, named...) })
}

func listed(names []string) string {
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return strings.Join(names, "")
}
