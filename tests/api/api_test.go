// Package api_test holds a real node to its HTTP API and its command line.
package api_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"almanac/tests/app"
	"almanac/tests/servers"
)

type object = map[string]any

var shop = map[string]string{
	"Shop/sales.csv": "region,item,amount\nNorth,tent,0.10\nNorth,=1+1,0.20\nSouth,rope,12345678901234567.89\n",
	"Shop/By region.yaml": `kind: report
title: "Sales: \"a/b\"\r\nSet-Cookie: x=y"
source: sales
access: {Readers: view}
page_rows: 4
prompts: {region: {field: region}}
blocks: [{type: list, groups: [region], dimensions: [item], measures: [{formula: sum(amount), label: Total}]}]`,
}

// onBothStores runs a test on a node with SQLite, and on one with PostgreSQL and Redis.
func onBothStores(t *testing.T, test func(*testing.T, *app.Node)) {
	t.Run("sqlite", func(t *testing.T) { test(t, app.Start(t)) })
	t.Run("postgres", func(t *testing.T) {
		test(t, app.Start(t, "--database="+servers.Postgres(t), "--redis="+servers.Redis(t), "--storage=file://"+t.TempDir()))
	})
}

func expect(t *testing.T, got app.Response, status int, want string) {
	t.Helper()
	body := strings.Join(strings.Fields(got.Body), "")
	if got.Status != status || !strings.Contains(body, strings.ReplaceAll(want, " ", "")) {
		t.Errorf("got %d %.400s\nwant %d %s", got.Status, got.Body, status, want)
	}
	if status >= 400 && got.Header.Get("Content-Type") != "application/problem+json" {
		t.Errorf("the error %s is of type %s", got.Body, got.Header.Get("Content-Type"))
	}
}

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting for", what)
		}
	}
}

func TestQueries(t *testing.T) {
	onBothStores(t, func(t *testing.T, node *app.Node) {
		node.Apply(shop)
		node.AddUser("reader", "Readers")
		count := []string{"count()"}
		for _, c := range []struct {
			user   string
			query  object
			status int
			want   string
		}{
			{app.Admin, object{"dimensions": []string{"region"}, "measures": []any{object{"formula": "sum(amount)", "label": "Total"}}, "totals": true}, 200,
				`{"columns": [{"name": "region", "type": "text"}, {"name": "Total", "type": "decimal"}], "rows": [["North", 0.30], ["South", 12345678901234567.89], [null, 12345678901234568.19]], "grouping": [0, 0, 1]}`},
			{app.Admin, object{"measures": []string{"sum(amont)"}}, 422, `did you mean amount?`},
			{app.Admin, object{"measures": []string{"sum(amount * amount * amount)"}}, 422, `could not be computed`},
			{app.Admin, object{"measure": count}, 422, `"detail": "body.measure: unexpected property"`},
			{app.Admin, object{"measures": []any{object{"formla": "count()"}}}, 422, `formla`},
			{app.Admin, object{"measures": count, "limit": "ten"}, 422, `body.limit`},
			{app.Admin, object{"measures": count, "source": "/Shop"}, 422, `must be a model or a dataset`},
			{app.Admin, object{"measures": []string{strings.Repeat("1", 5<<20)}}, 413, `too large`},
			{"reader", object{"measures": count}, 404, `detail`},
			{"", object{"measures": count}, 401, `detail`},
		} {
			if c.query["source"] == nil {
				c.query["source"] = "/Shop/sales"
			}
			expect(t, node.Request(c.user, http.MethodPost, "/api/v1/query", c.query), c.status, c.want)
		}
		expect(t, node.Request("reader", http.MethodPost, "/api/v1/users", object{"name": "other"}), 403, "administrator")
		expect(t, node.Request("reader", http.MethodGet, "/api/v1/openapi.json", nil), 200, `"/runs/{id}/pages/{n}"`)
		expect(t, node.Request("reader", http.MethodGet, "/api/v1/nothing", nil), 404, "nothing at this address")
		expect(t, node.Request("reader", http.MethodGet, "/api/v1/query", nil), 405, "takes only POST requests")
	})
}

