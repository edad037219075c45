package web

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"runtime/debug"
	"time"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"
	"github.com/klauspost/compress/gzhttp"

	"almanac/services/fault"
)

// MaxBody is the size past which a request's body is refused, unless its handler calls AllowBody.
const MaxBody = 4 << 20

const contentSecurityPolicy = "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"

// Guard returns the middleware that every request passes first: compression, security headers, recovery from panics,
// refusal of cross-site writes, and the limit on bodies.
func Guard(publicURL *url.URL) (func(http.Handler) http.Handler, error) {
	// Exports are left alone: they are compressed already, or stream faster than they would compress.
	compress, err := gzhttp.NewWrapper(gzhttp.EnableZstd(false),
		gzhttp.ContentTypes([]string{"text/html", "text/css", "text/javascript"}))
	if err != nil {
		return nil, err
	}
	crossOrigin := http.NewCrossOriginProtection()
	// A proxy may not pass on the Host header that the browser's Origin would be compared with.
	if err := crossOrigin.AddTrustedOrigin(publicURL.Scheme + "://" + publicURL.Host); err != nil {
		return nil, fault.New(fault.Invalid, "the public URL must look like https://almanac.example.com: %w", err)
	}
	crossOrigin.SetDenyHandler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		Fail(w, r, fault.New(fault.Forbidden, "this request came from another site, and was refused"))
	}))
	rest := chi.Chain(securityHeaders(publicURL), recoverPanics, crossOrigin.Handler, limitBody)
	return func(next http.Handler) http.Handler { return compress(rest.Handler(next)) }, nil
}

func securityHeaders(publicURL *url.URL) func(http.Handler) http.Handler {
	return func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			header := w.Header()
			header.Set("Content-Security-Policy", contentSecurityPolicy)
			header.Set("X-Content-Type-Options", "nosniff")
			header.Set("Referrer-Policy", "same-origin")
			header.Set("Cache-Control", "no-store")
			if publicURL.Scheme == "https" {
				header.Set("Strict-Transport-Security", "max-age=31536000")
			}
			next.ServeHTTP(w, r)
		})
	}
}

func recoverPanics(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		tracked := middleware.NewWrapResponseWriter(w, r.ProtoMajor)
		defer func() {
			cause := recover()
			if err, _ := cause.(error); errors.Is(err, http.ErrAbortHandler) {
				panic(cause)
			}
			if cause != nil {
				failOrAbort(tracked, r, fmt.Errorf("panic: %v\n%s", cause, debug.Stack()))
			}
		}()
		next.ServeHTTP(tracked, r)
	})
}

// limitedBody remembers the body behind a limit, so that the limit can be replaced.
type limitedBody struct {
	io.ReadCloser
	whole io.ReadCloser
}

func limitBody(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		whole := r.Body
		r.Body = io.NopCloser(whole) // the server closes it
		AllowBody(w, r, MaxBody)
		next.ServeHTTP(w, r)
		if r.ContentLength != 0 && r.Header.Get("Expect") == "" {
			drain(w, whole)
		}
	})
}

// drain reads what a handler left of a body, within reason. A client that is still sending would else get a broken
// connection in place of the reason for its refusal.
func drain(w http.ResponseWriter, body io.Reader) {
	const mostBytes, patience = 32 << 20, 2 * time.Second
	control := http.NewResponseController(w)
	if control.SetReadDeadline(time.Now().Add(patience)) != nil {
		return
	}
	if _, err := io.CopyN(io.Discard, body, mostBytes); errors.Is(err, io.EOF) {
		_ = control.SetReadDeadline(time.Time{}) // the connection goes on to other requests
	}
}

// AllowBody replaces the limit on the request's body. A handler that takes uploads calls it before reading.
func AllowBody(w http.ResponseWriter, r *http.Request, limit int64) {
	whole := r.Body
	if limited, ok := whole.(limitedBody); ok {
		whole = limited.whole
	}
	r.Body = limitedBody{http.MaxBytesReader(w, whole, limit), whole}
}
