package web

import (
	"encoding/json"
	"errors"
	"log/slog"
	"net/http"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"

	"almanac/services/fault"
	"almanac/views/ui"
)

var answers = map[fault.Kind]struct {
	status int
	title  string
}{
	fault.Internal:        {http.StatusInternalServerError, "Something went wrong"},
	fault.Invalid:         {http.StatusUnprocessableEntity, "That did not work"},
	fault.Unauthenticated: {http.StatusUnauthorized, "Not signed in"},
	fault.Forbidden:       {http.StatusForbidden, "Not allowed"},
	fault.NotFound:        {http.StatusNotFound, "Not found"},
	fault.Conflict:        {http.StatusConflict, "That did not work"},
	fault.Gone:            {http.StatusGone, "Expired"},
	fault.TooLarge:        {http.StatusRequestEntityTooLarge, "Too large"},
	fault.TooMany:         {http.StatusTooManyRequests, "Too many requests"},
	fault.Unavailable:     {http.StatusServiceUnavailable, "Try again shortly"},
}

// Status returns the HTTP status that goes with err, and 200 for nil.
func Status(err error) int {
	if err == nil {
		return http.StatusOK
	}
	return answers[fault.KindOf(err)].status
}

// Fail answers with err: as a page for a browser, as a notice for htmx, and as problem+json for any other client.
func Fail(w http.ResponseWriter, r *http.Request, err error) {
	err = prepareFailure(w, r, err)
	switch {
	case IsHTMX(r):
		writeProblem(w, Status(err), ui.Message(err))
	case wantsPage(r):
		// An error here means that the client has gone.
		_ = Render(w, r, Status(err), ui.ErrorPage(answers[fault.KindOf(err)].title, err))
	default:
		writeProblem(w, Status(err), fault.Message(err))
	}
}

// NotFound answers a request that matches no route.
func NotFound(w http.ResponseWriter, r *http.Request) {
	Fail(w, r, fault.New(fault.NotFound, "there is nothing at this address"))
}

// MethodNotAllowed answers a request whose address takes other methods.
func MethodNotAllowed(w http.ResponseWriter, r *http.Request) {
	allowed := slices.DeleteFunc([]string{http.MethodGet, http.MethodPost}, func(method string) bool {
		return !chi.RouteContext(r.Context()).Routes.Match(chi.NewRouteContext(), method, r.URL.Path)
	})
	w.Header().Set("Allow", strings.Join(allowed, ", "))
	writeProblem(w, http.StatusMethodNotAllowed, "this address takes only "+strings.Join(allowed, " and ")+" requests")
}

func wantsPage(r *http.Request) bool {
	return strings.Contains(r.Header.Get("Accept"), "text/html") && !strings.HasPrefix(r.URL.Path, "/api/")
}

// failOrAbort breaks the connection if part of the answer has gone, so that a cut download cannot pass for a whole one.
func failOrAbort(w middleware.WrapResponseWriter, r *http.Request, err error) {
	if w.Status() == 0 {
		Fail(w, r, err)
		return
	}
	logFailure(r, err)
	panic(http.ErrAbortHandler)
}

// prepareFailure logs err if it is ours, drops the headers meant for a success, and returns the error to show.
func prepareFailure(w http.ResponseWriter, r *http.Request, err error) error {
	if tooLarge, ok := errors.AsType[*http.MaxBytesError](err); ok && !fault.Is(err, fault.TooLarge) {
		err = fault.New(fault.TooLarge, "the request is larger than the limit of %s", humanize.IBytes(uint64(tooLarge.Limit)))
	}
	if fault.Is(err, fault.Internal) {
		logFailure(r, err)
	}
	w.Header().Del("Content-Disposition")
	w.Header().Del("Content-Length")
	if fault.Is(err, fault.Unauthenticated) {
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
	return err
}

// logFailure leaves out the query string, which may hold a secret, and the requests that their client gave up.
func logFailure(r *http.Request, err error) {
	if r.Context().Err() == nil {
		slog.Error("request failed", "method", r.Method, "path", r.URL.Path, "user", Actor(r).Real().Name, "error", err)
	}
}

func writeProblem(w http.ResponseWriter, status int, detail string) {
	w.Header().Set("Content-Type", "application/problem+json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(map[string]any{"title": http.StatusText(status), "status": status, "detail": detail})
}
