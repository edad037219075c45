package browser_test

import (
	"bytes"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"almanac/tests/app"
	"almanac/tests/browser"
	"almanac/tests/servers"
)

func TestKit(t *testing.T) {
	node := app.Start(t)
	node.AddUser("reader")
	p := browser.SignedIn(t, node, app.Admin)
	hasFocus := func(text string) { p.WaitUntil(`document.activeElement.innerText.trim() === "` + text + `"`) }
	menuIsOnScreen := func() {
		p.WaitUntil(`((box) => box && box.left >= 0 && box.top >= 0 && box.right <= innerWidth && box.bottom <= innerHeight)(
			document.querySelector(".menu:popover-open")?.getBoundingClientRect())`)
	}

	// The keyboard reaches everything, and the focus comes back from a dialog.
	p.Go("/admin/users")
	p.Press(kb.Tab)
	hasFocus("Skip to content")
	p.Click("reader")
	p.Click("More")
	menuIsOnScreen()
	p.Screenshot("kit-menu")
	p.Press(kb.ArrowUp)
	hasFocus("Delete")
	p.Press(kb.ArrowDown + kb.Enter)
	p.WaitUntil(`document.activeElement.name === "password"`)
	p.Press(kb.Escape)
	p.WaitUntil(`document.activeElement.ariaLabel === "More"`)

	// Declining a question does nothing.
	p.Click("More")
	p.Click("Delete")
	p.Screenshot("kit-confirm")
	p.Press(kb.Escape)
	p.Go(p.Address())
	p.WaitText("Profile")

	// Times are in the reader's zone. This one is 14 hours ahead of UTC all year.
	browser.Call(p, emulation.SetTimezoneOverride, emulation.SetTimezoneOverrideParams{TimezoneID: "Pacific/Kiritimati"})
	p.Go(p.Address())
	p.WaitUntil(`((time) => time.innerText.endsWith(new Date(Date.parse(time.dateTime) + 14 * 3600e3).toISOString().slice(11, 16)))(
		document.querySelector("time"))`)

	// Paper has the content and whole dates, and none of the controls.
	printed := exec.Command(servers.Program(t, "pdftotext"), "-", "-")
	printed.Stdin = bytes.NewReader(browser.Run(p, chromedp.PrintToPDF()))
	text, err := printed.Output()
	if err != nil || !bytes.Contains(text, []byte("Profile")) || regexp.MustCompile("today|Query Studio|Password link").Match(text) {
		t.Errorf("printed %s: %v", text, err)
	}

	p.Phone()
	p.Click("Menu")
	p.Click("Account")
	menuIsOnScreen()
	p.Screenshot("kit-drawer")
	p.Click("My account")
	p.WaitText("Change password")
	p.Desktop()

	// A request that is held up shows the bar.
	browser.Call(p, fetch.Enable, fetch.EnableParams{})
	p.Click("New token")
	p.WaitFor(".busy-bar:not([hidden])")
	browser.Call(p, fetch.Disable, struct{}{})
	p.Fill("Name", "typed before the failure")
	p.WaitFor(".busy-bar[hidden]")

	// A request that fails says so, and keeps what was typed.
	p.ExpectErrors("net::ERR_", "Failed to fetch")
	node.Kill()
	p.Click("Create token")
	p.WaitText("Check your connection")
	p.Screenshot("kit-unreachable")
	node.Restart()
	p.Click("Create token")
	p.Click("Done")
	p.WaitText("typed before the failure")

	node.Kill()
	p.Click("New token")
	p.WaitText("Check your connection")
	node.Restart()
	p.Click("New token")
	p.WaitNoText("Check your connection")
}

func TestLongNamesFitAPhone(t *testing.T) {
	node := app.Start(t)
	long := strings.Repeat("W", 100)
	node.AddUser(long, long, "Administrators")
	p := browser.SignedIn(t, node, long)
	p.Go("/account")
	p.Look("kit-long-account")
	p.Go("/admin/users")
	p.Look("kit-long-users")
	p.ClickOn("#users tbody tr:last-child a")
	p.Look("kit-long-user")
}

func TestAPageTransfersLittleJavaScript(t *testing.T) {
	p := browser.Open(t, app.Start(t))
	p.Go("/login")
	size := browser.Eval[int](p, `performance.getEntriesByType("resource")
		.filter(({name}) => name.endsWith(".js")).reduce((sum, {transferSize}) => sum + transferSize, 0)`)
	t.Logf("the kit's scripts transfer %d bytes", size)
	// A page without charts may transfer 40 KB, of which 15 are left for its own modules.
	if size == 0 || size > 25_000 {
		t.Errorf("the kit's scripts transfer %d bytes", size)
	}
}
