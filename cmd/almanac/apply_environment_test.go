package main

import (
	"strings"
	"testing"
)

func TestOnlyAConnectionsURLAndPasswordsAreFilled(t *testing.T) {
	lookup := func(name string) (string, bool) {
		value, ok := map[string]string{"URL": "postgres://a:b@h/d", "WORD": "p@:/ \"#\n${URL}"}[name]
		return value, ok
	}
	for written, want := range map[string]string{
		"kind: connection\nurl: ${URL} # the shop\ndescription: ${URL}\n":      "kind: connection\nurl: \"postgres://a:b@h/d\" # the shop\ndescription: ${URL}\n",
		"url: 'mysql://a:${WORD}@h'\r\nkind: connection\r\n":                   "url: \"mysql://a:p%40%3A%2F%20%22%23%0A$%7BURL%7D@h\"\nkind: connection\n",
		"kind: connection\ncredentials:\n- {user: a, password: \"${WORD}\"}\n": "kind: connection\ncredentials:\n- {user: a, password: \"p@:/ \\\"#\\n${URL}\"}\n",
		"kind: report\nurl: ${URL}\n":                                          "kind: report\nurl: ${URL}\n",
	} {
		if got, err := fillConnection(written, lookup); err != nil || got != want {
			t.Errorf("got %q, %v\nwant %q", got, err, want)
		}
	}
	if _, err := fillConnection("kind: connection\nurl: ${ABSENT}", lookup); err == nil || !strings.Contains(err.Error(), "line 2: the environment variable ABSENT") {
		t.Errorf("got %v", err)
	}
}
