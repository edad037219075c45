package app

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"strings"
)

// The administrator's name, and the password of every user that these helpers make.
const (
	Admin    = "admin"
	Password = "a password for tests"
)

// client uses no proxy and follows no redirect.
var client = &http.Client{
	Transport:     &http.Transport{DisableKeepAlives: true},
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// Response is an answer, read whole.
type Response struct {
	Status int
	Header http.Header
	Body   string
}

// Request makes a request with that user's token, or with none for "". A body of url.Values is sent as a form,
// an io.Reader as it is, and anything else but nil as JSON.
func (n *Node) Request(user, method, path string, body any) Response {
	n.t.Helper()
	var content io.Reader
	var contentType string
	switch body := body.(type) {
	case nil:
	case url.Values:
		content, contentType = strings.NewReader(body.Encode()), "application/x-www-form-urlencoded"
	case io.Reader:
		content, contentType = body, "application/octet-stream"
	default:
		encoded, err := json.Marshal(body)
		must(n.t, err)
		content, contentType = bytes.NewReader(encoded), "application/json"
	}
	request, err := http.NewRequestWithContext(n.t.Context(), method, n.URL+path, content)
	must(n.t, err)
	if contentType != "" {
		request.Header.Set("Content-Type", contentType)
	}
	if user != "" {
		request.Header.Set("Authorization", "Bearer "+n.Token(user))
	}
	response, err := client.Do(request)
	must(n.t, err)
	defer func() { must(n.t, response.Body.Close()) }()
	answer, err := io.ReadAll(response.Body)
	must(n.t, err)
	return Response{Status: response.StatusCode, Header: response.Header, Body: string(answer)}
}

// API posts body to a path under /api/v1, or gets it when body is nil. The request must succeed.
// The answer is decoded into result unless that is nil.
func (n *Node) API(user, path string, body, result any) {
	n.t.Helper()
	method := http.MethodPost
	if body == nil {
		method = http.MethodGet
	}
	response := n.Request(user, method, "/api/v1"+path, body)
	if response.Status >= http.StatusMultipleChoices {
		n.t.Fatalf("%s %s: %d %s", method, path, response.Status, response.Body)
	}
	if result != nil {
		must(n.t, json.Unmarshal([]byte(response.Body), result))
	}
}

// SetUp uses the first-run link to give Admin the Password, unless it has done so already.
func (n *Node) SetUp() {
	n.t.Helper()
	if n.isSetUp {
		return
	}
	link, err := url.Parse(n.FirstRunLink())
	must(n.t, err)
	form := url.Values{"key": {link.Query().Get("key")}, "name": {Admin}, "password": {Password}, "again": {Password}}
	if response := n.Request("", http.MethodPost, "/setup", form); response.Status != http.StatusSeeOther {
		n.t.Fatalf("first run: %d %s", response.Status, response.Body)
	}
	n.isSetUp = true
}

// AddUser creates a user with the Password, in those groups.
func (n *Node) AddUser(name string, groups ...string) {
	n.t.Helper()
	n.SetUp()
	n.API(Admin, "/users", map[string]any{"name": name, "password": Password, "groups": append([]string{}, groups...)}, nil)
}
