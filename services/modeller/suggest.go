package modeller

import (
	"context"
	"slices"

	"almanac/services/fault"
	"almanac/services/model"
	"almanac/services/query"
)

// Suggestions are keys and joins that the draft lacks, and that the data bears out.
type Suggestions struct {
	// Keys are each a table and its unique columns.
	Keys  []query.End
	Joins []SuggestedJoin
}

// SuggestedJoin is a join with how well it fits.
type SuggestedJoin struct {
	query.Join
	Match Match `json:"-"`
}

// Count returns how many there are.
func (s Suggestions) Count() int { return len(s.Keys) + len(s.Joins) }

// Suggest finds keys and joins. Whether one is accepted or all are, no table gets two equally short
// many-to-one paths to another, or a path back to itself.
func (e *Editor) Suggest(ctx context.Context) (s Suggestions, err error) {
	tables, err := inParallel(ctx, e.sound.Tables, e.withKey)
	if err != nil {
		return s, err
	}
	for i, t := range tables {
		if len(t.Key) > len(e.sound.Tables[i].Key) {
			s.Keys = append(s.Keys, endOf(t, t.Key...))
		}
	}
	candidates := slices.DeleteFunc(e.likelyJoins(tables), func(c candidate) bool { return isUsed(e.Schema.Joins, c.From) })
	tried, err := inParallel(ctx, candidates, func(ctx context.Context, c candidate) (SuggestedJoin, error) {
		match, err := e.match(ctx, c.Join, tables[tableIndex(tables, c.To.Table)])
		if fault.Is(err, fault.Invalid) { // its target repeats
			err = nil
		}
		return SuggestedJoin{c.Join, match}, err
	})
	if err != nil {
		return s, err
	}
	schema := e.Schema
	for _, join := range tried {
		fits := join.Match.Matched > 0 && join.Match.Matched >= join.Match.Orphans()
		if !fits || isUsed(schema.Joins, join.From) || schema.Reaches(join.To.Table, join.From.Table) {
			continue
		}
		if !addsTie(schema, join.Join) && !addsTie(e.Schema, join.Join) {
			schema.Joins, s.Joins = append(slices.Clip(schema.Joins), join.Join), append(s.Joins, join)
		}
	}
	return s, nil
}

func addsTie(schema query.Source, join query.Join) bool {
	before := len(schema.Ties())
	schema.Joins = append(slices.Clip(schema.Joins), join)
	return len(schema.Ties()) > before
}

func isUsed(joins []query.Join, from query.End) bool {
	return slices.ContainsFunc(joins, func(j query.Join) bool {
		return j.From.Table == from.Table && slices.Equal(j.From.Columns, from.Columns)
	})
}

// withKey gives a table that has no key the likeliest one that is unique, if there is one.
func (e *Editor) withKey(ctx context.Context, t model.Table) (model.Table, error) {
	if len(t.Key) > 0 || e.Data(t).Rows == 0 && e.Data(t).Live == nil {
		return t, nil
	}
	for _, key := range e.likelyKeys(t) {
		keyed := t
		keyed.Key = key
		if err := e.checkUnique(ctx, keyed, nil); !fault.Is(err, fault.Invalid) {
			return keyed, err
		}
	}
	return t, nil
}

// Accept takes the suggestions with those IDs. A join brings the suggested key that it leads to.
func (e *Editor) Accept(ctx context.Context, ids []string) error {
	s, err := e.Suggest(ctx)
	if err != nil {
		return err
	}
	before := ID(e.Document)
	ids = slices.Clone(ids)
	for _, join := range s.Joins {
		if slices.Contains(ids, ID(join)) {
			e.Document.Joins, ids = append(e.Document.Joins, joinOf(join.Join)), append(ids, ID(join.To))
		}
	}
	for _, key := range s.Keys {
		if slices.Contains(ids, ID(key)) {
			e.Document.Tables[tableIndex(e.Document.Tables, key.Table)].Key = key.Columns
		}
	}
	if ID(e.Document) == before {
		return fault.New(fault.Conflict, "this is no longer suggested; load the page again")
	}
	return e.examine(ctx)
}

// IDs returns the ID of each suggestion.
func (s Suggestions) IDs() (ids []string) {
	for _, key := range s.Keys {
		ids = append(ids, ID(key))
	}
	for _, join := range s.Joins {
		ids = append(ids, ID(join))
	}
	return ids
}
