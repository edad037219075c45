package api

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"almanac/handlers/download"
	"almanac/handlers/web"
	"almanac/services/render"
	"almanac/services/report"
	"almanac/services/runs"
	"almanac/services/table"
)

type runRequest struct {
	Path   string                   `json:"path" doc:"The path of a report"`
	Params map[string]report.Values `json:"params,omitempty" doc:"Values for its prompts, by name"`
}

type runState struct {
	ID    string `json:"id"`
	State string `json:"state" enum:"queued,running,succeeded,failed,cancelled"`
	Node  string `json:"node"`
	Error string `json:"error,omitempty"`
}

type runAddress struct {
	ID string `path:"id"`
}

func stateOf(run runs.Run, err error) (*body[runState], error) {
	return &body[runState]{runState{run.ID, string(run.State), run.Node, run.Error}}, err
}

func (h Handlers) runStart(ctx context.Context, in *body[runRequest]) (*body[runState], error) {
	run, err := h.Reports.StartPath(ctx, web.ActorOf(ctx), in.Body.Path, report.Request{Params: lists(in.Body.Params)})
	return stateOf(run.Run, err)
}

func (h Handlers) runGet(ctx context.Context, in *runAddress) (*body[runState], error) {
	run, err := h.Reports.Get(ctx, web.ActorOf(ctx), in.ID)
	return stateOf(run.Run, err)
}

func (h Handlers) runCancel(ctx context.Context, in *runAddress) (*body[runState], error) {
	return stateOf(h.Reports.Cancel(ctx, web.ActorOf(ctx), in.ID))
}

func (h Handlers) runPage(ctx context.Context, in *struct {
	ID     string `path:"id"`
	Number int64  `path:"n" minimum:"1"`
},
) (*huma.StreamResponse, error) {
	return stream(func(w http.ResponseWriter, _ *http.Request) error {
		output, err := h.Reports.Await(ctx, web.ActorOf(ctx), in.ID, in.Number)
		if err != nil {
			return err
		}
		defer output.Close()
		pages, err := output.CountPages(ctx)
		if err != nil {
			return err
		}
		results, err := output.Results(in.Number)
		if err != nil {
			return err
		}
		w.Header().Set("Content-Type", "application/json")
		return writePage(w, in.Number, pages, results)
	})
}

func writePage(w io.Writer, number, pages int64, results []table.Result) error {
	text := bytes.NewBuffer(fmt.Appendf(nil, `{"page":%d,"pages":%d,"blocks":[`, number, pages))
	for i, result := range results {
		if i > 0 {
			text.WriteByte(',')
		}
		if err := render.ResultJSON(text, result); err != nil {
			return err
		}
	}
	text.WriteString("]}\n")
	_, err := text.WriteTo(w)
	return err
}

func (h Handlers) runOutput(_ context.Context, in *struct {
	ID     string `path:"id"`
	Format string `query:"format" enum:"json,csv,xlsx,pdf" default:"json"`
},
) (*huma.StreamResponse, error) {
	return stream(func(w http.ResponseWriter, r *http.Request) error {
		return download.Run(w, r, h.Reports, in.ID, in.Format, false)
	})
}
