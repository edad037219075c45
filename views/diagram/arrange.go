package diagram

import (
	"cmp"
	"slices"
)

const (
	// mostOnOneSide is how many boxes a column may hold before a star's arms spread to both sides.
	mostOnOneSide = 5
	rounds        = 6
)

// balance mirrors the shortest arms that hang from the first column, so that a long column is halved at little cost
// in width.
func (p *picture) balance(group []*node) {
	if !slices.ContainsFunc(byColumn(group), func(column []*node) bool { return len(column) > mostOnOneSide }) {
		return
	}
	arms := p.groups(slices.DeleteFunc(slices.Clone(group), func(n *node) bool { return n.column == 0 }))
	slices.SortStableFunc(arms, func(a, b []*node) int { return len(byColumn(a)) - len(byColumn(b)) })
	breadth := func(arm []*node) int {
		return len(slices.MaxFunc(byColumn(arm), func(a, b []*node) int { return len(a) - len(b) }))
	}
	excess := 0
	for _, arm := range arms {
		excess += breadth(arm)
	}
	for _, arm := range arms {
		if excess -= 2 * breadth(arm); excess < 0 {
			return
		}
		for _, n := range arm {
			n.column = -n.column
		}
	}
}

// spread makes each column as wide as its texts, and returns the width of them all.
func spread(nodes []*node, columns int) int {
	x := margin
	for column := range columns {
		members := slices.DeleteFunc(slices.Clone(nodes), func(n *node) bool { return n.column != column })
		width := 0
		for _, n := range members {
			width = max(width, n.widthWanted())
		}
		for _, n := range members {
			n.x, n.width = x, width
		}
		x += width + columnGap
	}
	return x - columnGap + margin
}

// passThrough gives each long line a place of its own in the columns that it crosses, so that it crosses no box.
func (p *picture) passThrough(group []*node) (places []*node) {
	for i, route := range p.routes {
		from, to := route[0], route[len(route)-1]
		if !slices.Contains(group, from.node) {
			continue
		}
		step := cmp.Compare(to.column, from.column)
		for column := from.column + step; column != to.column; column += step {
			places = append(places, &node{column: column})
			p.routes[i] = slices.Insert(p.routes[i], len(p.routes[i])-1, port{node: places[len(places)-1]})
		}
	}
	return places
}

// arrange moves boxes and rows toward what they are joined to, outward and then inward, which untangles the lines.
func (p *picture) arrange(group []*node) {
	columns := byColumn(group)
	inner := func(s stretch) bool { return s.far.column*s.far.column < s.near.column*s.near.column }
	for range rounds {
		for _, column := range columns {
			p.settle(column, inner)
		}
		for _, column := range slices.Backward(columns) {
			p.settle(column, func(stretch) bool { return true })
		}
		for _, n := range group {
			p.sortRows(n)
		}
	}
	for _, column := range columns {
		p.settle(column, inner)
	}
}

// pull returns the mean of a value over the stretches that count.
func pull(stretches []stretch, counts func(stretch) bool, value func(stretch) float64, otherwise float64) float64 {
	var sum, count float64
	for _, s := range stretches {
		if counts(s) {
			sum, count = sum+value(s), count+1
		}
	}
	if count == 0 {
		return otherwise
	}
	return sum / count
}

func (p *picture) sortRows(n *node) {
	stretches := p.neighbours(n)
	place := map[string]float64{}
	for _, row := range n.rows {
		place[row] = pull(stretches, func(s stretch) bool { return s.near.row == row }, func(s stretch) float64 { return s.far.level() }, 0)
	}
	if n.Box != nil {
		slices.SortStableFunc(n.rows[min(len(n.Key), 1):], func(a, b string) int { return cmp.Compare(place[a], place[b]) })
	}
}

// settle puts a column's nodes as near as it can to where their lines would be level.
func (p *picture) settle(column []*node, counts func(stretch) bool) {
	aim := map[*node]float64{}
	for _, n := range column {
		stretches := p.neighbours(n)
		aim[n] = pull(stretches, counts, func(s stretch) float64 { return s.far.level() }, n.y+n.height()/2)
		n.y = pull(stretches, counts, func(s stretch) float64 { return s.far.level() - s.near.offset() }, n.y)
	}
	slices.SortStableFunc(column, func(a, b *node) int { return cmp.Compare(aim[a], aim[b]) })
	// Nodes that would overlap become one pile, which lies at the mean of their wishes.
	type pile struct{ top, height, count float64 }
	var piles []pile
	for _, n := range column {
		next := pile{n.y, n.height() + boxGap, 1}
		for len(piles) > 0 && piles[len(piles)-1].top+piles[len(piles)-1].height > next.top {
			above := piles[len(piles)-1]
			count := above.count + next.count
			top := (above.top*above.count + (next.top-above.height)*next.count) / count
			next, piles = pile{top, above.height + next.height, count}, piles[:len(piles)-1]
		}
		piles = append(piles, next)
	}
	for _, pile := range piles {
		for _, n := range column[:int(pile.count)] {
			n.y, pile.top = pile.top, pile.top+n.height()+boxGap
		}
		column = column[int(pile.count):]
	}
}
