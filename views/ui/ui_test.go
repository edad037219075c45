package ui_test

import (
	"io"
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/a-h/templ"

	"almanac/services/actor"
	"almanac/services/fault"
	"almanac/views/ui"
)

// viewSources returns every view as it was written, by its path.
func viewSources(t *testing.T) map[string]string {
	views, sources := os.DirFS(".."), map[string]string{}
	err := fs.WalkDir(views, ".", func(name string, _ fs.DirEntry, err error) error {
		written := path.Ext(name) == ".templ" ||
			path.Ext(name) == ".go" && !strings.HasSuffix(name, "_templ.go") && !strings.HasSuffix(name, "_test.go")
		if err != nil || !written {
			return err
		}
		source, err := fs.ReadFile(views, name)
		sources[name] = string(source)
		return err
	})
	if err != nil || len(sources) == 0 {
		t.Fatalf("found %d views: %v", len(sources), err)
	}
	return sources
}

func TestEveryIconNamedInAViewExists(t *testing.T) {
	mention := regexp.MustCompile(`\b(?:Icon|IconButton|MenuLink|MenuButton|Empty)(?:\(|: )"([^"]+)"`)
	for file, source := range viewSources(t) {
		for _, match := range mention.FindAllStringSubmatch(source, -1) {
			if err := ui.Icon(match[1]).Render(t.Context(), io.Discard); err != nil {
				t.Errorf("%s: %v", file, err)
			}
		}
	}
	if ui.Icon("no-such-icon").Render(t.Context(), io.Discard) == nil {
		t.Error("an unknown icon was drawn")
	}
}

func TestNoViewNeedsWhatThePolicyForbids(t *testing.T) {
	forbidden := regexp.MustCompile(`\sstyle=|<style|<script>|\son[a-z]+=|hx-on|"js:`)
	for file, source := range viewSources(t) {
		if found := forbidden.FindString(source); found != "" {
			t.Errorf("%s holds %s", file, found)
		}
	}
}

func draw(t *testing.T, who actor.Actor, view templ.Component) string {
	var html strings.Builder
	if err := view.Render(ui.WithVisit(t.Context(), ui.Visit{Actor: who, TakeFlash: func() string { return "" }}), &html); err != nil {
		t.Fatal(err)
	}
	return html.String()
}

func TestOnlyAdministratorsAreOfferedAdmin(t *testing.T) {
	for _, who := range []actor.Actor{actor.System, {ID: "1", Groups: []string{actor.Everyone}}} {
		if offered := strings.Contains(draw(t, who, ui.Shell(ui.Page{})), "/admin"); offered != who.IsAdmin() {
			t.Errorf("%v: offered is %v", who, offered)
		}
	}
}

func TestAnErrorGoesBesideItsField(t *testing.T) {
	err := fault.InField("email", "it needs an @")
	for name, want := range map[string]bool{"email": true, "name": false} {
		html := draw(t, actor.System, ui.Field(ui.Input{Name: name, Err: err}))
		if strings.Contains(html, "It needs an @") != want || strings.Contains(html, `aria-invalid="true"`) != want {
			t.Errorf("%s: %s", name, html)
		}
	}
}

func TestMessagesKeepTheCaseOfNames(t *testing.T) {
	for message, want := range map[string]string{"the file is empty": "The file is empty", "sales.csv: line 3": "sales.csv: line 3"} {
		if got := ui.Message(fault.New(fault.Invalid, "%s", message)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
