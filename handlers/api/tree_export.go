package api

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"almanac/handlers/web"
)

func (h Handlers) treeExport(ctx context.Context, in *struct {
	Path string `query:"path" required:"true" doc:"The path of an object or a folder"`
},
) (*huma.StreamResponse, error) {
	return stream(func(w http.ResponseWriter, _ *http.Request) error {
		w.Header().Set("Content-Type", "application/x-tar")
		return h.Library.Export(ctx, web.ActorOf(ctx), in.Path, w)
	})
}
