package modeller

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"

	"almanac/services/content"
	"almanac/services/fault"
	"almanac/services/formula"
	"almanac/services/table"
)

var errGone = fault.New(fault.Conflict, "this is no longer in the draft, which may have been changed in another tab; load the page again")

// ID stands for a join or a policy, which have no names. Unlike its place, it cannot come to mean another one.
func ID(part any) string { return fmt.Sprintf("%x", sha256.Sum256(content.Encode(part)))[:16] }

func withID[T any](id string) func(T) bool { return func(part T) bool { return ID(part) == id } }

func find[S ~[]T, T any](list S, is func(T) bool) (found T, err error) {
	if at := slices.IndexFunc(list, is); at >= 0 {
		return list[at], nil
	}
	return found, errGone
}

// put replaces the part that was opened or, if none was, adds one. It returns the part's place.
func put[S ~[]T, T any](list *S, was string, is func(T) bool, part T) (int, error) {
	if was == "" {
		*list = append(*list, part)
		return len(*list) - 1, nil
	}
	at := slices.IndexFunc(*list, is)
	if at < 0 {
		return at, errGone
	}
	(*list)[at] = part
	return at, nil
}

func remove[S ~[]T, T any](ctx context.Context, e *Editor, list *S, is func(T) bool) error {
	at := slices.IndexFunc(*list, is)
	if at < 0 {
		return errGone
	}
	*list = slices.Delete(*list, at, at+1)
	return e.examine(ctx)
}

// beside puts a refusal beside an input.
func beside(input string, err error) error {
	if !fault.Is(err, fault.Invalid) {
		return err
	}
	return fault.InField(input, "%w", err)
}

// accept examines the draft after an edit, and returns the problem of the part that was written, beside an input.
func (e *Editor) accept(ctx context.Context, part, input string) error {
	if err := e.examine(ctx); err != nil {
		return beside("name", err) // nothing but a name can spoil the whole
	} else if len(e.sound.Tables) == 0 {
		return fault.New(fault.Invalid, "the model needs a table with a dataset first")
	}
	return beside(cmp.Or(fault.FieldOf(e.Problems[part]), input), e.Problems[part])
}

// acceptFormula is accept for a measure or a field, which formulas call by the name that is written.
func (e *Editor) acceptFormula(ctx context.Context, part, written string, format table.Format) error {
	refusal := e.accept(ctx, part, "formula")
	if fault.FieldOf(refusal) != "formula" {
		return refusal
	}
	// The whole scope gives the first cause, where the sound one may only miss a name that was set aside.
	checked, err := e.Scope.Check(written)
	if err != nil {
		return fault.InField("formula", "%w", formula.WithoutName(err))
	}
	return cmp.Or(beside("format", format.Check(checked.Type)), refusal)
}

// rename rewrites every formula and join of the draft.
func (e *Editor) rename(r formula.Renaming) {
	if r.To == cmp.Or(r.Name, r.Table) {
		return
	}
	scope, d := e.Scope, &e.Document
	rewrite := func(texts ...[]string) {
		for _, list := range texts {
			for i, text := range list {
				list[i] = scope.Rewrite(text, "", r)
			}
		}
	}
	for _, t := range d.Tables {
		for i, field := range t.Fields {
			t.Fields[i].Formula = scope.Rewrite(field.Formula, t.Name, r)
		}
	}
	for i, measure := range d.Measures {
		d.Measures[i].Formula = scope.Rewrite(measure.Formula, "", r)
	}
	for i, policy := range d.Policies {
		d.Policies[i].Allow.Formula = scope.Rewrite(policy.Allow.Formula, "", r)
	}
	for _, join := range d.Joins {
		rewrite(join.From, join.To)
	}
	for _, hierarchy := range d.Hierarchies {
		rewrite(hierarchy.Levels)
	}
}
