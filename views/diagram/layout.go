// Package diagram draws tables as boxes, and joins as lines from many to one.
package diagram

import (
	"cmp"
	"maps"
	"slices"
)

// Box is a table.
type Box struct {
	Title string
	URL   string // may be ""
	Note  string // follows the title, such as a count of rows
	// Key is its first row, if it has one. Its other rows are the ends of its lines.
	Key    string
	Faulty bool
}

// Line is a join. From and To are places among the boxes.
type Line struct {
	From, To       int
	FromRow, ToRow string
	Dashed         bool
}

// Sizes, in pixels.
const (
	headHeight, rowHeight     = 30, 20
	columnGap, boxGap, margin = 52, 14, 4
)

// node is a box or, without one, the place where a line passes through a column.
type node struct {
	*Box
	rows             []string
	column, x, width int
	y                float64
}

// port is where a line meets a node.
type port struct {
	*node
	row string
}

type picture struct {
	nodes []*node
	// routes has the ports of each line, from its many end.
	routes        [][]port
	width, height int
}

func (n *node) height() float64 {
	if n.Box == nil {
		return 0
	}
	return float64(headHeight + rowHeight*len(n.rows) + 4*min(len(n.rows), 1))
}

func (p port) offset() float64 {
	if p.Box == nil {
		return 0
	}
	return float64(headHeight + 2 + rowHeight*slices.Index(p.rows, p.row) + rowHeight/2)
}

func (p port) level() float64 { return p.y + p.offset() }

func (n *node) port(row string) port {
	if !slices.Contains(n.rows, row) {
		n.rows = append(n.rows, row)
	}
	return port{n, row}
}

// layOut puts each table one column further out than those that lead to it. Tables with no join go underneath.
func layOut(boxes []Box, lines []Line) *picture {
	p := &picture{}
	for i := range boxes {
		if p.nodes = append(p.nodes, &node{Box: &boxes[i]}); boxes[i].Key != "" {
			p.nodes[i].port(boxes[i].Key)
		}
	}
	for _, line := range lines {
		p.routes = append(p.routes, []port{p.nodes[line.From].port(line.FromRow), p.nodes[line.To].port(line.ToRow)})
	}
	p.chooseColumns()
	top, columns := float64(margin), 1
	var alone []*node
	placed := slices.Clone(p.nodes)
	for _, group := range p.groups(p.nodes) {
		if len(group) == 1 {
			alone = append(alone, group[0])
			continue
		}
		p.balance(group)
		passes := p.passThrough(group)
		group, placed = append(group, passes...), append(placed, passes...)
		p.arrange(group)
		left, high := group[0].column, group[0].y
		for _, n := range group {
			left, high = min(left, n.column), min(high, n.y)
		}
		for _, n := range group {
			n.column, n.y = n.column-left, n.y-high+top
			columns = max(columns, n.column+1)
		}
		top = bottomOf(group) + 2*boxGap
	}
	columns = max(columns, min(len(alone), 4))
	for row := range slices.Chunk(alone, columns) {
		for i, n := range row {
			n.column, n.y = i, top
		}
		top = bottomOf(row) + 2*boxGap
	}
	p.width, p.height = spread(placed, columns), int(top)-2*boxGap+margin
	return p
}

func bottomOf(nodes []*node) (bottom float64) {
	for _, n := range nodes {
		bottom = max(bottom, n.y+n.height())
	}
	return bottom
}

// chooseColumns passes over the line that closes a circle, which then runs backward.
func (p *picture) chooseColumns() {
	var order []*node // each after all that it leads to
	seen := map[*node]bool{}
	var visit func(*node)
	visit = func(n *node) {
		if seen[n] {
			return
		}
		seen[n] = true
		for _, route := range p.routes {
			if route[0].node == n {
				visit(route[1].node)
			}
		}
		order = append(order, n)
	}
	for _, n := range p.nodes {
		visit(n)
	}
	for i, n := range slices.Backward(order) {
		for _, next := range p.neighbours(n) {
			if slices.Contains(order[:i], next.far.node) {
				next.far.column = max(next.far.column, n.column+1)
			}
		}
	}
}

// stretch is a line's way from one column to the next.
type stretch struct{ near, far port }

func (p *picture) neighbours(n *node) (all []stretch) {
	for _, route := range p.routes {
		for i := range len(route) - 1 {
			if route[i].node == n {
				all = append(all, stretch{route[i], route[i+1]})
			} else if route[i+1].node == n {
				all = append(all, stretch{route[i+1], route[i]})
			}
		}
	}
	return all
}

// groups splits nodes into those that lines among them connect.
func (p *picture) groups(nodes []*node) (groups [][]*node) {
	seen := map[*node]bool{}
	for _, first := range nodes {
		if seen[first] {
			continue
		}
		seen[first] = true
		group := []*node{first}
		for i := 0; i < len(group); i++ {
			for _, next := range p.neighbours(group[i]) {
				if far := next.far.node; !seen[far] && slices.Contains(nodes, far) {
					seen[far], group = true, append(group, far)
				}
			}
		}
		groups = append(groups, group)
	}
	return groups
}

func byColumn(nodes []*node) (columns [][]*node) {
	found := map[int][]*node{}
	for _, n := range nodes {
		found[n.column] = append(found[n.column], n)
	}
	for _, column := range slices.SortedFunc(maps.Keys(found), func(a, b int) int { return cmp.Or(a*a-b*b, a-b) }) {
		columns = append(columns, found[column])
	}
	return columns // from the middle outward
}
