package library_test

import (
	"fmt"
	"html"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"github.com/go-chi/chi/v5"

	"almanac/handlers/portal/library"
	"almanac/handlers/web"
	"almanac/services/actor"
	"almanac/services/content"
	"almanac/services/content/contenttest"
	"almanac/services/identity"
	"almanac/services/store/storetest"
	views "almanac/views/library"
)

var (
	admin    = contenttest.User("admin", actor.Administrators)
	editor   = contenttest.User("editor", "Editors")
	reader   = contenttest.User("reader", "Readers")
	outsider = contenttest.User("outsider")
)

// scenario is one request and what must come of it. {/Some/Path} stands for the id of what began at that path.
type scenario struct {
	who      actor.Actor
	request  string // the method, the address, and a form if there is one
	from     string // the page from which it is made
	status   int
	location string
	want     []string
	never    []string
}

type site struct {
	t       *testing.T
	library *content.Library
	router  http.Handler
	ids     map[string]string
}

func newSite(t *testing.T) *site {
	t.Helper()
	stores := storetest.Local(t)
	s := &site{t: t, ids: map[string]string{"{/}": content.RootID}}
	s.library, _ = contenttest.New(stores)
	page := func(w http.ResponseWriter, r *http.Request, object content.Object) error {
		return web.Render(w, r, http.StatusOK, views.Header(object, object.Title))
	}
	router := chi.NewRouter()
	library.Handlers{
		Library: s.library, People: identity.New(stores.DB, stores.Shared), Pages: map[string]web.ObjectHandler{"dataset": page, "report": page},
	}.Routes(router)
	s.router = router
	s.apply(map[string]string{
		"Sales/_folder.yaml":    "{description: <b>Trade</b>, access: {Editors: edit, Readers: view}}",
		"Sales/orders.csv":      "region",
		"Sales/Old/":            "",
		"Sales/Regions.yaml":    "{kind: report, source: orders, title: First title}",
		"Vault/salaries.csv":    "salary",
		"Vault/Commission.yaml": "{kind: report, source: /Sales/orders}",
		"Vault/Headcount.yaml":  "{kind: report, source: salaries, access: {Readers: view}}",
	})
	return s
}

func (s *site) apply(tree map[string]string) {
	s.t.Helper()
	applied, err := s.library.Apply(s.t.Context(), admin, contenttest.Tar(s.t, tree), false)
	if err != nil {
		s.t.Fatal(err)
	}
	for _, entry := range applied {
		object, _ := s.library.Get(s.t.Context(), admin, entry.Path)
		s.ids["{"+entry.Path+"}"] = object.ID
	}
}

var placeholder = regexp.MustCompile(`\{/[^}]*\}`)

func (s *site) send(c scenario) *httptest.ResponseRecorder {
	parts := strings.SplitN(placeholder.ReplaceAllStringFunc(c.request, func(path string) string { return s.ids[path] }), " ", 3)
	var form io.Reader
	if len(parts) == 3 {
		form = strings.NewReader(parts[2])
	}
	request := httptest.NewRequestWithContext(web.WithActor(s.t.Context(), c.who), parts[0], parts[1], form)
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	request.Header.Set("Accept", "text/html")
	request.Header.Set("Referer", c.from)
	response := httptest.NewRecorder()
	s.router.ServeHTTP(response, request)
	return response
}

// run plays the scenarios in order.
func (s *site) run(scenarios []scenario) {
	s.t.Helper()
	for _, c := range scenarios {
		response := s.send(c)
		if location := response.Header().Get("Location"); response.Code != c.status || location != c.location {
			s.t.Errorf("%s, %s: got %d to %q, want %d to %q", c.who.Name, c.request, response.Code, location, c.status, c.location)
		}
		for _, text := range c.want {
			if !strings.Contains(response.Body.String(), text) {
				s.t.Errorf("%s, %s: the answer lacks %q", c.who.Name, c.request, text)
			}
		}
		for _, text := range c.never {
			if strings.Contains(response.Body.String(), text) {
				s.t.Errorf("%s, %s: the answer has %q", c.who.Name, c.request, text)
			}
		}
	}
}

type texts = []string

