package api

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"almanac/handlers/web"
	"almanac/services/query"
	"almanac/services/render"
)

type queryRequest struct {
	Source string `json:"source" doc:"The path of a model or a dataset"`
	query.Query
}

func (h Handlers) queryRun(ctx context.Context, in *body[queryRequest]) (*huma.StreamResponse, error) {
	source, err := h.Answers.Open(ctx, web.ActorOf(ctx), in.Body.Source)
	if err != nil {
		return nil, err
	}
	answer, err := source.Ask(query.Question{Query: in.Body.Query})
	if err != nil {
		return nil, err
	}
	return stream(func(w http.ResponseWriter, _ *http.Request) error {
		w.Header().Set("Content-Type", "application/json")
		return render.ResultJSON(w, answer.Stream(ctx))
	})
}
