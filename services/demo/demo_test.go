package demo

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"

	"almanac/tests/app"
)

func TestTheDataIsTheSameEveryTime(t *testing.T) {
	first, err := tree()
	if err != nil {
		t.Fatal(err)
	}
	if second, _ := tree(); !bytes.Equal(first.Bytes(), second.Bytes()) {
		t.Error("two trees differ")
	}
}

func TestOrdersHaveSeasonsTrendsAndGaps(t *testing.T) {
	rows := orders(rand.New(rand.NewPCG(1, 1)))
	count := func(category, datePrefix string) (n int) {
		for _, row := range rows[1:] {
			if row[slices.Index(rows[0], "category")] == category && strings.HasPrefix(row[1], datePrefix) {
				n++
			}
		}
		return n
	}
	for claim, holds := range map[string]bool{
		"tents sell in summer":   count("Tents", "2026-06") > 2*count("Tents", "2026-12"),
		"snowshoes sell in snow": count("Winter", "2026-01") > 2*count("Winter", "2026-07"),
		"climbing grows":         count("Climbing", "2026") > count("Climbing", "2024")*3/2,
		"tents once sold out":    count("Tents", "2025-08") == 0 && count("Tents", "2025-09") > 0,
	} {
		if !holds {
			t.Errorf("it is not true that %s", claim)
		}
	}
}

func TestEveryoneCanRunEveryReport(t *testing.T) {
	node := app.Start(t, "--demo")
	node.Restart() // the second start finds the folder there
	node.AddUser("reader")
	files, err := embedded.ReadDir("tree/Demo")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		name, isYAML := strings.CutSuffix(file.Name(), ".yaml")
		if !isYAML || name == "_folder" {
			continue
		}
		var run struct{ ID string }
		node.API("reader", "/runs", map[string]string{"path": Path + "/" + name}, &run)
		var output struct{ Blocks []struct{ Rows [][]any } }
		node.API("reader", "/runs/"+run.ID+"/output?format=json", nil, &output)
		for i, block := range output.Blocks {
			if len(block.Rows) == 0 || !slices.ContainsFunc(block.Rows[0], func(v any) bool { return v != nil }) {
				t.Errorf("block %d of %s is empty", i+1, name)
			}
		}
		pdf := node.Request("reader", http.MethodGet, fmt.Sprintf("/api/v1/runs/%s/output?format=pdf", run.ID), nil)
		if len(output.Blocks) == 0 || !strings.HasPrefix(pdf.Body, "%PDF") {
			t.Errorf("%s has %d blocks, and its PDF starts %.20q", name, len(output.Blocks), pdf.Body)
		}
	}
}
