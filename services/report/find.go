package report

import (
	"context"
	"time"

	"github.com/maypok86/otter/v2"

	"almanac/services/table"
)

// Match is one row that holds the text sought.
type Match struct {
	Position int64
	// Number counts from 1 up to Count, which is 0 when there is no match.
	Number, Count int64
}

type search struct{ run, text string }

// matches are the rows that a search found, as spans of positions in order.
type matches []span

type span struct{ from, count int64 }

// newSearches returns a memory of recent searches, so that going to the next match reads no rows.
func newSearches() *otter.Cache[search, matches] {
	const mostBytes, spanBytes, entryBytes = 64 << 20, 16, 256
	return otter.Must(&otter.Options[search, matches]{
		MaximumWeight: mostBytes,
		Weigher: func(key search, found matches) uint32 {
			return uint32(entryBytes + len(key.text) + spanBytes*cap(found))
		},
		ExpiryCalculator: otter.ExpiryAccessing[search, matches](5 * time.Minute),
	})
}

// Find returns the first match at or after a position, or the last one at or before it, going round the ends.
func (o *Output) Find(ctx context.Context, text string, from int64, backward bool) (_ Match, err error) {
	found, known := o.service.searches.GetIfPresent(search{o.ID, text})
	if !known {
		if found, err = o.search(ctx, text); err != nil {
			return Match{}, err
		}
		o.service.searches.Set(search{o.ID, text}, found)
	}
	var match Match
	if len(found) == 0 {
		return match, nil
	}
	last := found[len(found)-1]
	match.Count = found.before(last.from + last.count)
	index := found.before(from)
	if backward {
		index = found.before(from+1) - 1 + match.Count
	}
	index %= match.Count
	match.Number, match.Position = index+1, found.position(index)
	return match, nil
}

func (o *Output) search(ctx context.Context, text string) (found matches, err error) {
	finders := make([]*Finder, len(o.Parts))
	headed := make([]bool, len(o.Parts)) // a crosstab's column heading counts as a match on its first line
	for i, block := range o.blocks {
		finders[i] = NewFinder(text, block.shape)
		headed[i] = finders[i].inBanners(block.shape.Pivot)
	}
	err = o.lines(ctx, func(part int, position int64, lines []table.Line) {
		matched := headed[part] || finders[part].inLines(lines)
		headed[part] = false
		switch last := len(found) - 1; {
		case !matched:
		case last >= 0 && found[last].from+found[last].count == position:
			found[last].count++
		default:
			found = append(found, span{position, 1})
		}
	})
	return found, err
}

// before counts the matches before a position.
func (m matches) before(position int64) (count int64) {
	for _, s := range m {
		count += min(max(position-s.from, 0), s.count)
	}
	return count
}

// position returns where a match is, given its index.
func (m matches) position(index int64) int64 {
	for ; index >= m[0].count; m = m[1:] {
		index -= m[0].count
	}
	return m[0].from + index
}

// lines calls visit with each row of a whole run's tables, as the lines that it is shown as.
func (o *Output) lines(ctx context.Context, visit func(part int, position int64, lines []table.Line)) error {
	var position int64
	for i, part := range o.Parts {
		if !part.IsTable() {
			continue
		}
		outline := table.NewOutline(o.blocks[i].shape)
		for row, err := range until(ctx, o.blocks[i].lines) {
			if err != nil {
				return err
			}
			visit(i, position, outline.Next(row))
			position++
		}
	}
	return nil
}
