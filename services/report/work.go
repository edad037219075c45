package report

import (
	"context"

	"almanac/services/answers"
	"almanac/services/fault"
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

func (h head) Rows(from, to int64) table.Rows { return table.RowsOf(h.rows[from:min(to, firstRows)]) }

// work returns what it takes to store every block, or nil if they all are. It first gets what the first page
// needs, which for a long list is far less than the whole.
func (s *Service) work(parts []Part, asked []*answers.Answer, way drilling) runs.Work {
	var missing []int
	for i, answer := range asked {
		if answer != nil && !s.isStored(parts[i], answer) {
			missing = append(missing, i)
		}
	}
	if len(missing)+len(way.guards) == 0 {
		return nil
	}
	return func(ctx context.Context, show func(any)) error {
		if err := way.guard(ctx); err != nil {
			return err
		}
		heads := early{}
		for _, i := range missing {
			var err error
			if part := parts[i]; asked[i].HasQuickStart() && part.Chart.Chart == "" && len(part.forms()) == 0 {
				err = heads.begin(ctx, i, asked[i])
			} else {
				err = s.store(ctx, part, asked[i])
			}
			if fault.Is(err, fault.Invalid) && len(parts) > 1 {
				return fault.Prefix(err, "block %d", i+1)
			} else if err != nil {
				return err
			}
		}
		if len(heads) > 0 {
			show(heads)
		}
		for i := range heads {
			if err := asked[i].Store(ctx); err != nil {
				return err
			}
		}
		return nil
	}
}

// begin keeps the first rows of a list, or stores them if they are all.
func (e early) begin(ctx context.Context, index int, answer *answers.Answer) error {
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