func TestPagesShowOnlyWhatIsGranted(t *testing.T) {
	secrets := texts{"salaries", "Commission"}
	newSite(t).run([]scenario{
		{who: outsider, request: "GET /", status: 200, want: texts{"Start with a spreadsheet"}, never: texts{"orders", "Headcount"}},
		{who: outsider, request: "GET /library", status: 200, want: texts{"My folder"}, never: texts{"Sales", "Vault", "new-folder"}},
		{who: outsider, request: "GET /library/Sales", status: 404},
		{who: outsider, request: "GET /library/Personal/outsider", status: 200, want: texts{"Nothing here yet"}, never: texts{"Rename", "Delete"}},
		{who: reader, request: "GET /library/Personal/outsider", status: 404},
		{who: reader, request: "GET /", status: 200, want: texts{"New and updated", "Regions"}, never: append(secrets, "Recent")},
		{who: reader, request: "GET /library/", status: 200, want: texts{"Sales", "Also shared with you", "Headcount"}, never: secrets},
		{who: reader, request: "GET /library/Sales", status: 200, want: texts{"&lt;b&gt;Trade", "Copy"}, never: texts{"<b>Trade", "Rename", "Upload", "Versions"}},
		{who: reader, request: "GET /library/vault/headcount", status: 200, want: texts{"Headcount"}, never: texts{"Vault"}},
		{who: reader, request: "GET /", status: 200, want: texts{"Recent"}},
		{who: reader, request: "GET /search?q=s", status: 200, want: texts{"orders"}, never: secrets},
		{who: reader, request: "GET /search?q=%3Ci%3E", status: 200, want: texts{"Nothing matches"}, never: texts{"<i>"}},
		{who: reader, request: "POST /objects/{/Sales/orders}/favourite?on=true", status: 200, want: texts{`aria-pressed="true"`}},
		{who: reader, request: "GET /", status: 200, want: texts{"Favourites"}},
		{who: reader, request: "GET /objects/{/Sales/Regions}/versions", status: 403, never: texts{"source"}},
		{who: reader, request: "GET /objects/{/Sales}/access", status: 403, never: texts{"Editors"}},
		{who: editor, request: "GET /objects/{/Sales/orders}/delete", status: 200, want: texts{"Sales / Regions", "1 that you may not see"}, never: secrets},
		{who: editor, request: "GET /objects/{/Sales/orders}/move", status: 200, want: texts{"My folder", "Sales / Old"}, never: texts{"Vault"}},
		{who: editor, request: "GET /objects/{/Sales}/move", status: 200, never: texts{"Sales / Old"}},
	})
}

func TestEveryActionTreatsHiddenAsAbsent(t *testing.T) {
	var scenarios []scenario
	for _, action := range strings.Fields("new-folder rename move copy delete access revert restore purge") {
		for _, method := range []string{"GET", "POST"} {
			scenarios = append(scenarios, scenario{
				who: editor, request: method + " /objects/{/Vault/salaries}/" + action, status: 404, never: texts{"salaries"},
			})
		}
	}
	newSite(t).run(scenarios)
}

func TestRearranging(t *testing.T) {
	newSite(t).run([]scenario{
		{who: editor, request: "POST /objects/{/Sales}/new-folder name=a%2Fb", status: 422, want: texts{`value="a/b"`, "aria-invalid"}},
		{who: editor, request: "POST /objects/{/Sales}/new-folder name=New", status: 303, location: "/library/Sales/New"},
		{who: reader, request: "POST /objects/{/Sales}/new-folder name=Mine", status: 403},
		{who: editor, request: "POST /objects/{/Sales/Regions}/rename name=ORDERS", status: 409, want: texts{`value="ORDERS"`, "is taken", "aria-invalid"}},
		{who: editor, request: "POST /objects/{/Sales/Regions}/rename name=Areas", from: "/library/Sales/Regions?page=2", status: 303, location: "/library/Sales/Areas?page=2"},
		{who: editor, request: "POST /objects/{/Sales/Regions}/move folder={/Sales/Old}", from: "/search?q=a", status: 303, location: "/search?q=a"},
		{who: editor, request: "GET /objects/{/Sales/orders}/copy", status: 200, want: texts{`value="orders 2"`}},
		{who: editor, request: "POST /objects/{/Sales/orders}/copy name=Typed&folder={/Vault}", status: 404, want: texts{`value="Typed"`}, never: texts{"Vault"}},
		{who: editor, request: "POST /objects/{/Sales/orders}/copy name=Typed&folder={/Sales/Old}", status: 303, location: "/library/Sales/Old/Typed"},
		{who: reader, request: "POST /objects/{/Sales/Regions}/delete", status: 403},
		{who: editor, request: "POST /objects/{/Sales/Regions}/delete", from: "/library/Sales/Old/Areas", status: 303, location: "/library/Sales/Old"},
		{who: editor, request: "POST /objects/{/Sales/Old}/delete", from: "/library/Sales", status: 303, location: "/library/Sales"},
		{who: reader, request: "GET /bin", status: 200, want: texts{"The bin is empty"}, never: texts{"Areas"}},
		{who: editor, request: "GET /bin", status: 200, want: texts{"Restore Areas", "Restore Old"}, never: texts{"Delete for good"}},
		{who: editor, request: "POST /objects/{/Sales/Regions}/restore", status: 409, want: texts{"restore that first", `name="folder"`}},
		{who: editor, request: "POST /objects/{/Sales/Regions}/restore folder={/Sales}", status: 303, location: "/bin"},
		{who: editor, request: "POST /objects/{/Sales/Old}/purge", status: 403},
		{who: admin, request: "POST /objects/{/Sales/Old}/purge", status: 303, location: "/bin"},
		{who: reader, request: "GET /library/Sales", status: 200, want: texts{"Areas"}, never: texts{"Old"}},
	})
}

