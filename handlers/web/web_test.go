package web_test

import (
	"compress/gzip"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"almanac/handlers/web"
	"almanac/services/actor"
	"almanac/services/fault"
	"almanac/static"
	"almanac/views/ui"
)

type handler = func(http.ResponseWriter, *http.Request) error

func guarded(t *testing.T, h handler) http.Handler {
	guard, err := web.Guard(&url.URL{Scheme: "https", Host: "almanac.example.com"})
	if err != nil {
		t.Fatal(err)
	}
	return guard(web.Handle(h))
}

// serve answers one request, whose headers are given as names and values in turn.
func serve(t *testing.T, h handler, method, target, body string, headers ...string) *httptest.ResponseRecorder {
	r := httptest.NewRequest(method, target, strings.NewReader(body))
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	w := httptest.NewRecorder()
	guarded(t, h).ServeHTTP(w, r.WithContext(web.WithActor(r.Context(), actor.Actor{ID: "1", Name: "reader"})))
	return w
}

func succeed(http.ResponseWriter, *http.Request) error { return nil }

func TestErrorsSuitTheirReader(t *testing.T) {
	missing := func(w http.ResponseWriter, _ *http.Request) error {
		w.Header().Set("Content-Disposition", "attachment")
		return fault.New(fault.NotFound, "there is no <b>")
	}
	for _, c := range []struct{ target, header, value, contentType, text string }{
		{"/x", "Accept", "text/html", "text/html; charset=utf-8", "There is no &lt;b&gt;"},
		{"/x", "HX-Request", "true", "application/problem+json", `"There is no`},
		{"/x", "Accept", "*/*", "application/problem+json", `"there is no`},
		{"/api/v1/x", "Accept", "text/html", "application/problem+json", `"there is no`},
	} {
		w := serve(t, missing, "GET", c.target, "", c.header, c.value)
		if w.Code != 404 || w.Header().Get("Content-Type") != c.contentType || !strings.Contains(w.Body.String(), c.text) ||
			w.Header().Get("Content-Disposition") != "" {
			t.Errorf("%v: %d %v %s", c, w.Code, w.Header(), w.Body)
		}
	}
	for kind := fault.Internal; kind <= fault.Unavailable; kind++ {
		if status := web.Status(fault.New(kind, "x")); status < 400 {
			t.Errorf("kind %d has status %d", kind, status)
		}
	}
}

func TestInternalErrorsAreNotShown(t *testing.T) {
	for name, h := range map[string]handler{
		"error": func(http.ResponseWriter, *http.Request) error { return errors.New("private detail") },
		"panic": func(http.ResponseWriter, *http.Request) error { panic("private detail") },
		"view": func(w http.ResponseWriter, r *http.Request) error {
			return web.Render(w, r, 200, ui.Icon("private"+" detail"))
		},
	} {
		if w := serve(t, h, "GET", "/", "", "Accept", "text/html"); w.Code != 500 || strings.Contains(w.Body.String(), "private") {
			t.Errorf("%s: %d %s", name, w.Code, w.Body)
		}
	}
}

func TestAFailedDownloadDoesNotLookWhole(t *testing.T) {
	server := httptest.NewServer(guarded(t, func(w http.ResponseWriter, _ *http.Request) error {
		_, _ = io.WriteString(w, strings.Repeat("a,b\n", 1<<16))
		return errors.New("the engine died")
	}))
	defer server.Close()
	response, err := server.Client().Get(server.URL)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if _, err := io.ReadAll(response.Body); err == nil {
		t.Error("the download ended as if it were complete")
	}
}

func TestCrossSiteWritesAreRefused(t *testing.T) {
	for _, c := range []struct {
		method, header, value string
		status                int
	}{
		{"POST", "Sec-Fetch-Site", "cross-site", 403}, {"POST", "Sec-Fetch-Site", "same-site", 403},
		{"POST", "Origin", "https://other.example.org", 403}, {"POST", "Origin", "https://almanac.example.com", 200},
		{"POST", "Sec-Fetch-Site", "same-origin", 200}, {"GET", "Sec-Fetch-Site", "cross-site", 200},
	} {
		if w := serve(t, succeed, c.method, "/", "", c.header, c.value); w.Code != c.status {
			t.Errorf("%v: %d", c, w.Code)
		}
	}
	policy := serve(t, succeed, "GET", "/", "").Header().Get("Content-Security-Policy")
	if !strings.Contains(policy, "default-src 'self'") || strings.Contains(policy, "unsafe") {
		t.Errorf("the policy is %q", policy)
	}
}

