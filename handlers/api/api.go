// Package api is the HTTP API under /api/v1, which describes itself at openapi.json.
package api

import (
	"context"
	"log/slog"
	"net/http"
	"reflect"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humachi"
	"github.com/go-chi/chi/v5"

	"almanac/handlers/web"
	"almanac/services/answers"
	"almanac/services/content"
	"almanac/services/fault"
	"almanac/services/identity"
	"almanac/services/query"
	"almanac/services/report"
	"almanac/services/runs"
)

// Prefix is where the API is served.
const Prefix = "/api/v1"

// Handlers serves the API.
type Handlers struct {
	Identity *identity.Service
	Library  *content.Library
	Answers  *answers.Service
	Reports  *report.Service
	Runs     *runs.Service
	Queue    *runs.Queue
}

// Routes adds every operation to a router that is mounted at Prefix and lets only users in.
func (h Handlers) Routes(router chi.Router) {
	router.NotFound(web.NotFound)
	router.MethodNotAllowed(web.MethodNotAllowed)
	api := humachi.New(router, config())
	route(api, "POST /query", "Ask a question of a dataset", h.queryRun)
	route(api, "POST /users", "Create a user", h.userCreate)
	route(api, "POST /apply", "Create or update a tree of objects, sent as a tar archive", h.treeApply)
	route(api, "GET /export", "Get an object or a folder as the tar archive that apply takes", h.treeExport)
	route(api, "GET /schedules/preview", "Get the next times of a schedule", h.schedulePreview)
	route(api, "POST /runs", "Run a report, or refresh a dataset", h.runStart)
	route(api, "GET /runs/{id}", "Get a run's state", h.runGet)
	route(api, "POST /runs/{id}/cancel", "Stop a run", h.runCancel)
	route(api, "GET /runs/{id}/pages/{n}", "Get a page of a run, once it is ready", h.runPage)
	route(api, "GET /runs/{id}/output", "Get a whole run as a file, once it has ended", h.runOutput)
	describeStreams(api.OpenAPI())
}

func config() huma.Config {
	config := huma.DefaultConfig("Almanac", "1")
	config.DocsPath, config.SchemasPath, config.CreateHooks = "", "", nil // its docs page loads from a CDN
	config.Servers = []*huma.Server{{URL: Prefix}}
	config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{"token": {Type: "http", Scheme: "bearer"}}
	config.Security = []map[string][]string{{"token": {}}}
	config.Components.Schemas.RegisterTypeAlias(reflect.TypeFor[query.Item](), reflect.TypeFor[itemSchema]())
	config.Components.Schemas.RegisterTypeAlias(reflect.TypeFor[report.Values](), reflect.TypeFor[valuesSchema]())
	config.Transformers = []huma.Transformer{nameTheCause}
	return config
}

func route[In, Out any](api huma.API, pattern, summary string, handler func(context.Context, *In) (*Out, error)) {
	method, path, _ := strings.Cut(pattern, " ")
	operation := huma.Operation{
		OperationID: huma.GenerateOperationID(method, path, new(Out)), Method: method, Path: path, Summary: summary, MaxBodyBytes: web.MaxBody,
	}
	huma.Register(api, operation, func(ctx context.Context, in *In) (*Out, error) {
		out, err := handler(ctx, in)
		if err == nil {
			return out, nil
		}
		if fault.Is(err, fault.Internal) && ctx.Err() == nil {
			slog.Error("request failed", "operation", pattern, "user", web.ActorOf(ctx).Real().Name, "error", err)
		}
		return nil, huma.NewError(web.Status(err), fault.Message(err))
	})
}

// nameTheCause moves huma's findings into the detail, where "validation failed" would stand alone.
func nameTheCause(_ huma.Context, _ string, body any) (any, error) {
	if problem, ok := body.(*huma.ErrorModel); ok && len(problem.Errors) > 0 {
		causes := make([]string, len(problem.Errors))
		for i, cause := range problem.Errors {
			causes[i] = strings.TrimPrefix(cause.Location+": "+cause.Message, ": ")
		}
		problem.Detail, problem.Errors = strings.Join(causes, "; "), nil // they repeat the request, password and all
	}
	return body, nil
}

type body[T any] struct{ Body T }

// stream answers with whatever write sends. If it fails partway the connection breaks, so nothing is cut silently.
func stream(write func(http.ResponseWriter, *http.Request) error) (*huma.StreamResponse, error) {
	return &huma.StreamResponse{Body: func(ctx huma.Context) {
		r, w := humachi.Unwrap(ctx)
		web.Handle(write)(w, r)
	}}, nil
}
