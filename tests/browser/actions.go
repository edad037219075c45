package browser

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// Go loads a path of the node, or a whole address of it.
func (p *Page) Go(address string) {
	p.t.Helper()
	Run(p, chromedp.Navigate(p.node.URL+strings.TrimPrefix(address, p.node.URL)))
	p.settle()
}

// settle gives the request that an action began a chance to end. One that is meant to be slow is left running.
func (p *Page) settle() {
	for range 150 {
		time.Sleep(20 * time.Millisecond)
		if settled, _ := try(p, chromedp.Evaluate[bool](ask("settled"))); settled {
			return
		}
	}
}

// Click clicks the link, button or checkbox with that text, label or tooltip, or else one that starts with those words.
// While a dialog is open, it looks only there.
func (p *Page) Click(name string) {
	p.t.Helper()
	p.clickAt(ask("aimAtName", name))
}

// ClickOn clicks the first visible element that matches a CSS selector.
func (p *Page) ClickOn(selector string) {
	p.t.Helper()
	p.clickAt(ask("aimAt", selector))
}

func (p *Page) clickAt(aim string) {
	p.t.Helper()
	point := await[map[string]float64](p, aim)
	Run(p, chromedp.MouseClickXY(point["x"], point["y"]))
	p.settle()
}

// Fill replaces the text of the field with that label, and leaves the focus there.
func (p *Page) Fill(label, text string) {
	p.t.Helper()
	await[bool](p, ask("selectAllOf", label))
	if text == "" {
		p.Press(kb.Backspace)
		return
	}
	Call(p, input.InsertText, input.InsertTextParams{Text: text})
}

// Choose picks an option, by its text or its value, in the select with that label.
func (p *Page) Choose(label, option string) {
	p.t.Helper()
	await[bool](p, ask("choose", label, option))
	p.settle()
}

// Press types keys into whatever has the focus: text, or kb.Enter, kb.Tab and the like.
func (p *Page) Press(keys string) {
	p.t.Helper()
	Run(p, chromedp.KeyEvent(keys))
	p.settle()
}

// Upload gives files to the file input that matches a CSS selector, whether or not it is visible.
func (p *Page) Upload(selector string, paths ...string) {
	p.t.Helper()
	p.WaitFor(selector)
	Run(p, chromedp.SetUploadFiles(chromedp.CSS(selector), paths))
}

// Download clicks what has that name, waits for the download that follows, and returns the file's path.
func (p *Page) Download(name string) string {
	p.t.Helper()
	dir := p.t.TempDir()
	Call(p, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{
		Behavior: cdpbrowser.SetDownloadBehaviorBehaviorAllow, DownloadPath: dir, EventsEnabled: new(true),
	})
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	events := chromedp.Events(ctx, cdpbrowser.DownloadProgress)
	p.Click(name)
	for event, err := range events {
		p.must(err)
		if event.State == cdpbrowser.DownloadProgressStateCanceled {
			p.t.Fatalf("the download behind %q failed", name)
		}
		if event.State == cdpbrowser.DownloadProgressStateCompleted {
			break
		}
	}
	files, err := os.ReadDir(dir)
	p.must(err)
	if len(files) != 1 {
		p.t.Fatalf("%q downloaded %d files", name, len(files))
	}
	return filepath.Join(dir, files[0].Name())
}

// WaitText waits until the page shows each of the texts. Any run of white space counts as one space.
func (p *Page) WaitText(texts ...string) {
	p.t.Helper()
	for _, text := range texts {
		await[bool](p, ask("shows", text))
	}
}

// WaitNoText waits until the page has settled and does not show the text.
func (p *Page) WaitNoText(text string) {
	p.t.Helper()
	await[bool](p, ask("settled")+" && !"+ask("shows", text))
}

// WaitFor waits until an element matches the CSS selector.
func (p *Page) WaitFor(selector string) {
	p.t.Helper()
	await[bool](p, ask("exists", selector))
}

// WaitUntil waits until a JavaScript expression is true.
func (p *Page) WaitUntil(expression string) {
	p.t.Helper()
	await[bool](p, "Boolean("+expression+")")
}

// Texts returns the text of each visible element that matches the CSS selector now.
func (p *Page) Texts(selector string) []string {
	p.t.Helper()
	return await[[]string](p, ask("texts", selector))
}

// Value returns what the field with that label holds.
func (p *Page) Value(label string) string {
	p.t.Helper()
	return await[string](p, ask("value", label))
}

// Address returns the page's path and query.
func (p *Page) Address() string {
	p.t.Helper()
	p.awaitPaint() // the studio writes its address only after that
	return await[string](p, "location.pathname + location.search")
}