func TestRestoringAVersion(t *testing.T) {
	s := newSite(t)
	s.apply(map[string]string{"Sales/orders.csv": "region,tax", "Sales/Regions.yaml": "{kind: report, source: orders, needs: [tax]}"})
	s.run([]scenario{
		{who: editor, request: "GET /objects/{/Sales/Regions}/versions?version=1", status: 200, want: texts{"title: First title", "source: /Sales/orders", "Restore version 1"}},
		{who: editor, request: "GET /objects/{/Sales/Regions}/versions?version=7", status: 404},
		{who: editor, request: "POST /objects/{/Sales/orders}/revert?version=1 base=1", status: 409, want: texts{"saved a newer version"}, never: texts{"anyway"}},
		{who: editor, request: "POST /objects/{/Sales/orders}/revert?version=1 base=2", status: 422, want: texts{"/Sales/Regions", "tax", "Restore anyway"}},
		{who: editor, request: "POST /objects/{/Sales/orders}/revert?version=1 base=2&force=true", status: 303, location: "/library/Sales/orders"},
	})
}

func TestEditingAccess(t *testing.T) {
	const access = " /objects/{/Sales/orders}/access"
	newSite(t).run([]scenario{
		{who: editor, request: "GET" + access, status: 200, want: texts{"the folder “Sales”", "Readers"}, never: texts{"<select"}},
		{who: editor, request: "POST" + access + " rules=own&group=Editors&right=manage", status: 403},
		{who: admin, request: "POST" + access + " rules=own&group=Editors", status: 422},
		{who: admin, request: "POST" + access + "?preview=true rules=own&add=Everyone", status: 200, want: texts{"Right of Everyone"}},
		{who: outsider, request: "GET /library/Sales/orders", status: 404},
		{who: admin, request: "POST" + access + " rules=own&seen=stale&add=Everyone", status: 409, want: texts{"Right of Everyone"}},
		{who: admin, request: "POST" + access + " rules=own&group=Readers&right=&group=Editors&right=edit", status: 303, location: "/"},
		{who: reader, request: "GET /library/Sales/orders", status: 404},
		{who: admin, request: "POST" + access + " rules=inherited&group=Editors&right=edit", status: 303, location: "/"},
		{who: reader, request: "GET /library/Sales/orders", status: 200},
	})
}

func TestAnyNameWorksInAnAddress(t *testing.T) {
	s := newSite(t)
	for _, name := range []string{"50% of Q1?", "a%2Fb", "#1 & <b>", `back\slash`, "a+b c;d", "Zürich 東京 😀", `"it's"`, "{id}*", "x..y"} {
		s.apply(map[string]string{"Odd/" + name + "/" + name + ".csv": "x"})
		address := views.URL(content.Object{Path: "/Odd/" + name + "/" + name})
		s.run([]scenario{
			{who: admin, request: "GET " + views.URL(content.Object{Path: "/Odd/" + name}), status: 200, want: texts{html.EscapeString(address)}},
			{who: admin, request: "GET " + address, status: 200, want: texts{"<h1>" + html.EscapeString(name) + "</h1>"}},
		})
	}
}

func TestLongFoldersHavePages(t *testing.T) {
	s, tree := newSite(t), map[string]string{}
	for i := range 101 {
		tree[fmt.Sprintf("Many/Item %03d.yaml", i)] = "kind: report"
	}
	s.apply(tree)
	s.run([]scenario{
		{who: admin, request: "GET /library/Many", status: 200, want: texts{"Item 099", "?page=2"}, never: texts{"Item 100"}},
		{who: admin, request: "GET /library/Many?page=2", status: 200, want: texts{"Item 100"}, never: texts{"Item 099", "?page=3"}},
		{who: admin, request: "GET /library/Many?page=-1", status: 422},
		{who: admin, request: "GET /search?q=item", status: 200, want: texts{"the first 50 matches"}},
	})
}
