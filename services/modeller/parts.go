package modeller

import (
	"context"
	"slices"

	"almanac/services/fault"
	"almanac/services/formula"
	"almanac/services/model"
	"almanac/services/query"
)

func measureNamed(name string) func(formula.Measure) bool {
	return func(m formula.Measure) bool { return m.Name == name }
}

func hierarchyNamed(name string) func(query.Hierarchy) bool {
	return func(h query.Hierarchy) bool { return h.Name == name }
}

// Measure returns the draft's measure of that name.
func (e *Editor) Measure(name string) (formula.Measure, error) {
	return find(e.Document.Measures, measureNamed(name))
}

// SetMeasure writes a measure, which is a new one if was is "". A new name is written into the formulas that use it.
func (e *Editor) SetMeasure(ctx context.Context, was string, measure formula.Measure) error {
	if was != "" {
		e.rename(formula.Renaming{Name: was, To: measure.Name})
	}
	if _, err := put(&e.Document.Measures, was, measureNamed(was), measure); err != nil {
		return err
	}
	return e.acceptFormula(ctx, Part(Measures, measure.Name), formula.QuoteName(measure.Name), measure.Format)
}

// RemoveMeasure removes a measure. Formulas that name it stay, as problems.
func (e *Editor) RemoveMeasure(ctx context.Context, name string) error {
	return remove(ctx, e, &e.Document.Measures, measureNamed(name))
}

// Hierarchy returns the draft's hierarchy of that name.
func (e *Editor) Hierarchy(name string) (query.Hierarchy, error) {
	return find(e.Document.Hierarchies, hierarchyNamed(name))
}

// SetHierarchy writes a hierarchy, which is a new one if was is "".
func (e *Editor) SetHierarchy(ctx context.Context, was string, hierarchy query.Hierarchy) error {
	if _, err := put(&e.Document.Hierarchies, was, hierarchyNamed(was), hierarchy); err != nil {
		return err
	}
	return e.accept(ctx, Part(Hierarchies, hierarchy.Name), "levels")
}

// RemoveHierarchy removes a hierarchy.
func (e *Editor) RemoveHierarchy(ctx context.Context, name string) error {
	return remove(ctx, e, &e.Document.Hierarchies, hierarchyNamed(name))
}

// Join returns the draft's join with that ID.
func (e *Editor) Join(id string) (model.Join, error) {
	return find(e.Document.Joins, withID[model.Join](id))
}

// Resolved returns the tables and columns of a join that has no problem.
func (e *Editor) Resolved(join model.Join) (query.Join, bool) {
	at := slices.IndexFunc(e.sound.Joins, withID[model.Join](ID(join)))
	if at < 0 {
		return query.Join{}, false
	}
	return e.Schema.Joins[at], true
}

// SetJoin writes a join, which is a new one if was is "".
func (e *Editor) SetJoin(ctx context.Context, was string, join model.Join) error {
	if len(e.Document.Joins) >= model.MaxJoins && was == "" {
		return fault.New(fault.Invalid, "a model may have at most %d joins", model.MaxJoins)
	}
	at, err := put(&e.Document.Joins, was, withID[model.Join](was), join)
	if err != nil {
		return err
	}
	return e.accept(ctx, Part(Joins, at), "columns")
}

// RemoveJoin removes a join.
func (e *Editor) RemoveJoin(ctx context.Context, id string) error {
	return remove(ctx, e, &e.Document.Joins, withID[model.Join](id))
}

// Policy returns the draft's policy with that ID.
func (e *Editor) Policy(id string) (query.Policy, error) {
	return find(e.Document.Policies, withID[query.Policy](id))
}

// SetPolicy writes a policy, which is a new one if was is "", and says which of all the tables are open.
func (e *Editor) SetPolicy(ctx context.Context, was string, policy query.Policy, open []string) error {
	if len(policy.Groups) == 0 {
		return fault.InField("groups", "choose at least one group")
	}
	at, err := put(&e.Document.Policies, was, withID[query.Policy](was), policy)
	if err != nil {
		return err
	}
	for i, t := range e.Document.Tables {
		e.Document.Tables[i].Open = slices.Contains(open, t.Name)
	}
	return e.accept(ctx, Part(Policies, at), "formula")
}

// RemovePolicy removes a policy.
func (e *Editor) RemovePolicy(ctx context.Context, id string) error {
	return remove(ctx, e, &e.Document.Policies, withID[query.Policy](id))
}

// SetSettings changes what is said of the model as a whole.
func (e *Editor) SetSettings(ctx context.Context, title, description string, calendar formula.Calendar) error {
	if err := calendar.Validate(); err != nil {
		return err
	}
	e.Document.Title, e.Document.Description, e.Document.Calendar = title, description, calendar
	return e.examine(ctx)
}
