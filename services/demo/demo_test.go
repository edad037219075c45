package demo

import (
	"bytes"
	"fmt"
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

func TestTheModelShowsSeasonsTrendsAndGaps(t *testing.T) {
	node := app.Start(t, "--demo")
	in := func(category, dates string) string {
		return fmt.Sprintf("(lines where category = '%s' and %s)", category, dates)
	}
	claims := []string{
		in("Tents", "month(day.date) = 6") + " > 2 * " + in("Tents", "month(day.date) = 12"),
		in("Winter", "month(day.date) = 1") + " > 2 * " + in("Winter", "month(day.date) = 7"),
		in("Climbing", "year(day.date) = 2026") + " > 1.5 * " + in("Climbing", "year(day.date) = 2024"),
		in("Tents", "period(day.date, 'month') = '2025-08-01'") + " = 0",
		"lines > 2 * orders",
		"abs(against_target) < 0.03",
	}
	var result struct{ Rows [][]bool }
	node.API("admin", "/query", map[string]any{"source": Path + "/Sales", "measures": claims}, &result)
	for i, claim := range claims {
		if !result.Rows[0][i] {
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
	params := map[string]map[string][]string{"Customer statement": {"customer": {"Nordkamm"}}}
	for _, file := range files {
		name, isYAML := strings.CutSuffix(file.Name(), ".yaml")
		if !isYAML || name == "_folder" || name == "Sales" {
			continue
		}
		var run struct{ ID string }
		node.API("reader", "/runs", map[string]any{"path": Path + "/" + name, "params": params[name]}, &run)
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
