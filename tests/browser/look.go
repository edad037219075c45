package browser

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"almanac/tests/servers"
)

// Desktop makes the window 1360 by 860, as it is at first.
func (p *Page) Desktop() { p.resize(1360, 860) }

// Phone makes the window 390 by 800.
func (p *Page) Phone() { p.resize(390, 800) }

func (p *Page) resize(width, height int64) {
	p.t.Helper()
	Run(p, chromedp.EmulateViewport(width, height))
	p.awaitPaint()
}

func (p *Page) awaitPaint() {
	p.t.Helper()
	Eval[bool](p, `document.fonts.ready.then(() => new Promise((done) =>
		requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(done, 0, true)))))`)
}

func (p *Page) useColours(scheme string) {
	p.t.Helper()
	Call(p, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
	})
	p.awaitPaint()
}

// Look saves NAME.png, NAME-dark.png and NAME-phone.png in tests/screenshots, and ends at the desktop size.
// It fails the test if axe-core faults the page in either scheme, or if the page is wider than a phone.
func (p *Page) Look(name string) {
	p.t.Helper()
	p.Desktop()
	p.Screenshot(name)
	p.audit(name, "{}")

	p.useColours("dark")
	p.Screenshot(name + "-dark")
	p.audit(name+"-dark", `{runOnly: ["color-contrast"]}`)
	p.useColours("light")

	p.Phone()
	p.Screenshot(name + "-phone")
	if excess := Eval[int](p, "document.documentElement.scrollWidth - innerWidth"); excess > 0 {
		p.t.Errorf("%s is %d px wider than a phone", name, excess)
	}
	p.Desktop()
}

// Screenshot saves what the window shows as tests/screenshots/NAME.png.
func (p *Page) Screenshot(name string) {
	p.t.Helper()
	p.must(p.saveScreenshot(name))
}

func (p *Page) saveScreenshot(name string) error {
	picture, err := try(p, chromedp.CaptureScreenshot())
	if err != nil {
		return err
	}
	dir := filepath.Join(servers.ModuleRoot(p.t), "tests", "screenshots")
	if err := os.MkdirAll(dir, 0o750); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, name+".png"), picture, 0o600)
}

// keepEvidence records where a failed test stopped.
func (p *Page) keepEvidence() {
	name := "failed-" + strings.ReplaceAll(p.t.Name(), "/", "-")
	text, _ := try(p, chromedp.Evaluate[string](`location.href + "\n" + document.body.innerText.replace(/\s+/g, " ").slice(0, 1500)`))
	if p.saveScreenshot(name) == nil {
		p.t.Logf("tests/screenshots/%s.png shows the page, which was %s", name, text)
	}
}

// audit is a subtest, so that the test goes on where axe-core is not installed.
func (p *Page) audit(name, options string) {
	p.t.Helper()
	axe, err := os.ReadFile(filepath.Join(servers.ModuleRoot(p.t), "node_modules", "axe-core", "axe.min.js"))
	var faults []string
	if err == nil {
		if !Eval[bool](p, `"axe" in window`) {
			Eval[bool](p, string(axe)+"\n;true")
		}
		faults = Eval[[]string](p, `axe.run(document, {preload: false, ...`+options+`}).then(({violations}) =>
			violations.flatMap((rule) => rule.nodes.slice(0, 3).map((node) =>
				[rule.id, node.html.slice(0, 200), node.failureSummary].join("\n"))))`)
	}
	p.t.Run("accessibility of "+name, func(t *testing.T) {
		if err != nil && os.Getenv("CI") == "" {
			t.Skip("axe-core is not installed; run npm ci")
		} else if err != nil {
			t.Fatal(err)
		}
		for _, fault := range faults {
			t.Error(fault)
		}
	})
}