func TestRunsAndTheirPagesSurviveACrash(t *testing.T) {
	onBothStores(t, func(t *testing.T, node *app.Node) {
		node.Apply(shop)
		node.AddUser("reader", "Readers")
		var run struct{ ID string }
		node.API("reader", "/runs", object{"path": "/Shop/By region"}, &run)
		get := func(user, path string) app.Response {
			return node.Request(user, http.MethodGet, "/api/v1/runs/"+run.ID+path, nil)
		}
		csv := get("reader", "/output?format=csv")
		expect(t, csv, 200, "region,item,Total North,'=1+1,0.20 North,tent,0.10 South,rope,12345678901234567.89")
		if got := csv.Header.Get("Content-Disposition"); got != `attachment; filename="Sales a b Set-Cookie x=y.csv"` {
			t.Error("the file's name is", got)
		}
		expect(t, get(app.Admin, "/pages/1"), 404, "no such run")
		expect(t, get("reader", "/pages/3"), 404, "the run has 2")
		expect(t, get("reader", "/output?format=doc"), 422, "format")
		node.API("reader", "/runs", object{"path": "/Shop/By region"}, &run)

		node.Restart()
		expect(t, get("reader", ""), 200, `"state": "succeeded"`)
		expect(t, get("reader", "/pages/2"), 200, `{"page": 2, "pages": 2, "blocks": [{"columns"`)
		expect(t, get("reader", "/pages/2"), 200, `"grouping": [1, 3]`)
	})
}

func TestTheRunCommand(t *testing.T) {
	node, dir := app.Start(t), t.TempDir()
	node.Apply(shop)
	text, err := node.CLI(app.Admin, "run", "/Shop/By region", "--param", "region=North", "--param", "region=a,b=c")
	var output struct{ Blocks []struct{ Rows [][]any } }
	if err != nil || json.Unmarshal([]byte(text), &output) != nil || fmt.Sprint(output.Blocks[0].Rows[2:]) != "[[North <nil> 0.3] [<nil> <nil> 0.3]]" {
		t.Fatalf("got %s, %v", text, err)
	}
	file := filepath.Join(dir, "out.PDF")
	if _, err := node.CLI(app.Admin, "run", "/Shop/By region", "-o", file); err != nil {
		t.Fatal(err)
	}
	for want, args := range map[string][]string{
		"no prompt":      {"/Shop/By region", "--param", "city=Oslo"},
		"NAME=VALUE":     {"/Shop/By region", "--param", "region"},
		"no format":      {"/Shop/By region", "--format", "doc"},
		"only a report":  {"/Shop"},
		"/Shop/Nonesuch": {"/Shop/Nonesuch"},
	} {
		if _, err := node.CLI(app.Admin, append([]string{"run", "-o", file}, args...)...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", args, err, want)
		}
	}
	kept, _ := os.ReadFile(file)
	if files, _ := os.ReadDir(dir); len(files) != 1 || !strings.HasPrefix(string(kept), "%PDF") {
		t.Errorf("the folder holds %v", files)
	}
}

func TestTheEngineComesBackAndNeverOutlivesItsNode(t *testing.T) {
	node := app.Start(t)
	node.Apply(shop)
	query := object{"source": "/Shop/sales", "measures": []string{"count()"}}
	node.API(app.Admin, "/query", query, nil)
	first := node.Engine("queries")
	if first == 0 || syscall.Kill(first, syscall.SIGSTOP) != nil { // so that the run is surely under way when it dies
		t.Fatal("no engine")
	}
	var run struct{ ID string }
	node.API(app.Admin, "/runs", object{"path": "/Shop/By region"}, &run)
	expect(t, node.Request("", http.MethodGet, "/healthz", nil), 200, "ok")
	if err := syscall.Kill(first, syscall.SIGKILL); err != nil {
		t.Fatal(err)
	}
	expect(t, node.Request(app.Admin, http.MethodGet, "/api/v1/runs/"+run.ID+"/pages/1", nil), 200, `["North", null, 0.30]`)

	if second := node.Engine("queries"); second == 0 || second == first || syscall.Kill(node.PID(), syscall.SIGKILL) != nil {
		t.Fatal("the engine is now", second)
	}
	eventually(t, "the engine to exit", func() bool { return node.Engine("queries") == 0 })
}

func TestASecondNodeIsKeptOutOfTheDataFolder(t *testing.T) {
	if _, err := app.Start(t).CLI(app.Admin, "serve", "--addr", "127.0.0.1:0"); err == nil || !strings.Contains(err.Error(), "another node") {
		t.Fatal(err)
	}
}
