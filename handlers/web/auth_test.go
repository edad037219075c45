package web

import (
	"io"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"strings"
	"testing"

	"almanac/services/actor"
	"almanac/services/identity"
	"almanac/services/store/storetest"
)

const password = "a password for tests"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newAuth returns an Auth that knows one user, "analyst".
func newAuth(t *testing.T, s storetest.Stores, scheme string) (*Auth, identity.User) {
	people := identity.New(s.DB, s.Shared)
	user, err := people.CreateUser(t.Context(), actor.System, identity.NewUser{Name: "analyst", Password: password})
	must(t, err)
	return NewAuth(people, s.Shared, &url.URL{Scheme: scheme}, nil, []byte("a key for tests")), user
}

func requestWith(cookie *http.Cookie) *http.Request {
	r := httptest.NewRequest("GET", "/library/Sales?page=2", nil)
	r.Header.Set("Accept", "text/html")
	if cookie != nil {
		r.AddCookie(cookie)
	}
	return r
}

// signIn returns the session's cookie.
func signIn(t *testing.T, auth *Auth, earlier *http.Cookie) *http.Cookie {
	w := httptest.NewRecorder()
	must(t, auth.SignIn(w, requestWith(earlier), "analyst", password))
	cookie, err := http.ParseSetCookie(w.Header().Values("Set-Cookie")[1])
	must(t, err)
	return cookie
}

// visit asks for a page that shows the user's name.
func visit(auth *Auth, r *http.Request) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	page := func(w http.ResponseWriter, r *http.Request) { _, _ = io.WriteString(w, Actor(r).Name) }
	auth.Identify(RequireUser(http.HandlerFunc(page))).ServeHTTP(w, r)
	return w
}

func TestLoginSessions(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s storetest.Stores) {
		auth, user := newAuth(t, s, "http")
		expect := func(what string, cookie *http.Cookie, signedIn bool) {
			t.Helper()
			w := visit(auth, requestWith(cookie))
			if signedIn && w.Body.String() != "analyst" || !signedIn && w.Header().Get("Location") != "/login?next=%2Flibrary%2FSales%3Fpage%3D2" {
				t.Errorf("%s: %d %v", what, w.Code, w.Header())
			}
		}
		planted := &http.Cookie{Name: "almanac_session", Value: "chosen-beforehand"}
		first := signIn(t, auth, planted)
		if !first.HttpOnly || first.SameSite != http.SameSiteLaxMode || first.Secure || strings.Contains(first.Value, user.ID) {
			t.Errorf("the cookie is %v", first)
		}
		expect("no cookie", nil, false)
		expect("an id chosen beforehand", planted, false)
		expect("signed in", first, true)

		stored, _, err := s.Shared.Get(t.Context(), sessionKey(first.Value))
		must(t, err)
		must(t, s.Shared.Set(t.Context(), sessionKey(planted.Value), stored, 0))
		expect("a session copied in the store", planted, false)

		second := signIn(t, auth, first)
		expect("the id from before signing in again", first, false)
		expect("signed in again", second, true)

		must(t, auth.SignOut(httptest.NewRecorder(), requestWith(second)))
		expect("a cookie kept after signing out", second, false)
	})
}

func TestCookiesAreSecureUnderHTTPS(t *testing.T) {
	auth, _ := newAuth(t, storetest.Local(t), "https")
	if cookie := signIn(t, auth, nil); !cookie.Secure || cookie.Name != "__Host-almanac_session" || cookie.Path != "/" {
		t.Errorf("the cookie is %v", cookie)
	}
}

func TestBearerTokensOpenPagesAndBadOnesAre401(t *testing.T) {
	auth, user := newAuth(t, storetest.Local(t), "http")
	token, err := auth.people.CreateToken(t.Context(), actor.System, user.ID, "script")
	must(t, err)
	session := signIn(t, auth, nil)
	for _, c := range []struct {
		header, value string
		cookie        *http.Cookie
		status        int
	}{
		{"Authorization", "Bearer " + token, nil, 200}, {"Authorization", "bearer " + token, nil, 200},
		{"Authorization", "Bearer wrong", nil, 401}, {"Authorization", "Bearer", session, 401},
		{"Authorization", "Basic b2YgYSBwcm94eQ==", session, 200},
		{"HX-Request", "true", nil, 401}, {"Accept", "*/*", nil, 401},
	} {
		r := requestWith(c.cookie)
		r.Header.Set(c.header, c.value)
		if w := visit(auth, r); w.Code != c.status {
			t.Errorf("%s: %s gave %d", c.header, c.value, w.Code)
		}
	}
}

func TestOnlyOurProxiesSayWhoTheClientIs(t *testing.T) {
	auth := Auth{proxies: []netip.Prefix{netip.MustParsePrefix("192.0.2.0/24")}}
	for _, c := range []struct{ peer, forwarded, want string }{
		{"203.0.113.9:1", "198.51.100.1", "203.0.113.9"},
		{"192.0.2.1:1", "", "192.0.2.1"},
		{"192.0.2.1:1", "198.51.100.1, 203.0.113.9, 192.0.2.2", "203.0.113.9"},
		{"[::ffff:192.0.2.1]:1", "2001:db8::1", "2001:db8::1"},
	} {
		r := &http.Request{RemoteAddr: c.peer, Header: http.Header{"X-Forwarded-For": {c.forwarded}}}
		if got := auth.clientAddress(r).String(); got != c.want {
			t.Errorf("%v: got %s", c, got)
		}
	}
}
