package report

import (
	"context"
	"slices"

	"almanac/services/answers"
	"almanac/services/runs"
	"almanac/services/table"
)

// firstRows is how many rows a long list is first asked for. One that has fewer needs no second query.
const firstRows = 2000

// early holds the first rows of each block that is not stored yet, by the block's index.
type early map[int]head

type head struct {
	rows   []table.Row
	answer *answers.Answer
	length int64 // of the whole block once it is counted, and till then of rows
}

func (h head) Len() int64 { return h.length }

func (h head) Rows(from, to int64) table.Rows { return table.RowsOf(h.rows[from:to]) }

// work returns what it takes to store every block, or nil if they all are. It first gets what the first page
// needs, which for a long list is far less than the whole.
func (s *Service) work(asked []*answers.Answer) runs.Work {
	missing := slices.Clone(asked)
	for i, answer := range missing {
		if answer != nil && answer.IsStored() {
			missing[i] = nil
		}
	}
	if !slices.ContainsFunc(missing, func(answer *answers.Answer) bool { return answer != nil }) {
		return nil
	}
	return func(ctx context.Context, show func(any)) error {
		heads := early{}
		for i, answer := range missing {
			if err := heads.begin(ctx, i, answer); err != nil {
				return err
			}
		}
		if len(heads) > 0 {
			show(heads)
		}
		for i := range heads {
			if err := missing[i].Store(ctx); err != nil {
				return err
			}
		}
		return nil
	}
}

// begin stores a block, unless it is a long list: then it only keeps the first rows.
func (e early) begin(ctx context.Context, index int, answer *answers.Answer) error {
	switch {
	case answer == nil:
		return nil
	case !answer.QuickHead:
		return answer.Store(ctx)
	}
	rows, err := answer.First(ctx, firstRows)
	if err != nil {
		return err
	}
	if len(rows) < firstRows {
		return answer.StoreRows(rows)
	}
	e[index] = head{rows, answer, firstRows}
	return nil
}
