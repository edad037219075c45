// Package browser drives the portal in Chromium, as a person would. Its tests are the portal's end-to-end tests.
package browser

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"almanac/tests/app"
	"almanac/tests/servers"
)

// patience is how long anything may take before the test fails. It is no measure of speed.
const patience = 45 * time.Second

//go:embed probe.js
var probe string

// Page is a browser of its own, with one tab. Each method waits for what it needs, and fails the test if that never
// comes. So does any error in the console, which includes a breach of the content security policy.
type Page struct {
	t    *testing.T
	ctx  context.Context
	node *app.Node

	mu      sync.Mutex
	errors  []string
	allowed []string
}

// Open starts a browser for the node, signed out and on an empty page.
func Open(t *testing.T, node *app.Node) *Page {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(servers.Program(t, "chromium", "chromium-browser", "google-chrome")), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-proxy-server", true))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // Chromium refuses to run as root with it
	}
	allocator, stopBrowser := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, closeTab := chromedp.NewContext(allocator)
	p := &Page{t: t, ctx: ctx, node: node}
	var watcher sync.WaitGroup
	messages := chromedp.Console(ctx)
	watcher.Go(func() {
		for message, err := range messages {
			if err != nil {
				return
			}
			p.noteMessage(message)
		}
	})
	t.Cleanup(func() {
		if t.Failed() {
			p.keepEvidence()
		}
		closeTab()
		stopBrowser()
		watcher.Wait()
		p.reportErrors()
	})
	Call(p, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: probe})
	p.Desktop()
	return p
}

// SignedIn starts a browser, and signs in as app.Admin or as a user that node.AddUser made.
func SignedIn(t *testing.T, node *app.Node, user string) *Page {
	t.Helper()
	node.SetUp()
	p := Open(t, node)
	p.Go("/login")
	p.SignIn(user, app.Password)
	p.WaitFor(".sidebar")
	return p
}

// SignIn fills in and sends the sign-in form, which must be showing.
func (p *Page) SignIn(user, password string) {
	p.t.Helper()
	p.Fill("User name", user)
	p.Fill("Password", password)
	p.Click("Sign in")
}

// A form that comes back with its error has a status in the 400s, which Chromium logs.
var refusal = regexp.MustCompile(`the server responded with a status of 4\d\d`)

func (p *Page) noteMessage(message chromedp.ConsoleMessage) {
	if message.Type != chromedp.ConsoleError && !message.IsException() ||
		refusal.MatchString(message.Text) && !strings.Contains(message.URL, "/static/") {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.errors = append(p.errors, message.Text+" at "+message.URL)
}

// ExpectErrors lets console errors that hold any of these texts pass.
func (p *Page) ExpectErrors(texts ...string) { p.allowed = append(p.allowed, texts...) }

func (p *Page) reportErrors() {
	for _, message := range p.errors {
		if !slices.ContainsFunc(p.allowed, func(text string) bool { return strings.Contains(message, text) }) {
			p.t.Errorf("in the browser's console: %s", message)
		}
	}
}

// Run runs any chromedp action in the page.
func Run[T any](p *Page, action chromedp.Action[T]) T {
	p.t.Helper()
	result, err := try(p, action)
	p.must(err)
	return result
}

// Call sends any command of the DevTools protocol to the page.
func Call[P, R any](p *Page, command cdp.Command[P, R], params P) R {
	p.t.Helper()
	return Run(p, func(ctx context.Context, _ *chromedp.Target) (R, error) { return chromedp.Call(ctx, command, params) })
}

// Eval returns the value of a JavaScript expression, awaited if it is a promise.
func Eval[T any](p *Page, expression string) T {
	p.t.Helper()
	return Run(p, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

func try[T any](p *Page, action chromedp.Action[T]) (T, error) {
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	return chromedp.Run(ctx, action)
}

// await evaluates the expression until it is neither null nor false, and returns its value. It outlasts navigation.
func await[T any](p *Page, expression string) T {
	p.t.Helper()
	var err error
	for limit := time.Now().Add(patience); time.Now().Before(limit); time.Sleep(20 * time.Millisecond) {
		var found []T
		wrapped := "[" + expression + "].filter((value) => (value ?? false) !== false)"
		if found, err = try(p, chromedp.Evaluate[[]T](wrapped)); err == nil && len(found) > 0 {
			return found[0]
		}
	}
	p.t.Fatalf("waited in vain for %s (last error: %v)", expression, err)
	panic("unreachable")
}

// ask returns the JavaScript that calls a function of probe.js.
func ask(function string, args ...string) string {
	encoded, _ := json.Marshal(append([]string{}, args...)) // strings always encode
	return fmt.Sprintf("probe.%s(...%s)", function, encoded)
}

func (p *Page) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}
