package query

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"almanac/services/fault"
	"almanac/services/formula"
)

// Validate returns the first of a model's Faults.
func (s Source) Validate() error {
	if faults := s.Faults(); len(faults) > 0 {
		return faults[0]
	}
	return nil
}

// Faults checks every formula of a model, whoever would ask. An error's Field is the key at fault in its document.
func (s Source) Faults() (faults []error) {
	g := newGraph(s)
	note := func(key, name string, err error) {
		if err != nil {
			faults = append(faults, fault.InField(key, "%s: %w", name, err))
		}
	}
	for _, described := range s.Tables {
		for _, field := range described.Fields {
			note("tables."+described.Name+".fields."+field.Name, "field "+described.Name+"."+field.Name, g.validateField(described.Name, field))
		}
	}
	for _, measure := range s.Measures {
		note("measures."+measure.Name, "measure "+measure.Name, g.validateMeasure(measure))
	}
	for _, hierarchy := range s.Hierarchies {
		note("hierarchies."+hierarchy.Name, "hierarchy "+hierarchy.Name, g.validateHierarchy(hierarchy))
	}
	for i, policy := range s.Policies {
		note(fmt.Sprint("policies.", i), fmt.Sprint("policy ", i+1), g.validatePolicy(policy))
	}
	return faults
}

func (g *graph) validateField(owner string, field formula.Field) error {
	if field.Formula == "" {
		return field.Format.Check(field.Type)
	}
	e, err := g.Check(formula.QuoteName(owner) + "." + formula.QuoteName(field.Name))
	if err != nil {
		return formula.WithoutName(err)
	}
	for _, named := range tablesOf(e.Args[0]) {
		if !g.reaches(owner, named) {
			return fmt.Errorf("it names %s, which %s does not reach by many-to-one joins", named, owner)
		}
	}
	return cmp.Or(g.validatePaths(owner, e.Args[0]), field.Format.Check(e.Type))
}

func (g *graph) validatePaths(from string, all ...*formula.Expr) error {
	for _, named := range tablesOf(all...) {
		if _, err := g.path(from, named); err != nil {
			return err
		}
	}
	return nil
}

func (g *graph) validateMeasure(measure formula.Measure) error {
	e, err := g.Check(formula.QuoteName(measure.Name))
	if err != nil {
		return formula.WithoutName(err)
	}
	for _, aggregate := range findAggregates(nil, e) {
		home, err := g.homeOf(aggregate)
		if err == nil {
			err = g.validatePaths(home, aggregate, aggregate.Where)
		}
		if err != nil {
			return err
		}
	}
	return measure.Format.Check(e.Type)
}

func (g *graph) validateHierarchy(hierarchy Hierarchy) error {
	if len(hierarchy.Levels) < 2 {
		return errors.New("a hierarchy needs at least two levels")
	}
	var levels []*formula.Expr
	for _, text := range hierarchy.Levels {
		e, err := g.Check(text)
		switch {
		case err != nil:
			return inItem("level", Item{Formula: text}, err)
		case e.Level != formula.PerRow:
			return fmt.Errorf("the level %s must be a column, or a formula of one row", text)
		case slices.ContainsFunc(levels, e.Same):
			return fmt.Errorf("it has the level %s twice", text)
		}
		levels = append(levels, e)
	}
	return nil
}

func (g *graph) validatePolicy(policy Policy) error {
	if len(policy.Groups) == 0 {
		return errors.New("a policy needs at least one group")
	}
	allow, _, err := g.checkPolicy(policy)
	if err != nil {
		return err
	}
	var closed []string
	for _, described := range g.Tables {
		if g.reaches(described.Name, tablesOf(allow)...) {
			err = cmp.Or(err, g.validatePaths(described.Name, allow))
		} else if !g.Storage[described.Name].Open {
			closed = append(closed, described.Name)
		}
	}
	switch {
	case len(closed) > 0:
		return fmt.Errorf("no many-to-one path leads from %s to %s, so the policy cannot choose rows there; to show all of such a table's rows, mark it open",
			listed(closed), listed(tablesOf(allow)))
	case !slices.ContainsFunc(g.Tables, func(t formula.Table) bool { return g.reaches(t.Name, tablesOf(allow)...) }):
		return fmt.Errorf("no table reaches all of %s by many-to-one joins, so the policy would hide nothing", listed(tablesOf(allow)))
	}
	return err
}
