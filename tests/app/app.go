// Package app runs the real almanac command for tests.
package app

import (
	"bytes"
	"cmp"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

const startLimit = 2 * time.Minute

// Node is a running `almanac serve`, which is killed when the test ends.
type Node struct {
	URL     string
	DataDir string

	t       testing.TB
	binary  string
	env     []string
	logPath string
	process *os.Process
	exited  chan struct{}
	tokens  map[string]string
	isSetUp bool
}

// Start starts a node on a free loopback port with an empty data folder, and waits until it is ready.
// Write flags as "--name" or "--name=value"; they also reach the commands that CLI runs.
func Start(t testing.TB, flags ...string) *Node {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	address := listener.Addr().String()
	must(t, listener.Close())

	dir := t.TempDir()
	n := &Node{
		URL: "http://" + address, DataDir: filepath.Join(dir, "data"),
		t: t, binary: Binary(t), logPath: filepath.Join(dir, "log"), tokens: map[string]string{},
	}
	n.env = slices.DeleteFunc(os.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "ALMANAC_") })
	for _, flag := range append([]string{"--data=" + n.DataDir, "--addr=" + address, "--url=" + n.URL}, flags...) {
		name, value, _ := strings.Cut(strings.TrimPrefix(flag, "--"), "=")
		n.env = append(n.env, "ALMANAC_"+strings.ToUpper(strings.ReplaceAll(name, "-", "_"))+"="+cmp.Or(value, "true"))
	}
	t.Cleanup(func() {
		n.Kill()
		if t.Failed() {
			t.Logf("the node's output:\n%s", n.Log())
		}
	})
	n.Restart()
	return n
}

// Restart kills the node if it runs, and starts it again on the same port and data.
func (n *Node) Restart() {
	n.t.Helper()
	n.Kill()
	log, err := os.OpenFile(n.logPath, os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
	must(n.t, err)
	command := exec.Command(n.binary, "serve")
	command.Env, command.Stdout, command.Stderr = n.env, log, log
	must(n.t, command.Start())
	must(n.t, log.Close())
	exited := make(chan struct{})
	n.process, n.exited = command.Process, exited
	go func() {
		_ = command.Wait() // it is killed in the end
		close(exited)
	}()
	for limit := time.After(startLimit); !n.ready(); {
		select {
		case <-exited:
			n.t.Fatal("the node exited while starting")
		case <-limit:
			n.t.Fatal("the node did not become ready")
		case <-time.After(10 * time.Millisecond):
		}
	}
}

func (n *Node) ready() bool {
	response, err := client.Get(n.URL + "/healthz")
	return err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK
}

// Kill ends the node as a crash would, and waits until it has gone.
func (n *Node) Kill() {
	if n.process != nil {
		_ = n.process.Kill() // fails only if it has gone already
		<-n.exited
		n.process = nil
	}
}

// PID returns the id of the node's process.
func (n *Node) PID() int { return n.process.Pid }

// Log returns all that the node has printed.
func (n *Node) Log() string {
	log, err := os.ReadFile(n.logPath)
	must(n.t, err)
	return string(log)
}

var setupLink = regexp.MustCompile(`\S+/setup\?\S+`)

// FirstRunLink returns the last link that the node printed for creating the administrator.
func (n *Node) FirstRunLink() string {
	n.t.Helper()
	for limit := time.Now().Add(startLimit); time.Now().Before(limit); time.Sleep(10 * time.Millisecond) {
		if links := setupLink.FindAllString(n.Log(), -1); len(links) > 0 {
			return links[len(links)-1]
		}
	}
	n.t.Fatal("the node printed no first-run link")
	return ""
}

// Token returns an API token of that user, made by `almanac token` on first need.
func (n *Node) Token(user string) string {
	n.t.Helper()
	if n.tokens[user] == "" {
		token, err := n.run(nil, "token", "--user", user)
		must(n.t, err)
		n.tokens[user] = strings.TrimSpace(token)
	}
	return n.tokens[user]
}

// CLI runs an almanac command against the node as that user, and returns its standard output.
// The error holds its standard error.
func (n *Node) CLI(user string, args ...string) (string, error) {
	n.t.Helper()
	return n.run([]string{"ALMANAC_TOKEN=" + n.Token(user)}, args...)
}

func (n *Node) run(env []string, args ...string) (string, error) {
	var stderr bytes.Buffer
	command := exec.Command(n.binary, args...)
	command.Env, command.Stderr = slices.Concat(n.env, env), &stderr
	output, err := command.Output()
	if err != nil {
		err = fmt.Errorf("almanac %s: %w: %s", strings.Join(args, " "), err, &stderr)
	}
	return string(output), err
}

// Apply runs `almanac apply` as the administrator on a tree of files, given by their paths.
func (n *Node) Apply(files map[string]string) {
	n.t.Helper()
	dir := n.t.TempDir()
	for name, content := range files {
		must(n.t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o750))
		must(n.t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
	}
	_, err := n.CLI(Admin, "apply", dir)
	must(n.t, err)
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
