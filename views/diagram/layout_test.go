package diagram

import (
	"fmt"
	"math/rand/v2"
	"testing"
)

func TestNothingOverlapsOrLeavesThePicture(t *testing.T) {
	for seed := range uint64(100) {
		random := rand.New(rand.NewPCG(seed, 0))
		boxes := make([]Box, 1+random.IntN(30))
		var lines []Line
		for i := range boxes {
			boxes[i].Key = []string{"", "id"}[random.IntN(2)]
			for range random.IntN(3) {
				if from := random.IntN(1 + random.IntN(len(boxes))); from != i {
					lines = append(lines, Line{From: from, To: i, FromRow: fmt.Sprint("to ", i), ToRow: "id"})
				}
			}
		}
		p := layOut(boxes, lines)
		all := p.nodes
		for _, route := range p.routes {
			for i, next := range route[1:] {
				if step := next.column - route[i].column; step*step != 1 {
					t.Fatalf("seed %d: a line steps %d columns", seed, step)
				} else if next.Box == nil {
					all = append(all, next.node)
				}
			}
		}
		for i, a := range all {
			if a.x < 0 || a.x+a.width > p.width || a.y < 0 || a.y+a.height() > float64(p.height) {
				t.Fatalf("seed %d: %+v is outside", seed, a)
			}
			for _, b := range all[:i] {
				if a.column == b.column && a.y <= b.y+b.height() && b.y <= a.y+a.height() {
					t.Fatalf("seed %d: %+v overlaps %+v", seed, a, b)
				}
			}
		}
	}
}
