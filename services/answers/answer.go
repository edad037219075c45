package answers

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"strconv"

	"almanac/services/answers/stored"
	"almanac/services/query"
	"almanac/services/table"
)

// Answer is a checked question that has not run yet.
type Answer struct {
	query.Plan
	// Key stands for the rows: it covers the SQL, which names the data's files, and the bound values.
	Key        string
	service    *Service
	sourceRows int64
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
	packed := table.Pack(nil, table.ValueOf(plan.SQL))
	for _, arg := range plan.Args {
		packed = table.Pack(packed, arg)
	}
	sum := sha256.Sum256(packed)
	return &Answer{plan, hex.EncodeToString(sum[:]), s.service, s.mostRows}
}

// Stream runs the question each time that its rows are ranged over.
func (a *Answer) Stream(ctx context.Context) table.Result {
	return table.Result{Shape: a.Shape, Rows: a.rows(ctx, a.Statement)}
}

func (a *Answer) rows(ctx context.Context, statement query.Statement) table.Rows {
	width := len(a.Shape.Columns)
	return func(yield func(table.Row, error) bool) {
		for row, err := range a.service.engine.Query(ctx, statement.SQL, statement.Args...) {
			if err == nil {
				row.Rolled, err = strconv.Atoi(row.Values[width].String())
				row.Values = row.Values[:width]
			}
			if !yield(row, err) || err != nil {
				return
			}
		}
	}
}

// First returns at most count rows from the start, as soon as they can be had.
func (a *Answer) First(ctx context.Context, count int) ([]table.Row, error) {
	return table.Collect(a.rows(ctx, a.Head(count)))
}

// Count returns the number of rows, totals counted, without sorting them.
func (a *Answer) Count(ctx context.Context) (int64, error) {
	counting := a.Plan.Count()
	rows, err := table.Collect(a.service.engine.Query(ctx, counting.SQL, counting.Args...))
	if err != nil {
		return 0, err
	}
	return strconv.ParseInt(rows[0].Values[0].String(), 10, 64)
}

// IsStored reports whether the rows are kept already.
func (a *Answer) IsStored() bool { return a.service.shelf.Has(a.Key) }

// A large list's sort uses every core and much memory, so more of them at once would only fail or finish later.
const (
	largeRows   = 200_000
	largeAtOnce = 2
)

// Store runs the question and keeps its rows under Key. Callers with the same key wait for the first, and one of
// them takes over if it is cancelled.
func (a *Answer) Store(ctx context.Context) error {
	release, err := a.service.storing.Take(ctx, a.Key)
	if err != nil {
		return err
	}
	defer release()
	if a.IsStored() {
		return nil
	}
	if large, err := a.isLarge(ctx); err != nil {
		return err
	} else if large {
		if err := a.service.sorts.Acquire(ctx, 1); err != nil {
			return err
		}
		defer a.service.sorts.Release(1)
	}
	return a.service.shelf.Put(a.Key, a.Stream(ctx))
}

// Open stores the rows unless they are, and opens them. Close the result after use.
func (a *Answer) Open(ctx context.Context) (*stored.Result, error) {
	if err := a.Store(ctx); err != nil {
		return nil, err
	}
	return a.service.Stored(a.Key)
}

func (a *Answer) isLarge(ctx context.Context) (bool, error) {
	if !a.QuickHead || a.sourceRows < largeRows {
		return false, nil
	}
	rows, err := a.Count(ctx)
	return rows >= largeRows, err
}

// StoreRows keeps rows that First found to be all there are.
func (a *Answer) StoreRows(rows []table.Row) error {
	return a.service.shelf.Put(a.Key, table.Result{Shape: a.Shape, Rows: table.RowsOf(rows)})
}
