package answers

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"strconv"
	"time"

	"almanac/services/answers/stored"
	"almanac/services/query"
	"almanac/services/table"
)

// Answer is a checked question that has not run yet.
type Answer struct {
	query.Plan
	// Key stands for the rows. It covers the SQL, which names the data's files, and the bound values; for a live
	// source, the credentials and AsOf too.
	Key string
	// AsOf is when the data was loaded, or read from its database.
	AsOf   time.Time
	source *Source
}

// Ask checks and plans a question.
func (s *Source) Ask(question query.Question) (*Answer, error) {
	plan, err := query.Compile(question, s.schema)
	if err != nil {
		return nil, err
	}
	return s.answer(plan), nil
}

// Read runs a question whose answer is known to be short, and returns all of it.
func (s *Source) Read(ctx context.Context, question query.Question) ([]table.Row, error) {
	answer, err := s.Ask(question)
	if err != nil {
		return nil, err
	}
	return table.Collect(answer.Stream(ctx).Rows)
}

func (s *Source) answer(plan query.Plan) *Answer {
	a := &Answer{Plan: plan, source: s}
	a.Key, a.AsOf = s.keyOf(plan.Statement)
	return a
}

func hashOf(statement query.Statement, more string) string {
	packed := table.Pack(table.Pack(nil, table.ValueOf(statement.SQL)), table.ValueOf(more))
	for _, arg := range statement.Args {
		packed = table.Pack(packed, arg)
	}
	sum := sha256.Sum256(packed)
	return hex.EncodeToString(sum[:])
}

// Stream runs the question each time that its rows are ranged over, unless a live source has them cached.
func (a *Answer) Stream(ctx context.Context) table.Result {
	return table.Result{Shape: a.Shape, Rows: a.rows(ctx, a.Key, a.Statement)}
}

func (a *Answer) rows(ctx context.Context, key string, statement query.Statement) table.Rows {
	if a.source.place.Cache > 0 {
		return a.cached(ctx, key, statement)
	}
	return a.Unpack(a.source.place.Run(ctx, statement))
}

// First returns at most count rows from the start, as soon as they can be had.
func (a *Answer) First(ctx context.Context, count int) ([]table.Row, error) {
	return table.Collect(a.rows(ctx, a.Key+"-first-"+strconv.Itoa(count), a.Head(count)))
}

// HasQuickStart reports whether First is much sooner than the whole, and sure to agree with it, as two queries of a
// live source are not.
func (a *Answer) HasQuickStart() bool { return a.QuickHead && !a.source.IsLive() }

// Count returns the number of rows, totals counted, without sorting them.
func (a *Answer) Count(ctx context.Context) (int64, error) {
	rows, err := table.Collect(a.source.place.Run(ctx, a.Plan.Count()))
	if err != nil {
		return 0, err
	}
	return strconv.ParseInt(rows[0].Values[0].String(), 10, 64)
}

// IsStored reports whether the rows are kept already.
func (a *Answer) IsStored() bool { return a.source.service.shelf.Has(a.Key) }

// A large list's sort uses every core and much memory, so more of them at once would only fail or finish later.
const (
	largeRows   = 200_000
	largeAtOnce = 2
)

// Store runs the question and keeps its rows under Key.
func (a *Answer) Store(ctx context.Context) error { return a.store(ctx, a.Key, a.Statement) }

// store makes callers with the same key wait for the first. One of them takes over if it is cancelled.
func (a *Answer) store(ctx context.Context, key string, statement query.Statement) error {
	s := a.source.service
	release, err := s.storing.Take(ctx, key)
	if err != nil {
		return err
	}
	defer release()
	if s.shelf.Has(key) {
		return nil
	}
	if large, err := a.isLarge(ctx); err != nil {
		return err
	} else if large {
		if err := s.sorts.Acquire(ctx, 1); err != nil {
			return err
		}
		defer s.sorts.Release(1)
	}
	return s.shelf.Put(key, table.Result{Shape: a.Shape, Rows: a.Unpack(a.source.place.Run(ctx, statement))})
}

// Open stores the rows unless they are, and opens them. Close the result after use.
func (a *Answer) Open(ctx context.Context) (*stored.Result, error) {
	return a.open(ctx, a.Key, a.Statement)
}

func (a *Answer) open(ctx context.Context, key string, statement query.Statement) (*stored.Result, error) {
	if err := a.store(ctx, key, statement); err != nil {
		return nil, err
	}
	return a.source.service.Stored(key)
}

func (a *Answer) isLarge(ctx context.Context) (bool, error) {
	if !a.QuickHead || a.source.mostRows < largeRows {
		return false, nil
	}
	rows, err := a.Count(ctx)
	return rows >= largeRows, err
}

// StoreRows keeps rows that First found to be all there are.
func (a *Answer) StoreRows(rows []table.Row) error {
	return a.source.service.shelf.Put(a.Key, table.Result{Shape: a.Shape, Rows: table.RowsOf(rows)})
}
