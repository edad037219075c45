package loads_test

import (
	"net/http"
	"strings"
	"testing"

	"almanac/tests/app"
)

func TestRefreshesAndSchedulesInTheAPI(t *testing.T) {
	s := newShop(t)
	s.node.Apply(map[string]string{"_folder.yaml": "access: {Readers: view}"})
	s.node.AddUser("reader", "Readers")
	s.node.AddUser("stranger")
	refresh := func(params map[string]string) any { return map[string]any{"path": "/orders", "params": params} }
	open := s.closeGate()
	s.grow()
	id := s.refresh()
	s.untilDatabaseHas(s.db.Owner, blocked)
	for _, c := range []struct {
		user, request string
		body          any
		status        int
		words         string
	}{
		{"reader", "POST /runs", refresh(map[string]string{}), http.StatusForbidden, "edit right"},
		{"stranger", "POST /runs", refresh(map[string]string{}), http.StatusNotFound, "may not see"},
		{"reader", "GET /runs/" + id, nil, http.StatusNotFound, "no such run"},
		{"reader", "POST /runs/" + id + "/cancel", nil, http.StatusNotFound, "no such run"},
		{app.Admin, "POST /runs", refresh(map[string]string{"ful": "true"}), http.StatusUnprocessableEntity, "full and force"},
		{app.Admin, "GET /runs/" + id, nil, http.StatusOK, `"running"`},
		{app.Admin, "POST /runs/" + id + "/cancel", nil, http.StatusOK, `"cancelled"`},
		{app.Admin, "GET /runs/" + id + "/output", nil, http.StatusConflict, "cancelled"},
		{"reader", "GET /schedules/preview?cron=30+2+*+*+*&zone=America/New_York&after=2026-03-08T00:00:00Z&count=2", nil, http.StatusOK,
			`["2026-03-08T03:00:00-04:00","2026-03-09T02:30:00-04:00"]`},
		{"reader", "GET /schedules/preview?cron=soon", nil, http.StatusUnprocessableEntity, "not a schedule"},
	} {
		method, path, _ := strings.Cut(c.request, " ")
		if got := s.node.Request(c.user, method, "/api/v1"+path, c.body); got.Status != c.status || !strings.Contains(got.Body, c.words) {
			t.Errorf("%s as %s: %d %s", c.request, c.user, got.Status, got.Body)
		}
	}
	s.untilDatabaseHas(s.db.Owner, "NOT EXISTS (SELECT FROM pg_stat_activity WHERE datname = current_database() AND "+blocked+")")
	open()
	if output := cli(t, s.node, "run", "/orders", "--param", "full=true"); !strings.Contains(output, `"rows":10000`) || !s.has("/copy", s.rows) {
		t.Error(output)
	}
}
