package api

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"almanac/handlers/download"
	"almanac/handlers/web"
	"almanac/services/fault"
	"almanac/services/render"
	"almanac/services/report"
	"almanac/services/runs"
	"almanac/services/table"
)

type runRequest struct {
	Path   string                   `json:"path" doc:"The path of a report or a dataset"`
	Params map[string]report.Values `json:"params,omitempty" doc:"Values for a report's prompts, by name. A dataset takes full and force."`
}

type runState struct {
	ID    string `json:"id"`
	State string `json:"state" enum:"queued,running,succeeded,failed,cancelled"`
	Node  string `json:"node"`
	Error string `json:"error,omitempty" doc:"Why it failed or, while it waits to be tried again, why the last attempt did"`
	Rows  int64  `json:"rows,omitempty" doc:"How many a load has read"`
	Note  string `json:"note,omitempty" doc:"What a load changed"`
}

type runAddress struct {
	ID string `path:"id"`
}

func stateOf(run runs.Run, err error) (*body[runState], error) {
	return &body[runState]{runState{run.ID, string(run.State), run.Node, run.Error, run.Rows, run.Note}}, err
}

func (h Handlers) runStart(ctx context.Context, in *body[runRequest]) (*body[runState], error) {
	who, params := web.ActorOf(ctx), lists(in.Body.Params)
	object, err := h.Library.Get(ctx, who, in.Body.Path)
	if err != nil {
		return nil, err
	} else if h.Queue.Runs(object.Kind) {
		return stateOf(h.Queue.Ask(ctx, who, object, params))
	}
	run, err := h.Reports.Start(ctx, who, object, report.Request{Params: params})
	return stateOf(run.Run, err)
}

func (h Handlers) runGet(ctx context.Context, in *runAddress) (*body[runState], error) {
	if run, err := h.Runs.Get(ctx, web.ActorOf(ctx), in.ID); err != nil || run.Kind != "" {
		return stateOf(run, err)
	}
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

func (h Handlers) runOutput(ctx context.Context, in *struct {
	ID     string `path:"id"`
	Format string `query:"format" enum:"json,csv,xlsx,pdf" default:"json"`
},
) (*huma.StreamResponse, error) {
	return stream(func(w http.ResponseWriter, r *http.Request) error {
		if run, err := h.Runs.Get(ctx, web.ActorOf(ctx), in.ID); err == nil && run.Kind != "" {
			return h.writeOutcome(ctx, w, in.ID)
		}
		return download.Run(w, r, h.Reports, in.ID, in.Format, false)
	})
}

// writeOutcome is the output of a run that has no rows to show: its last state, or its error.
func (h Handlers) writeOutcome(ctx context.Context, w http.ResponseWriter, id string) error {
	state, err := stateOf(h.Queue.Await(ctx, web.ActorOf(ctx), id))
	if err != nil {
		return err
	} else if state.Body.State != string(runs.Succeeded) {
		return fault.New(fault.Conflict, "%s", cmp.Or(state.Body.Error, "the run was cancelled"))
	}
	w.Header().Set("Content-Type", "application/json")
	return json.NewEncoder(w).Encode(state.Body)
}
