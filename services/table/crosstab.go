package table

import "math/big"

// A crosstab has two forms. The long one is an ordinary result whose last dimensions run across, and which has
// totals on both axes. The wide one, as people read it, has a column for each measure under each head.

// Down returns how many dimensions run down the page.
func (s Shape) Down() int { return s.Dimensions - s.Across }

// Rolled returns the Row.Rolled of a row that keeps so many leading dimensions of each axis.
func (s Shape) Rolled(down, across int) int {
	return s.Down() - down + (s.Down()+1)*(s.Across-across)
}

// Kept is the opposite of Rolled.
func (s Shape) Kept(rolled int) (down, across int) {
	return s.Down() - rolled%(s.Down()+1), s.Across - rolled/(s.Down()+1)
}

// Keeps reports whether a row has a value of its own for a dimension, null or not.
func (s Shape) Keeps(rolled, dimension int) bool {
	down, across := s.Kept(rolled)
	return dimension < down || dimension >= s.Down() && dimension < s.Down()+across
}

// Grouping returns a row's GROUPING(all dimensions), in decimal digits.
func (s Shape) Grouping(rolled int) string {
	var bits big.Int
	for dimension := range s.Dimensions {
		if !s.Keeps(rolled, dimension) {
			bits.SetBit(&bits, s.Dimensions-1-dimension, 1)
		}
	}
	return bits.String()
}

// Pivot describes the columns that follow the dimensions in a wide form: every measure under each head in turn.
type Pivot struct {
	Dimensions []Column `json:"dimensions"`
	Measures   int      `json:"measures"`
	// Heads are rows of those dimensions alone, totals included.
	Heads []Row `json:"heads"`
}

// Span is a heading over some neighbouring columns. One with no label only fills its place.
type Span struct {
	Label   string
	Columns int
	// Head is the index of the first head under it.
	Head  int
	Total bool
}

// Banners returns a line of headings for each dimension that runs across. With several measures a line of their
// titles belongs under these; with one, the last banner stands in place of it.
func (p Pivot) Banners() [][]Span {
	banners, formats := make([][]Span, len(p.Dimensions)), Formatters(p.Dimensions)
	for i, head := range p.Heads {
		kept, joined := len(p.Dimensions)-head.Rolled, i > 0
		for depth := range banners {
			span := Span{Columns: p.Measures, Head: i, Total: depth >= kept}
			switch {
			case depth == kept:
				span.Label = "Total"
			case depth < kept && head.Values[depth].IsNull():
				span.Label = Blank
			case depth < kept:
				span.Label = formats[depth].Text(head.Values[depth])
			}
			joined = joined && depth < min(kept, len(p.Dimensions)-p.Heads[i-1].Rolled) && head.Values[depth] == p.Heads[i-1].Values[depth]
			if joined {
				banners[depth][len(banners[depth])-1].Columns += p.Measures
			} else {
				banners[depth] = append(banners[depth], span)
			}
		}
	}
	return banners
}
