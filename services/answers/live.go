package answers

import (
	"context"
	"fmt"
	"time"

	"github.com/maypok86/otter/v2"

	"almanac/services/query"
	"almanac/services/table"
)

// A database's rows have no version, so the key of a live answer holds the moment at which it was first asked for.

// asked is when a live question was first put, and for how long its answer serves.
type asked struct {
	at   time.Time
	keep time.Duration
}

// The memory for cached live answers, and the largest one that is held there as well as on disk.
const (
	liveMemory  = 64 << 20
	largestHeld = liveMemory / 64
)

type liveCache struct {
	asked *otter.Cache[string, asked]
	held  *otter.Cache[string, []table.Row]
}

func newLiveCache() liveCache {
	return liveCache{
		asked: otter.Must(&otter.Options[string, asked]{
			MaximumSize: 100_000, ExpiryCalculator: otter.ExpiryCreatingFunc(func(e otter.Entry[string, asked]) time.Duration { return e.Value.keep }),
		}),
		held: otter.Must(&otter.Options[string, []table.Row]{
			MaximumWeight: liveMemory, Weigher: func(_ string, rows []table.Row) (bytes uint32) {
				for _, row := range rows {
					bytes += sizeOf(row)
				}
				return bytes + 256
			},
		}),
	}
}

func sizeOf(row table.Row) uint32 {
	bytes := 32
	for _, value := range row.Values {
		bytes += 24 + len(value.String())
	}
	return uint32(min(bytes, liveMemory))
}

// keyOf returns what stands for a statement's rows, and when they were read.
func (s *Source) keyOf(statement query.Statement) (key string, asOf time.Time) {
	if s.place.Database == nil {
		return hashOf(statement, ""), s.LoadedAt
	}
	key, asOf = hashOf(statement, fmt.Sprint(s.place.Database.Stamp, s.place.Cache)), s.LoadedAt
	if s.place.Cache > 0 {
		first, _ := s.service.live.asked.SetIfAbsent(key, asked{asOf, s.place.Cache})
		asOf = first.at
	}
	return fmt.Sprintf("%s-%x", key, asOf.UnixNano()), asOf
}

// cached yields a live statement's rows from memory, else from disk, else from the database by way of both.
func (a *Answer) cached(ctx context.Context, key string, statement query.Statement) table.Rows {
	s := a.source.service
	return func(yield func(table.Row, error) bool) {
		if rows, ok := s.live.held.GetIfPresent(key); ok {
			table.RowsOf(rows)(func(row table.Row, _ error) bool { return yield(row.Clone(), nil) })
			return
		}
		result, err := a.open(ctx, key, statement)
		if err != nil {
			yield(table.Row{}, err)
			return
		}
		defer result.Close()
		var rows []table.Row
		size := uint32(0)
		for row, err := range result.Rows(0, result.Len()) {
			if size <= largestHeld {
				rows, size = append(rows, row.Clone()), size+sizeOf(row)
			}
			if !yield(row, err) || err != nil {
				return
			}
		}
		if size <= largestHeld {
			s.live.held.Set(key, rows)
		}
	}
}