func TestBadFormsNeverReachTheHandler(t *testing.T) {
	for body, status := range map[string]int{
		"name=fine": 200, "name=%zz": 422, "name=a%00": 422, "name=%ff": 422, "name=" + strings.Repeat("x", web.MaxBody): 413,
	} {
		if w := serve(t, succeed, "POST", "/", body, "Content-Type", "application/x-www-form-urlencoded"); w.Code != status {
			t.Errorf("%.20s: %d %s", body, w.Code, w.Body)
		}
	}
}

func TestAllowBodyReplacesTheLimit(t *testing.T) {
	upload := func(w http.ResponseWriter, r *http.Request) error {
		web.AllowBody(w, r, 2*web.MaxBody)
		_, err := io.Copy(io.Discard, r.Body)
		return err
	}
	for size, status := range map[int]int{2 * web.MaxBody: 200, 2*web.MaxBody + 1: 413} {
		if w := serve(t, upload, "POST", "/", strings.Repeat("x", size)); w.Code != status {
			t.Errorf("%d bytes: %d %s", size, w.Code, w.Body)
		}
	}
}

func TestAddressesStayLocal(t *testing.T) {
	for _, address := range []string{"", "library", "https://example.org", "//example.org", `/\example.org`, "/\t/example.org",
		"/#\n", "/./\\example.org", "javascript:0"} {
		if got := web.LocalAddress(address); got != "/" {
			t.Errorf("%q became %q", address, got)
		}
	}
	if address := "/library/Sales%20plan?page=2&q=a//b"; web.LocalAddress(address) != address {
		t.Errorf("%q was refused", address)
	}
	for referer, want := range map[string]string{"": "/", "https://example.org/a?b=c": "/a?b=c", "https://example.org//other": "/"} {
		if got := serve(t, web.Back, "POST", "/", "", "Referer", referer, "HX-Request", "true").Header().Get("HX-Redirect"); got != want {
			t.Errorf("back from %q leads to %q", referer, got)
		}
	}
}

func TestAFlashShowsOnceAsText(t *testing.T) {
	left := httptest.NewRecorder()
	web.Flash(left, "Saved “<é>”; done")
	cookie, _, _ := strings.Cut(left.Header().Get("Set-Cookie"), ";")
	page := func(w http.ResponseWriter, r *http.Request) error { return web.Render(w, r, 200, ui.Plain("Page")) }
	part := func(w http.ResponseWriter, r *http.Request) error { return web.Render(w, r, 200, ui.Icon("x")) }
	if w := serve(t, part, "GET", "/", "", "Cookie", cookie); w.Header().Get("Set-Cookie") != "" {
		t.Error("part of a page used up the flash")
	}
	w := serve(t, page, "GET", "/", "", "Cookie", cookie)
	if !strings.Contains(w.Body.String(), "Saved “&lt;é&gt;”; done") || !strings.Contains(w.Header().Get("Set-Cookie"), "Max-Age=0") {
		t.Errorf("%v\n%s", w.Header(), w.Body)
	}
}

func TestStaticFilesAreCompressedAndKept(t *testing.T) {
	files := func(w http.ResponseWriter, r *http.Request) error { static.Serve(w, r); return nil }
	w := serve(t, files, "GET", static.URL("vendor/htmx/htmx.min.js"), "", "Accept-Encoding", "gzip")
	if _, err := gzip.NewReader(w.Body); err != nil || !strings.Contains(w.Header().Get("Cache-Control"), "immutable") {
		t.Errorf("%v, %v", w.Header(), err)
	}
	if w := serve(t, files, "GET", static.Prefix+"older/css/base.css", ""); w.Code != 200 || w.Header().Get("Cache-Control") != "no-store" {
		t.Errorf("under an old address: %d %v", w.Code, w.Header())
	}
	for _, name := range []string{"", "css", "css/", "missing.js", "static.go", "../static/css/base.css"} {
		if w := serve(t, files, "GET", static.URL(name), ""); w.Code != 404 {
			t.Errorf("%q: %d", name, w.Code)
		}
	}
}
