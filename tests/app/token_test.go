package app_test

import (
	"net/http"
	"strings"
	"testing"

	"almanac/tests/app"
	"almanac/tests/servers"
)

func TestTokenCommand(t *testing.T) {
	t.Run("SQLite", func(t *testing.T) { testTokenCommand(t, app.Start(t)) })
	t.Run("PostgreSQL and Redis", func(t *testing.T) {
		testTokenCommand(t, app.Start(t, "--database="+servers.Postgres(t), "--redis="+servers.Redis(t)))
	})
}

func testTokenCommand(t *testing.T, node *app.Node) {
	node.Kill()
	node.Token(app.Admin) // while no node runs
	node.Restart()
	node.AddUser("reader")
	for user, status := range map[string]int{app.Admin: http.StatusOK, "reader": http.StatusForbidden, "": http.StatusUnauthorized} {
		if response := node.Request(user, http.MethodGet, "/admin/users", nil); response.Status != status {
			t.Errorf("%q got %d, want %d", user, response.Status, status)
		}
	}
	if output, err := node.CLI(app.Admin, "token", "--user", "nobody"); output != "" || err == nil ||
		!strings.Contains(err.Error(), `there is no user named "nobody"`) {
		t.Errorf("for an unknown user: %q, %v", output, err)
	}

	links := strings.Count(node.Log(), "/setup?")
	node.Restart()
	if strings.Count(node.Log(), "/setup?") != links {
		t.Error("a first-run link was printed though there is an administrator")
	}
}
