package model

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"almanac/services/content"
	"almanac/services/fault"
	"almanac/services/formula"
	"almanac/services/query"
	"almanac/services/table"
)

// uniqueness is a claim that no two rows of a table have the same values in some columns.
type uniqueness struct {
	table   Table
	columns []string
	// isKey is false for the target of a join, where blanks may repeat because they match nothing.
	isKey bool
}

func (u uniqueness) String() string { return fmt.Sprintf("%q %t", u.columns, u.isKey) }

// repeat is values that disprove a claim.
type repeat struct {
	uniqueness
	values []table.Value
}

func (b Built) claims() (claims []uniqueness) {
	for _, t := range b.document.Tables {
		key := b.Storage[t.Name].Key
		if len(key) > 0 {
			claims = append(claims, uniqueness{t, key, true})
		}
		for _, join := range b.Joins {
			holdsKey := len(key) > 0 && !slices.ContainsFunc(key, func(name string) bool { return !slices.Contains(join.To.Columns, name) })
			if join.To.Table == t.Name && !holdsKey {
				claims = append(claims, uniqueness{t, join.To.Columns, false})
			}
		}
	}
	return claims
}

// checkKeys tests each claim that is not known to hold, and returns the stamps of them all.
func (s *Service) checkKeys(ctx context.Context, b Built, known []string) (stamps []string, err error) {
	for _, claim := range b.claims() {
		stamp := stamp(claim.String(), b.data[claim.table.Dataset].Parts)
		if _, seen := s.unique.GetIfPresent(stamp); !seen && !slices.Contains(known, stamp) {
			if found, err := b.firstRepeat(ctx, claim); found != nil || err != nil {
				return nil, cmp.Or(err, b.refusal(found))
			}
			s.unique.Set(stamp, true)
		}
		stamps = append(stamps, stamp)
	}
	return stamps, nil
}

// firstRepeat returns the lowest values that more than one row has, or nil.
func (b Built) firstRepeat(ctx context.Context, u uniqueness) (*repeat, error) {
	q := query.Query{Filters: query.Items("count() > 1"), Limit: new(int64(1))}
	for _, name := range u.columns {
		written := "t." + formula.QuoteName(name)
		if q.Dimensions = append(q.Dimensions, query.Item{Formula: written}); !u.isKey {
			q.Filters = append(q.Filters, query.Item{Formula: written + " is not null"})
		}
	}
	data := b.data[u.table.Dataset]
	rows, err := b.read(ctx, q, query.OfDataset("t", data.Columns, storageOf(data)))
	if len(rows) == 0 {
		return nil, err
	}
	return &repeat{u, rows[0].Values[:len(u.columns)]}, nil
}

// refusal names the value only to somebody who may read the dataset.
func (b Built) refusal(u *repeat) error {
	if u == nil {
		return nil
	}
	shown := []string{"the same value"}
	if b.datasets[u.table.Dataset].Right >= content.View {
		shown = nil
		for _, value := range u.values {
			if shown = append(shown, fmt.Sprintf("%.100q", value)); value.IsNull() {
				shown[len(shown)-1] = table.Blank
			}
		}
	}
	claim := "a join leads to %s, which must be unique"
	if u.isKey {
		claim = "its key %s must be unique"
	}
	return fault.InField("tables."+u.table.Name, "table %s: "+claim+", but more than one row has %s", u.table.Name, Names(u.columns), strings.Join(shown, ", "))
}
