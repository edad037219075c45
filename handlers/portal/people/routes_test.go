package people_test

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"github.com/go-chi/chi/v5"

	"almanac/handlers/portal/people"
	"almanac/handlers/web"
	"almanac/services/actor"
	"almanac/services/identity"
	"almanac/services/store/storetest"
)

const password = "a password for tests"

// markup is a legal name for a user, a group, a value and a token.
const markup = `<img src=x>"&`

type portal struct {
	chi.Router
	admin, reader identity.User
}

func newPortal(t *testing.T, s storetest.Stores) portal {
	service := identity.New(s.DB, s.Shared)
	add := func(user identity.NewUser) identity.User {
		created, err := service.CreateUser(t.Context(), actor.System, user)
		if err == nil {
			_, err = service.CreateToken(t.Context(), actor.System, created.ID, markup)
		}
		if err != nil {
			t.Fatal(err)
		}
		return created
	}
	p := portal{Router: chi.NewRouter()}
	p.admin = add(identity.NewUser{
		Name: markup, Groups: []string{actor.Administrators, markup}, Attributes: map[string][]string{"region": {markup}},
	})
	p.reader = add(identity.NewUser{Name: "reader", Password: password})
	pages := people.Handlers{People: service, Auth: web.NewAuth(service, s.Shared, &url.URL{}, nil, []byte("a key for tests"))}
	pages.PublicRoutes(p)
	pages.Routes(p)
	return p
}

func (p portal) request(who actor.Actor, method, target string, form url.Values) *httptest.ResponseRecorder {
	r := httptest.NewRequest(method, target, strings.NewReader(form.Encode()))
	r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	w := httptest.NewRecorder()
	p.ServeHTTP(w, r.WithContext(web.WithActor(r.Context(), who)))
	return w
}

// eachRoute visits every route that concerns the administrator, so that a new one is checked without being listed.
func (p portal) eachRoute(t *testing.T, visit func(method, target string)) {
	ids, visited := strings.NewReplacer("{user}", p.admin.ID, "{group}", "administrators"), 0
	err := chi.Walk(p, func(method, route string, _ http.Handler, _ ...func(http.Handler) http.Handler) error {
		if strings.HasPrefix(route, "/admin/") || strings.HasPrefix(route, "/users/") {
			visit(method, ids.Replace(route))
			visited++
		}
		return nil
	})
	if err != nil || visited == 0 {
		t.Fatalf("visited %d routes: %v", visited, err)
	}
}

func TestAdminPagesAreForAdministrators(t *testing.T) {
	p := newPortal(t, storetest.Local(t))
	p.eachRoute(t, func(method, target string) {
		if w := p.request(p.reader.Actor(), method, target, nil); w.Code != http.StatusForbidden {
			t.Errorf("%s %s: %d", method, target, w.Code)
		}
	})
}

func TestEveryPageKeepsTextAsTextAndSurvivesAnEmptyForm(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s storetest.Stores) {
		p := newPortal(t, s)
		p.eachRoute(t, func(method, target string) {
			w := p.request(p.admin.Actor(), method, target+"?edit=region&attribute=region&page=x&q="+url.QueryEscape(markup), nil)
			if w.Code >= 500 || method == "GET" && w.Code != 200 || strings.Contains(w.Body.String(), "<img") {
				t.Errorf("%s %s: %d %s", method, target, w.Code, w.Body)
			}
		})
	})
}

func TestSigningInReturnsOnlyToLocalAddresses(t *testing.T) {
	p := newPortal(t, storetest.Local(t))
	for next, want := range map[string]string{"/library/Sales?page=2": "/library/Sales?page=2", "//example.org": "/", "": "/"} {
		form := url.Values{"name": {"reader"}, "password": {password}, "next": {next}}
		for _, w := range []*httptest.ResponseRecorder{
			p.request(actor.Actor{}, "POST", "/login", form),
			p.request(p.reader.Actor(), "GET", "/login?next="+url.QueryEscape(next), nil),
		} {
			if got := w.Header().Get("Location"); got != want {
				t.Errorf("%q led to %q", next, got)
			}
		}
	}
}

func TestAFailedSignInKeepsTheNameAndNotThePassword(t *testing.T) {
	p := newPortal(t, storetest.Local(t))
	for _, status := range []int{422, 422, 422, 422, 422, 429} {
		w := p.request(actor.Actor{}, "POST", "/login", url.Values{"name": {"reader"}, "password": {"a wrong guess"}})
		if page := w.Body.String(); w.Code != status || !strings.Contains(page, `value="reader"`) || strings.Contains(page, "a wrong guess") {
			t.Errorf("got %d, want %d: %s", w.Code, status, page)
		}
	}
}
