package source_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	"almanac/services/actor"
	"almanac/services/source"
	"almanac/services/source/sourcetest"
)

// Behind a proxy that ends the encryption, Trino can send its clients on to its own, plain address.
func TestTrinosPasswordDoesNotFollowTheRowsElsewhere(t *testing.T) {
	var signedIn, followed atomic.Bool
	behind := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "" {
			followed.Store(true)
		}
		_, _ = fmt.Fprint(w, `{"id": "q", "columns": [{"name": "v", "type": "varchar", "typeSignature": {"rawType": "varchar"}}], "data": [["434"]]}`)
	}))
	defer behind.Close()
	proxy := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, password, _ := r.BasicAuth()
		signedIn.Store(password == secret)
		_, _ = fmt.Fprintf(w, `{"id": "q", "nextUri": "%s/v1/statement/q/1"}`, behind.URL)
	}))
	defer proxy.Close()

	d := source.Document{URL: "trino://clerk@" + proxy.Listener.Addr().String() + "/shop?sslmode=require", Password: new(secret)}
	server := must(sourcetest.Service(t, source.Config{}).Test(t.Context(), actor.System, d, nil))(t)
	equal(t, fmt.Sprintln(server.Version, signedIn.Load(), followed.Load()), "434 true false\n")
}
